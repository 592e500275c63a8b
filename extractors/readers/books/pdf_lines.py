"""What each line of a PDF page is, from its font and its place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from extractors.readers.books.blocks import CAPTION, is_finished
from extractors.readers.books.headings import could_be_heading
from extractors.readers.books.pdf_columns import INDEX_ENTRY, Cells, Column, is_long, lines_of
from extractors.readers.books.pdf_pages import Page
from extractors.readers.books.sections import CONTENTS_ENTRY
from extractors.readers.numbering import ITEM_MARKER, numbered_rank
from extractors.readers.pdf_text import Row, Span
from extractors.readers.runs import Run, is_wide
from extractors.readers.scripts import fraction, lowered, raised
from kg_core.outline import Kind
from kg_core.text import HAN, display_width

_EQUATION_NUMBER = re.compile(r"[(（][A-Z]?\d+(?:[.-]\d+)*[a-z]?[)）]")
_WORDS = re.compile(rf"[{HAN}]|[A-Za-z]{{4,}}")
_OPERATOR = re.compile(r"[=≤≥≈∑∏∫√∈→⇒]")
_FOOTNOTE = re.compile(r"[\d*∗†①-⑩⁰¹²³⁴-⁹]")
_LETTER_SPACED = re.compile(f"(?:[{HAN}] ){{3}}")
_SPACE_BEFORE_HAN = re.compile(f" (?=[{HAN}])")
_BRACKET_PIECES = re.compile("[\uf8e0-\uf8ff\ufffd]")


@dataclass(frozen=True, slots=True)
class PdfLine:
    row: Row
    kind: Kind
    page: Page
    column: Column
    rank: int | None = None  # of a heading that a bookmark points at
    bookmark: str = ""

    @property
    def indent(self) -> float:
        """In ems, from its column's left edge."""
        return (self.row.left - self.column.left) / self.row.size

    @property
    def runs(self) -> list[Run]:
        runs = _with_scripts(self.row)
        if _LETTER_SPACED.search(self.row.text):  # a narrow line, stretched to its margins
            return [run._replace(text=_SPACE_BEFORE_HAN.sub("", run.text)) for run in runs]
        return runs


def page_lines(page: Page, area: Column | None, size: float, typewritten: bool) -> list[PdfLine]:
    """In a `typewritten` book, a fixed-width font is no sign of code."""
    found = (_line(cells, page, size, typewritten) for cells in lines_of(page, area, size))
    lines = _with_footnotes([line for line in found if line], size)
    listed = [bool(INDEX_ENTRY.search(line.row.text) or CONTENTS_ENTRY.search(line.row.text)) for line in lines]
    if sum(listed) > max(len(lines) / 2, 3):
        return [line if line.row.size > 1.3 * size else replace(line, kind="contents") for line in lines]
    return lines


def _line(cells: Cells, page: Page, size: float, typewritten: bool) -> PdfLine | None:
    rows = list(cells.rows)
    spans = _parted(rows, " ")
    if spans[0].text.strip().isdecimal() and not spans[0].font.mono:  # a listing's line numbers
        if len(spans) == 1 and spans[0].right < cells.column.left:
            return None
        if len(spans) > 1 and spans[1].left - spans[0].right > 0.4 * size and _is_code(spans[1:]):
            spans = spans[1:]
    row = rows[0] if len(spans) == len(rows[0].spans) and len(rows) == 1 else Row.of(spans)
    if len(rows) == 2 and (
        _is_number(rows[0].text) or (all(map(is_long, rows)) and rows[1].left - rows[0].right < 1.7 * size)
    ):
        rows = [row]
    elif len(rows) == 1 and not is_finished(row.text):
        rows = _close_cells(row)
    if cells.in_margin:
        kind: Kind = "label"
    elif CONTENTS_ENTRY.search(row.text[-30:]):
        kind = "contents"
    elif _is_code(spans) and not typewritten:
        kind = "code"
    else:
        kind = _kind(row, rows, cells.column, row.size if page.scanned and len(row.text) > 60 else size)
    if kind == "table":
        row = Row.of(_parted(rows, " | "))
    return PdfLine(row, kind, page, cells.column)


def _close_cells(row: Row) -> list[Row]:
    """A tight table parts its cells by little more than an em, which prose never does twice on one line."""
    cells = [[row.spans[0]]]
    for last, span in pairwise(row.spans):
        if span.left - last.right > 1.05 * row.size:
            cells.append([])
        cells[-1].append(span)
    return [Row.of(cell) for cell in cells] if len(cells) > 2 else [row]


def _parted(cells: Sequence[Row], separator: str) -> list[Span]:
    spans = list(cells[0].spans)
    for first, *rest in (cell.spans for cell in cells[1:]):
        spans += [first._replace(text=separator + first.text.lstrip()), *rest]
    return spans


