"""How large an input may be, and the one way in which zip archives and XML are opened."""

import zipfile
from pathlib import Path
from types import TracebackType
from typing import Self

from lxml import etree

from kg_core.errors import InputError

MEGABYTE = 1 << 20
MAX_FILE_BYTES = 2000 * MEGABYTE
MAX_TEXT_BYTES = 50 * MEGABYTE  # a Markdown or TXT file
MAX_UNPACKED_BYTES = 300 * MEGABYTE  # the parts that we read from one archive; video is never unpacked
MAX_PARTS = 50_000
MAX_PAGES = 5000
MAX_MARKDOWN_NESTING = 40
MAX_NESTING = 256  # libxml2's own limit, which RTF groups are held to as well


def check_size(size: int, limit: int, file: str) -> None:
    if size > limit:
        raise InputError(file, f"is {size / MEGABYTE:,.0f} MB, over the limit of {limit // MEGABYTE:,} MB. Split it.")


def check_pages(count: int, file: str) -> None:
    if count > MAX_PAGES:
        raise InputError(file, f"has {count:,} pages, over the limit of {MAX_PAGES:,}. Split it.")


def too_deep(file: str, limit: int = MAX_NESTING) -> InputError:
    return InputError(file, f"nests its content over {limit} levels deep, which is the limit. Save it again.")


def parse_xml(data: bytes, file: str) -> etree._Element:
    """No entity is expanded and nothing is fetched."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            raise too_deep(file) from error
        raise


class Archive:
    """A PPTX, DOCX or EPUB file. Part names match in any case, with or without a leading slash."""

    def __init__(self, path: Path, file: str) -> None:
        self.file = file
        self._zip = zipfile.ZipFile(path)
        self._parts = {_part_key(part.filename): part for part in self._zip.infolist()}
        self._unpacked = 0
        if len(self._parts) > MAX_PARTS:
            self._zip.close()
            raise InputError(file, f"holds {len(self._parts):,} parts, over the limit of {MAX_PARTS:,}. Split it.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._zip.close()

    def __contains__(self, name: str) -> bool:
        return _part_key(name) in self._parts

    def read(self, name: str) -> bytes:
        part = self._parts.get(_part_key(name))
        if part is None:
            raise InputError(self.file, f"is damaged: its part {name} is missing. Open it and save it again.")
        if part.flag_bits & 1:
            raise locked(self.file)
        self._unpacked += part.file_size
        if self._unpacked > MAX_UNPACKED_BYTES:
            raise InputError(self.file, f"unpacks to over the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB. Split it.")
        with self._zip.open(part) as stream:
            return stream.read(part.file_size)  # no more than it declares

    def xml(self, name: str) -> etree._Element:
        return parse_xml(self.read(name), self.file)


def locked(file: str) -> InputError:
    return InputError(file, "is protected by a password. Open it and save a copy without the password.")


def _part_key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()
