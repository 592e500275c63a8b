"""PowerPoint 97-2003 decks, which LibreOffice turns into PPTX."""

from contextlib import AbstractContextManager
from pathlib import Path

from extractors.readers.libreoffice import SAVE_AS_PPTX, converted, find_libreoffice
from extractors.readers.slides.pptx import read_pptx
from kg_core.errors import InputError
from kg_core.outline import Document


def read_ppt(path: Path, file: str) -> Document:
    with as_pptx(path, file) as copy:
        return read_pptx(copy, file)


def as_pptx(path: Path, file: str) -> AbstractContextManager[Path]:
    if find_libreoffice() is None:
        problem = "is an old PowerPoint deck, and reading one needs LibreOffice. Install it from libreoffice.org, or "
        raise InputError(file, problem + SAVE_AS_PPTX)
    return converted(path, file, "pptx", "--infilter=MS PowerPoint 97")
