"""Each format, read back by a library that did not write it."""

import csv
import html
import json
import sqlite3
import zipfile
from contextlib import closing

import lxml.html
import mermaidx
import networkx as nx
import pytest
import rustworkx
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kg_builder import KgBuilderError
from tests.exports.made_courses import AWKWARD_NAMES, chain, edge, key, make_course


def exported(course, name, **options):
    course.export(course.file.with_name(name), **options)
    return course.file.with_name(name)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_cards(path):
    with zipfile.ZipFile(path) as package, closing(sqlite3.connect(":memory:")) as collection:
        collection.deserialize(package.read("collection.anki2"))
        rows = collection.execute("SELECT guid, flds, tags FROM notes JOIN cards ON nid = notes.id ORDER BY due")
        return [(guid, fields.split("\x1f"), tags.split()) for guid, fields, tags in rows]


def drawn(path):
    """The labels and the number of arrows that Mermaid itself draws."""
    svg = lxml.html.fromstring(mermaidx.Diagram(path.read_text(encoding="utf-8")).svg())
    return [node.text_content() for node in svg.find_class("node")], len(svg.find_class("flowchart-link"))


def test_json_holds_the_whole_graph_for_networkx(chinese, tmp_path):
    chinese.export(tmp_path / "graph.json")
    graph = nx.node_link_graph(json.loads((tmp_path / "graph.json").read_bytes()), edges="edges")
    assert type(graph) is nx.DiGraph
    assert {node: (at["name"], tuple(at["aliases"]), at["rank"]) for node, at in graph.nodes.items()} == {
        concept.id: (concept.name, concept.aliases, concept.rank) for concept in chinese.concepts
    }
    assert dict(graph.edges.items()) == {
        (e.source, e.target): {"weight": e.weight, "rule": e.rule, "confidence": e.confidence, "required": e.required}
        for e in chinese.edges
    }


def test_graphml_keeps_names_weights_and_types(trees):
    (graph,) = rustworkx.read_graphml(str(exported(trees, "graph.graphml")))
    assert [(node["label"], node["rank"]) for node in graph.nodes()] == [
        ("array", 1),
        ("list", 2),
        ("tree", 3),
        ("heap", 4),
    ]
    assert {(graph[a]["id"], graph[b]["id"], e["weight"], e["required"]) for a, b, e in graph.weighted_edge_list()} == {
        (e.source, e.target, e.weight, e.required) for e in trees.edges
    }


def test_graphml_keeps_awkward_names_and_survives_control_characters(tmp_path):
    course = make_course(tmp_path / "course.kg", [*AWKWARD_NAMES, "line\x0bbreak"])
    (graph,) = rustworkx.read_graphml(str(exported(course, "graph.graphml")))
    assert [node["name"] for node in graph.nodes()] == [*AWKWARD_NAMES, "line break"]


def test_csv_has_a_concept_a_row_and_the_mark_that_excel_needs(trees):
    path = exported(trees, "concepts.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    tree = read_csv(path)[2]
    assert (tree["name"], tree["needs"], tree["chapter"]) == ("tree", "array | list", "2 Second")
    assert tree["taught_at"] == "deck.pptx, slide 3 | book.pdf, page 3"


def test_csv_of_edges_has_every_edge(trees):
    rows = read_csv(exported(trees, "edges.csv", edges=True))
    assert [(key(row["source"]), key(row["target"]), float(row["weight"]), row["rule"]) for row in rows] == [
        (e.source, e.target, e.weight, e.rule) for e in trees.edges
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("==", "'=="),
        ("=SUM(A1)", "'=SUM(A1)"),
        ("-O2", "'-O2"),
        ("@override", "'@override"),
        ("1/2", "'1/2"),
        ("True", "'True"),
        ("2-3树", "2-3树"),
        ('a, "b"', 'a, "b"'),
    ],
)
def test_csv_marks_as_text_what_a_spreadsheet_would_compute(tmp_path, name, cell):
    course = make_course(tmp_path / "course.kg", [name, "next"], chain([name, "next"]))
    first, second = read_csv(exported(course, "concepts.csv"))
    (link,) = read_csv(exported(course, "edges.csv", edges=True))
    assert first["name"] == second["needs"] == link["source"] == cell


def test_mermaid_draws_required_edges_less_those_that_a_chain_implies(trees):
    labels, arrows = drawn(exported(trees, "map.mmd"))
    assert (sorted(labels), arrows) == (["array", "heap", "list", "tree"], 3)


def test_mermaid_draws_awkward_names_as_they_are(awkward):
    labels, arrows = drawn(exported(awkward, "map.mmd"))
    assert ["".join(label.split()) for label in labels] == ["".join(name.split()) for name in AWKWARD_NAMES]
    assert arrows == len(AWKWARD_NAMES) - 1


def test_mermaid_shortens_a_map_but_never_a_path_and_refuses_what_it_cannot_draw(tmp_path):
    names = [f"step {number}" for number in range(600)]
    course = make_course(tmp_path / "course.kg", names, chain(names))
    assert exported(course, "map.mmd").read_text().count("[") == 30
    assert exported(course, "path.mmd", path_to="step 39").read_text().count("[") == 40
    with pytest.raises(KgBuilderError, match="Lower --top"):
        exported(course, "all.mmd", top=600)


def test_anki_cards_come_after_their_prerequisites_with_source_and_chapter(tmp_path):
    course = make_course(tmp_path / "course.kg", ["tree", "node"], [edge("node", "tree")], titles=["1 First"])
    assert [(fields, tags) for _, fields, tags in read_cards(exported(course, "cards.apkg"))] == [
        (["node", "node is idea 2.", "alias 1", "book.pdf, page 2"], ["1_First"]),
        (["tree", "tree is idea 1.", "alias 0", "book.pdf, page 1"], ["1_First"]),
    ]


def test_anki_knows_a_card_again_after_a_rebuild_but_not_in_another_course(tmp_path):
    def guid(names, course_id):
        cards = read_cards(exported(make_course(tmp_path / "course.kg", names, course_id=course_id), "cards.apkg"))
        return next(guid for guid, fields, _ in cards if fields[0] == "tree")

    assert guid(["tree"], "one") == guid(["node", "tree"], "one") != guid(["tree"], "two")


def test_anki_fields_hold_no_markup(awkward):
    fronts = [fields[0] for _, fields, _ in read_cards(exported(awkward, "cards.apkg"))]
    assert list(map(html.unescape, fronts)) == AWKWARD_NAMES
    assert not set("".join(fronts)) & set("<>[")


def test_the_page_is_one_file_with_the_concepts_inside(english, tmp_path):
    english.export(tmp_path / "course.html")
    assert english.concepts[0].id in (tmp_path / "course.html").read_text(encoding="utf-8")


@settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(min_size=1).filter(str.strip))
def test_any_name_gives_files_that_can_be_read(tmp_path, name):
    course = make_course(tmp_path / "course.kg", [name, "second name"], chain([name, "second name"]))
    assert json.loads(exported(course, "out.json").read_bytes())["nodes"][0]["name"] == name
    assert read_csv(exported(course, "out.csv"))[0]["name"] in (name, f"'{name}")
    assert rustworkx.read_graphml(str(exported(course, "out.graphml")))[0].num_edges() == 1
    assert [len(fields) for _, fields, _ in read_cards(exported(course, "out.apkg"))] == [4, 4]
