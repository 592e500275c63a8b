from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg_builder.page.layout import NODE_HEIGHT, Style, lay_out


@st.composite
def graphs(draw):
    names = draw(st.lists(st.text("ab W树", min_size=1, max_size=40), max_size=25))
    possible = list(combinations(map(str, range(len(names))), 2))
    pairs = draw(st.lists(st.sampled_from(possible), unique=True, max_size=40)) if possible else []
    return {str(index): name for index, name in enumerate(names)}, pairs


@settings(derandomize=True, deadline=None, max_examples=60)
@given(graphs(), st.sampled_from([290, 900]))
def test_prerequisites_come_first_and_nothing_overlaps(graph, width):
    names, pairs = graph
    drawing = lay_out(names, pairs, Style(width, 60, most_links=2, width_sideways=width))
    nodes = {node.id: node for node in drawing.nodes}
    assert nodes.keys() == names.keys()
    place = {node.id: node.x if drawing.sideways else node.y for node in drawing.nodes}
    assert all(place[source] < place[target] for source, target in pairs)
    assert {(link.source, link.target) for link in drawing.links} <= set(pairs)
    needed = Counter(target for _, target in pairs)
    assert Counter(link.target for link in drawing.links) >= Counter({n: min(count, 2) for n, count in needed.items()})
    assert {end for link in drawing.links for end in (link.source, link.target)} == {e for p in pairs for e in p}
    for node in drawing.nodes:
        assert node.width / 2 <= node.x <= drawing.width - node.width / 2
        assert NODE_HEIGHT / 2 <= node.y <= drawing.height - NODE_HEIGHT / 2
    for one, other in combinations(drawing.nodes, 2):
        assert abs(one.y - other.y) > NODE_HEIGHT or abs(one.x - other.x) > (one.width + other.width) / 2
    for link in drawing.links:
        assert not any(
            abs(y - node.y) < NODE_HEIGHT / 2 and abs(x - node.x) < node.width / 2
            for x, y in link.via
            for node in drawing.nodes
        )


def test_a_node_with_many_prerequisites_shows_only_the_nearest():
    pairs = [("a", "b"), ("a", "d"), ("b", "c"), ("b", "d"), ("c", "d")]
    drawing = lay_out({name: name for name in "abcd"}, pairs, Style(900, 60, most_links=2))
    assert {link.source for link in drawing.links if link.target == "d"} == {"b", "c"}


def test_crossed_links_are_untangled():
    a, b, c, d = lay_out({name: name for name in "abcd"}, [("a", "d"), ("b", "c")], Style(900, 60, 2)).nodes
    assert (a.x < b.x) == (d.x < c.x)


def test_many_children_wrap_and_share_one_trunk():
    names = {"root": "root"} | {str(number): f"child {number}" for number in range(30)}
    drawing = lay_out(names, [("root", child) for child in list(names)[1:]], Style(360, 60, 2))
    assert drawing.width <= 360
    points = {point for link in drawing.links for point in link.via}
    assert len(points) == len({y for _, y in points}) > 0


def test_a_wide_tree_turns_sideways_where_it_may_and_no_links_cross():
    pairs = [("root", f"branch {b}") for b in range(3)] + [(f"branch {n % 3}", f"leaf {n}") for n in range(30)]
    drawing = lay_out({node: node for pair in pairs for node in pair}, pairs, Style(900, 60, 2, width_sideways=900))
    height = {node.id: node.y for node in drawing.nodes}
    assert drawing.sideways
    assert all((height[a] - height[c]) * (height[b] - height[d]) >= 0 for (a, b), (c, d) in combinations(pairs[3:], 2))


@pytest.mark.parametrize(
    ("name", "is_cut"), [("stack", False), ("二叉树", False), ("长" * 30, True), ("x" * 500, True)]
)
def test_only_a_long_name_is_cut(name, is_cut):
    (node,) = lay_out({"c": name}, [], Style(290, 60, 2)).nodes
    assert node.label.endswith("…") == is_cut
    assert node.width < 290
