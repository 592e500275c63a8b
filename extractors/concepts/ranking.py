"""Chooses the course's concepts from the candidates, and ranks them by their importance to it."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import log1p

from extractors.concepts.aliases import is_abbreviation
from extractors.concepts.candidates import Candidate, Spans, gather_candidates
from extractors.concepts.definitions import is_glossed
from extractors.concepts.mentions import link_mentions
from extractors.concepts.synonyms import group_names
from kg_core.graph import Mention, Term
from kg_core.matching import NameMatcher
from kg_core.outline import Document, teaching_text
from kg_core.text import has_han, is_chinese, name_key

LEAST_IMPORTANCE = 1.4
# How many concepts a text can teach. Bytes count Chinese and English about alike.
_FEWEST, _BYTES_A_CONCEPT, _MOST = 80, 1100, 2000
_EVERYDAY_LINES = 20
_BEFORE_A_NOUN = re.compile(r"(?:ic|al|ar|ve|ed|us) (?!(?:and|or|is|are|of|in|to|that|with|for|as|by|on)\b)[A-Za-z]{3}")
_EXAMPLE_HEADING = re.compile(
    r"[\d. ]*(?:demo|example|worked example|problem|case study|例|[示案实范]例|演示|练习)", re.I
)
_EXAMPLE_SENTENCE = re.compile(
    r"(?:^|[.。]\s*)(?:suppose|imagine|write a|let's say|例如|比如|假设|假如|编写|实现函数|请)[^.。]*$", re.IGNORECASE
)


@dataclass
class _Usage:
    """The distinct lines that treat a concept in each way."""

    lines: set[str] = field(default_factory=set)
    on_slides: set[str] = field(default_factory=set)
    in_book: set[str] = field(default_factory=set)
    subjects: set[str] = field(default_factory=set)
    definitions: set[str] = field(default_factory=set)
    in_examples: set[str] = field(default_factory=set)
    as_label: set[str] = field(default_factory=set)  # "Plan: …"
    as_modifier: int = 0  # "electrical" before a noun
    places: set[tuple[int, str, int]] = field(default_factory=set)
    written_as: Counter[str] = field(default_factory=Counter)  # by `name_key`
    slide_title: float = 0.0  # the largest share of a title that it fills
    book_heading: float = 0.0
    glossed: bool = False


def find_terms(
    documents: Sequence[Document], tagged: Sequence[Spans], given: Sequence[Sequence[str]] = ()
) -> list[Term]:
    """The concepts, most important first. Each `given` one that the material names is among them."""
    given = _merge_repeats(given)
    candidates, declarations = gather_candidates(documents, tagged)
    terms = [Term.named(*names) for names in group_names(candidates, declarations, given)]
    usage = _usage(documents, link_mentions(documents, terms))
    named = _named_anywhere(documents, given)
    importance = {term.id: _importance(term, usage[term.id], candidates) for term in terms}
    wanted = [term for index, term in enumerate(terms[: len(given)]) if index in named]
    for term in wanted:
        importance[term.id] += LEAST_IMPORTANCE
    found = [term for term in terms[len(given) :] if importance[term.id] >= LEAST_IMPORTANCE]

    def by_importance(term: Term) -> tuple[float, str]:
        return -importance[term.id], term.id

    text = "\n".join(teaching_text(document.lines) for document in documents)
    found = sorted(found, key=by_importance)[: min(_FEWEST + len(text.encode()) // _BYTES_A_CONCEPT, _MOST)]
    in_chinese, given_ids = is_chinese(text), {term.id for term in wanted}
    return [
        term if term.id in given_ids else _best_name_first(term, usage[term.id], in_chinese)
        for term in sorted(wanted + found, key=by_importance)
    ]


def _merge_repeats(given: Sequence[Sequence[str]]) -> list[list[str]]:
    merged: dict[str, list[str]] = defaultdict(list)
    for names in given:
        merged[name_key(names[0])] += [name for name in names if name not in merged[name_key(names[0])]]
    return list(merged.values())


def _named_anywhere(documents: Sequence[Document], given: Sequence[Sequence[str]]) -> set[int]:
    if not given:
        return set()
    matcher = NameMatcher(given)
    lines = (line.text for document in documents for line in document.lines)
    return {index for text in lines for index, _, _ in matcher.find(text, nested=True)}


def _usage(documents: Sequence[Document], mentions: Sequence[Mention]) -> dict[str, _Usage]:
    usage: dict[str, _Usage] = defaultdict(_Usage)
    for mention in mentions:
        document, use = documents[mention.document], usage[mention.concept]
        line = document.lines[mention.line]
        if not line.teaches:
            continue
        use.lines.add(line.text)
        use.places.add((mention.document, line.text, mention.start))
        (use.on_slides if document.role == "slides" else use.in_book).add(line.text)
        use.written_as[name_key(line.text[mention.start : mention.end])] += 1
        if _in_example(document, mention):
            use.in_examples.add(line.text)
        if mention.start == 0 and line.text.startswith((":", "："), mention.end):
            use.as_label.add(line.text)
        use.as_modifier += bool(_BEFORE_A_NOUN.match(line.text, max(mention.end - 2, 0)))
        use.glossed |= is_glossed(line.text, mention.end)
        if line.kind == "heading":
            share = (mention.end - mention.start) / max(len(line.text.lstrip("0123456789. ")), 1)
            if document.role == "slides":
                use.slide_title = max(use.slide_title, min(share, 1))
            else:
                use.book_heading = max(use.book_heading, min(share, 1))
        elif mention.role == "defined":
            use.definitions.add(line.text)
        elif mention.role == "subject":
            use.subjects.add(line.text)
    return usage


def _in_example(document: Document, mention: Mention) -> bool:
    heading = document.heading_of(mention.line)
    before = document.lines[mention.line].text[max(mention.start - 120, 0) : mention.start]
    return bool(
        (heading is not None and _EXAMPLE_HEADING.match(document.lines[heading].text))
        or _EXAMPLE_SENTENCE.search(before)
    )


def _best_name_first(term: Term, use: _Usage, in_chinese: bool) -> Term:
    """A full name in the course's language, unless the course nearly always writes another."""

    def preference(name: str) -> float:
        uses = use.written_as[name_key(name)] + 0.5
        return (
            uses * (4 if has_han(name) == in_chinese else 1) / (10 if is_abbreviation(name) and not in_chinese else 1)
        )

    return Term.named(*sorted(term.names, key=preference, reverse=True))


