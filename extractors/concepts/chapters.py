"""The course's chapters, and the one that each concept belongs to."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from extractors.order import chapter_number
from kg_core.graph import Chapter, Concept
from kg_core.outline import Document, Location

_SAME_SUBJECT = 0.3  # a deck belongs to a chapter that introduces this share of what the deck teaches


def assign_chapters(documents: Sequence[Document], concepts: Sequence[Concept]) -> tuple[list[Chapter], list[Concept]]:
    """The book's chapters, then a chapter for each deck that matches none of them."""
    chapters: list[Chapter] = []
    starts: dict[str, list[tuple[int, int]]] = defaultdict(list)  # by file: first line, chapter

    def open_chapter(document: Document, line: int, title: str) -> None:
        number = chapter_number(title)
        if number is None and not starts[document.file] and len(list(_openings(document))) == 1:
            number = chapter_number(PurePosixPath(document.file).stem)
        starts[document.file].append((line, len(chapters)))
        chapters.append(Chapter(len(chapters), title, number, document.locate(line)))

    def chapter_at(location: Location | None) -> int | None:
        if location is None or not (own := starts[location.file]):
            return None
        return own[max(bisect_right(own, location.line, key=lambda start: start[0]) - 1, 0)][1]

    for book in (document for document in documents if document.role == "textbook" and document.lines):
        for line, title in _openings(book):
            open_chapter(book, line, title)
    in_book = {concept.id: chapter_at(concept.introduced_at) for concept in concepts}
    votes: dict[str, Counter[int | None]] = defaultdict(Counter)
    for concept in concepts:
        for file in dict.fromkeys(place.file for place in concept.taught_at if place.role == "slides"):
            votes[file][in_book[concept.id]] += 1
    for deck in (document for document in documents if votes[document.file]):
        matched, count = next((vote for vote in votes[deck.file].most_common() if vote[0] is not None), (None, 0))
        if matched is not None and count >= _SAME_SUBJECT * votes[deck.file].total():
            starts[deck.file].append((0, matched))
        else:
            open_chapter(deck, *next(_openings(deck)))
    return chapters, [replace(concept, chapter=chapter_at(concept.introduced_at)) for concept in concepts]


def _openings(document: Document) -> Iterator[tuple[int, str]]:
    """Where each chapter of a file starts, with its title. A deck, or a file with no headings, is one chapter."""
    headings = [
        (index, line.text) for index, line in enumerate(document.lines) if line.kind == "heading" and not line.level
    ]
    if document.role == "textbook" and headings:
        yield from headings
    else:
        yield 0, document.title or PurePosixPath(document.file).stem
