"""A book as PDF. Headings come from its bookmarks, then from numbering, then from fonts."""

from collections.abc import Iterator
from dataclasses import replace

import pypdfium2 as pdfium

from extractors.readers.books.pdf_columns import text_area
from extractors.readers.books.pdf_lines import PdfLine, page_lines
from extractors.readers.books.pdf_pages import body_size, read_pages
from extractors.readers.books.pdf_paragraphs import blocks_of
from extractors.readers.books.structure import book
from extractors.readers.numbering import opens_chapter, without_number
from kg_core.outline import Document
from kg_core.text import fold

_NEARBY = 8  # pages on each side that show where a page's text area lies


def read_pdf_book(pdf: pdfium.PdfDocument, file: str) -> Document:
    pages, warnings = read_pages(pdf, file)
    rows = [row for page in pages for row in page.rows]
    size = body_size(rows)
    typewritten = sum(row.spans[0].font.mono for row in rows) > 0.9 * len(rows)
    by_page = []
    for at, page in enumerate(pages):
        own_size = body_size(page.rows) if page.scanned else size
        alike = [page] if page.scanned else pages[max(at - _NEARBY, at % 2) : at + _NEARBY : 2]
        area = text_area(alike, own_size) or text_area(pages[max(at - _NEARBY, 0) : at + _NEARBY], own_size)
        by_page.append(page_lines(page, area, own_size, typewritten))
    for rank, title, at in _bookmarks(pdf):
        _mark_heading(by_page[at], rank, title)
    for page, lines in zip(pages, by_page, strict=True):
        lines += [PdfLine(row, "footer", page, line.column) for line in lines[:1] for row in page.running]
    blocks = sorted(blocks_of([line for lines in by_page for line in lines]), key=lambda block: block.page or 0)
    return book(file, blocks, warnings=warnings)


def _bookmarks(pdf: pdfium.PdfDocument) -> Iterator[tuple[int, str, int]]:
    for bookmark in pdf.get_toc():
        target = bookmark.get_dest()
        index = target.get_index() if target else None
        if index is not None and index < len(pdf):
            yield bookmark.level, bookmark.get_title().strip(), index


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def _mark_heading(lines: list[PdfLine], rank: int, title: str) -> None:
    """Finds the lines that a bookmark names. Either of the two may lack the heading's number."""
    names = {_key(title), _key(without_number(title))} - {""}
    found = []
    for start, line in enumerate(lines):
        if line.rank is None and line.kind != "contents":
            text = ""
            for end, part in enumerate(lines[start : start + 4], start + 1):
                text = f"{text} {part.row.text}".lstrip()
                key = _key(without_number(text))
                if key in names or _key(text) in names:
                    found.append((line.kind != "heading", -part.row.size, start, end))
                    break
                if not any(name.startswith(key) for name in names) or not (key or opens_chapter(text)):
                    break
    if found:
        *_, start, end = min(found)
        lines[start:end] = [replace(line, kind="heading", rank=rank, bookmark=title) for line in lines[start:end]]
