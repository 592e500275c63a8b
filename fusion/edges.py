"""From linked concepts to the course's edges: the slide graph, the textbook graph, their fusion, its confidence."""

from collections.abc import Sequence

from fusion.clues import Clue
from fusion.confidence import confidence
from fusion.fuse import fuse
from fusion.slide_graph import slide_graph
from fusion.textbook_graph import textbook_graph
from fusion.usage import measure_usage
from kg_core.graph import Concept, Edge, Evidence, Mention, Quote, Term
from kg_core.outline import Document
from kg_core.text import sentence_at

_QUOTE_LIMIT = 300


def fused_edges(
    documents: Sequence[Document], terms: Sequence[Term], concepts: Sequence[Concept], mentions: Sequence[Mention]
) -> list[Edge]:
    """Every edge, by the ranks of its ends. None is required yet."""
    in_book, on_slides = (measure_usage(documents, terms, concepts, mentions, role) for role in ("textbook", "slides"))
    fused = fuse(textbook_graph(in_book), slide_graph(documents, mentions))
    rank = {concept.id: concept.rank for concept in concepts}
    return [
        Edge(
            source,
            target,
            edge["weight"],
            edge["rule"],
            confidence(in_book, on_slides, source, target, edge["rule"], edge["weight"]),
            required=False,
            evidence=tuple(_evidence(documents[clue.document], clue) for clue in dict.fromkeys(edge["clues"])),
        )
        for source, target, edge in sorted(fused.edges(data=True), key=lambda edge: (rank[edge[1]], rank[edge[0]]))
    ]


def _evidence(document: Document, clue: Clue) -> Evidence:
    text = document.lines[clue.line].text
    if document.role == "textbook":
        text = text[slice(*sentence_at(text, clue.offset))]
    return Evidence(clue.name, Quote(text[:_QUOTE_LIMIT], document.locate(clue.line)))
