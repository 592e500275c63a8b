import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fusion.corrections import Correction, correct_edges, correct_terms
from fusion.required import choose_required
from kg_builder.corrections_file import format_correction, parse_corrections
from kg_core.graph import Edge
from kg_core.text import name_key
from tests.outlines import ranked, terms

TERMS = terms("tree", "heap|pile", "stack", "queue")


def parsed(text):
    corrections, problems = parse_corrections(text)
    assert not problems
    return corrections


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("add: trie | prefix tree", "tree heap|pile stack queue trie|prefix tree"),
        ("add: heap | mound", "tree heap|pile|mound stack queue"),
        ("drop: Piles", "tree stack queue"),
        ("rename: stack -> LIFO", "tree heap|pile LIFO|stack queue"),
        ("rename: heap -> pile", "tree pile|heap stack queue"),
        ("merge: queue | heap", "tree queue|heap|pile stack"),
        ("keep apart: heap | pile", "tree heap pile stack queue"),
        ("keep apart: pile | heap", "tree heap pile stack queue"),
        ("merge: tree | heap\nkeep apart: tree | pile", "tree heap|pile stack queue"),
        ("add: data set\nadd: data set | dataset  # both", "tree heap|pile stack queue data set|dataset"),
        ("rename: stack -> LIFO\ndrop: LIFO", "tree heap|pile queue"),
    ],
)
def test_corrections_to_concepts(text, expected):
    corrected, problems = correct_terms(TERMS, parsed(text))
    assert (" ".join("|".join(term.names) for term in corrected), problems) == (expected, [])
    assert len({term.id for term in corrected}) == len(corrected)


def test_a_renamed_concept_keeps_its_id_and_is_marked():
    corrected, _ = correct_terms(TERMS, parsed("rename: stack -> LIFO\ndefine: LIFO = Last in = first out."))
    assert [(t.id, t.definition) for t in corrected if t.by_teacher] == [("stack", "Last in = first out.")]


def test_what_no_longer_matches_is_reported_by_line_and_the_rest_applies():
    corrected, problems = correct_terms(TERMS, parsed("# mine\ndrop: stak\nrename: tree -> queue\ndrop: heap"))
    assert [term.id for term in corrected] == ["tree", "stack", "queue"]
    assert [problem.line for problem in problems] == [2, 3]
    assert "Did you mean: stack" in problems[0].message
    assert "Merge" in problems[1].message


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["add", "rename", "merge", "keep apart"]),
            st.tuples(*[st.sampled_from(["tree", "Tree", "heap", "pile", "piles", "stack", "new"])] * 2),
        )
    )
)
def test_any_corrections_leave_each_concept_a_name_and_an_id_of_its_own(rows):
    corrected, _ = correct_terms(TERMS, [Correction(*row) for row in rows])
    keys = [key for term in corrected for key in set(map(name_key, term.names))]
    assert all(term.names for term in corrected)
    assert (len(set(keys)), len({term.id for term in corrected})) == (len(keys), len(corrected))


def test_a_definition_may_come_as_separate_words():
    assert format_correction(Correction("define", ("heap", "A", "tree."))) == "define: heap = A tree."


def corrected_edges(text):
    automatic = [Edge(a, b, 2, "agree_strong", 0.9, False) for a, b in [("tree", "heap"), ("heap", "queue")]]
    edges, problems = correct_edges(TERMS, automatic, parsed(text))
    return [edge for edge in choose_required(edges, ranked(*(term.id for term in TERMS))) if edge.required], [
        problem.line for problem in problems
    ]


@pytest.mark.parametrize(
    ("text", "expected", "refused"),
    [
        ("drop edge: tree -> pile", {"heap>queue"}, []),
        ("reverse edge: tree -> heap", {"heap>tree!", "heap>queue"}, []),
        ("add edge: tree -> heap", {"tree>heap!", "heap>queue"}, []),
        ("add edge: queue -> tree", {"queue>tree!", "heap>queue"}, []),
        ("drop edge: stack -> tree", {"tree>heap", "heap>queue"}, [1]),
        ("add edge: heap -> pile", {"tree>heap", "heap>queue"}, [1]),
        (
            "add edge: tree -> heap\nadd edge: heap -> queue\nadd edge: queue -> tree",
            {"tree>heap!", "heap>queue!"},
            [3],
        ),
    ],
)
def test_corrections_to_edges_beat_the_automatic_ones(text, expected, refused):
    edges, problems = corrected_edges(text)
    assert ({f"{e.source}>{e.target}{'!' * e.by_teacher}" for e in edges}, problems) == (expected, refused)


NAME = st.sampled_from(["tree", "heap", "stack", "queue"])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["add", "drop", "reverse"]), NAME, NAME)))
def test_no_corrections_make_a_cycle(rows):
    edges, _ = corrected_edges("\n".join(f"{action} edge: {a} -> {b}" for action, a, b in rows))
    assert nx.is_directed_acyclic_graph(nx.DiGraph([(edge.source, edge.target) for edge in edges]))


@pytest.mark.parametrize("line", ["add edge: 树 -> 堆", "  Add  Edge：树→堆 ", 'add edge: "树" --> “堆”'])
def test_a_line_may_be_typed_loosely(line):
    assert parsed(line) == (Correction("add edge", ("树", "堆"), 1),)


@pytest.mark.parametrize(
    "line", ["delete: tree", "rename: tree", "drop:", "merge: a |", "tree -> heap", "drop: " + "x" * 3000]
)
def test_a_line_that_is_not_understood_is_reported(line):
    corrections, problems = parse_corrections(f"# note\n\n{line}")
    assert (corrections, [problem.line for problem in problems]) == ((), [3])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(["rename", "merge", "define", "add edge"]),
    st.tuples(*[st.text('ab栈|->="“”:#+ ', min_size=1).map(lambda name: " ".join(name.split())).filter(bool)] * 2),
)
def test_any_name_survives_being_written_and_read(action, names):
    assert parsed(format_correction(Correction(action, names))) == (Correction(action, names, 1),)
