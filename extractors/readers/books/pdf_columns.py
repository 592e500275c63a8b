"""A page's rows as lines in reading order, each with the column that it stands in."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from extractors.readers.books.pdf_pages import Page
from extractors.readers.pdf_text import Row, rows_of
from kg_core.text import display_width

INDEX_ENTRY = re.compile(r"[,，] ?\d{1,4}(?:[-–]\d{1,4})?,?$")


@dataclass(frozen=True, slots=True)
class Column:
    left: float
    right: float


@dataclass(frozen=True, slots=True)
class Cells:
    """The rows that share a baseline in one column, from left to right."""

    rows: Sequence[Row]
    column: Column
    in_margin: bool = False


def is_long(row: Row) -> bool:
    return row.right - row.left > 12 * row.size and not row.spans[-1].font.mono


def text_area(pages: Sequence[Page], size: float) -> Column | None:
    """Where the body text of these pages starts and stops. Odd and even pages may differ."""
    rows = [row for page in pages for row in page.rows if is_long(row) and abs(row.size - size) < 0.1 * size]
    return _span_of(rows) if len(rows) >= 5 else None


def lines_of(page: Page, area: Column | None, size: float) -> Iterator[Cells]:
    if not page.rows:
        return
    area = area or _span_of(page.rows)
    margin = [row for row in page.rows if _in_margin(row, area, size)]
    if 2 * sum(len(row.text) for row in margin if row.size >= size) > sum(len(row.text) for row in page.rows):
        margin, area = [], _span_of(page.rows)  # a page that is laid out its own way
    aside = set(map(id, margin))
    yield from _in_columns([row for row in page.rows if id(row) not in aside], area)
    yield from (Cells([row], area, in_margin=True) for row in margin)


def _span_of(rows: Sequence[Row]) -> Column:
    lefts, rights = sorted(row.left for row in rows), sorted(row.right for row in rows)
    return Column(lefts[len(rows) // 10], rights[len(rows) * 9 // 10])


def _in_margin(row: Row, area: Column, size: float) -> bool:
    outside = row.right < area.left or row.left > area.right
    return outside and row.size <= size and not (row.size == size and len(row.text) < 5)


def _in_columns(rows: Sequence[Row], area: Column) -> Iterator[Cells]:
    gutter = _gutter(rows, area)
    if gutter is None:
        yield from _on_baselines(_untangled(rows), area)
        return
    left = [row for row in rows if row.right < gutter]
    sides = (Column(area.left, _span_of(left).right), Column(gutter + 1, area.right))
    across = sorted((row for row in rows if row.left < gutter <= row.right), key=lambda row: row.baseline)
    top = 0.0
    for wide in [*across, None]:  # a line across both columns closes those above it
        bottom = wide.baseline if wide else float("inf")
        band = [row for row in rows if top <= row.baseline < bottom]
        yield from _in_columns([row for row in band if row.right < gutter], sides[0])
        yield from _in_columns([row for row in band if row.left >= gutter], sides[1])
        if wide:
            yield Cells([wide], area)
        top = bottom


def _gutter(rows: Sequence[Row], area: Column) -> float | None:
    """Where a second column starts, if full lines stand side by side."""
    width = area.right - area.left
    full = [row for row in rows if (is_long(row) and display_width(row.text) > 20) or INDEX_ENTRY.search(row.text)]
    starts = Counter(round(row.left / 4) for row in full if 0.28 < (row.left - area.left) / (width or 1) < 0.72)
    if not starts:
        return None
    start = 4 * starts.most_common(1)[0][0]
    gutter = min(row.left for row in full if row.left > start - 6) - 1
    left, right = [row for row in full if row.right < gutter], [row for row in full if row.left >= gutter]
    beside = [row for row in right if any(abs(other.baseline - row.baseline) < 1.5 * row.size for other in left)]
    return gutter if len(beside) >= 4 else None


def _untangled(rows: Sequence[Row]) -> Sequence[Row]:
    """Some typesetters draw a page font by font. Its text is then put in order by position."""
    long = [row for row in rows if is_long(row)]
    climbs = sum(after.baseline < before.baseline - before.size for before, after in pairwise(long))
    drawn = {round(row.baseline): at for at, row in enumerate(rows)}
    revisited = sum(drawn[round(row.baseline)] > at + 8 and len(row.text) > 8 for at, row in enumerate(rows))
    if climbs <= len(long) / 4 and revisited <= len(rows) / 5:
        return rows
    lines: list[list[Row]] = []
    for row in sorted(rows, key=lambda row: row.baseline):
        if lines and row.baseline - lines[-1][0].baseline < 0.5 * row.size:
            lines[-1].append(row)
        else:
            lines.append([row])
    return rows_of(s for line in lines for s in sorted((s for row in line for s in row.spans), key=lambda s: s.left))


def _on_baselines(rows: Sequence[Row], column: Column) -> Iterator[Cells]:
    line: list[Row] = []
    for row in rows:
        if line and (abs(row.baseline - line[-1].baseline) > 0.4 * row.size or row.left < line[-1].left):
            yield Cells(line, column)
            line = []
        line.append(row)
    if line:
        yield Cells(line, column)
