"""A course's original files as they are now, which may differ from what it was built from."""

import shutil
import threading
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from extractors.readers import read_document
from extractors.readers.formats import checked_format
from extractors.readers.libreoffice import converted
from extractors.readers.slides.ppt import as_pptx
from extractors.readers.slides.pptx import shown_pages
from kg_builder.page.live import stamp
from kg_core.cache import cache_folder, digest, file_digest, replacing
from kg_core.errors import InputError

# A class that opens one slide together starts one conversion.
_COUNTING, _CONVERTING = threading.Lock(), threading.Lock()


def digest_now(path: Path) -> str:
    """Reads the file only when it has been touched."""
    return _digest(path, stamp(path))


@lru_cache(maxsize=1024)
def _digest(path: Path, version: object) -> str:
    return file_digest(path)


def check_unchanged(path: Path, built_from: str) -> None:
    """Call it before keeping what was made from a file, which may have been saved meanwhile."""
    if digest_now(path) != built_from:
        raise InputError(path.name, "has changed since the build. Build the course again.")


@lru_cache(maxsize=64)
def hidden_slides(deck: Path, version: str) -> list[set[str]]:
    """The texts of each hidden slide's lines. `version` must change when the file does."""
    hidden = (line for line in read_document(deck, deck.name).lines if line.hidden)
    return [{line.text for line in lines} for _, lines in groupby(hidden, key=lambda line: line.page)]


def pages_in_pdf(deck: Path, built_from: str) -> list[int]:
    """The number of the slide on each page of `deck_as_pdf`."""
    with _COUNTING:
        return _shown_pages(deck, built_from)


@lru_cache(maxsize=64)
def _shown_pages(deck: Path, built_from: str) -> list[int]:
    if checked_format(deck, deck.name) == "ppt":
        with as_pptx(deck, deck.name) as copy:
            pages = shown_pages(copy, deck.name)
    else:
        pages = shown_pages(deck, deck.name)
    check_unchanged(deck, built_from)
    return pages


def deck_as_pdf(deck: Path, built_from: str) -> Path:
    """A copy in the cache. LibreOffice leaves hidden slides, notes and comments out of it."""
    result = cache_folder("decks") / f"{digest(built_from)}.pdf"
    if result.is_file():
        return result
    with _CONVERTING:
        if not result.is_file():
            with converted(deck, deck.name, "pdf") as pdf, replacing(result) as part:
                check_unchanged(deck, built_from)
                shutil.copyfile(pdf, part)
    return result
