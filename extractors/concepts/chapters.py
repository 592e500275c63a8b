"""The course's chapters, and the one that each concept belongs to."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from extractors.chapter_match import stem
from extractors.readers.numbering import chapter_number
from kg_core.graph import Chapter, Concept
from kg_core.outline import Document, Location

# A deck belongs to the chapter that introduces this share, and this many, of the concepts that the deck teaches.
_SHARE_OF_DECK, _LEAST_SHARED = 0.15, 3
_ONLY_A_NUMBER = re.compile(r"[A-Za-z]*[ _-]*[\d.]+|第\s*\S{1,3}\s*[章讲课节]")


def assign_chapters(documents: Sequence[Document], concepts: Sequence[Concept]) -> tuple[list[Chapter], list[Concept]]:
    """The book's chapters, then a chapter for each deck that matches none of them."""
    chapters: list[Chapter] = []
    starts: dict[str, list[tuple[int, int]]] = defaultdict(list)  # by file: first line, chapter

    def add(document: Document, openings: list[tuple[int, str]]) -> None:
        for line, title in openings:
            number = chapter_number(title)
            if number is None and len(openings) == 1:
                number = chapter_number(stem(document))
            starts[document.file].append((line, len(chapters)))
            chapters.append(Chapter(len(chapters), title, number, document.locate(line)))

    def chapter_at(location: Location | None) -> int | None:
        if location is None or not (own := starts[location.file]):
            return None
        return own[max(bisect_right(own, location.line, key=lambda start: start[0]) - 1, 0)][1]

    books = [(book, _top_headings(book)) for book in documents if book.role == "textbook" and book.lines]
    a_file_each = sum(len(headings) <= 1 for _, headings in books) > max(2, 0.75 * len(books))
    for book, headings in books:
        add(book, headings if len(headings) == 1 or (headings and not a_file_each) else _whole(book))
    votes: dict[str, Counter[int | None]] = defaultdict(Counter)
    for concept in concepts:
        for file in dict.fromkeys(place.file for place in concept.taught_at if place.role == "slides"):
            votes[file][chapter_at(concept.introduced_at)] += 1
    for deck in (document for document in documents if votes[document.file]):
        matched, count = next(((at, n) for at, n in votes[deck.file].most_common() if at is not None), (0, 0))
        total = votes[deck.file].total()
        if count >= max(min(_LEAST_SHARED, total / 2), _SHARE_OF_DECK * total):
            starts[deck.file].append((0, matched))
        else:
            add(deck, _whole(deck))
    placed = [replace(concept, chapter=chapter_at(concept.introduced_at)) for concept in concepts]
    return [_with_subject(chapter, placed) for chapter in chapters], placed


def _top_headings(book: Document) -> list[tuple[int, str]]:
    return [(index, line.text) for index, line in enumerate(book.lines) if line.kind == "heading" and not line.level]


def _whole(document: Document) -> list[tuple[int, str]]:
    return [(0, document.title or stem(document))]


def _with_subject(chapter: Chapter, concepts: Sequence[Concept]) -> Chapter:
    """A title such as "Lecture 3" says nothing on a map, so the chapter's main concepts follow it."""
    if not _ONLY_A_NUMBER.fullmatch(chapter.title):
        return chapter
    main = [concept.name for concept in concepts if concept.chapter == chapter.position][:2]
    return replace(chapter, title=f"{chapter.title}: {', '.join(main)}") if main else chapter
