"""Gives each concept its defining sentence, and the places that teach it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from math import log1p

from extractors.concepts.definitions import definition_strength, is_glossed, is_marked
from kg_core.graph import Concept, Mention, Quote, Sources, Term
from kg_core.outline import Document, Line, Location, Role
from kg_core.text import sentence_at, sentence_spans

PLACES_PER_ROLE = 3
_TEACHING_SHARE = 0.65  # a place teaches a concept if it does this much of what the best place does
_POINTS_BACK = re.compile(
    r"(?:this|these|that|those|such|it|they|we call (?:this|these))\b|这|该|此|它|上[述面]|其", re.I
)
_ASIDE = re.compile(
    r"(?:but|so|however|nevertheless|for example|if|when|since)\b"
    r"|但|因此|所以|比如|例如|如果|假设",
    re.IGNORECASE,
)
_NOT_PROSE = re.compile(r"[=<>{}\[\]∑∈≤≥∂|^\\]|[图表]\s*\d|\b(?:Figure|Table|Equation) \d")


def describe(documents: Sequence[Document], terms: Sequence[Term], mentions: Sequence[Mention]) -> list[Concept]:
    """The concepts of `terms`, ranked in that order, with no chapter yet."""
    by_concept: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:
        by_concept[mention.concept].append(mention)
    concepts = []
    for rank, term in enumerate(terms, 1):
        own = by_concept[term.id]
        in_book, on_slides = (_teaching_places(documents, own, role) for role in ("textbook", "slides"))
        sources: Sources = "both" if in_book and on_slides else "slides" if on_slides else "textbook"
        found = None if term.definition else _best_definition(documents, own, in_book + on_slides)
        concepts.append(
            Concept(
                id=term.id,
                name=term.names[0],
                aliases=term.names[1:],
                rank=rank,
                sources="teacher" if not own else sources,
                chapter=None,
                definition=found.text if found else term.definition,
                defined_at=found.location if found else None,
                introduced_at=next(iter(in_book + on_slides), None),
                taught_at=tuple(on_slides + in_book),
                by_teacher=term.by_teacher,
            )
        )
    return concepts


def _strength(document: Document, mention: Mention) -> float:
    line = document.lines[mention.line]
    return definition_strength(line, sentence_at(line.text, mention.start), mention.start, mention.end)


def _teaching_places(documents: Sequence[Document], mentions: Sequence[Mention], role: Role) -> list[Location]:
    """The sections or slides that dwell on a concept, in order. The first introduces it."""
    places: dict[tuple[int, object], list[Mention]] = defaultdict(list)
    for mention in mentions:
        document = documents[mention.document]
        if document.role == role:
            heading = document.heading_of(mention.line)
            # Slides that share a title are one place.
            title = document.lines[mention.line].page if heading is None else document.lines[heading].text
            places[mention.document, title if role == "slides" else heading].append(mention)
    scored = [_teaching(documents[document], here) for (document, _), here in places.items()]
    best = max((score for score, _ in scored), default=0.0)
    teaching = [(score, mention) for score, mention in scored if score >= _TEACHING_SHARE * best]
    kept = teaching[:1] + sorted(teaching[1:], key=lambda place: -place[0])[: PLACES_PER_ROLE - 1]
    ordered = sorted((mention.document, mention.line) for _, mention in kept)
    return [documents[document].locate(line) for document, line in ordered]


def _is_cover(deck: Document, line: int) -> bool:
    """A deck's first slide, where it bears the deck's title: there is nothing to study on it."""
    return deck.lines[line].page == 1 and deck.lines[line].text == deck.title


def _teaching(document: Document, mentions: list[Mention]) -> tuple[float, Mention]:
    """How much one section or slide teaches a concept, and the mention to start reading at."""
    if document.role == "slides" and len(mentions) == 1 and _is_cover(document, mentions[0].line):
        return 0.1, mentions[0]
    scored = []
    for mention in mentions:
        line = document.lines[mention.line]
        if line.kind == "heading":
            scored.append((1.5 + 2 * (mention.end - mention.start) / len(line.text), 0.0, mention))
        else:
            defining = min(_strength(document, mention), 3.5) if mention.role == "defined" else 0.0
            scored.append((0.0, defining or 0.6 * (mention.role == "subject"), mention))
    heading, text = max(row[0] for row in scored), max(row[1] for row in scored)
    start = max(scored, key=lambda row: (row[0], row[1]))[2]
    return heading + text + 0.8 * log1p(min(len(mentions), 8)), start


def _is_presented(line: Line, mention: Mention) -> bool:
    stressed = is_marked(line, mention.start, mention.end, "bold", "italic") or is_glossed(line.text, mention.end)
    return stressed and line.kind == "text" and line.text.endswith((".", "。", "．"))


def _best_definition(
    documents: Sequence[Document], mentions: Sequence[Mention], places: list[Location]
) -> Quote | None:
    best, best_score = None, 1.5
    sections = [(place.file, place.section) for place in places]
    # Where no sentence is worded as a definition, the one that stresses or glosses the name does.
    defining = [mention for mention in mentions if mention.role == "defined"] or [
        mention for mention in mentions if _is_presented(documents[mention.document].lines[mention.line], mention)
    ]
    for seen, mention in enumerate(defining):
        document = documents[mention.document]
        line, location = document.lines[mention.line], document.locate(mention.line)
        spans = sentence_spans(line.text)
        index = next((at for at, (_, end) in enumerate(spans) if mention.start < end), len(spans) - 1)
        start, end = spans[index]
        score = definition_strength(line, spans[index], mention.start, mention.end) - 0.15 * min(seen, 6)
        if _POINTS_BACK.match(line.text, start):  # "This is called X" needs the sentence before it
            start, score = (spans[index - 1][0], score - 0.4) if index else (start, score - 1.5)
        if is_marked(line, mention.start, mention.end, "glossary"):  # the entry without its headword
            start = len(line.text) - len(line.text[mention.end :].lstrip(" :：–—-"))
            start, end = next(((max(a, start), b) for a, b in spans if start < b), (start, end))
        text = line.text[start:end]
        size = len(text.encode())
        score += 0.7 * ((location.file, location.section) in sections) + 0.3 * (document.role == "textbook")
        score -= 0.8 * bool(_ASIDE.match(text)) + 0.5 * min(len(_NOT_PROSE.findall(text)), 3)
        score -= max(0, size - 300) / 200 + 1.5 * (size < len(line.text[mention.start : mention.end].encode()) + 22)
        score -= 1.0 * text.endswith((":", "：", "，", ",", "为")) + 4 * ("___" in text)  # a blank to fill in
        if score > best_score:
            best, best_score = Quote(text, location), score
    return best
