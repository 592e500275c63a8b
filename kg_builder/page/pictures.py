"""Pictures of slides and pages, drawn on demand from the original files as they are now."""

import io
import re
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal

import pypdfium2 as pdfium

from extractors.readers import DECK_SUFFIXES
from kg_builder.page.decks import converted, deck_now, has_libreoffice
from kg_builder.page.live import stamp
from kg_core.errors import KgBuilderError
from kg_core.outline import Line
from kg_core.text import HAN, fold

Obstacle = Literal["no_pages", "no_original", "no_libreoffice", "hidden", "changed", "failed"]
_LONGER_SIDE = 1600  # pixels
_LEAST_LIKENESS = 0.75
# Not shorter runs of letters, which are mostly formulas, and which a reader puts in an order of its own.
_WORD = re.compile(rf"[{HAN}]{{2,3}}|[a-z]{{4,}}")
_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents


class NoPictureError(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        self.obstacle = obstacle


def find_obstacle(original: Path | None, page: int | None, built: Sequence[Line]) -> Obstacle | None:
    """Why there can be no picture of the page that held the lines `built`, as far as is known without drawing it."""
    if page is None:
        return "no_pages"
    if original is None:
        return "no_original"
    try:
        if original.suffix.lower() == ".pdf":
            text = _pdf_text(original, page)
            is_scan = text is not None and len(text) < 20
            return None if is_scan or _is_alike(built, text or "") else "changed"
        if original.suffix.lower() not in DECK_SUFFIXES:
            return "no_pages"
        deck = deck_now(original, stamp(original))
    except (KgBuilderError, pdfium.PdfiumError, OSError):
        return "failed"
    if page not in deck.shown or not _is_alike(built, deck.shown[page]):
        is_hidden = page in deck.hidden or any(_is_alike(built, text) for text in deck.hidden.values())
        return "hidden" if is_hidden else "changed"
    return None if has_libreoffice() else "no_libreoffice"


def picture(original: Path | None, page: int | None, built: Sequence[Line]) -> bytes:
    """A PNG. Raises NoPictureError."""
    obstacle = find_obstacle(original, page, built)
    if obstacle or original is None or page is None:
        raise NoPictureError(obstacle or "no_pages")
    try:
        return _draw(original, stamp(original), page)
    except (KgBuilderError, pdfium.PdfiumError, OSError) as error:
        raise NoPictureError("failed") from error


def _is_alike(built: Sequence[Line], text: str) -> bool:
    """Whether `text` still holds most of the words, so that a picture of it is a picture of what was cited."""
    words = {word for line in built if line.kind != "formula" for word in _WORD.findall(fold(line.text))}
    letters = "".join(filter(str.isalpha, fold(text)))
    return sum(word in letters for word in words) >= _LEAST_LIKENESS * len(words)


def _pdf_text(path: Path, page: int) -> str | None:
    with _PDFIUM, pdfium.PdfDocument(path) as pdf:
        return str(pdf[page - 1].get_textpage().get_text_range()) if page <= len(pdf) else None


@lru_cache(maxsize=48)
def _draw(original: Path, version: object, page: int) -> bytes:
    path, index, count = original, page - 1, None
    if original.suffix.lower() != ".pdf":
        shown = list(deck_now(original, version).shown)
        if page not in shown:
            raise NoPictureError("changed")
        path, index, count = converted(original, "pdf"), shown.index(page), len(shown)
    with _PDFIUM, pdfium.PdfDocument(path) as pdf:
        if count not in (None, len(pdf)):  # LibreOffice and we disagree on which slides are shown
            raise NoPictureError("failed")
        scale = _LONGER_SIDE / max(pdf.get_page_size(index))
        bitmap = pdf[index].render(scale, draw_annots=False, may_draw_forms=False)  # comments are the teacher's own
        image = bitmap.to_pil().copy()
        bitmap.close()
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()
