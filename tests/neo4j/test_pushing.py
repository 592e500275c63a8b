"""Pushing to a real server."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from kg_builder import Neo4jError, pushed_courses, remove_course
from tests.exports.made_courses import AWKWARD_NAMES, chain, edge, make_course

EDGES = """MATCH (a:Concept {kg_course: $course})-[r]->(b:Concept)
           RETURN a.id, b.id, type(r), r.weight, r.rule, r.confidence"""
# Pushes, and halts when all is written but nothing is committed.
HALTING_PUSH = """
import sys, kg_builder
def halt(stage, done, total):
    if done == total:
        print("written", flush=True)
        sys.stdin.read()
kg_builder.open_course(sys.argv[1]).push(progress=halt)
"""


@pytest.fixture
def contents(cypher):
    """Everything in the server, in a form that can be compared."""

    def read():
        nodes = cypher("MATCH (n) RETURN labels(n), properties(n)")
        links = cypher("MATCH (a)-[r]->(b) RETURN [a.kg_course, a.id, type(r), b.id], properties(r)")
        return sorted(repr((sorted(map(str, kind)), sorted(fields.items()))) for kind, fields in nodes + links)

    return read


@pytest.fixture
def changed(trees, tmp_path):
    """`trees` rebuilt: list has gone, graph is new, and heap has a slide."""
    edges = [edge("tree", "array", 1, "slides_override"), edge("tree", "graph")]
    return make_course(tmp_path / "changed.kg", ["array", "heap", "tree", "graph"], edges, title="Forests")


def test_the_server_holds_what_the_course_file_does(chinese, server, cypher):
    chinese.push(server)
    concepts = cypher("MATCH (c:Concept) RETURN c.id, c.name, c.aliases, c.rank, c.definition ORDER BY c.rank")
    assert concepts == [(c.id, c.name, list(c.aliases), c.rank, c.definition) for c in chinese.concepts]
    edges = cypher(EDGES, course=chinese.id)
    assert sorted(edges) == sorted(
        (e.source, e.target, "PREREQUISITE_OF" if e.required else "COMES_BEFORE", e.weight, e.rule, e.confidence)
        for e in chinese.edges
    )
    assert {2, 1.2} <= {row[3] for row in edges}
    chapters = cypher("MATCH (:Course)-[:HAS_CHAPTER]->(h)-[:INTRODUCES]->(c) RETURN c.id, h.name")
    assert dict(chapters) == {c.id: chinese.chapters[c.chapter].title for c in chinese.concepts}
    places = cypher("MATCH (c)-[:TAUGHT_IN]->(place) RETURN c.id, place.location")
    assert set(places) == {(c.id, str(place)) for c in chinese.concepts for place in c.taught_at}


def test_slides_and_passages_carry_their_words(trees, server, cypher):
    trees.push(server)
    query = "MATCH ({name: 'tree'})-[r:TAUGHT_IN|DEFINED_IN]->(p) RETURN type(r), labels(p), p.page, p.text"
    assert sorted(cypher(query)) == [
        ("DEFINED_IN", ["Passage"], 3, "tree is idea 3."),
        ("TAUGHT_IN", ["Passage"], 3, "tree is idea 3."),
        ("TAUGHT_IN", ["Slide"], 3, "tree"),
    ]


def test_pushing_again_or_twice_at_once_equals_pushing_once(trees, server, contents):
    trees.push(server)
    once = contents()
    with ThreadPoolExecutor() as pool:
        list(pool.map(trees.push, [server] * 3))
    assert contents() == once


def test_a_changed_course_leaves_no_trace_of_the_old_one(trees, changed, server, contents):
    changed.push(server)
    fresh = contents()
    trees.push(server)
    assert contents() != fresh
    changed.push(server)
    assert contents() == fresh


def test_a_killed_push_leaves_the_old_course_whole(trees, changed, server, contents, login, cypher):
    trees.push(server)
    before = contents()
    command = [sys.executable, "-c", HALTING_PUSH, changed.file]
    with subprocess.Popen(command, env=login, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as push:
        assert push.stdout.readline() == "written\n"
        push.kill()
    assert contents() == before
    changed.push(server)
    assert cypher("MATCH (n:Course) RETURN n.name") == [("Forests",)]


def test_two_courses_with_one_file_name_and_title_stand_side_by_side(trees, changed, server, contents, tmp_path):
    twin = make_course(tmp_path / "course.kg", ["tree", "leaf"], chain(["tree", "leaf"]), course_id="b", title="Trees")
    twin.push(server)
    alone = contents()
    trees.push(server)
    assert [(course.title, course.concepts) for course in pushed_courses(server)] == [("Trees", 2), ("Trees", 4)]
    with pytest.raises(Neo4jError, match="none was removed"):
        remove_course(server, "Trees")
    changed.push(server)
    remove_course(server, "Forests")
    assert contents() == alone


def test_the_users_own_nodes_links_and_properties_are_kept(trees, changed, server, cypher, contents):
    cypher("CREATE (:Course {id: 'made', name: 'Trees'})-[:INTRODUCES]->(:Concept {name: 'tree', mine: true})")
    theirs = contents()
    trees.push(server)
    cypher("MATCH (a {mine: true}), (b {name: 'tree', rank: 3}) CREATE (b)-[:COMES_BEFORE]->(a) SET b.exam = true")
    changed.push(server)
    assert cypher("MATCH (b {exam: true})-->({mine: true}) RETURN b.course") == [("Forests",)]
    remove_course(server, trees.id)
    assert contents() == theirs


def test_quotes_backticks_and_dollars_stay_text(server, cypher, tmp_path):
    title = "`}) DETACH DELETE n // '$course\""
    make_course(tmp_path / "course.kg", AWKWARD_NAMES, chain(AWKWARD_NAMES), title=title).push(server)
    assert cypher("MATCH (c:Concept) RETURN c.name, c.course ORDER BY c.rank") == [(n, title) for n in AWKWARD_NAMES]


def test_a_course_larger_than_a_batch_arrives_whole(server, cypher, tmp_path):
    names = [f"step {number}" for number in range(110)]
    edges = [edge(first, then) for index, first in enumerate(names) for then in names[index + 1 :]]
    make_course(tmp_path / "course.kg", names, edges).push(server)
    assert cypher("MATCH ()-[r:PREREQUISITE_OF]->() RETURN count(r)") == [(5995,)]


def test_the_commands_push_list_and_remove_past_a_bad_file(kg, trees, login, server, tmp_path):
    pushed = kg("neo4j", "push", tmp_path / "missing.kg", trees.file, env=login)
    assert (pushed.returncode, pushed.stdout) == (1, "Loaded Trees: 4 concepts and 4 edges.\n")
    assert "missing.kg" in pushed.stderr
    assert kg("neo4j", "list", env=login).stdout == "made  Trees  4 concepts, 4 edges\n"
    assert kg("neo4j", "remove", trees.file, env=login).stdout == "Removed Trees.\n"
    assert pushed_courses(server) == []
