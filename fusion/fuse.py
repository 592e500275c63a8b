"""The fused graph (KG-T&S): the textbook's edges, checked against the slides'."""

import networkx as nx

from fusion.clues import ClueGraph
from kg_core.graph import PARENT_WEIGHT, SIBLING_WEIGHT, Rule

# For a textbook edge A → B: (the slides' weight for A → B, for B → A) gives (keeps its direction, weight, rule).
FUSION: dict[tuple[float | None, float | None], tuple[bool, float, Rule]] = {
    (PARENT_WEIGHT, None): (True, 2.0, "agree_strong"),
    (SIBLING_WEIGHT, None): (True, 1.2, "agree_weak"),
    (None, PARENT_WEIGHT): (False, 1.0, "slides_override"),
    (None, SIBLING_WEIGHT): (True, 0.8, "textbook_kept"),
    (None, None): (True, 1.0, "textbook_only"),
}


def fuse(textbook: ClueGraph, slides: ClueGraph) -> ClueGraph:
    """One edge a pair, with its `weight`, its `rule` and the `clues` of both sides, the winner's first."""
    fused: ClueGraph = nx.DiGraph()
    for a, b, in_book in textbook.edges(data=True):
        along, against = slides.get_edge_data(a, b, {}), slides.get_edge_data(b, a, {})
        keeps_direction, weight, rule = FUSION[along.get("weight"), against.get("weight")]
        on_slides = (along or against).get("clues", [])
        if keeps_direction:
            fused.add_edge(a, b, weight=weight, rule=rule, clues=in_book["clues"] + on_slides)
        else:
            fused.add_edge(b, a, weight=weight, rule=rule, clues=on_slides + in_book["clues"])
    for a, b, edge in slides.edges(data=True):
        if not textbook.has_edge(a, b) and not textbook.has_edge(b, a):
            fused.add_edge(a, b, weight=edge["weight"], rule="slides_only", clues=edge["clues"])
    return fused
