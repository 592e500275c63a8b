"""Learning paths, along the required edges."""

from collections.abc import Collection

import networkx as nx

from kg_core.graph import Concept, ConceptGraph


class Prerequisites:
    """The required edges of a graph, ready to be walked. Concepts go by id."""

    def __init__(self, graph: ConceptGraph) -> None:
        self._concepts = {concept.id: concept for concept in graph.concepts}
        self._required: nx.DiGraph[str] = nx.DiGraph()
        self._required.add_nodes_from(self._concepts)
        self._required.add_edges_from((edge.source, edge.target) for edge in graph.edges if edge.required)

    def needs(self, concept: str) -> list[Concept]:
        """Its direct prerequisites, most important first."""
        return self._ranked(list(self._required.predecessors(concept)))

    def needed_by(self, concept: str) -> list[Concept]:
        """What builds on it directly, most important first."""
        return self._ranked(list(self._required.successors(concept)))

    def path(self, goal: str, known: Collection[str] = ()) -> list[Concept]:
        """What to learn, in order, ending with `goal`. What is `known`, and all before that, is left out."""
        skipped = {*known, *(before for concept in known for before in nx.ancestors(self._required, concept))}
        steps = self._required.subgraph(nx.ancestors(self._required, goal) - skipped | {goal})
        return [self._concepts[step] for step in nx.lexicographical_topological_sort(steps, self._teaching_order)]

    def _teaching_order(self, concept_id: str) -> tuple[int, str, int, int]:
        concept = self._concepts[concept_id]
        at = concept.introduced_at
        return concept.chapter or 0, at.role if at else "", at.line if at else 0, concept.rank

    def _ranked(self, ids: list[str]) -> list[Concept]:
        return sorted((self._concepts[concept] for concept in ids), key=lambda concept: concept.rank)
