"""Times loading Neo4j and exporting, on a server of its own.

python benchmarks/push.py batching            # our push against one MERGE query a row
python benchmarks/push.py course course.kg    # one course's push, and each export
python benchmarks/push.py faculty FOLDER      # builds each folder in FOLDER, and pushes them all
"""

import argparse
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

import kg_builder
from kg_builder import Chapter, Concept, Course, Edge, Evidence, Location, Quote
from kg_builder.course_file import CourseFile, Header
from kg_builder.exports import FORMATS
from kg_builder.neo4j.local import LocalNeo4j, local_neo4j

MERGE_CONCEPT = """MERGE (n:Concept {kg_course: 'by row', id: $id})
                   SET n.name = $name, n.rank = $rank, n.definition = $definition"""
MERGE_EDGE = """MATCH (a:Concept {kg_course: 'by row', id: $source})
                MATCH (b:Concept {kg_course: 'by row', id: $target})
                MERGE (a)-[r:PREREQUISITE_OF]->(b) SET r.weight = $weight, r.rule = $rule, r.evidence = $evidence"""


@contextmanager
def timed(label: str, server: psutil.Process | None = None) -> Iterator[None]:
    """Prints wall time, and the processor time of this process and the server together."""

    def processor() -> float:
        return time.process_time() + (sum(server.cpu_times()[:2]) if server else 0)

    wall, used = time.perf_counter(), processor()
    yield
    print(f"{label:40}{time.perf_counter() - wall:8.2f} s wall{processor() - used:8.2f} s CPU", flush=True)


def generated(name: str, concepts: int) -> Course:
    """A course with five edges a concept."""
    at, chance = Location("book.pdf", "textbook", 0, 1, None, "Chapter"), random.Random(0)
    sentence = "A sentence of the usual length, which says what the concept is and how it builds on another one."
    pairs: set[tuple[int, ...]] = set()
    while len(pairs) < 5 * concepts:
        pairs.add(tuple(sorted(chance.sample(range(concepts), 2))))
    evidence = (Evidence("definition", Quote(sentence, at)),)
    file = CourseFile(Path(f"{name}.kg"))
    file.write(
        header=[Header(name, name)],
        documents=[],
        chapters=[Chapter(0, "Chapter", 1, at)],
        concepts=[Concept(f"c{n}", f"concept {n}", (), n + 1, "both", 0, sentence) for n in range(concepts)],
        edges=[Edge(f"c{a}", f"c{b}", 1, "textbook_only", 0.9, True, evidence) for a, b in sorted(pairs)],
    )
    return Course(file)


def merge_by_row(course: Course, local: LocalNeo4j) -> None:
    """The baseline at its best: indexed, parameterised, in one transaction, and writing less than a push does."""
    with local.server.session() as session, session.begin_transaction() as transaction:
        for c in course.concepts:
            transaction.run(MERGE_CONCEPT, id=c.id, name=c.name, rank=c.rank, definition=c.definition).consume()
        for e in course.edges:
            fields = {"weight": e.weight, "rule": e.rule, "evidence": e.evidence[0].quote.text}
            transaction.run(MERGE_EDGE, source=e.source, target=e.target, **fields).consume()


def batching(local: LocalNeo4j, concepts: int) -> None:
    course = generated("batched", concepts)
    print(f"{len(course.concepts)} concepts, {len(course.edges)} edges")
    for label in ("push", "push again"):
        with timed(label, local.process):
            course.push(local.server)
    with timed("one MERGE a row", local.process):
        merge_by_row(course, local)


def one_course(local: LocalNeo4j, file: Path, scratch: Path) -> None:
    for label in ("push", "push again"):
        with timed(label, local.process):
            kg_builder.open_course(file).push(local.server)
    for kind in FORMATS:
        with timed(f"export {kind}"):
            kg_builder.open_course(file).export(scratch / f"out{kind}")


def faculty(local: LocalNeo4j, folder: Path, scratch: Path) -> None:
    folders = sorted(path for path in folder.iterdir() if path.is_dir())
    with timed(f"build {len(folders)} courses"):
        files = [kg_builder.build(one, output=scratch / f"{one.name}.kg", use_cache=False).file for one in folders]
    for label in ("push them", "push them again"):
        with timed(label, local.process):
            for file in files:
                kg_builder.open_course(file).push(local.server)
    held = kg_builder.pushed_courses(local.server)
    print(f"{len(held)} courses, {sum(c.concepts for c in held)} concepts, {sum(c.edges for c in held)} edges")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    runs = parser.add_subparsers(dest="run", required=True)
    runs.add_parser("batching").add_argument("--concepts", type=int, default=20_000)
    runs.add_parser("course").add_argument("path", type=Path)
    runs.add_parser("faculty").add_argument("path", type=Path)
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch, local_neo4j(Path(scratch, "server")) as local:
        with timed("warm the server with a tiny course", local.process):
            generated("warm-up", 20).push(local.server)
        kg_builder.remove_course(local.server, "warm-up")
        if arguments.run == "batching":
            batching(local, arguments.concepts)
        elif arguments.run == "course":
            one_course(local, arguments.path, Path(scratch))
        else:
            faculty(local, arguments.path, Path(scratch))


if __name__ == "__main__":
    main()
