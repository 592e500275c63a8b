import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fusion.clues import Clue, add_clue
from fusion.fuse import fuse
from fusion.paths import Prerequisites
from fusion.report import make_report
from fusion.required import choose_required
from kg_core.graph import ConceptGraph, Edge
from tests.outlines import book, deck, graph_of, ranked

CONCEPTS = ranked(*"ABCDEFG")
IN_BOOK, ON_SLIDE = Clue("definition", 0, 1), Clue("slide_parent", 1, 2)


@pytest.mark.parametrize(
    ("textbook", "slides", "expected"),
    [
        ("AB", ("AB", 1), ("A", "B", 2, "agree_strong")),
        ("AB", ("AB", 0.2), ("A", "B", 1.2, "agree_weak")),
        ("AB", ("BA", 1), ("B", "A", 1, "slides_override")),
        ("AB", ("BA", 0.2), ("A", "B", 0.8, "textbook_kept")),
        ("AB", None, ("A", "B", 1, "textbook_only")),
        (None, ("AB", 1), ("A", "B", 1, "slides_only")),
        (None, ("AB", 0.2), ("A", "B", 0.2, "slides_only")),
    ],
)
def test_each_row_of_the_fusion_table(textbook, slides, expected):
    from_book, from_slides = nx.DiGraph(), nx.DiGraph()
    if textbook:
        add_clue(from_book, *textbook, IN_BOOK, 1)
    if slides:
        add_clue(from_slides, *slides[0], ON_SLIDE, slides[1])
    ((source, target, edge),) = fuse(from_book, from_slides).edges(data=True)
    assert (source, target, edge["weight"], edge["rule"]) == expected
    assert set(edge["clues"]) == {clue for clue, side in ((IN_BOOK, textbook), (ON_SLIDE, slides)) if side}


@pytest.mark.parametrize(
    ("text", "names", "clue"),
    [
        ("# 1\nA force is a push.\n# 2\nPressure is the force on a unit of area.", ("force", "pressure"), "definition"),
        ("# 1\n树是一种层次结构。\n# 2\n二叉树是一种常用的结构。", ("树", "二叉树"), "name"),
        (
            "# Sorting\nSorting is a task.\nSorting is common.\n## Quicksort\nIt is fast.",
            ("sorting", "quicksort"),
            "heading",
        ),
        (
            "# Limit\nA limit is a value.\n# Continuity\nWe take the limit.\nThe limit must exist.\nThat limit is one.",
            ("limit", "continuity"),
            "explanation",
        ),
    ],
)
def test_each_kind_of_textbook_evidence_gives_an_edge_of_weight_one(text, names, clue):
    graph, _ = graph_of([book(text)], *names)
    (edge,) = graph.edges
    assert (edge.source, edge.target, edge.weight, edge.rule) == (*names, 1, "textbook_only")
    assert clue in [evidence.clue for evidence in edge.evidence]


def test_an_edge_quotes_the_sentence_and_the_slide_behind_it():
    text = "# 1\nA force is a push.\n# 2\nNow to fluids. Pressure is the force on a unit of area. It acts all round."
    graph, _ = graph_of([book(text), deck("Welcome\nForce\n  Pressure")], "force", "pressure")
    (edge,) = graph.edges
    assert (edge.weight, edge.required) == (2, True)
    quotes = [(evidence.quote.text, str(evidence.quote.location)) for evidence in edge.evidence]
    assert quotes[0] == ("Pressure is the force on a unit of area.", "book.md, 2")
    assert quotes[-1] == ("Pressure", "deck.pptx, slide 2")


def test_a_concept_named_in_passing_is_introduced_where_it_is_taught():
    text = "# Preview\nLater we meet the heap.\n# Heaps\nA heap is a tree in order.\nA heap is built in place."
    graph, _ = graph_of([book(text)], "heap")
    assert graph.concepts[0].introduced_at.section == "Heaps"
    assert graph.chapters[graph.concepts[0].chapter].title == "Heaps"


def test_a_cover_slide_is_no_place_to_study():
    graph, _ = graph_of([deck("Heaps\nOrder\n  Each key of a heap is in order", title="Heaps")], "heap")
    assert [place.page for place in graph.concepts[0].taught_at] == [2]


def test_a_run_of_siblings_makes_no_path():
    graph, _ = graph_of([deck("Pets\n  ant\n  bee\n  cat\n  dog")], "ant", "bee", "cat", "dog")
    assert [(edge.weight, edge.required) for edge in graph.edges] == [(0.2, False)] * 3


def edge(source, target, confidence=0.9):
    return Edge(source, target, 1, "textbook_only", confidence, required=False)


def test_a_cycle_loses_its_least_sure_edge():
    chosen = choose_required([edge("A", "B", 0.9), edge("B", "C", 0.8), edge("C", "A", 0.95)], CONCEPTS)
    assert [e.required for e in chosen] == [True, False, True]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.dictionaries(st.tuples(st.sampled_from("ABCDEFG"), st.sampled_from("ABCDEFG")), st.floats(0, 1)), st.randoms()
)
def test_required_edges_have_no_cycle_whatever_their_order(confidences, random):
    edges = [edge(a, b, confidence) for (a, b), confidence in confidences.items()]
    chosen = choose_required(edges, CONCEPTS)
    assert nx.is_directed_acyclic_graph(nx.DiGraph([(e.source, e.target) for e in chosen if e.required]))
    assert [(e.source, e.target, e.weight) for e in chosen] == [(e.source, e.target, e.weight) for e in edges]
    assert set(choose_required(random.sample(edges, len(edges)), CONCEPTS)) == set(chosen)


@pytest.mark.parametrize(("known", "plan"), [("", "ABCD"), ("B", "CD"), ("BC", "D"), ("E", "ABCD"), ("D", "D")])
def test_a_path_leaves_out_what_is_known_and_all_before_it(known, plan):
    edges = choose_required([*(edge(*pair) for pair in ("AB", "AC", "BD", "CD")), edge("E", "D", 0.1)], CONCEPTS)
    steps = Prerequisites(ConceptGraph((), CONCEPTS, tuple(edges))).path("D", known)
    assert "".join(step.id for step in steps) == plan


def test_the_report_finds_gaps_disagreements_and_early_uses():
    documents = [
        book("# Forces\nA force is a push.\nTorque is a twist.\n## More\nPressure is the force on a unit of area."),
        deck("Pressure\n  Force\n  We will need some viscosity for this", "1.pptx"),
        deck("Viscosity\n  Viscosity is a measure of thickness", "2.pptx"),
    ]
    graph, mentions = graph_of(documents, "force", "pressure", "torque", "viscosity")
    report = make_report(graph, documents, mentions)
    assert [concept.id for row in report.coverage for concept in row.book_only] == ["torque"]
    assert [concept.id for row in report.coverage for concept in row.slides_only] == ["viscosity"]
    assert [(e.source, e.target, e.rule) for e in report.disagreements] == [("pressure", "force", "slides_override")]
    assert [(u.concept.id, u.used_at.file, u.taught_at.file) for u in report.early_uses] == [
        ("viscosity", "1.pptx", "2.pptx")
    ]
