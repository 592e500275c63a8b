"""A course as nodes and relationships. Every node is keyed by its label, `kg_course` and `id`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from kg_builder.neo4j.captions import caption
from kg_core.graph import Chapter, Concept, Edge
from kg_core.outline import Document, Location

if TYPE_CHECKING:
    from kg_builder.course import Course

LABELS = ("Course", "Chapter", "Concept", "Slide", "Passage")
TYPES = ("HAS_CHAPTER", "INTRODUCES", "PREREQUISITE_OF", "COMES_BEFORE", "TAUGHT_IN", "DEFINED_IN")
_PLACE_LABELS = {"slides": "Slide", "textbook": "Passage"}
Properties = dict[str, object]


@dataclass(frozen=True, slots=True)
class Shape:
    """A relationship type with the labels at its ends. One query makes a batch of one shape."""

    start: str
    type: str
    end: str


class PropertyGraph:
    """What a push writes. A property that is None is absent."""

    def __init__(self, course: "Course") -> None:
        self.nodes: dict[str, dict[str, Properties]] = {label: {} for label in LABELS}
        self.relationships: dict[Shape, list[tuple[str, str, Properties]]] = defaultdict(list)
        self._course = course
        self._documents = {document.file: _Places(document) for document in course.documents}
        self._add("Course", course.id, course.title, concepts=len(course.concepts), edges=len(course.edges))
        for chapter in course.chapters:
            self._add_chapter(chapter)
        for concept in course.concepts:
            self._add_concept(concept)
        for edge in course.edges:
            self._add_edge(edge)

    def _add(self, label: str, key: str, name: str, **properties: object) -> None:
        common = {"id": key, "name": name, "caption": caption(name), "course": self._course.title}
        self.nodes[label][key] = {**common, **properties}

    def _link(self, shape: Shape, start: str, end: str, **properties: object) -> None:
        self.relationships[shape].append((start, end, properties))

    def _add_chapter(self, chapter: Chapter) -> None:
        key = _chapter_key(chapter.position)
        self._add("Chapter", key, chapter.title, position=chapter.position + 1, number=chapter.number)
        self._link(Shape("Course", "HAS_CHAPTER", "Chapter"), self._course.id, key)

    def _add_concept(self, concept: Concept) -> None:
        self._add(
            "Concept",
            concept.id,
            concept.name,
            aliases=list(concept.aliases),
            rank=concept.rank,
            sources=concept.sources,
            chapter=None if concept.chapter is None else self._course.chapters[concept.chapter].title,
            definition=concept.definition,
            defined_at=concept.defined_at and str(concept.defined_at),
            introduced_at=concept.introduced_at and str(concept.introduced_at),
        )
        if concept.chapter is None:
            self._link(Shape("Course", "INTRODUCES", "Concept"), self._course.id, concept.id)
        else:
            self._link(Shape("Chapter", "INTRODUCES", "Concept"), _chapter_key(concept.chapter), concept.id)
        defined_at = (concept.defined_at,) if concept.defined_at else ()
        for kind, locations in (("TAUGHT_IN", concept.taught_at), ("DEFINED_IN", defined_at)):
            for label, key in dict.fromkeys(map(self._add_place, locations)):
                self._link(Shape("Concept", kind, label), concept.id, key)

    def _add_place(self, at: Location) -> tuple[str, str]:
        label, places = _PLACE_LABELS[at.role], self._documents[at.file]
        start = places.starts[at.line]
        key = f"{at.file}#{start}"
        if key not in self.nodes[label]:
            where = {"location": str(at), "file": at.file, "page": at.page, "printed_page": at.printed_page}
            page = "" if at.page is None else str(at).removeprefix(f"{at.file}, ")
            name = f"{page} {at.section}".strip() or at.file
            self._add(label, key, name, section=at.section, text="\n".join(places.text(start)), **where)
        return label, key

    def _add_edge(self, edge: Edge) -> None:
        quote = edge.evidence[0].quote if edge.evidence else None
        self._link(
            Shape("Concept", "PREREQUISITE_OF" if edge.required else "COMES_BEFORE", "Concept"),
            edge.source,
            edge.target,
            weight=float(edge.weight),
            rule=edge.rule,
            confidence=edge.confidence,
            evidence=quote and quote.text,
            location=quote and str(quote.location),
        )


def _chapter_key(position: int) -> str:
    return f"chapter{position + 1}"


class _Places:
    """A deck cut into slides, or a book into passages: the part of one section that stands on one page."""

    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def starts(self) -> list[int]:
        """For each line, the first line of its slide or passage."""
        lines, starts = self._document.lines, [0]
        for index, line in enumerate(lines[1:], 1):
            new_section = line.kind == "heading" and self._document.role == "textbook"
            starts.append(index if new_section or line.page != lines[index - 1].page else starts[-1])
        return starts

    def text(self, start: int) -> Iterator[str]:
        for index in range(start, len(self.starts)):
            if self.starts[index] != start:
                return
            if self._document.lines[index].teaches:
                yield self._document.lines[index].text
