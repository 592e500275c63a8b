"""Gathers tagged spans and the author's own marks into candidate concepts, one for each set of spellings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from extractors.concepts.aliases import Declaration, declared_aliases
from extractors.concepts.names import is_plausible_name, shown_spellings, tidy_name
from extractors.tagger.settings import Span
from kg_core.outline import Document, Line
from kg_core.text import HAN, name_key

Spans = Sequence[Sequence[Span]]
"""For each line of a document, the spans that the tagger found."""

_BEFORE_A_GLOSS = re.compile(rf"(?<![{HAN}A-Za-z])[{HAN}]++(?=\s*[（(][A-Za-z])")
_MARKED_WORDS = re.compile(r"[\w'’ -]{2,40}")


@dataclass
class Candidate:
    spellings: Counter[str] = field(default_factory=Counter)  # as running text writes it
    titled: Counter[str] = field(default_factory=Counter)  # where capitals tell nothing
    names: list[str] = field(default_factory=list)  # the spellings to keep, the best first
    tagged: float = 0  # how often, weighted by how surely
    listed: bool = False  # in the book's glossary
    indexed: bool = False
    emphasised: int = 0


def gather_candidates(
    documents: Sequence[Document], tagged: Sequence[Spans]
) -> tuple[dict[str, Candidate], list[Declaration]]:
    """The candidates by `name_key`, and the aliases that the text declares."""
    candidates: dict[str, Candidate] = {}
    named: list[tuple[str, list[tuple[int, int]]]] = []

    def note(line: Line, start: int, end: int, in_prose: bool) -> Candidate | None:
        name = tidy_name(line.text[start:end])
        if not is_plausible_name(name):
            return None
        candidate = candidates.setdefault(name_key(name), Candidate())
        mid_sentence = in_prose and start > 1 and line.text[start - 2] not in ".?!:"
        (candidate.spellings if mid_sentence else candidate.titled)[name] += 1
        return candidate

    for document, spans_by_line in zip(documents, tagged, strict=True):
        seen: set[str] = set()
        for line, spans in zip(document.lines, spans_by_line, strict=True):
            if line.text in seen:  # an animation step, or a title that runs over several slides
                continue
            seen.add(line.text)
            in_prose = line.kind == "text" and document.role == "textbook"
            for start, end, certainty in spans:
                if candidate := note(line, start, end, in_prose):
                    candidate.tagged += certainty
            for start, end, style in _marked_names(line):
                if candidate := note(line, start, end, in_prose):
                    candidate.listed |= style == "glossary"
                    candidate.indexed |= style == "index"
                    candidate.emphasised += style in ("bold", "italic")
            named.append((line.text, [span[:2] for span in spans]))
    prose = "\n".join(line.text for document in documents for line in document.lines if line.kind == "text")
    words = Counter(re.findall(r"(?<=[a-z,] )[A-Za-z][a-z]+\b", prose))
    for candidate in candidates.values():
        candidate.names = shown_spellings(candidate.spellings, candidate.titled, words)
    declarations: list[Declaration] = []
    for text, ranges in named:
        # The tagger may miss a name just where it is glossed, and know it from elsewhere.
        missed = [found.span() for found in _BEFORE_A_GLOSS.finditer(text) if name_key(found[0]) in candidates]
        declarations += declared_aliases(text, sorted({*ranges, *missed}))
    return candidates, declarations


def _marked_names(line: Line) -> Iterator[tuple[int, int, str]]:
    for mark in line.marks:
        stands_out = line.kind == "text" and mark.end - mark.start < 0.6 * len(line.text)
        if mark.style in ("glossary", "index") or (
            stands_out and _MARKED_WORDS.fullmatch(line.text, mark.start, mark.end)
        ):
            yield mark.start, mark.end, mark.style
