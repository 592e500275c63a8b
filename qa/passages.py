"""A document cut into the passages that are searched, read and quoted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from kg_core.outline import Document, Kind, Line, Location, Role
from kg_core.text import display_width, sentence_spans

WIDTH = {"en": 520, "zh": 340}  # columns that make about 120 of the encoder's pieces
_HEADING_LENGTH = 80
_SHORTEST_LABEL = 12
_NEVER_QUOTED = ("footer", "contents", "reference", "exercise")


@dataclass(frozen=True, slots=True)
class Row:
    """A line of a document or, where the line is long, some of its sentences."""

    text: str
    line: int
    kind: Kind
    level: int
    page: int | None
    printed_page: str | None


@dataclass(frozen=True, slots=True)
class Passage:
    """A slide or some paragraphs, under one heading. `topic` is the heading above that, or the document's title."""

    file: str
    role: Role
    topic: str
    section: str
    rows: tuple[Row, ...]

    @property
    def heading(self) -> str:
        titles = dict.fromkeys(" ".join(title.split())[:_HEADING_LENGTH] for title in (self.topic, self.section))
        return " > ".join(filter(None, titles))

    @property
    def body(self) -> str:
        return "\n".join(row.text for row in self.rows)

    @property
    def text(self) -> str:
        """As the reader sees it."""
        return f"{self.heading}\n{self.body}"

    def locate(self, row: Row) -> Location:
        return Location(self.file, self.role, row.line, row.page, row.printed_page, self.section)


def passages_of(document: Document) -> Iterator[Passage]:
    lines = document.lines

    def place(index: int) -> tuple[int | None, int | None]:
        return document.heading_of(index), lines[index].page if document.role == "slides" else None

    for (heading, _), indexes in groupby((at for at, line in enumerate(lines) if _quotable(line)), place):
        above = None if heading is None else document.parents[heading]
        topic = document.title if above is None else lines[above].text
        section = document.title if heading is None else lines[heading].text
        rows = [row for index in indexes for row in _rows(lines[index], index)]
        for run in _even_runs([_size(row.text) for row in rows]):
            yield Passage(document.file, document.role, topic, section, tuple(rows[run]))


def _quotable(line: Line) -> bool:
    if line.kind == "label":
        return display_width(line.text) >= _SHORTEST_LABEL
    if line.kind == "table" and not re.search(r"\w\w|[^\x00-\u2e7f]", line.text):  # a diagram: h | e | l | l | o
        return False
    return line.kind != "heading" and line.kind not in _NEVER_QUOTED and bool(line.text.strip())


def _size(text: str) -> float:
    """1 for a text that fills a passage."""
    wide = (len(text.encode(errors="replace")) - len(text)) / 2
    return wide * 2 / WIDTH["zh"] + (len(text) - wide) / WIDTH["en"]


def _rows(line: Line, index: int) -> Iterator[Row]:
    text = line.text
    parts = [(0, len(text))] if _size(text) <= 1.2 else list(_parts(text))
    for run in _even_runs([_size(text[start:end]) for start, end in parts]):
        part = text[parts[run][0][0] : parts[run][-1][1]]
        yield Row(part, index, line.kind, line.level, line.page, line.printed_page)


def _parts(text: str) -> Iterator[tuple[int, int]]:
    """Sentences and lines of code. One that would fill two passages is cut up."""
    offset = 0
    for row in text.split("\n"):
        for start, end in sentence_spans(row):
            step = int((end - start) / max(_size(row[start:end]) / 2, 1)) + 1
            yield from ((offset + at, offset + min(at + step, end)) for at in range(start, end, step))
        offset += len(row) + 1


def _even_runs(sizes: list[float]) -> Iterator[slice]:
    """Neighbours together, about a passage at a time. A short remainder joins the run before it."""
    start, filled, left = 0, 0.0, sum(sizes)
    for at, size in enumerate(sizes):
        if filled > 0.2 and filled + size > 1 and filled + left > 1.2:
            yield slice(start, at)
            start, filled = at, 0.0
        filled, left = filled + size, left - size
    if sizes:
        yield slice(start, len(sizes))
