"""Rows of text, from a PDF page or from OCR, gathered into the paragraphs and boxes that they were set from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from extractors.readers.pdf_text import Row
from extractors.readers.runs import Run, is_wide
from extractors.readers.slides.boxes import Box, Frame, Paragraph, around, colour_as_bold, main_colour
from extractors.readers.slides.paragraphs import numbering, starts_item
from extractors.readers.slides.wording import is_code, is_prose, leads_in, weight


@dataclass
class _Block:
    """The rows of one paragraph."""

    rows: list[Row]

    @property
    def frame(self) -> Frame:
        return around(map(_frame, self.rows))

    @property
    def is_item(self) -> bool:
        return starts_item(self.rows[0].text + " ")


def boxes_of(rows: Sequence[Row], page: Frame) -> list[Box]:
    rows = _with_bullets_attached(rows)
    tables, rows = _split_tables(rows)
    blocks: list[_Block] = []
    for row in sorted(rows, key=lambda row: row.baseline):
        if block := next((block for block in reversed(blocks[-12:]) if _wraps(block, row, rows)), None):
            block.rows.append(row)
        else:
            blocks.append(_Block([row]))
    stacks: list[list[_Block]] = []
    for block in blocks:
        near = (stack for stack in stacks[-30:] if _stacks(stack, block, page))
        if stack := max(near, key=lambda stack: stack[-1].rows[-1].baseline, default=None):
            stack.append(block)
        else:
            stacks.append([block])
    return [*map(_box, stacks), *tables]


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
        if starts_item(row.text) or weight(row.text) > 5 or row.share("mono") or row.share("math") > 0.5:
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
    size, step = last.size, row.baseline - last.baseline
    if not 0.7 * size < step < 1.75 * size or abs(row.size - size) > 0.13 * size or starts_item(row.text):
        return False
    if row.share("mono") > 0.8 or is_code(last.text) or _frame(row).shared_width(_frame(last)) <= 0:
        return False
    hangs = abs(row.left - _text_left(first)) < 0.7 * size
    centred = _shares_centre(last, row)
    outdented = len(block.rows) == 1 and 0 < _text_left(first) - row.left < 2.5 * size and is_wide(last.text[-1])
    if not (hangs or centred or outdented or (len(block.rows) > 1 and abs(row.left - last.left) < size / 2)):
        return False
    if _colours(last).isdisjoint(_colours(row)) and not row.text[0].islower():
        return False
    closed = last.text.endswith((*".。!！?？:：；",))
    if not closed and (row.text[0].islower() or last.text.endswith((*",，、-",))) and weight(last.text) > 1:
        return block.is_item or not first.text[0].islower() or weight(last.text) > 3
    if (last.share("bold") > 0.9) != (row.share("bold") > 0.9) and not block.is_item:
        return False
    if centred and not hangs:
        return not closed and step < 1.4 * size
    # A line was wrapped if the next word would not have fitted on it.
    peers = (r for r in rows if abs(r.left - first.left) < 3 * size and abs(r.size - size) < 0.3 * size)
    word = 2 if is_wide(row.text[0]) else 0.55 * (len(row.text.split()[0]) + 1)
    full = last.right + word * size > max(peer.right for peer in peers)
    return full and (block.is_item or (last.right - last.left > 12 * size and not closed)) and not leads_in(last.text)


def _colours(row: Row) -> set[tuple[int, int, int]]:
    return {span.colour for span in row.spans}


def _stacks(stack: list[_Block], block: _Block, page: Frame) -> bool:
    """Whether a paragraph goes on a column of text."""
    above, last, row = stack[-1], stack[-1].rows[-1], block.rows[0]
    step = (row.baseline - last.baseline) / max(last.size, row.size)
    if step < 0.7:
        return False
    if len(stack) == 1 and not above.is_item and above.frame.top < 0.2 * page.height and last.size > 1.05 * row.size:
        return False  # the title
    shifts = [(row.left - other.rows[0].left) / row.size for other in stack]
    if block.is_item:
        return any(abs(shift) < 4 for shift in shifts) and step < (9 if any(b.is_item for b in stack) else 3)
    if row.share("mono") > 0.8 and last.share("mono") > 0.8:
        return step < 3 and block.frame.shared_width(around(other.frame for other in stack)) > -row.size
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
        if first.share("mono") > 0.8:
            spaces = " " * round(paragraph.indent / (0.6 * first.size))
            paragraph = replace(paragraph, runs=(Run(spaces, mono=True), *paragraph.runs), indent=0)
        paragraphs.append(paragraph)
    return Box(frame, tuple(paragraphs))


def _shares_centre(one: Row, other: Row) -> bool:
    return abs(one.left + one.right - other.left - other.right) < one.size
