"""A built course, as the API hands it out."""

import os
import threading
from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING

from fusion.corrections import Correction, Problem
from fusion.lookup import NameIndex
from fusion.report import Report, make_report
from kg_builder.corrections_file import (
    corrections_path,
    format_correction,
    parse_corrections,
    read_corrections,
    write_corrections,
)
from kg_builder.course_file import CourseFile
from kg_builder.neo4j.server import Neo4jServer
from kg_builder.places import course_lock, source_folders
from kg_core.errors import InputError, KgBuilderError
from kg_core.graph import Chapter, Concept, ConceptGraph, Edge, Mention, Term
from kg_core.outline import Document
from kg_core.progress import Progress, log, silent

if TYPE_CHECKING:
    from fusion.paths import Prerequisites
    from qa.answer import Answer
    from qa.answering import Answerer

StrPath = str | os.PathLike[str]


class Course:
    """A course as it stood when it was opened. It never changes, so threads may share it; `correct` gives a new one.

    Wherever a method takes a concept, it takes any of its names, its id or the `Concept` itself.
    """

    def __init__(self, file: CourseFile, reader: Path | None = None) -> None:
        self._file, self._header, self._reader = file, file.header(), reader
        self._answerer: Answerer | None = None
        self._loading = threading.Lock()
        self.file: Path = file.path
        self.id: str = self._header.id
        self.title: str = self._header.title
        self.corrections: tuple[Correction, ...] = self._header.corrections
        self.problems: tuple[Problem, ...] = self._header.problems

    def __repr__(self) -> str:
        return f"<Course {self.title!r} in {self.file.name}>"

    @cached_property
    def concepts(self) -> tuple[Concept, ...]:
        """Most important first."""
        return self._file.read("concepts", Concept)

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        return self._file.read("edges", Edge)

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        return self._file.read("chapters", Chapter)

    @cached_property
    def documents(self) -> tuple[Document, ...]:
        """The book's files, then the decks, each in teaching order."""
        return self._file.read("documents", Document)

    @cached_property
    def mentions(self) -> tuple[Mention, ...]:
        return self._file.read("mentions", Mention)

    @cached_property
    def graph(self) -> ConceptGraph:
        return ConceptGraph(self.chapters, self.concepts, self.edges)

    @cached_property
    def _names(self) -> NameIndex[Concept]:
        return NameIndex(self.concepts)

    @cached_property
    def _prerequisites(self) -> "Prerequisites":
        from fusion.paths import Prerequisites

        return Prerequisites(self.graph)

    def concept(self, concept: str | Concept) -> Concept:
        """Raises UnknownConceptError, which suggests near names."""
        return self._names.find(concept.id if isinstance(concept, Concept) else concept)

    def needs(self, concept: str | Concept) -> list[Concept]:
        """Its direct prerequisites, most important first."""
        return self._prerequisites.needs(self.concept(concept).id)

    def needed_by(self, concept: str | Concept) -> list[Concept]:
        """What builds on it directly, most important first."""
        return self._prerequisites.needed_by(self.concept(concept).id)

    def path(self, concept: str | Concept, known: Iterable[str | Concept] = ()) -> list[Concept]:
        """A study plan that ends with `concept`. What is `known`, and all before that, is left out."""
        known = [known] if isinstance(known, str) else known
        return self._prerequisites.path(self.concept(concept).id, [self.concept(other).id for other in known])

    def report(self) -> Report:
        return make_report(self.graph, self.documents, self.mentions)

    def ask(self, question: str) -> "Answer":
        """A cited answer. The first call loads the models."""
        with self._loading:
            if self._answerer is None:
                from qa.answering import Answerer

                self._answerer = Answerer(self, self._reader)
        return self._answerer.ask(question)

    def export(
        self,
        output: StrPath,
        *,
        chapter: int | str | None = None,
        path_to: str | Concept | None = None,
        top: int | None = None,
        edges: bool = False,
        template: StrPath | None = None,
    ) -> None:
        """Writes the format that the extension names. The options are those of `kg-builder export`."""
        from kg_builder.exports import Selection, export

        selection = Selection(chapter, path_to, top)
        export(self, Path(output), selection, edges=edges, template=None if template is None else Path(template))

    def push(self, server: Neo4jServer | None = None, *, progress: Progress = silent) -> None:
        """Replaces this course in a Neo4j, whole or not at all. By default `NEO4J_URI` and the rest name the server."""
        from kg_builder.neo4j.loading import push

        push(self, server or Neo4jServer.from_environment(), progress)

    def database(self) -> AbstractContextManager[Connection]:
        """The course file's tables, for the search index. Not part of the public API."""
        return self._file.database()

    def source(self, file: str) -> Path | None:
        """The original of a cited file, if it is still where the course was built from, or beside the course file."""
        if file not in (document.file for document in self.documents):
            return None
        for folder in source_folders(self.id, self.file):
            path = (folder / file).resolve()
            if path.is_relative_to(folder.resolve()) and path.is_file():
                return path
        return None

    def correct(self, *corrections: Correction) -> "Course":
        """Adds to the corrections file and saves the corrected course. One that cannot apply raises, and adds none."""
        added = "".join(f"{format_correction(correction)}\n" for correction in corrections)
        with course_lock(self.file):
            file = CourseFile.open(self.file)
            text = read_corrections(self.file, file.header().corrections)
            text += "\n" if text and not text.endswith("\n") else ""
            _apply(file, text + added)
            for problem in file.header().problems:
                if problem.line > text.count("\n"):
                    raise KgBuilderError(problem.message)
            return self._saved(file, text + added)

    def undo(self, correction: Correction | None = None) -> "Course":
        """Takes a correction out of the corrections file, by default the last, and saves the course without it."""
        with course_lock(self.file):
            file = CourseFile.open(self.file)
            lines = read_corrections(self.file, file.header().corrections).split("\n")
            made, _ = parse_corrections("\n".join(lines))
            matching = [c for c in made if correction is None or format_correction(c) == format_correction(correction)]
            if not matching:
                raise InputError(corrections_path(self.file), "holds no such correction, so nothing was undone.")
            del lines[matching[-1].line - 1]
            _apply(file, "\n".join(lines))
            return self._saved(file, "\n".join(lines))

    def _saved(self, file: CourseFile, corrections: str) -> "Course":
        write_corrections(self.file, corrections)  # first, since the next opening applies it if we stop here
        file.save()
        return Course(file, self._reader)