def _is_number(text: str) -> bool:
    """A bullet or a heading's number, which a tab may set well apart from its text."""
    return len(text) < 12 and bool(ITEM_MARKER.match(f"{text} x") or numbered_rank(text) is not None)


def _is_code(spans: Sequence[Span]) -> bool:
    """Chinese strings and comments in a listing are set in the text's font."""
    if not spans[0].font.mono:
        return False
    plain = [span for span in spans if not span.font.mono and any(map(str.isalnum, span.text))]
    if not plain:
        return True
    before = "".join(span.text for span in spans[: spans.index(plain[0])])
    quoted = (
        re.search(r"//|/\*|#(?!include|define|if)|^\s*\*", before) or before.count('"') % 2 or before.count("'") % 2
    )
    return bool(quoted) and all(is_wide(span.text.strip()[0]) for span in plain)


def _kind(row: Row, cells: Sequence[Row], column: Column, size: float) -> Kind:
    indent = (row.left - column.left) / size
    words = len(_WORDS.findall("".join(span.text for span in row.spans if not span.font.math)))
    maths = row.share("math")
    if len(cells) > 1 and _EQUATION_NUMBER.fullmatch(cells[-1].text):
        return "formula"
    if row.size > 1.12 * size and maths < 0.5 and (len(cells) == 1 or not cells[-1].text.isdecimal()):
        return "heading" if words or indent < 4 or maths == 0 else "formula"
    set_off = indent > 3.5 or len(cells) > 1 or (not words and not ITEM_MARKER.match(row.text))
    if set_off and words < 4 and (maths > 0.2 or _OPERATOR.search(row.text) or _EQUATION_NUMBER.fullmatch(row.text)):
        return "formula"
    if len(cells) > 1 and not (CAPTION.match(row.text) and len(cells) == 2):
        return "table"
    if indent > 2.6 and CAPTION.match(row.text):
        return "label"
    adrift = indent > 5 or (row.size < 0.92 * size and (indent > 2.6 or display_width(row.text) < 12))
    if (
        row.spans[-1].font.bold
        and row.share("bold") > 0.95
        and row.size >= size
        and could_be_heading(row.text)
        and maths == 0
        and indent < 20
    ):
        return "label" if adrift and numbered_rank(row.text) is None else "heading"
    return (
        "label"
        if adrift and not is_long(row) and not (is_finished(row.text) and display_width(row.text) > 16)
        else "text"
    )


def _with_footnotes(lines: list[PdfLine], size: float) -> list[PdfLine]:
    """They start at a marked line in small type below the body, or at a raised number low on the page."""
    lowest = max((line.row.baseline for line in lines if line.row.size > 0.92 * size), default=0)

    def opens_note(line: PdfLine) -> bool:
        row, first = line.row, line.row.spans[0]
        if line.kind != "text" or not _FOOTNOTE.match(row.text):
            return False
        if row.baseline > lowest > 0:
            return not (ITEM_MARKER.match(row.text) and row.text[0].isascii())
        lifted = first.size < 0.85 * row.size and first.baseline < row.baseline - 0.2 * row.size
        spaced = lifted and row.spans[1:2] and row.spans[1].text.startswith(" ")  # unlike the 14 of ¹⁴C
        return bool(spaced) and row.baseline > 0.75 * line.page.height

    top = min((line.row.baseline for line in lines if opens_note(line)), default=float("inf"))
    return [replace(line, kind="label") if line.row.baseline >= top else line for line in lines]


def _with_scripts(row: Row) -> list[Run]:
    """Small raised and lowered spans are written as in "x²" and "w_i"."""
    if all(span.size > 0.85 * row.size and span.text.isascii() for span in row.spans):
        return row.runs

    def height(pair: tuple[Span, Run]) -> int:
        span = pair[0]
        shift = (row.baseline - span.baseline) / row.size
        return 0 if span.size > 0.85 * row.size else 1 if shift > 0.2 else -1 if shift < -0.08 else 0

    runs: list[Run] = []
    numerator = None
    for place, group in groupby(zip(row.spans, row.runs, strict=True), key=height):
        pieces = [
            run if run.text.isascii() else run._replace(text=_BRACKET_PIECES.sub("", run.text)) for _, run in group
        ]
        text = "".join(run.text for run in pieces).replace(" ", "")
        before = runs[-1].text[-1:] if runs else ""
        if not place:
            runs += pieces
        elif numerator:
            runs[-1] = Run(" " * before.isascii() + fraction(numerator, text))
        else:
            runs.append(Run((raised if place > 0 else lowered)(text)))
        carried = before and (
            before in ")]}|∥∑∏∫" or (before.isalnum() and not is_wide(before) and pieces[0].text[:1] != " ")
        )
        numerator = text if place > 0 and not carried else None
    return runs
