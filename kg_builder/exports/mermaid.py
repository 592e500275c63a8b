"""A Mermaid flowchart, small enough to read."""

import re
from pathlib import Path

from kg_builder.exports.selection import essential_edges, in_learning_order, subgraph
from kg_core.errors import KgBuilderError
from kg_core.graph import ConceptGraph
from kg_core.progress import log

READABLE_CONCEPTS = 30
MOST_EDGES = 500  # Mermaid draws no more, nor more characters than these
MOST_CHARACTERS = 50_000
# Mermaid reads HTML, Markdown, maths and icons inside labels, so only what is plainly text goes as it is.
_MARKUP = re.compile(r"[\x00-\x1f!-'*:-@\[-`{-~]|^[-+]|(?<=\d)[.)](?= )")


def write_mermaid(graph: ConceptGraph, path: Path, *, shorten: bool) -> None:
    if shorten and len(graph.concepts) > READABLE_CONCEPTS:
        log.info(
            "The diagram shows the top %d of %d concepts; --top changes that.", READABLE_CONCEPTS, len(graph.concepts)
        )
        graph = subgraph(graph, graph.concepts[:READABLE_CONCEPTS])
    edges = essential_edges(graph)
    lines = [f'  {concept.id}["{_label(concept.name)}"]' for concept in in_learning_order(graph)]
    lines += [f"  {edge.source} {'==>' if edge.weight > 1 else '-->'} {edge.target}" for edge in edges]
    text = "\n".join(["flowchart LR", *lines, ""])
    if len(edges) > MOST_EDGES or len(text) > MOST_CHARACTERS:
        raise KgBuilderError(
            f"The diagram has {len(edges)} arrows and {len(text)} characters, and Mermaid draws at most "
            f"{MOST_EDGES} and {MOST_CHARACTERS}. Lower --top, or give --chapter."
        )
    path.write_text(text, encoding="utf-8")


def _label(name: str) -> str:
    return _MARKUP.sub(lambda match: f"#{ord(match[0])};", name)
