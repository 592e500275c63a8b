"""EPUB: the chapters in the order of the spine, which is not that of the archive."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from extractors.readers.books.blocks import Block
from extractors.readers.books.html import class_styles, html_blocks
from extractors.readers.books.structure import book
from extractors.readers.limits import Archive
from kg_core.errors import InputError
from kg_core.outline import Document
from kg_core.text import decode, name_key

_ENCRYPTION = "META-INF/encryption.xml"


def read_epub(path: Path, file: str) -> Document:
    with Archive(path, file) as archive:
        name = archive.xml("META-INF/container.xml").findall(".//{*}rootfile")[0].get("full-path", "")
        package = archive.xml(name)
        items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
        parts = {key: _beside(name, item.get("href", "")) for key, item in items.items()}
        spine = [reference.get("idref") for reference in package.iterfind(".//{*}itemref")]
        chapters = [parts[key] for key in spine if "html" in items[key].get("media-type", "html")]
        _check_unlocked(archive, chapters)
        sheets = [part for part in parts.values() if part.endswith(".css") and part in archive]
        styles = class_styles("".join(archive.read(sheet).decode("latin-1") for sheet in sheets))
        listed = dict(reversed(list(_listed_chapters(archive, list(parts.values())))))
        blocks: list[Block] = []
        for chapter in chapters:
            found = html_blocks(decode(archive.read(chapter), file), file, styles)
            blocks += _headed(found, listed.get(chapter))
    return book(file, blocks, (package.findtext(".//{*}title") or "").strip())


def _beside(part: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), unquote(link.partition("#")[0])))


def _check_unlocked(archive: Archive, chapters: list[str]) -> None:
    """Fonts are often encrypted in books that are free to read."""
    references = archive.xml(_ENCRYPTION).iterfind(".//{*}CipherReference") if _ENCRYPTION in archive else ()
    if any(unquote(reference.get("URI", "")) in chapters for reference in references):
        raise InputError(archive.file, "is locked by DRM or a password. Use a copy without it.")


def _listed_chapters(archive: Archive, parts: list[str]) -> Iterator[tuple[str, Block]]:
    for part in parts:
        if part.endswith(".ncx") and part in archive:
            for point in archive.xml(part).iterfind(".//{*}navPoint"):
                label = " ".join((point.findtext(".//{*}text") or "").split())
                depth = len(list(point.iterancestors("{*}navPoint"))) + 1
                for content in point.iterfind("{*}content"):
                    yield _beside(part, content.get("src", "")), Block(label, "heading", depth)


def _headed(blocks: list[Block], listed: Block | None) -> list[Block]:
    """A chapter whose title is only a styled paragraph is known by its entry in the contents."""
    if listed and blocks and blocks[0].kind == "text" and name_key(blocks[0].text) == name_key(listed.text):
        return [replace(listed, text=blocks[0].text), *blocks[1:]]
    return blocks
