"""Where the slides and the book differ, most important first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from kg_core.graph import Chapter, Concept, ConceptGraph, Edge, Mention
from kg_core.outline import Document, Location

_DOUBTFUL, _MOST_DOUBTS = 0.6, 50


@dataclass(frozen=True, slots=True)
class Coverage:
    """A chapter's concepts, by what names them."""

    chapter: Chapter
    in_both: int
    book_only: tuple[Concept, ...]
    slides_only: tuple[Concept, ...]


@dataclass(frozen=True, slots=True)
class EarlyUse:
    """A lecture uses a concept that only a later lecture teaches."""

    concept: Concept
    used_at: Location
    taught_at: Location


@dataclass(frozen=True, slots=True)
class Report:
    coverage: tuple[Coverage, ...]  # empty unless the course has both slides and a book
    disagreements: tuple[Edge, ...]  # the rule says which side won
    early_uses: tuple[EarlyUse, ...]
    doubtful: tuple[Edge, ...]  # required edges that we are least sure of


def make_report(graph: ConceptGraph, documents: Sequence[Document], mentions: Sequence[Mention]) -> Report:
    rank = {concept.id: concept.rank for concept in graph.concepts}
    automatic = sorted((e for e in graph.edges if not e.by_teacher), key=lambda e: rank[e.source] + rank[e.target])
    return Report(
        coverage=_coverage(graph) if len({document.role for document in documents}) == 2 else (),
        disagreements=tuple(edge for edge in automatic if edge.rule in ("slides_override", "textbook_kept")),
        early_uses=_early_uses(graph, documents, mentions),
        doubtful=tuple(edge for edge in automatic if edge.required and edge.confidence < _DOUBTFUL)[:_MOST_DOUBTS],
    )


def _coverage(graph: ConceptGraph) -> tuple[Coverage, ...]:
    found: dict[tuple[int | None, str], list[Concept]] = defaultdict(list)
    for concept in graph.concepts:
        found[concept.chapter, concept.sources].append(concept)
    rows = (
        Coverage(chapter, len(found[at, "both"]), tuple(found[at, "textbook"]), tuple(found[at, "slides"]))
        for at, chapter in enumerate(graph.chapters)
    )
    return tuple(row for row in rows if row.in_both or row.book_only or row.slides_only)


def _early_uses(
    graph: ConceptGraph, documents: Sequence[Document], mentions: Sequence[Mention]
) -> tuple[EarlyUse, ...]:
    first_use: dict[str, Mention] = {}
    first_teaching: dict[str, Mention] = {}
    for mention in mentions:
        if documents[mention.document].role == "slides":
            (first_use if mention.role == "use" else first_teaching).setdefault(mention.concept, mention)
    pairs = ((concept, first_use.get(concept.id), first_teaching.get(concept.id)) for concept in graph.concepts)
    return tuple(
        EarlyUse(concept, *(documents[mention.document].locate(mention.line) for mention in (use, teaching)))
        for concept, use, teaching in pairs
        if use and teaching and use.document < teaching.document
    )