def _apply(file: CourseFile, corrections: str) -> None:
    from kg_builder.assembly import assemble

    assemble(file, file.header(), file.read("documents", Document), file.read("terms", Term), corrections)


def _is_stale(file: CourseFile) -> bool:
    """Whether the corrections file has been edited since the course file was written."""
    if not corrections_path(file.path).exists():
        return False
    header = file.header()
    corrections, unread = parse_corrections(read_corrections(file.path, ()))
    applied = {correction.line for correction in header.corrections}
    return corrections != header.corrections or unread != tuple(p for p in header.problems if p.line not in applied)


def open_course(path: StrPath, *, reader: StrPath | None = None) -> Course:
    """Opens a course file, applying any edits to its corrections file. `reader` is a folder from `train reader`."""
    file = CourseFile.open(Path(path))
    if _is_stale(file):
        with course_lock(file.path):
            file = CourseFile.open(file.path)
            _apply(file, read_corrections(file.path, ()))
            with suppress(InputError):  # in a read-only folder they apply at each opening
                file.save()
    course = Course(file, None if reader is None else Path(reader))
    warn_of_problems(course)
    return course


def warn_of_problems(course: Course, already_told: Collection[Problem] = ()) -> None:
    path = corrections_path(course.file)
    for problem in course.problems if path.exists() else ():
        if problem not in already_told:
            log.warning("%s, line %d: %s", path, problem.line, problem.message)
