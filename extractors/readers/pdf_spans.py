"""A PDF page's visible text, asked of PDFium as styled spans."""

import ctypes
import math
import re
from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, repeat
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from extractors.readers.pdf_text import Font, Row, Span, rows_of
from extractors.readers.runs import MONOSPACE_FONT
from kg_core.text import display_width

_BOLD = re.compile(r"bold|black|heavy|demi|medi\b|cm(?:ss)?bx|cmb\d|sf[bs]x|simhei|heiti|fandolhei|fzht|黑体", re.I)
_ITALIC = re.compile(r"ital|oblique|slant|-it\b|cmti|cmsl|sfti|kai|楷", re.I)
_MATH = re.compile(r"math|cm(?:mi|sy|ex|bsy)|ms[ab]m|symbol|^mt(?:mi|sy|ex)|rsfs|eufm|[tp]x(?:mi|sy|ex)", re.I)
_HYPHEN_AT_LINE_END = str.maketrans("\x02\ufffe", "--")


def page_rows(page: pdfium.PdfPage) -> list[Row]:
    """In the order in which the page draws them, which is mostly reading order."""
    text_page = page.get_textpage()
    try:
        spans = list(_SpanReader(page, text_page).spans())
    finally:
        text_page.close()
    return rows_of(spans)


def _untyped(function: Any, result: Any, *arguments: Any) -> Any:
    """The same C function with plain integers for pointers, which is several times as quick to call."""
    return ctypes.CFUNCTYPE(result, ctypes.c_void_p, *arguments)(ctypes.cast(function, ctypes.c_void_p).value or 0)


_object_at = _untyped(raw.FPDFText_GetTextObject, ctypes.c_void_p, ctypes.c_int)
_code_at = _untyped(raw.FPDFText_GetUnicode, ctypes.c_uint, ctypes.c_int)
_render_mode = _untyped(raw.FPDFTextObj_GetTextRenderMode, ctypes.c_int)
_font_of = _untyped(raw.FPDFTextObj_GetFont, ctypes.c_void_p)
_size_at = _untyped(raw.FPDFText_GetFontSize, ctypes.c_double, ctypes.c_int)
_fill_origin = _untyped(raw.FPDFText_GetCharOrigin, ctypes.c_int, ctypes.c_int, *[ctypes.c_void_p] * 2)
_fill_colour = _untyped(raw.FPDFText_GetFillColor, ctypes.c_int, ctypes.c_int, *[ctypes.c_void_p] * 4)
_fill_box = _untyped(raw.FPDFText_GetLooseCharBox, ctypes.c_int, ctypes.c_int, ctypes.c_void_p)
_fill_matrix = _untyped(raw.FPDFText_GetMatrix, ctypes.c_int, ctypes.c_int, ctypes.c_void_p)
_PIECE = re.compile(r"[^\s](?:[^\r\n\x02\ufffe]*[^\s])?")


def _addresses(numbers: "array[Any]") -> list[int]:
    """Where PDFium is to write each of them."""
    return [numbers.buffer_info()[0] + index * numbers.itemsize for index in range(len(numbers))]


@lru_cache(maxsize=1024)
def _named_font(stored_name: bytes) -> Font:
    name = stored_name.decode("gb18030", "replace").rpartition("+")[2]
    return Font(name, *(bool(pattern.search(name)) for pattern in (_BOLD, _ITALIC, MONOSPACE_FONT, _MATH)))


