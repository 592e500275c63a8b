"""A PDF page's visible text, as rows of styled spans. Positions are in points from the page's top left corner."""

import ctypes
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, repeat
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from extractors.readers.runs import MONOSPACE_FONT, Run, is_wide
from kg_core.text import display_width

_BOLD = re.compile(r"bold|black|heavy|demi|medi\b|cm(?:ss)?bx|cmb\d|sf[bs]x|simhei|heiti|fandolhei|fzht|黑体", re.I)
_ITALIC = re.compile(r"ital|oblique|slant|-it\b|cmti|cmsl|sfti|kai|楷", re.I)
_MATH = re.compile(r"math|cm(?:mi|sy|ex|bsy)|ms[ab]m|symbol|^mt(?:mi|sy|ex)|rsfs|eufm|[tp]x(?:mi|sy|ex)", re.I)
_HYPHEN_AT_LINE_END = str.maketrans("\x02\ufffe", "--")


class Font(NamedTuple):
    name: str
    bold: bool
    italic: bool  # 楷体 too, which is how Chinese books stress a term
    mono: bool
    math: bool


class Span(NamedTuple):
    """Text in one font, size and colour. It starts with a space if one parts it from the span before."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: Font
    colour: tuple[int, int, int] = (0, 0, 0)


@dataclass(frozen=True, slots=True)
class Row:
    """Spans that follow each other on one line. A wide gap, as between columns or cells, starts a new row."""

    spans: tuple[Span, ...]
    text: str
    left: float
    right: float
    baseline: float
    size: float  # of most of its characters

    @classmethod
    def of(cls, spans: Sequence[Span]) -> "Row":
        if len(spans) == 1:
            only = spans[0]
            return cls((only,), only.text.strip(), only.left, only.right, only.baseline, only.size)
        sizes: dict[float, int] = {}
        for span in spans:
            sizes[span.size] = sizes.get(span.size, 0) + len(span.text)
        # Subscripts may outnumber the letters that carry them.
        size = max(sizes, key=lambda size: sizes[size] * size**4)
        baseline = max((span for span in spans if span.size == size), key=lambda span: len(span.text)).baseline
        text = "".join(span.text for span in spans).strip()
        return cls(tuple(spans), text, min(s.left for s in spans), max(s.right for s in spans), baseline, size)

    @property
    def top(self) -> float:
        return self.baseline - 0.8 * self.size

    @property
    def bottom(self) -> float:
        return self.baseline + 0.2 * self.size

    @property
    def runs(self) -> list[Run]:
        return [
            Run(s.text, s.font.bold and not s.font.math, s.font.italic and not s.font.math, s.font.mono)
            for s in self.spans
        ]

    def share(self, style: str) -> float:
        """The share of its characters whose font is "bold", "italic", "mono" or "math"."""
        styled = sum(len(span.text.strip()) for span in self.spans if getattr(span.font, style))
        return styled and styled / sum(len(span.text.strip()) for span in self.spans)


def page_rows(page: pdfium.PdfPage) -> list[Row]:
    """In the order in which the page draws them, which is mostly reading order."""
    text_page = page.get_textpage()
    try:
        spans = list(_SpanReader(page, text_page).spans())
    finally:
        text_page.close()
    return rows_of(spans)


def rows_of(spans: Iterable[Span]) -> list[Row]:
    rows: list[list[Span]] = []
    for span in spans:
        if not rows or not _continues(rows[-1], span):
            rows.append([span])
        elif not _overprints(rows[-1][-1], span):
            rows[-1].append(_spaced(rows[-1][-1], span))
    return [Row.of(row) for row in rows]


def _continues(row: list[Span], span: Span) -> bool:
    last = row[-1]
    size = max(span.size, last.size, row[0].size)
    level = min(abs(span.baseline - last.baseline), abs(span.baseline - row[0].baseline)) < 0.75 * size
    if not level and (span.font.math or last.font.math) and -0.2 * size < span.left - last.right < 0.5 * size:
        return abs(span.baseline - last.baseline) < 1.3 * size  # tall brackets and sums hang from their tops
    reach = 8 if span.font.mono and last.font.mono else 1.7
    smaller = min(row[0], span, key=lambda part: part.size)
    if (
        smaller.size < 0.9 * size
        and abs(span.size - last.size) > 0.1 * size
        and (smaller is span or len(row) > 1 or len(last.text) > 3)
    ):
        reach = 0.7  # a margin note
    elif min(last.right - last.left, span.right - span.left) > 10 * size and not span.font.mono:
        reach = 0.9  # two columns, drawn line by line
    back = 8 if span.size < 0.85 * size and span.left > row[0].left else 2  # to start a denominator
    return level and span.left > last.left - back * size and span.left - last.right < reach * size


def _overprints(last: Span, span: Span) -> bool:
    """Fake bold draws the same glyphs again, a hair to one side."""
    return abs(span.left - last.left) < 0.15 * span.size and span.text.strip() == last.text.strip()


def _spaced(last: Span, span: Span) -> Span:
    """PDFium guesses spaces from gaps, and also finds them in justified Chinese and in small capitals."""
    gap = (span.left - last.right) / max(span.size, last.size)
    text = span.text.lstrip()
    wide = is_wide(last.text[-1]) + is_wide(text[0])
    needed = (0.12 if text != span.text else 0.2, 0.45, 0.6)[wide]
    if wide and not (last.text[-1].isalnum() and text[0].isalnum()):
        needed = 0.9
    elif wide and last.font.bold and not span.font.bold:  # a heading that is run into its paragraph
        needed = 0.4
    return Span(" " + text if gap > needed else text, *span[1:])


def _untyped(function: Any, result: Any, *arguments: Any) -> Any:
    """The same C function with plain integers for pointers, which is several times as quick to call."""
    return ctypes.CFUNCTYPE(result, ctypes.c_void_p, *arguments)(ctypes.cast(function, ctypes.c_void_p).value or 0)


_object_at = _untyped(raw.FPDFText_GetTextObject, ctypes.c_void_p, ctypes.c_int)
_code_at = _untyped(raw.FPDFText_GetUnicode, ctypes.c_uint, ctypes.c_int)
_render_mode = _untyped(raw.FPDFTextObj_GetTextRenderMode, ctypes.c_int)
_PIECE = re.compile(r"[^\s](?:[^\r\n\x02\ufffe]*[^\s])?")


class _SpanReader:
    """Asks PDFium once for each text object, not for each character."""

    def __init__(self, page: pdfium.PdfPage, text_page: pdfium.PdfTextPage) -> None:
        self.handle = text_page.raw
        self.width, self.height = page.get_size()
        self.crop, self.turns = page.get_bbox(), page.get_rotation() // 90
        self.fonts: dict[bytes, Font] = {}
        self.box, self.matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self.x, self.y = ctypes.c_double(), ctypes.c_double()
        self.rgba = [ctypes.c_uint() for _ in range(4)]
        self.name, self.flags = ctypes.create_string_buffer(256), ctypes.c_int()

    def spans(self) -> Iterator[Span]:
        count = max(raw.FPDFText_CountChars(self.handle), 0)
        address = ctypes.cast(self.handle, ctypes.c_void_p).value
        text = self._text(address, count)
        objects = list(map(_object_at, repeat(address), range(count)))
        unseen, seen, start, done = [], 0, 0, 0
        for owner, group in groupby(objects):
            start, done = done, done + len(list(group))
            if owner is None and text[start:done].isspace():
                continue
            mode = _render_mode(owner)
            for piece in _PIECE.finditer(text, start, done):
                span = self._span(text, piece.start(), piece.end(), mode)
                if span and mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
                    unseen.append(span)
                elif span:
                    seen += len(span.text)
                    yield from self._cells(span, text, piece.start(), piece.end(), mode)
        if seen < 40 and sum(len(span.text) for span in unseen) > 5 * seen:  # a scan's text layer
            yield from unseen

    def _cells(self, span: Span, text: str, start: int, end: int, mode: int) -> Iterator[Span]:
        """One text object may hold a whole row of a table. It is then too wide for its characters."""
        if span.font.mono or (span.right - span.left) / span.size < 0.56 * display_width(text[start:end]):
            yield span
            return
        cuts = [start]
        for space in re.finditer(r"(?<=\S) +", text[start:end]):
            raw.FPDFText_GetLooseCharBox(self.handle, start + space.start() - 1, self.box)
            raw.FPDFText_GetCharOrigin(self.handle, start + space.end(), self.x, self.y)
            if self.x.value - self.box.right > 0.95 * span.size:
                cuts += [start + space.start(), start + space.end()]
        cells = zip(cuts[::2], [*cuts[1::2], end], strict=True)
        yield from filter(None, (self._span(text, *cell, mode) for cell in cells)) if len(cuts) > 1 else [span]

    def _text(self, address: int | None, count: int) -> str:
        """One character for each of PDFium's indices."""
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        written = raw.FPDFText_GetText(self.handle, 0, count, buffer) - 1 if count else 0
        text = bytes(buffer)[: 2 * written].decode("utf-16-le", "replace")
        if len(text) == written == count:
            return text
        return "".join(chr(min(code, 0x10FFFF)) for code in map(_code_at, repeat(address), range(count)))

    def _span(self, text: str, start: int, end: int, mode: int) -> Span | None:
        handle, box, matrix = self.handle, self.box, self.matrix
        raw.FPDFText_GetCharOrigin(handle, start, self.x, self.y)
        left, baseline = self._upright(self.x.value, self.y.value)
        raw.FPDFText_GetFillColor(handle, start, *self.rgba)
        red, green, blue, alpha = [part.value for part in self.rgba]
        if not (alpha and -20 < left < self.width and 0 < baseline < self.height + 5):
            return None
        raw.FPDFText_GetLooseCharBox(handle, end - 1, box)
        right = max(self._upright(box.right, box.top)[0], self._upright(box.left, box.bottom)[0])
        raw.FPDFText_GetMatrix(handle, start, matrix)
        size = round(abs(raw.FPDFText_GetFontSize(handle, start)) * math.hypot(matrix.c, matrix.d), 1)
        font = self._font(start)
        if mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE:
            font = font._replace(bold=True)
        words = text[start:end].translate(_HYPHEN_AT_LINE_END)
        if not words.isascii():
            words = words.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if start and text[start - 1].isspace():
            words = " " + words
        return Span(words, left, right, baseline, size, font, (red, green, blue)) if size >= 1 else None

    def _upright(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.crop
        if self.turns == 0:
            return x - left, top - y
        return ((y - bottom, x - left), (right - x, y - bottom), (top - y, right - x))[self.turns - 1]

    def _font(self, index: int) -> Font:
        length = raw.FPDFText_GetFontInfo(self.handle, index, self.name, len(self.name), self.flags)
        key = self.name.value if length else b""
        if key not in self.fonts:
            name = key.decode("gb18030", "replace").rpartition("+")[2]
            styles = (bool(pattern.search(name)) for pattern in (_BOLD, _ITALIC, MONOSPACE_FONT, _MATH))
            self.fonts[key] = Font(name, *styles)
        return self.fonts[key]
