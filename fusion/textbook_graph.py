"""The textbook graph (KG-T), from the book's own evidence. Every edge has weight 1."""

from collections.abc import Iterator, Mapping
from heapq import nlargest

import networkx as nx

from fusion.clues import Clue, ClueGraph
from fusion.signs import log_odds, prior_odds
from fusion.usage import Usage

LEAST_ODDS = -1.5
MOST_PER_CONCEPT = 10
_LEANED_ON, _LIKELIEST = 12, 8
_CLUE_ORDER = ("definition", "name", "heading", "explanation", "leaning")


def candidate_pairs(usages: Mapping[str, Usage]) -> Iterator[tuple[str, str]]:
    """The pairs that the text relates at all, each once."""
    seen: set[tuple[str, str]] = set()
    for concept, usage in usages.items():
        closeness = {other: usage.leans_on.get(other, 0) + usage.in_home[other] for other in usage.clues}
        leaned_on = nlargest(_LEANED_ON, closeness, key=closeness.__getitem__)
        likeliest = nlargest(_LIKELIEST, usage.clues, key=lambda other: prior_odds(usages[other], usage))
        for other in sorted({*usage.in_definitions, *usage.in_name, *usage.in_headings, *leaned_on, *likeliest}):
            if (concept, other) not in seen:
                seen.add((other, concept))
                yield other, concept


def textbook_graph(usages: Mapping[str, Usage]) -> ClueGraph:
    """Each related pair points the way that its evidence favours, and each concept keeps its likeliest edges."""
    needs: dict[str, list[tuple[float, str]]] = {concept: [] for concept in usages}
    for a, b in candidate_pairs(usages):
        odds, source, target = max((log_odds(usages, a, b), a, b), (log_odds(usages, b, a), b, a))
        if odds >= LEAST_ODDS:
            needs[target].append((odds, source))
    graph: ClueGraph = nx.DiGraph()
    for target, sources in needs.items():
        for _, source in nlargest(MOST_PER_CONCEPT, sources):
            graph.add_edge(source, target, weight=1.0, clues=_clues(usages, source, target))
    return graph


def _clues(usages: Mapping[str, Usage], source: str, target: str) -> list[Clue]:
    if found := usages[target].clues.get(source):
        return [found[name] for name in _CLUE_ORDER if name in found][:3]
    # Only the source's own text names the pair.
    clue = next(iter(usages[source].clues[target].values()))
    return [Clue("leaning", clue.document, clue.line, clue.offset)]
