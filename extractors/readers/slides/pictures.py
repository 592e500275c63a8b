"""Slides that are only a picture: read by OCR if it is installed, and named in a warning if not."""

import io
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median

from PIL import Image

from extractors.readers import ocr
from extractors.readers.limits import Archive
from extractors.readers.pdf_text import Row, Span
from extractors.readers.slides.boxes import Frame, Slide
from extractors.readers.slides.paragraphs import GLYPHS
from extractors.readers.slides.rows import boxes_of
from extractors.readers.slides.wording import weight
from kg_core.text import display_width

# Shares of a slide's area. OCR takes a second or more a picture, and finds little in a photograph or a screenshot.
_WHOLE, _LARGE = 0.95, 0.35
_HABIT = 0.2  # the share of a deck's slides from which large pictures are how it teaches
_BULLET = re.compile(f"[{GLYPHS}]\\s*")


@dataclass(frozen=True, slots=True)
class Picture:
    frame: Frame
    read: Callable[[], list[Row]]


def is_wordless(slide: Slide) -> bool:
    """Whether a slide has no text but a number or a footer."""
    edge = 0.9 * slide.frame.height
    return not any(weight(box.text) and box.role != "footer" and box.frame.middle < edge for box in slide.boxes)


def read_pictures(
    slides: Sequence[Slide], pictures: Mapping[int, Sequence[Picture]], file: str
) -> tuple[list[Slide], tuple[str, ...]]:
    """The slides with their pictures' text, and the warnings. `pictures` holds those of wordless slides, by page."""
    slides = list(slides)
    chosen = _worth_reading(slides, pictures)
    if not ocr.is_installed():
        shown = [page for page in chosen if not slides[page - 1].hidden]
        return slides, (ocr.unread_warning(file, shown, "slide"),) if shown else ()
    warnings = []
    for page, picture in chosen.items():
        slide = slides[page - 1]
        try:
            slides[page - 1] = replace(slide, boxes=(*slide.boxes, *boxes_of(_steadied(picture.read()), slide.frame)))
        except (OSError, Image.DecompressionBombError):
            warnings.append(f"{file}: the picture on slide {page} cannot be read. Save the deck as PDF and use that.")
    return slides, tuple(warnings)


def packed_picture_rows(archive: Archive, name: str, frame: Frame) -> list[Row]:
    with Image.open(io.BytesIO(archive.read(name))) as picture:
        spans = [row.spans[0] for row in ocr.picture_rows(picture, frame.width, frame.height)]
    x, y = frame.left, frame.top
    return [Row.of([s._replace(left=s.left + x, right=s.right + x, baseline=s.baseline + y)]) for s in spans]


def _worth_reading(slides: Sequence[Slide], pictures: Mapping[int, Sequence[Picture]]) -> dict[int, Picture]:
    def share(page: int, picture: Picture) -> float:
        whole, frame = slides[page - 1].frame, picture.frame
        return max(frame.shared_width(whole), 0) * max(frame.shared_height(whole), 0) / (whole.width * whole.height)

    # Of several large pictures the last is on top, and the others are its backdrop.
    large = {page: picture for page in pictures for picture in pictures[page] if share(page, picture) >= _LARGE}
    if len(large) >= _HABIT * len(slides):
        return large
    return {page: picture for page, picture in large.items() if share(page, picture) >= _WHOLE}


def _steadied(rows: Sequence[Row]) -> list[Row]:
    """OCR sees only some bullets and measures sizes roughly. Left so, both would be read as levels."""
    lines: list[Span] = []
    for span in (row.spans[0] for row in rows):
        last = lines[-1] if lines else None
        if last and abs(span.baseline - last.baseline) < span.size / 2 and abs(span.left - last.right) < span.size:
            lines[-1] = last._replace(text=f"{last.text} {span.text}", right=span.right)
        else:
            lines.append(span)
    spans = []
    for span in lines:
        by_width = 2 * (span.right - span.left) / display_width(span.text)
        span = span._replace(size=(span.size * by_width) ** 0.5)
        if bullet := _BULLET.match(span.text):
            span = span._replace(text=span.text[bullet.end() :], left=span.left + 0.9 * span.size)
        if span.text:
            spans.append(span)
    usual = median(span.size for span in spans for _ in span.text) if spans else 0
    return [Row.of([span._replace(size=usual) if 0.85 < span.size / usual < 1.12 else span]) for span in spans]
