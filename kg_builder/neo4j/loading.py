"""Puts courses into a server and takes them out. Each change is one transaction, so it happens whole or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kg_builder.neo4j.schema import LABELS, TYPES, PropertyGraph
from kg_builder.neo4j.server import Neo4jError, Neo4jServer
from kg_core.progress import Progress, silent

if TYPE_CHECKING:
    from neo4j import ManagedTransaction, Session

    from kg_builder.course import Course

_BATCH = 5000
_STAGE = "Loading Neo4j"
# `id IS NOT NULL` lets the planner use the constraint's index, so that other courses cost nothing.
_OWN = "MATCH (n:{label} {{kg_course: $course}}) WHERE n.id IS NOT NULL"


@dataclass(frozen=True, slots=True)
class PushedCourse:
    """A course as a server holds it."""

    id: str
    title: str
    concepts: int
    edges: int


def push(course: "Course", server: Neo4jServer, progress: Progress = silent) -> None:
    """Replaces the server's copy of `course`. What users have attached to its remaining nodes stays."""
    with server.session() as session:
        create_constraints(session)
        session.execute_write(_replace, course.id, PropertyGraph(course), progress)


def pushed_courses(server: Neo4jServer) -> list[PushedCourse]:
    """The courses that the server holds, by title."""
    query = """MATCH (n:Course) WHERE n.kg_course = n.id
               RETURN n.id AS id, n.name AS title, n.concepts AS concepts, n.edges AS edges ORDER BY title, id"""
    with server.session() as session:
        return [PushedCourse(**row) for row in session.run(query).data()]


def remove_course(server: Neo4jServer, id_or_title: str) -> PushedCourse:
    """Takes one course out of the server, and nothing else."""
    found = [course for course in pushed_courses(server) if id_or_title in (course.id, course.title)]
    if not found:
        raise Neo4jError(f'{server.uri} holds no course "{id_or_title}". `kg-builder neo4j list` shows what it holds.')
    if len(found) > 1:
        ids = ", ".join(course.id for course in found)
        raise Neo4jError(f'{len(found)} courses are called "{id_or_title}", so none was removed. Give an id: {ids}.')
    with server.session() as session:
        session.execute_write(_remove, found[0].id)
    return found[0]


def create_constraints(session: "Session") -> None:
    for label in LABELS:
        query = f"""CREATE CONSTRAINT kg_builder_{label.lower()} IF NOT EXISTS
                    FOR (n:{label}) REQUIRE (n.kg_course, n.id) IS UNIQUE"""
        session.execute_write(_run, query)


def _run(transaction: "ManagedTransaction", /, query: str, **parameters: object) -> None:
    transaction.run(query, parameters).consume()


def _lock(transaction: "ManagedTransaction", course: str) -> None:
    """Makes two changes to one course take turns."""
    _run(transaction, "MERGE (n:Course {kg_course: $course, id: $course}) SET n.concepts = 0", course=course)


def _remove(transaction: "ManagedTransaction", course: str) -> None:
    _lock(transaction, course)
    for label in LABELS:
        _run(transaction, f"{_OWN.format(label=label)} DETACH DELETE n", course=course)


def _clear(transaction: "ManagedTransaction", course: str, graph: PropertyGraph) -> None:
    """Deletes our relationships, and the nodes that `graph` lacks."""
    for label, nodes in graph.nodes.items():
        own = _OWN.format(label=label)
        held = transaction.run(f"{own} RETURN n.id", course=course).value()
        if held and label in ("Course", "Chapter", "Concept"):  # none starts at a slide or passage
            links = f"{own} MATCH (n)-[r:{'|'.join(TYPES)}]->({{kg_course: $course}}) DELETE r"
            _run(transaction, links, course=course)
        if gone := [key for key in held if key not in nodes]:
            query = f"UNWIND $ids AS id MATCH (n:{label} {{kg_course: $course, id: id}}) DETACH DELETE n"
            _run(transaction, query, course=course, ids=gone)


def _replace(transaction: "ManagedTransaction", course: str, graph: PropertyGraph, progress: Progress) -> None:
    done, total = 0, sum(map(len, graph.nodes.values())) + sum(map(len, graph.relationships.values()))

    def write(query: str, rows: Sequence[object]) -> None:
        nonlocal done
        for batch in (rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH)):
            _run(transaction, f"UNWIND $rows AS row {query}", course=course, rows=batch)
            done += len(batch)
            progress(_STAGE, done, total)

    _lock(transaction, course)
    _clear(transaction, course, graph)
    for label, nodes in graph.nodes.items():
        write(f"MERGE (n:{label} {{kg_course: $course, id: row.id}}) SET n += row", list(nodes.values()))
    for shape, rows in graph.relationships.items():
        write(
            f"""MATCH (a:{shape.start} {{kg_course: $course, id: row[0]}})
                MATCH (b:{shape.end} {{kg_course: $course, id: row[1]}})
                CREATE (a)-[r:{shape.type}]->(b) SET r = row[2]""",
            rows,
        )
    _label_by_source(transaction, course, compared=bool(graph.nodes["Slide"] and graph.nodes["Passage"]))


def _label_by_source(transaction: "ManagedTransaction", course: str, *, compared: bool) -> None:
    """Browser colours by label alone. With no slides, or no book, there is nothing to tell apart."""
    query = f"""{_OWN.format(label="Concept")} REMOVE n:BookOnly:SlidesOnly
        FOREACH (_ IN CASE WHEN $compared AND n.sources = 'textbook' THEN [1] ELSE [] END | SET n:BookOnly)
        FOREACH (_ IN CASE WHEN $compared AND n.sources = 'slides' THEN [1] ELSE [] END | SET n:SlidesOnly)"""
    _run(transaction, query, course=course, compared=compared)