def _importance(term: Term, use: _Usage, candidates: Mapping[str, Candidate]) -> float:
    """How much the course dwells on a name, discounted by how seldom the tagger takes it for a concept."""
    if not use.lines:
        return 0.0
    found = [candidates[key] for key in dict.fromkeys(map(name_key, term.names)) if key in candidates]
    listed = any(candidate.listed for candidate in found)
    emphasised = any(candidate.emphasised for candidate in found)
    termhood = min(1.0, (sum(candidate.tagged for candidate in found) + use.glossed) / (len(use.places) + 0.5))
    name = term.names[0]
    is_compound = len(name) > 2 if has_han(name) else " " in name or "-" in name
    attention = (
        0.8 * log1p(min(len(use.lines), 40))
        + 0.4 * log1p(min(len(use.subjects), 6))
        + 1.2 * log1p(min(len(use.definitions), 3))
        + sum(0.6 + share for share in (use.book_heading, use.slide_title) if share)
        + 0.9 * bool(use.on_slides and use.in_book)
        + 0.9 * use.glossed
        + 0.7 * emphasised
        + 0.4 * any(candidate.indexed for candidate in found)
        + 0.5 * (len(term.names) > 1)
        + 0.6 * is_compound
        + 1.5 * listed
    )
    if use.slide_title + use.book_heading and len(use.lines) < 3 and not use.definitions and not use.glossed:
        attention *= 0.8  # more likely a topic ("String operations") than a term
    presented = listed or use.glossed or termhood > 0.92 or max(use.book_heading, use.slide_title) >= 0.4
    if not presented and not is_compound and not is_abbreviation(name) and len(use.lines) >= _EVERYDAY_LINES:
        attention *= 0.55  # a word that the course uses all the time and never stops to teach: "output", 数据
    if not listed and not is_compound and use.as_modifier > 0.7 * use.written_as.total():
        attention *= 0.4
    if len(use.as_label) > max(2, 0.6 * len(use.lines)):
        attention *= 0.3
    outside_examples = 1 - 0.8 * (len(use.in_examples) / len(use.lines)) ** 2
    termhood = max(termhood, 0.6 * listed)
    return float(attention * outside_examples * min(termhood**0.6, 1.4 * termhood))
