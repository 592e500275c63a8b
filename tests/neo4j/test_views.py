"""The ready queries, the docs' queries, and the real Neo4j Browser."""

import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect, sync_playwright

from kg_builder.neo4j.browser import entry_page
from kg_builder.neo4j.captions import caption
from kg_builder.neo4j.views import ready_queries
from tests.exports.made_courses import AWKWARD_NAMES, chain, make_course

DOCS = Path(__file__).parents[2] / "docs"


def drawing(rows):
    """The concepts and arrows that a query draws."""
    arrows = {(link.start_node["name"], link.end_node["name"]) for _, links in rows for link in links}
    return {concept["name"] for concept, _ in rows}, arrows


def test_the_ready_queries_give_what_their_titles_say(trees, server, cypher, tmp_path):
    trees.push(server)
    make_course(tmp_path / "other.kg", ["tree", "leaf"], chain(["tree", "leaf"]), course_id="other").push(server)
    main, chapter, path, taught, agree, disagree, skipped, chapters = map(cypher, ready_queries(trees))
    assert drawing(main) == ({"array", "list", "tree", "heap"}, {("array", "list"), ("list", "tree")})
    assert drawing(chapter) == ({"array", "list"}, {("array", "list")})
    assert drawing(path) == ({"array", "list", "tree"}, {("array", "list"), ("list", "tree")})
    assert {way.end_node["location"] for (way,) in taught} == {"deck.pptx, slide 3", "book.pdf, page 3"}
    assert [row[:3] for row in agree] == [("array", "list", 2), ("list", "tree", 1.2)]
    assert [row[:3] for row in disagree] == [("heap", "tree", "the book")]
    assert [row[:3] for row in skipped] == [("heap", "2 Second", "book.pdf, page 4")]
    assert len(chapters) == 2


def test_a_ready_query_finds_a_concept_whatever_its_name(server, cypher, tmp_path):
    name = " ".join(AWKWARD_NAMES)
    course = make_course(tmp_path / "course.kg", ["first", name], chain(["first", name]))
    course.push(server)
    assert drawing(cypher(ready_queries(course)[2])) == ({"first", name}, {("first", name)})


def test_every_query_in_the_docs_finds_something(chinese, english, server, cypher, tmp_path):
    for course in (chinese, english, make_course(tmp_path / "other.kg", [chinese.concepts[0].name])):
        course.push(server)
    pages = [DOCS.parent / "README.md", *DOCS.rglob("*.md")]
    queries = [q for page in pages for q in re.findall(r"```cypher\n(.*?)```", page.read_text("utf-8"), re.DOTALL)]
    assert queries
    for query in queries:
        assert cypher(query), query


def test_browser_logs_in_and_draws_the_main_concepts_with_whole_names(chinese, local, server):
    chinese.push(server)
    with sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[offline])
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        failures = []
        page.on("requestfailed", lambda request: failures.append(request.failure))
        page.goto(entry_page(local, chinese).as_uri(), wait_until="commit")
        circles = page.locator("g.node")
        expect(circles).to_have_count(20, timeout=120_000)
        assert {"".join(text.split()) for text in circles.all_text_contents()} == {
            "".join(concept.name.split()) for concept in chinese.concepts[:20]
        }
        assert 0 < page.locator("g.relationship").count() <= sum(edge.required for edge in chinese.edges)
        assert page.locator("svg:has(g.node)").bounding_box()["height"] > 700
        assert "net::ERR_NAME_NOT_RESOLVED" not in failures  # it asks no other host for anything
        page.get_by_test_id("navigationFavorites").click()
        page.get_by_test_id(f"expandFolder-{chinese.title}").click()
        expect(page.get_by_text("What the slides skip")).to_be_visible()
        assert page.url == local.browser_url


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("二叉搜索树", "二叉搜索树"),
        ("人工神经网络", "人工 神经网络"),
        ("反向传播算法", "反向传播 算法"),
        ("softmax回归", "softmax 回归"),
        ("binary search tree", "binary search tree"),
        ("backpropagation", "backprop- agation"),
        ("self-fertilization", "self- fertilization"),
    ],
)
def test_captions_break_between_words(name, lines):
    assert caption(name) == lines


@settings(derandomize=True, deadline=None)
@given(st.text("神经网络的树𠮷（ab-+ 1", max_size=40))
def test_a_caption_loses_no_character(name):
    assert re.sub("[ -]", "", caption(name)) == re.sub("[ -]", "", name)
