"""Concepts, and what to learn before what."""

from dataclasses import dataclass
from typing import Literal

from kg_core.cache import digest
from kg_core.outline import Location
from kg_core.text import name_key

PARENT_WEIGHT, SIBLING_WEIGHT = 1.0, 0.2  # of the slide graph's edges
Rule = Literal[
    "agree_strong", "agree_weak", "slides_override", "textbook_kept", "textbook_only", "slides_only", "teacher"
]
Sources = Literal["slides", "textbook", "both", "teacher"]
MentionRole = Literal["defined", "subject", "use"]  # its line defines it, is about it, or only uses it


@dataclass(frozen=True, slots=True)
class Quote:
    """An unbroken run of the course's own words."""

    text: str
    location: Location


@dataclass(frozen=True, slots=True)
class Chapter:
    """A chapter of the book or, where the book has none for it, a deck."""

    position: int  # from 0, in teaching order
    title: str
    number: int | None  # as the course itself numbers it
    location: Location


@dataclass(frozen=True, slots=True)
class Term:
    """A concept before it is linked to the text: its spellings, the one to show first."""

    id: str
    names: tuple[str, ...]
    definition: str | None = None  # the teacher's own
    by_teacher: bool = False
    # One term's `needed` times another's `needing` is the log-odds, going by names alone, that it comes first.
    needed: tuple[float, ...] = ()
    needing: tuple[float, ...] = ()

    @classmethod
    def named(cls, *names: str, by_teacher: bool = False) -> "Term":
        return cls("c" + digest(name_key(names[0]))[:12], names, by_teacher=by_teacher)


@dataclass(frozen=True, slots=True)
class Concept:
    """One node of the graph. Its `id` is letters and digits, and the same in every build that finds it."""

    id: str
    name: str
    aliases: tuple[str, ...]
    rank: int  # 1 is the most important
    sources: Sources  # what names it; "teacher" where the material does not
    chapter: int | None  # a `Chapter.position`
    definition: str | None = None
    defined_at: Location | None = None  # None also for a definition that the teacher wrote
    introduced_at: Location | None = None
    taught_at: tuple[Location, ...] = ()  # the slides and pages to study, in teaching order
    by_teacher: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)


@dataclass(frozen=True, slots=True)
class Mention:
    """A concept named in `documents[document].lines[line].text[start:end]`."""

    concept: str
    document: int
    line: int
    start: int
    end: int
    role: MentionRole = "use"


@dataclass(frozen=True, slots=True)
class Evidence:
    """Why an edge exists: the kind of clue, and the slide line or sentence that gave it."""

    clue: str
    quote: Quote


@dataclass(frozen=True, slots=True)
class Edge:
    """Learn the concept `source` before the concept `target`."""

    source: str
    target: str
    weight: float
    rule: Rule
    confidence: float
    required: bool  # the required edges have no cycle, and they alone make learning paths
    evidence: tuple[Evidence, ...] = ()
    by_teacher: bool = False


@dataclass(frozen=True)
class ConceptGraph:
    """A course's concepts by rank, with their chapters and edges."""

    chapters: tuple[Chapter, ...]
    concepts: tuple[Concept, ...]
    edges: tuple[Edge, ...]
