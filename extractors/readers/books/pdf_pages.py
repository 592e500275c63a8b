"""A book's pages: their text, by OCR where need be, without running heads, and with their printed numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import pypdfium2 as pdfium

from extractors.readers.numbering import parse_number
from extractors.readers.pdf_spans import page_rows
from extractors.readers.pdf_text import Row

_JUNK = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\xbf\ue000-\uf8ff\ufffd!\"#$%&*+<>?@\\^`~]")
_FOLIO = re.compile(
    r"^[\W第]*(?:page )?(\d{1,4}|[ivxl]{1,6})(?![\w.章节]|-\d)|(?<![\w.])(\d{1,4}|[ivxl]{1,6})[\W页]*$|^第(\d+)页", re.I
)


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    rows: Sequence[Row]
    height: float
    scanned: bool = False
    printed: str | None = None
    running: Sequence[Row] = ()  # heads, feet and page numbers


def read_pages(pdf: pdfium.PdfDocument, file: str) -> tuple[list[Page], list[str]]:
    """The pages, and a warning about those that could not be read."""
    pages, pictures = [], []
    for index in range(len(pdf)):
        page = pdf[index]
        rows = page_rows(page)
        if _is_junk(rows) or _is_picture(page, rows):
            pictures.append(index)
            rows = []
        pages.append(Page(index + 1, rows, page.get_height()))
        page.close()
    if len(pages) > 4 and set(pictures) <= {0, len(pages) - 1}:  # only the covers
        pictures = []
    warnings = []
    if pictures:
        from extractors.readers import ocr

        if ocr.is_installed():
            for index in pictures:
                pages[index] = replace(pages[index], rows=_evenly_sized(ocr.scanned_rows(pdf[index])), scanned=True)
        else:
            warnings.append(ocr.unread_warning(file, [index + 1 for index in pictures]))
    return _without_running_heads(pages, [pdf.get_page_label(index) for index in range(len(pdf))]), warnings


def body_size(rows: Sequence[Row]) -> float:
    sizes: Counter[float] = Counter()
    for row in rows:
        sizes[row.size] += len(row.text.encode()) // (10 if row.spans[-1].font.mono else 1)
    return max(sizes, key=sizes.__getitem__, default=10)


def _is_junk(rows: Sequence[Row]) -> bool:
    """A font with no map to Unicode gives symbols in place of letters."""
    text = "".join(span.text for row in rows for span in row.spans if not (span.font.math or span.font.mono))
    junk = len(_JUNK.findall(text))
    return junk > 30 and junk > 0.3 * len(text)


def _is_picture(page: pdfium.PdfPage, rows: Sequence[Row]) -> bool:
    """A scan may bear a line of real text, such as a watermark. Text may also be drawn as outlines."""
    if len(rows) > 2 or sum(len(row.text) for row in rows) > 80:
        return False
    shapes = list(page.get_objects())
    images = (shape.get_bounds() for shape in shapes if shape.type == pdfium.raw.FPDF_PAGEOBJ_IMAGE)
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in images)
    share = area / (page.get_width() * page.get_height())
    return bool(share > 0.8 if rows else share > 0.1 or len(shapes) > 100)


def _evenly_sized(rows: Sequence[Row]) -> list[Row]:
    """OCR's sizes waver from line to line, so all that are near the middle one count as the body's."""
    middle = sorted(row.size for row in rows)[len(rows) // 2] if rows else 0
    sizes = (middle if 0.65 < row.size / middle < 1.4 else row.size for row in rows)
    return [Row.of([row.spans[0]._replace(size=size)]) for row, size in zip(rows, sizes, strict=True)]


def _without_running_heads(pages: Sequence[Page], labels: Sequence[str]) -> list[Page]:
    """A line at a page's edge is a running head if its words recur there, or it holds the page's number."""
    size = body_size([row for page in pages for row in page.rows])
    bands = [_edge_bands(page, size) for page in pages]
    wordings = Counter(key for page in bands for key in {_wording(row) for band in page for row in band})
    folios = [[_folios(band, at) for band in page] for at, page in enumerate(bands)]
    offsets = Counter(offset for page in folios for offset in {offset for band in page for offset in band})
    often = min(3, max(len(pages) - 1, 2))
    recurring = {key for key, count in wordings.items() if count >= often}
    heights = Counter(
        height
        for page in bands
        for height in {key[1] for band in page for key in map(_wording, band) if key in recurring}
    )
    recurring = {key for key in recurring if heights[key[1]] > len(pages) / 4}
    texts = {text for text, _ in recurring}
    result = []
    for at, page in enumerate(pages):
        running: list[Row] = []
        printed = None
        for band, numbers in zip(bands[at], folios[at], strict=True):
            alone = (
                len(band) == 1 and band[0].text in numbers.values() and (len(pages) < 3 or labels[at] == band[0].text)
            )
            agreed = [
                text for offset, text in numbers.items() if offsets[offset] >= min(3, max(len(pages), 2)) or alone
            ]
            if printed:  # a page has one number, so the next that fits is chance
                agreed = []
            if agreed or any(_wording(row) in recurring for row in band):
                running += band
                printed = printed or next(iter(agreed), None)
        running += [row for row in page.rows if row.text in texts and _wording(row) in recurring and row not in running]
        rows = [row for row in page.rows if not any(row is head for head in running)]
        result.append(replace(page, rows=rows, running=running, printed=printed or labels[at] or None))
    return _with_implied_numbers(result)


def _edge_bands(page: Page, size: float) -> list[list[Row]]:
    """The outermost lines, up to two at each edge, that a gap parts from the text."""
    found = []
    for rows in (sorted(page.rows, key=lambda row: sign * row.baseline) for sign in (1, -1)):
        bands: list[list[Row]] = []
        for row in rows:
            gap = abs(row.baseline - bands[-1][0].baseline) if bands else page.height
            if gap < 0.5 * size:
                bands[-1].append(row)
                continue
            if bands and gap > 1.6 * size:
                found += [band for band in bands[-2:] if band not in found]
            at_edge = abs(row.baseline / page.height - 0.5) > 0.3
            if len(bands) == 2 or not at_edge or row.size > 1.25 * size:
                break
            bands.append([row])
        else:
            found += [band for band in bands if band not in found]
    return [band for band in found if not any(row.share("mono") > 0.5 and len(row.text) < 20 for row in band)]


def _wording(row: Row) -> tuple[str, int]:
    return re.sub(r"\d+", "0", row.text), round(row.baseline / 4)


def _folios(band: Sequence[Row], index: int) -> dict[int, str]:
    """Each number that could be the page's, by its distance from the page's position in the file."""
    numbers = (next(filter(None, match.groups())) for row in band for match in _FOLIO.finditer(row.text))
    return {parse_number(number) - index: number for number in numbers}


def _with_implied_numbers(pages: list[Page]) -> list[Page]:
    """A chapter's first page often shows no number."""
    for at in reversed(range(len(pages) - 1)):
        after = pages[at + 1].printed or ""
        if pages[at].printed is None and after.isdecimal() and int(after) > 1:
            pages[at] = replace(pages[at], printed=str(int(after) - 1))
    return pages
