"""Pictures of slides and pages, drawn on demand, and only from the very files that the course was built from."""

import io
import threading
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

import pypdfium2 as pdfium

from extractors.readers import DECK_SUFFIXES
from extractors.readers.libreoffice import find_libreoffice
from kg_builder.page.originals import check_unchanged, deck_as_pdf, digest_now, hidden_slides, pages_in_pdf
from kg_builder.page.passages import passage
from kg_core.errors import KgBuilderError
from kg_core.outline import Document

Obstacle = Literal["no_pages", "no_original", "no_libreoffice", "hidden", "changed", "failed"]
_LONGER_SIDE = 1600  # pixels
_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents


class NoPictureError(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        self.obstacle = obstacle


def find_obstacle(original: Path | None, document: Document, line: int) -> Obstacle | None:
    """Why there can be no picture of the page that holds a line, as far as is known without drawing it."""
    is_deck = Path(document.file).suffix.lower() in DECK_SUFFIXES
    if not (is_deck or document.file.lower().endswith(".pdf")):
        return "no_pages"
    if original is None:
        return "no_original"
    try:
        now = digest_now(original)
    except OSError:
        return "failed"
    if now != document.digest:
        return "hidden" if is_deck and _was_hidden_since(original, now, document, line) else "changed"
    return "no_libreoffice" if is_deck and find_libreoffice() is None else None


def picture(original: Path | None, document: Document, line: int) -> bytes:
    """A PNG. Raises NoPictureError."""
    obstacle, page = find_obstacle(original, document, line), document.lines[line].page
    if obstacle or original is None or page is None:
        raise NoPictureError(obstacle or "no_pages")
    try:
        return _draw(original, document.digest, page)
    except (KgBuilderError, pdfium.PdfiumError, OSError) as error:
        raise NoPictureError("failed") from error


def _was_hidden_since(deck: Path, version: str, document: Document, line: int) -> bool:
    """Whether a slide that is hidden now has all the lines of the one that was built, wherever it has moved."""
    built = {shown.text for shown in passage(document, line)}
    with suppress(KgBuilderError):
        return any(built <= texts for texts in hidden_slides(deck, version))
    return False


@lru_cache(maxsize=48)
def _draw(original: Path, built_from: str, page: int) -> bytes:
    path, index, count = original, page - 1, None
    if original.suffix.lower() != ".pdf":
        shown = pages_in_pdf(original, built_from)
        if page not in shown:
            raise NoPictureError("hidden")
        path, index, count = deck_as_pdf(original, built_from), shown.index(page), len(shown)
    with _PDFIUM, pdfium.PdfDocument(path) as pdf:
        if count not in (None, len(pdf)):  # LibreOffice and we disagree on which slides are shown
            raise NoPictureError("failed")
        scale = _LONGER_SIDE / max(pdf.get_page_size(index))
        bitmap = pdf[index].render(scale, draw_annots=False, may_draw_forms=False)  # comments are the teacher's own
        image = bitmap.to_pil().copy()
        bitmap.close()
    check_unchanged(original, built_from)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()
