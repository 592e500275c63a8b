"""Slides that are only a picture: read by OCR if it is installed, and named in a warning if not."""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from PIL import Image

from extractors.readers import ocr
from extractors.readers.limits import Archive
from extractors.readers.pdf_text import Row
from extractors.readers.slides.boxes import Frame, Slide
from extractors.readers.slides.rows import boxes_of
from extractors.readers.slides.wording import weight

_LEAST_SHARE = 0.5  # of the slide's area; a smaller picture illustrates the slide and does not hold it


def is_wordless(slide: Slide) -> bool:
    """Whether a slide has no text but a number or a footer."""
    edge = 0.9 * slide.frame.height
    return not any(weight(box.text) and box.role != "footer" and box.frame.middle < edge for box in slide.boxes)


def fills(picture: Frame, page: Frame) -> bool:
    shown = max(picture.shared_width(page), 0) * max(picture.shared_height(page), 0)
    return shown >= _LEAST_SHARE * page.width * page.height


def read_pictures(
    slides: Sequence[Slide], readers: Mapping[int, Callable[[], list[Row]]], file: str
) -> tuple[list[Slide], tuple[str, ...]]:
    """The slides with the rows that `readers` give for their pages, and the warnings."""
    slides = list(slides)
    if not ocr.is_installed():
        shown = [page for page in readers if not slides[page - 1].hidden]
        return slides, (ocr.unread_warning(file, shown, "slide"),) if shown else ()
    warnings = []
    for page, read in readers.items():
        slide = slides[page - 1]
        try:
            slides[page - 1] = replace(slide, boxes=(*slide.boxes, *boxes_of(read(), slide.frame)))
        except (OSError, Image.DecompressionBombError):
            warnings.append(f"{file}: the picture on slide {page} cannot be read. Save the deck as PDF and use that.")
    return slides, tuple(warnings)


def packed_picture_rows(archive: Archive, name: str, frame: Frame) -> list[Row]:
    with Image.open(io.BytesIO(archive.read(name))) as picture:
        rows = ocr.picture_rows(picture, frame.width, frame.height)
    spans = (span for row in rows for span in row.spans)
    return [
        Row.of([s._replace(left=s.left + frame.left, right=s.right + frame.left, baseline=s.baseline + frame.top)])
        for s in spans
    ]
