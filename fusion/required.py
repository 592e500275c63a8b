"""Chooses the required edges: the surest ones that close no cycle and keep learning paths short."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from math import sqrt

from kg_core.graph import SIBLING_WEIGHT, Concept, Edge

# The confidence that an edge needs, between the most important concepts and between the least. A gap in the
# backbone of a course breaks many paths, and a wrong edge among its details helps none.
_BAR_AT_TOP, _BAR_AT_BOTTOM = 0.25, 0.8
_BAR_FOR_SIBLINGS = 0.6  # one bullet following another says little
_BAR_FOR_UNTAUGHT = 0.88  # a minor name that the course never defines is the likeliest to be no concept at all
_DETAIL = 0.85
_FEW_CONCEPTS = 100  # in a course this small, none is a detail
MOST_PREREQUISITES = 6
LONGEST_PATH = 30


class Ancestry:
    """What comes before each concept, kept up to date as edges are added."""

    def __init__(self) -> None:
        self.before: defaultdict[str, set[str]] = defaultdict(set)
        self._after: defaultdict[str, set[str]] = defaultdict(set)

    def closes_cycle(self, source: str, target: str) -> bool:
        return source == target or target in self.before[source]

    def add(self, source: str, target: str) -> None:
        earlier, later = self.before[source] | {source}, self._after[target] | {target}
        for concept in later:
            self.before[concept] |= earlier
        for concept in earlier:
            self._after[concept] |= later


def _bar(edge: Edge, depth: Mapping[str, float], untaught: Container[str]) -> float:
    source, target = depth[edge.source], depth[edge.target]
    minor = max(source, (source + target) / 2)  # a minor prerequisite lands on the path of everything that follows
    bar = _BAR_AT_TOP + (_BAR_AT_BOTTOM - _BAR_AT_TOP) * minor
    if edge.source in untaught or edge.target in untaught:
        return _BAR_FOR_UNTAUGHT
    return max(bar, _BAR_FOR_SIBLINGS) if edge.weight == SIBLING_WEIGHT else bar


def choose_required(edges: Sequence[Edge], concepts: Sequence[Concept]) -> list[Edge]:
    """`edges` with `required` set. The teacher's come first, and are taken to have no cycle."""
    ancestry, prerequisites = Ancestry(), Counter[str]()
    depth = {concept.id: sqrt(concept.rank / max(len(concepts), _FEW_CONCEPTS)) for concept in concepts}
    untaught = {concept.id for concept in concepts if not concept.definition and depth[concept.id] > _DETAIL}
    chosen = set()
    for edge in sorted(edges, key=lambda edge: (not edge.by_teacher, -edge.confidence, edge.source, edge.target)):
        source, target = edge.source, edge.target
        if edge.by_teacher or (
            edge.confidence >= _bar(edge, depth, untaught)
            and prerequisites[target] < MOST_PREREQUISITES
            and not ancestry.closes_cycle(source, target)
            and len(ancestry.before[source] | ancestry.before[target]) < LONGEST_PATH
        ):
            prerequisites[target] += source not in ancestry.before[target]
            ancestry.add(source, target)
            chosen.add((source, target))
    return [replace(edge, required=(edge.source, edge.target) in chosen) for edge in edges]
