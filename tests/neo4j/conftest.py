"""A real Neo4j, started as `neo4j browse` starts it, and shared by the whole run."""

import os

import pytest

from kg_builder.neo4j.local import local_neo4j
from tests.exports.made_courses import edge, make_course


@pytest.fixture(scope="session")
def local(tmp_path_factory):
    with local_neo4j(tmp_path_factory.mktemp("neo4j") / "数据 库") as started:
        yield started


@pytest.fixture
def server(local):
    """The shared server, emptied."""
    with local.server.session() as session:
        session.run("MATCH (n) DETACH DELETE n").consume()
    return local.server


@pytest.fixture
def cypher(server):
    """Runs a query, and gives its rows as tuples."""
    with server.session() as session:
        yield lambda query, **parameters: [tuple(row) for row in session.run(query, parameters)]


@pytest.fixture
def login(server):
    """An environment that names the shared server."""
    names = {"NEO4J_URI": server.uri, "NEO4J_USERNAME": server.username, "NEO4J_PASSWORD": server.password}
    return {**os.environ, **names, "NEO4J_DATABASE": "", "PYTHONIOENCODING": "utf-8"}


@pytest.fixture
def trees(tmp_path):
    """array and list are in chapter 1, tree and heap in chapter 2. No slide names heap."""
    edges = [
        edge("array", "list", 2, "agree_strong"),
        edge("list", "tree", 1.2, "agree_weak"),
        edge("array", "tree"),
        edge("heap", "tree", 0.8, "textbook_kept", required=False),
    ]
    return make_course(tmp_path / "course.kg", ["array", "list", "tree", "heap"], edges, title="Trees")
