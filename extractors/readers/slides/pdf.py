"""Slides saved as PDF, from PowerPoint, Keynote or Beamer."""

from dataclasses import replace
from functools import partial
from itertools import islice
from statistics import median

import pypdfium2 as pdfium

from extractors.readers import ocr
from extractors.readers.pdf_spans import page_rows
from extractors.readers.pdf_text import Row
from extractors.readers.slides.boxes import Frame, Slide
from extractors.readers.slides.layout import lay_out
from extractors.readers.slides.pdf_rows import seen_rows
from extractors.readers.slides.pictures import Picture, is_wordless, read_pictures
from extractors.readers.slides.rows import boxes_of
from kg_core.outline import Document

_SAMPLES = 7
_LARGE_TYPE = 1 / 45  # of the page's height: 12 points on a slide, where a book set sideways has 10


def looks_like_slides(pdf: pdfium.PdfDocument) -> bool:
    """Slides are wider than high, and set in large type or with few words."""
    indices = sorted({len(pdf) * step // _SAMPLES for step in range(_SAMPLES)})
    slides = (index for index in indices if _looks_like_a_slide(pdf, index))
    majority = len(indices) // 2 + 1
    return len(list(islice(slides, majority))) == majority


def _looks_like_a_slide(pdf: pdfium.PdfDocument, index: int) -> bool:
    width, height = pdf.get_page_size(index)
    if width <= 1.15 * height:
        return False
    sizes = [row.size for row in page_rows(pdf[index]) for _ in row.text]
    return len(sizes) < 600 or median(sizes) > _LARGE_TYPE * height


def read_pdf_slides(pdf: pdfium.PdfDocument, file: str) -> Document:
    slides, pictures = [], {}
    for index in range(len(pdf)):
        page = pdf[index]
        frame = Frame(0, 0, *page.get_size())
        slides.append(Slide(frame, tuple(boxes_of(seen_rows(page), frame))))
        if is_wordless(slides[-1]):
            images = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
            read = partial(_scanned_rows, pdf, index)
            pictures[index + 1] = [Picture(Frame(*image.get_bounds()), read) for image in images]
        page.close()
    slides, warnings = read_pictures(slides, pictures, file)
    return replace(lay_out(slides, file), warnings=warnings)


def _scanned_rows(pdf: pdfium.PdfDocument, index: int) -> list[Row]:
    return ocr.scanned_rows(pdf[index])
