"""A book as PDF. Headings come from its bookmarks, then from numbering, then from fonts."""

import pypdfium2 as pdfium

from extractors.readers.books.pdf_columns import text_area
from extractors.readers.books.pdf_headings import bookmarks, mark_heading
from extractors.readers.books.pdf_lines import PdfLine, page_lines
from extractors.readers.books.pdf_pages import body_size, read_pages
from extractors.readers.books.pdf_paragraphs import blocks_of
from extractors.readers.books.structure import book
from kg_core.outline import Document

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
    for rank, title, at in bookmarks(pdf):
        mark_heading(by_page[at], rank, title)
    for page, lines in zip(pages, by_page, strict=True):
        lines += [PdfLine(row, "footer", page, line.column) for line in lines[:1] for row in page.running]
    blocks = sorted(blocks_of([line for lines in by_page for line in lines], size), key=lambda block: block.page or 0)
    return book(file, blocks, warnings=warnings)
