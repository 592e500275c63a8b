"""What the slide and textbook graphs keep on an edge."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

import networkx as nx

ClueName = Literal["slide_parent", "slide_sibling", "definition", "name", "heading", "explanation", "leaning"]

if TYPE_CHECKING:
    ClueGraph: TypeAlias = nx.DiGraph[str]
else:
    ClueGraph = nx.DiGraph


@dataclass(frozen=True, slots=True)
class Clue:
    """A sign that one concept comes before another, at `documents[document].lines[line].text[offset]`."""

    name: ClueName
    document: int
    line: int
    offset: int = 0


def add_clue(graph: ClueGraph, source: str, target: str, clue: Clue, weight: float) -> None:
    """A pair seen several times keeps its highest weight and all its clues."""
    if not graph.has_edge(source, target):
        graph.add_edge(source, target, weight=weight, clues=[])
    edge = graph.edges[source, target]
    edge["weight"] = max(edge["weight"], weight)
    edge["clues"].append(clue)
