"""What answering needs of a course."""

from contextlib import AbstractContextManager
from sqlite3 import Connection
from typing import Protocol

from kg_core.graph import Chapter, Concept
from kg_core.outline import Document


class CourseView(Protocol):
    @property
    def concepts(self) -> tuple[Concept, ...]: ...

    @property
    def chapters(self) -> tuple[Chapter, ...]: ...

    @property
    def documents(self) -> tuple[Document, ...]: ...

    def path(self, concept: Concept) -> list[Concept]: ...

    def needs(self, concept: Concept) -> list[Concept]: ...

    def needed_by(self, concept: Concept) -> list[Concept]: ...

    def database(self) -> AbstractContextManager[Connection]: ...
