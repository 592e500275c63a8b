import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.concepts.mentions import link_mentions
from fusion.slide_graph import slide_graph
from tests.outlines import deck, terms

NAMES = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu"]


def graph(*decks):
    return slide_graph(decks, link_mentions(decks, terms(*NAMES)))


def edges(*decks):
    return {f"{a}>{b}": weight for a, b, weight in graph(*decks).edges(data="weight")}


def test_the_methods_own_example():
    assert edges(deck("ant\n  cat\n    dog\n    eel\n  fox\nbee")) == {
        "ant>cat": 1,
        "ant>fox": 1,
        "cat>dog": 1,
        "cat>eel": 1,
        "ant>bee": 0.2,
        "cat>fox": 0.2,
        "dog>eel": 0.2,
    }


@pytest.mark.parametrize(
    ("outline", "expected"),
    [
        pytest.param("ant\n  bee", {"ant>bee": 1}, id="parent and child"),
        pytest.param("Pets\n  ant\n  bee\n  cat", {"ant>bee": 0.2, "bee>cat": 0.2}, id="each sibling and the next"),
        pytest.param("ant\n  bee\n    cat", {"ant>bee": 1, "bee>cat": 1}, id="nothing two levels apart"),
        pytest.param("Ants and bees\n  cat", {"ant>bee": 0.2, "ant>cat": 1, "bee>cat": 1}, id="two subjects"),
        pytest.param("Ants and bees\n  A cat eats a bee", {"ant>bee": 0.2, "bee>cat": 1}, id="a line names a parent"),
        pytest.param("ant\n  Properties\n    bee", {"ant>bee": 1}, id="a line with no concept"),
        pytest.param("ant\nbee\n  uses the ant", {"ant>bee": 0.2}, id="a use of what was taught"),
        pytest.param("bee\n  uses the ant", {"bee>ant": 1}, id="a first naming"),
        pytest.param("ant\n  bee\nant\n  cat", {"ant>bee": 1, "ant>cat": 1, "bee>cat": 0.2}, id="one title twice"),
        pytest.param("ant\n  ant\n    bee", {"ant>bee": 1}, id="no self-edge"),
        pytest.param("ant\nbee\nMore on ants\n  bee", {"ant>bee": 1}, id="the higher weight stays"),
        pytest.param("ant\nbee\n  ant", {"bee>ant": 1}, id="both ways: the higher weight wins"),
    ],
)
def test_slide_rules(outline, expected):
    assert edges(deck(outline)) == expected


def test_seen_both_ways_the_larger_count_wins_then_the_first_taught():
    forward, backward = deck("ant\n  bee", "1.pptx"), deck("bee\n  ant", "2.pptx")
    assert edges(forward, backward) == {"ant>bee": 1}
    assert edges(backward, forward) == {"bee>ant": 1}
    assert edges(forward, backward, deck("bee\n  ant", "3.pptx")) == {"bee>ant": 1}


def test_titles_hang_under_their_section_and_sections_under_the_deck():
    outline = deck("ant\nbee\ncat\ndog\neel", title="ant", sections=((2, "bee"), (4, "dog")))
    assert edges(outline) == {"ant>bee": 1, "ant>dog": 1, "bee>dog": 0.2, "bee>cat": 1, "dog>eel": 1}


@pytest.mark.parametrize(("kind", "head"), [("binary tree", "tree"), ("循环神经网络", "神经网络")])
def test_the_head_of_a_parents_name_is_no_child_of_it(kind, head):
    decks = [deck(f"{kind}\n  {head}")]
    assert not slide_graph(decks, link_mentions(decks, terms(kind, head))).edges


def test_animation_steps_count_once_and_other_places_are_all_kept():
    found = graph(deck("ant\n  bee\n" * 5, "1.pptx"), deck("ant\n  bee", "2.pptx"))
    assert [(clue.document, clue.line) for clue in found.edges["ant", "bee"]["clues"]] == [(0, 1), (1, 1)]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 3), st.lists(st.sampled_from([*NAMES, "note"]), min_size=1, max_size=3))))
def test_any_deck_gives_one_direction_a_pair_and_only_the_two_weights(rows):
    found = graph(deck("Cover\n" + "\n".join("  " * level + " and ".join(names) for level, names in rows)))
    assert not any(found.has_edge(b, a) for a, b in found.edges)
    assert {weight for _, _, weight in found.edges(data="weight")} <= {1, 0.2}
