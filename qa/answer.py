"""What a question gets back."""

from dataclasses import dataclass
from typing import Literal

from kg_core.graph import Concept
from kg_core.outline import Location, Role

AnswerKind = Literal["text", "definition", "comparison", "prerequisites", "builds_on", "where", "chapter", "declined"]


@dataclass(frozen=True, slots=True)
class Citation:
    """An unbroken run of the course's own words. `page` is where it starts, counted from 1 in the file."""

    file: str
    page: int | None
    printed_page: str | None
    section: str
    quote: str
    role: Role
    highlight: tuple[int, int] | None = None  # the short answer, `quote[start:end]`

    @classmethod
    def at(cls, place: Location, quote: str, highlight: tuple[int, int] | None = None) -> "Citation":
        return cls(place.file, place.page, place.printed_page, place.section, quote, place.role, highlight)

    @property
    def place(self) -> str:
        """Where to look, in words."""
        place = str(Location(self.file, self.role, 0, self.page, self.printed_page, self.section))
        return f"{place}, {self.section}" if self.page is not None and self.section else place


@dataclass(frozen=True, slots=True)
class Answer:
    """`answer` is None where the course does not say. The best citation comes first."""

    question: str
    answer: str | None
    citations: tuple[Citation, ...] = ()
    concepts: tuple[Concept, ...] = ()  # those that the answer is about or, where there is none, the nearest
    kind: AnswerKind = "declined"
