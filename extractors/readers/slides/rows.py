"""Rows of text, from a PDF page or from OCR, gathered into the paragraphs and boxes that they were set from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from extractors.readers.pdf_text import Row
from extractors.readers.runs import Run, is_wide
from extractors.readers.slides.boxes import Box, Frame, Paragraph, around, colour_as_bold, main_colour
from extractors.readers.slides.paragraphs import numbering, starts_item
from extractors.readers.slides.wording import explains, is_code, is_formula, is_prose, leads_in, weight


@dataclass(eq=False)
class _Block:
    """The rows of one paragraph."""

    rows: list[Row]

    @cached_property
    def frame(self) -> Frame:
        """Ask only once it has all its rows."""
        return around(map(_frame, self.rows))

    @cached_property
    def is_item(self) -> bool:
        return starts_item(self.rows[0].text)


def boxes_of(rows: Sequence[Row], page: Frame) -> list[Box]:
    blocks = _blocks(_with_bullets_attached(rows))
    running = [block for block in blocks if block.is_item or any(is_prose(row.text) for row in block.rows)]
    tables, loose = _split_tables([row for block in blocks if block not in running for row in block.rows])
    if tables:
        blocks = sorted([*running, *_blocks(loose)], key=lambda block: block.rows[0].baseline)
    stacks: list[list[_Block]] = []
    for block in blocks:
        near = (stack for stack in stacks[-30:] if _stacks(stack, block, page))
        if stack := max(near, key=lambda stack: stack[-1].rows[-1].baseline, default=None):
            stack.append(block)
        else:
            stacks.append([block])
    return [*map(_box, stacks), *tables]


def _blocks(rows: Sequence[Row]) -> list[_Block]:
    blocks: list[_Block] = []
    for row in sorted(rows, key=lambda row: row.baseline):
        if block := next((block for block in reversed(blocks[-30:]) if _wraps(block, row, rows)), None):
            block.rows.append(row)
        else:
            blocks.append(_Block([row]))
    return blocks


def _frame(row: Row) -> Frame:
    return Frame(row.left, row.top, row.right, row.bottom)


def _with_bullets_attached(rows: Sequence[Row]) -> list[Row]:
    """A wide hanging indent parts a bullet or a number from its text."""
    joined = list(rows)
    for mark in rows:
        if len(mark.text) > 4 or weight(mark.text) or not starts_item(mark.text + " x") or mark not in joined:
            continue
        level = [r for r in joined if abs(r.baseline - mark.baseline) < r.size / 2 and r.left > mark.left]
        text = min(level, key=lambda row: row.left, default=None)
        if text and text.left - mark.right < 4 * text.size:
            first, *others = text.spans
            joined[joined.index(text)] = Row.of([*mark.spans, first._replace(text=" " + first.text.lstrip()), *others])
            joined.remove(mark)
    return joined


def _split_tables(rows: Sequence[Row]) -> tuple[list[Box], list[Row]]:
    """A table is three or more close lines of short cells, in columns."""
    lines: list[list[Row]] = []
    for row in sorted(rows, key=lambda row: row.baseline):
        if row.share("mono") or not any(map(str.isalnum, row.text)):
            continue
        if lines and row.baseline - lines[-1][0].baseline < 0.2 * row.size:
            lines[-1].append(row)
        else:
            lines.append([row])
    grids: list[list[list[Row]]] = []
    for line in (sorted(line, key=lambda row: row.left) for line in lines if len(line) > 1):
        above = grids[-1][-1] if grids else []
        under = sum(any(_frame(cell).shared_width(_frame(other)) > 0 for other in above) for cell in line)
        if under >= max(2, len(line) - 1) and line[0].baseline - above[0].baseline < 3 * line[0].size:
            grids[-1].append(line)
        else:
            grids.append([line])
    grids = [grid for grid in grids if len(grid) >= (3 if len(grid[0]) > 2 else 4)]
    tables = [
        Box(
            around(_frame(cell) for line in grid for cell in line),
            tuple(Paragraph((Run(" | ".join(cell.text for cell in line)),), line[0].size) for line in grid),
            "table",
        )
        for grid in grids
    ]
    cells = {id(cell) for grid in grids for line in grid for cell in line}
    return tables, [row for row in rows if id(row) not in cells]


def _text_left(row: Row) -> float:
    """Where the words start, after any bullet."""
    if not starts_item(row.text):
        return row.left
    if len(row.spans) > 1 and len(row.spans[0].text.strip()) <= 3:
        return row.spans[1].left
    return row.left + (1.2 if numbering(row.text) else 0.8) * row.size


def _wraps(block: _Block, row: Row, rows: Sequence[Row]) -> bool:
    """Whether a row is the next line of a paragraph."""
    first, last = block.rows[0], block.rows[-1]
    size = last.size
    step = (row.baseline - last.baseline) / size
    if not 0.7 < step < 2.4 or abs(row.size - size) > 0.13 * size:
        return False
    chinese = explains(last.text)  # often set with lines far apart
    if (step >= 1.8 and not chinese) or starts_item(row.text):
        return False
    if _frame(row).shared_width(_frame(last)) <= 0 or _is_listing(last) or (_is_listing(row) and not chinese):
        return False
    aligned = first.left - (3 if chinese else 0.5) * size < row.left < _text_left(first) + 0.7 * size
    if not (aligned or _shares_centre(last, row)) or leads_in(last.text):
        return False
    closed = last.text.endswith((*".。!！?？；",))
    runs_on = last.text.endswith((*",，、-",)) or (row.text[0].islower() and not is_wide(last.text[-1]))
    if not closed and runs_on and weight(last.text) > 1:
        return block.is_item or not first.text[0].islower() or weight(last.text) > 3
    if not block.is_item and (
        _colours(last).isdisjoint(_colours(row)) or (last.share("bold") > 0.9 and row.share("bold") < 0.1)
    ):
        return False
    if not aligned:
        return not closed and step < 1.4
    hangs = block.is_item and row.left > first.left + 0.3 * size
    if hangs and not closed and step < 1.4 and not is_formula(row.text):
        return True
    if not _is_full(last, row, rows):
        return False
    # Every list has a longest line, so a short one needs a sentence's punctuation as well.
    punctuated = re.search("[，。；,.](?![a-z\\d])", last.text + row.text)
    return hangs or (not closed and last.right - last.left > ((6 if chinese else 10) if punctuated else 24) * size)


def _is_full(row: Row, following: Row, rows: Sequence[Row]) -> bool:
    """Whether the next word would not have fitted, going by the longest row nearby."""
    size = row.size
    near = (r for r in rows if abs(r.left - row.left) < 3 * size and abs(r.baseline - row.baseline) < 6 * size)
    margin = max(other.right for other in near if abs(other.size - size) < 0.13 * size)
    word = re.match("[!-~]*", following.text)
    return row.right + max(2.2, 0.6 * (word.end() + 1 if word else 0)) * size > margin


def _is_listing(row: Row) -> bool:
    return is_code(row.text) or (row.share("mono") > 0.8 and not explains(row.text))


def _colours(row: Row) -> set[tuple[int, int, int]]:
    return {span.colour for span in row.spans}


def _stacks(stack: list[_Block], block: _Block, page: Frame) -> bool:
    """Whether a paragraph goes on a column of text."""
    above, last, row = stack[-1], stack[-1].rows[-1], block.rows[0]
    step = (row.baseline - last.baseline) / max(last.size, row.size)
    if step < 0.7 or (step >= 3 and not block.is_item):
        return False
    if len(stack) == 1 and not above.is_item and not _is_listing(last):
        height = above.frame.top / page.height
        if (height < 0.3 and last.size > 1.05 * row.size) or (height < 0.1 and last.size > 0.85 * row.size):
            return False  # perhaps the title
    shifts = [(row.left - other.rows[0].left) / row.size for other in stack]
    if block.is_item:
        return any(abs(shift) < 4 for shift in shifts) and step < (9 if any(b.is_item for b in stack) else 4.5)
    if _is_listing(row) and _is_listing(last):
        return block.frame.shared_width(around(other.frame for other in stack)) > -row.size
    if not weight(row.text) and not is_formula(row.text):
        return False
    if _is_listing(row) != _is_listing(last) and step > 1.8:
        return False
    if above.is_item:
        return any(-3 < shift < 2.5 for shift in shifts) and step < 2.5 and row.size > 0.7 * last.size
    alike = 0.7 < row.size / last.size < 1.3
    return alike and step < 2.6 and any(abs(shift) < (2.5 if is_prose(row.text) else 0.5) for shift in shifts)


def _box(stack: list[_Block]) -> Box:
    frame = around(block.frame for block in stack)
    lines = [
        [(run, span.colour) for run, span in zip(row.runs, row.spans, strict=True)]
        for block in stack
        for row in block.rows
    ]
    stressed, colours = iter(colour_as_bold(lines)), iter(map(main_colour, lines))
    paragraphs = []
    for index, block in enumerate(stack):
        first, last = block.rows[0], block.rows[-1]
        pieces = [Paragraph(next(stressed), colour=next(colours)) for _ in block.rows]
        paragraph = replace(
            reduce(Paragraph.joined, pieces),
            size=first.size,
            indent=first.left - frame.left,
            centred=abs(first.left - last.left) > first.size / 2 and _shares_centre(first, last),
            after_gap=index > 0 and first.baseline - stack[index - 1].rows[-1].baseline > 2 * first.size,
            kind="formula" if first.share("math") > 0.4 and weight(first.text) < 2 and not block.is_item else "text",
        )
        paragraph = paragraph.without(len(paragraph.text) - len(paragraph.text.lstrip()))
        if _is_listing(first) and not block.is_item:
            spaces = " " * round(paragraph.indent / (0.6 * first.size))
            paragraph = replace(paragraph, runs=(Run(spaces, mono=True), *paragraph.runs), indent=0)
        paragraphs.append(paragraph)
    return Box(frame, tuple(paragraphs))


def _shares_centre(one: Row, other: Row) -> bool:
    return abs(one.left + one.right - other.left - other.right) < one.size
