"""What a reader makes of a file: lines in reading order, each with its level and page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

Role = Literal["slides", "textbook"]
Kind = Literal[
    "heading",
    "text",
    "code",
    "formula",
    "table",
    "label",  # diagram labels, captions and margin notes
    "footer",  # running heads, slide numbers, template leftovers, a cover's author and date
    "contents",  # agendas, contents pages and the index
    "reference",
    "exercise",
    "note",  # speaker notes
]
MarkStyle = Literal["bold", "italic", "glossary", "index"]


@dataclass(frozen=True, slots=True)
class Mark:
    """A stretch of a line that its author set apart."""

    start: int
    end: int
    style: MarkStyle


@dataclass(frozen=True, slots=True)
class Line:
    """A heading, a bullet, a table row, a block of code or a whole paragraph, in the author's own characters.

    A slide's title, or a book's top heading, has level 0. A paragraph that runs over a page is cut at the
    first sentence end on the new page, so that every sentence starts on its line's `page`.
    """

    text: str
    kind: Kind = "text"
    level: int = 0
    page: int | None = None
    printed_page: str | None = None
    marks: tuple[Mark, ...] = ()
    hidden: bool = False  # on a hidden slide

    @property
    def teaches(self) -> bool:
        """Whether the line stands in the hierarchy."""
        return self.kind in ("heading", "text")

    @property
    def private(self) -> bool:
        """Whether students must not see the line unless the teacher says so."""
        return self.hidden or self.kind == "note"


@dataclass(frozen=True)
class Document:
    """One deck or one file of a book."""

    file: str  # relative to the folder that holds all the inputs, with forward slashes
    role: Role
    lines: tuple[Line, ...]
    title: str = ""
    sections: tuple[tuple[int, str], ...] = ()  # a deck's named sections, as (first page, name)
    warnings: tuple[str, ...] = ()  # what could not be read, and what to do about it
    digest: str = field(default="", compare=False)  # of the file's bytes; two files may give one outline

    @cached_property
    def parents(self) -> tuple[int | None, ...]:
        """For each line, the index of the nearest earlier teaching line with a lower level, on the same slide."""
        parents: list[int | None] = []
        above: list[int] = []
        for index, line in enumerate(self.lines):
            if self.role == "slides" and index and line.page != self.lines[index - 1].page:
                above.clear()
            while line.teaches and above and self.lines[above[-1]].level >= line.level:
                above.pop()
            parents.append(above[-1] if above else None)
            if line.teaches:
                above.append(index)
        return tuple(parents)

    def heading_of(self, index: int) -> int | None:
        """The heading or slide title that a line stands under. A heading stands under itself."""
        at: int | None = index
        while at is not None and self.lines[at].kind != "heading":
            at = self.parents[at]
        return at

    def locate(self, index: int) -> "Location":
        line, heading = self.lines[index], self.heading_of(index)
        section = self.title if heading is None else self.lines[heading].text
        return Location(self.file, self.role, index, line.page, line.printed_page, section)


@dataclass(frozen=True, slots=True)
class Location:
    """Where a line stands. `line` indexes its document's lines."""

    file: str
    role: Role
    line: int
    page: int | None
    printed_page: str | None
    section: str

    def __str__(self) -> str:
        if self.page is None:
            return f"{self.file}, {self.section}" if self.section else self.file
        if self.role == "slides":
            return f"{self.file}, slide {self.page}"
        return f"{self.file}, page {self.printed_page or self.page}"


def teaching_text(lines: Sequence[Line]) -> str:
    return "\n".join(line.text for line in lines if line.teaches)
