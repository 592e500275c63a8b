"""A deck as it is now, which may differ from what the course was built from."""

import posixpath
import shutil
import tempfile
import threading
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from extractors.readers import read_document
from extractors.readers.formats import checked_format
from extractors.readers.limits import Archive
from extractors.readers.slides.ppt import _find_libreoffice, _run
from kg_core.cache import cache_folder, digest, file_digest, replacing

_LIBREOFFICE = threading.Lock()


@dataclass(frozen=True)
class Deck:
    """Each slide's text by its number, in order. Numbers count hidden slides."""

    shown: dict[int, str]
    hidden: dict[int, str]


def has_libreoffice() -> bool:
    return _find_libreoffice() is not None


@lru_cache(maxsize=64)
def deck_now(path: Path, version: object) -> Deck:
    """`version` must change when the file does."""
    if checked_format(path, path.name) == "ppt":
        path = converted(path, "pptx")
    texts: defaultdict[int | None, str] = defaultdict(str)
    for line in read_document(path, path.name).lines:
        texts[line.page] += "" if line.kind == "note" else line.text
    deck = Deck({}, {})
    for number, is_hidden in enumerate(_hidden_flags(path), 1):
        (deck.hidden if is_hidden else deck.shown)[number] = texts[number]
    return deck


def _hidden_flags(path: Path) -> list[bool]:
    """From the package itself, since an outline has no line for a slide with no words."""
    with Archive(path, path.name) as archive:
        parts = {
            link.get("Id"): posixpath.normpath(posixpath.join("/ppt", link.get("Target", "")))
            for link in archive.xml("ppt/_rels/presentation.xml.rels")
        }
        entries = archive.xml("ppt/presentation.xml").iterfind("{*}sldIdLst/{*}sldId")
        slides = (parts[str(id_)] for entry in entries for key, id_ in entry.items() if str(key).endswith("}id"))
        roots = (archive.xml(name if name in archive else unquote(name)) for name in slides)
        return [root.get("show") in ("0", "false") for root in roots]


def converted(deck: Path, kind: str) -> Path:
    """A copy in the cache, in another format. LibreOffice leaves hidden slides, notes and comments out of a PDF."""
    result = cache_folder("decks") / f"{digest(file_digest(deck))}.{kind}"
    if result.is_file():
        return result
    with _LIBREOFFICE, tempfile.TemporaryDirectory(prefix="kg-builder-", ignore_cleanup_errors=True) as scratch:
        if not result.is_file():
            copy = Path(shutil.copyfile(deck, Path(scratch, "deck" + deck.suffix)))
            profile = f"-env:UserInstallation={Path(scratch, 'profile').as_uri()}"
            options = ["--headless", "--norestore", "--convert-to", kind, "--outdir", scratch]
            _run([_find_libreoffice() or "soffice", profile, *options, str(copy)], deck.name)
            with replacing(result) as part:
                shutil.copyfile(copy.with_suffix(f".{kind}"), part)
    return result