class _SpanReader:
    """Asks PDFium once for each text object, not for each character."""

    def __init__(self, page: pdfium.PdfPage, text_page: pdfium.PdfTextPage) -> None:
        self.handle = text_page.raw
        self.width, self.height = page.get_size()
        self.crop, self.turns = page.get_bbox(), page.get_rotation() // 90
        self.address = ctypes.cast(self.handle, ctypes.c_void_p).value
        self.fonts: dict[int | None, Font] = {}
        self.box, self.matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self.origin, self.rgba = array("d", [0, 0]), array("I", [0, 0, 0, 0])
        self.to_box, self.to_matrix = ctypes.addressof(self.box), ctypes.addressof(self.matrix)
        self.to_origin, self.to_rgba = _addresses(self.origin), _addresses(self.rgba)

    def spans(self) -> Iterator[Span]:
        count = max(raw.FPDFText_CountChars(self.handle), 0)
        text = self._text(count)
        objects = list(map(_object_at, repeat(self.address), range(count)))
        unseen, seen, start, done = [], 0, 0, 0
        for owner, group in groupby(objects):
            start, done = done, done + len(list(group))
            if owner is None and text[start:done].isspace():
                continue
            mode = _render_mode(owner)
            for piece in _PIECE.finditer(text, start, done):
                first, last = piece.span()
                span = self._span(text, first, last, self._font(owner, first, mode))
                if span and mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
                    unseen.append(span)
                elif span:
                    seen += len(span.text)
                    yield from self._cells(span, text, first, last)
        if seen < 40 and sum(len(span.text) for span in unseen) > 5 * seen:  # a scan's text layer
            yield from unseen

    def _cells(self, span: Span, text: str, start: int, end: int) -> Iterable[Span]:
        """One text object may hold a whole row of a table. It is then too wide for its characters."""
        words = text[start:end]
        if " " not in words or span.font.mono or (span.right - span.left) / span.size < 0.56 * display_width(words):
            return (span,)
        cuts = [start]
        for space in re.finditer(r"(?<=\S) +", words):
            _fill_box(self.address, start + space.start() - 1, self.to_box)
            _fill_origin(self.address, start + space.end(), *self.to_origin)
            if self.origin[0] - self.box.right > 0.95 * span.size:
                cuts += [start + space.start(), start + space.end()]
        cells = zip(cuts[::2], [*cuts[1::2], end], strict=True)
        return filter(None, (self._span(text, *cell, span.font) for cell in cells)) if len(cuts) > 1 else (span,)

    def _text(self, count: int) -> str:
        """One character for each of PDFium's indices."""
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        written = raw.FPDFText_GetText(self.handle, 0, count, buffer) - 1 if count else 0
        text = bytes(buffer)[: 2 * written].decode("utf-16-le", "replace")
        if len(text) == written == count:
            return text
        return "".join(chr(min(code, 0x10FFFF)) for code in map(_code_at, repeat(self.address), range(count)))

    def _span(self, text: str, start: int, end: int, font: Font) -> Span | None:
        address, box, matrix = self.address, self.box, self.matrix
        _fill_origin(address, start, *self.to_origin)
        left, baseline = self._upright(*self.origin)
        _fill_colour(address, start, *self.to_rgba)
        red, green, blue, alpha = self.rgba
        if not (alpha and -20 < left < self.width and 0 < baseline < self.height + 5):
            return None
        _fill_box(address, end - 1, self.to_box)
        right = max(self._upright(box.right, box.top)[0], self._upright(box.left, box.bottom)[0])
        _fill_matrix(address, start, self.to_matrix)
        size = round(abs(_size_at(address, start)) * math.hypot(matrix.c, matrix.d), 1)
        words = text[start:end]
        if not words.isprintable():  # it may hold PDFium's signs for a hyphen, or the halves of a character
            words = words.translate(_HYPHEN_AT_LINE_END)
            words = words.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if start and text[start - 1].isspace():
            words = " " + words
        return Span(words, left, right, baseline, size, font, (red, green, blue)) if size >= 1 else None

    def _upright(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.crop
        if self.turns == 0:
            return x - left, top - y
        return ((y - bottom, x - left), (right - x, y - bottom), (top - y, right - x))[self.turns - 1]

    def _font(self, owner: int | None, index: int, mode: int) -> Font:
        key = _font_of(owner)
        if key not in self.fonts:
            name = ctypes.create_string_buffer(256)
            raw.FPDFText_GetFontInfo(self.handle, index, name, len(name), ctypes.c_int())
            self.fonts[key] = _named_font(name.value)
        font = self.fonts[key]
        return font._replace(bold=True) if mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE else font
