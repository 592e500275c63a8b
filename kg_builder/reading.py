"""The slow half of a build: reading and tagging each file, with a cache so that a rebuild does only what changed."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import msgspec

import extractors
import kg_core
from extractors.inputs import InputFile
from extractors.readers import read_document
from extractors.tagger.settings import Span
from extractors.tagger.tagger import Tagger
from kg_core.cache import cache_folder, digest, file_digest, replacing
from kg_core.errors import InputError
from kg_core.outline import Document
from kg_core.progress import Progress


@dataclass(frozen=True, slots=True)
class Tagged:
    document: Document
    spans: list[list[Span]]  # a list a line


def tag_document(document: Document, tagger: Tagger) -> Tagged:
    return Tagged(document, tagger.tag([line.text if line.teaches else "" for line in document.lines]))


def read_and_tag(
    files: Sequence[InputFile], tagger: Tagger, *, private: bool, use_cache: bool, progress: Progress
) -> tuple[list[Tagged], list[InputError]]:
    """The files that can be read, and the errors of the rest. `private` keeps hidden slides and speaker notes."""
    errors: list[InputError] = []
    results: list[Tagged | Future[Tagged]] = []
    # The encoder releases the interpreter, so one file is tagged while the next is read.
    pool = ThreadPoolExecutor(1)
    try:
        for done, file in enumerate(files):
            progress("Reading", done, len(files))
            entry = _cache_entry(file, tagger, private)
            if use_cache and entry and (cached := _load(entry)):
                results.append(cached)
                continue
            try:
                document = read_document(file.path, file.file, file.role)
            except InputError as error:
                errors.append(error)
                continue
            results.append(pool.submit(_tag_and_store, document if private else _public(document), tagger, entry))
        progress("Reading", len(files), len(files))
        tagged = []
        for result in results:
            tagged.append(result.result() if isinstance(result, Future) else result)
            progress("Finding concepts", len(tagged), len(results))
        return tagged, errors
    finally:
        pool.shutdown(cancel_futures=True)


def _public(document: Document) -> Document:
    lines = tuple(line for line in document.lines if not line.private)
    return replace(document, lines=lines)


@cache
def _code_version() -> str:
    folders = (Path(package.__file__ or "").parent for package in (extractors, kg_core))
    return digest(*(file.read_bytes() for folder in folders for file in sorted(folder.rglob("*.py"))))


def _cache_entry(file: InputFile, tagger: Tagger, private: bool) -> Path | None:
    try:
        key = digest(
            file_digest(file.path), file.file, file.role, private, tagger.key, tagger.leniency, _code_version()
        )
    except OSError:  # the reader will name the cause
        return None
    return cache_folder("files") / f"{key}.json"


def _load(entry: Path) -> Tagged | None:
    try:
        checksum, _, content = entry.read_bytes().partition(b"\n")
    except OSError:
        return None
    return msgspec.json.decode(content, type=Tagged) if checksum == digest(content).encode() else None


def _tag_and_store(document: Document, tagger: Tagger, entry: Path | None) -> Tagged:
    tagged = tag_document(document, tagger)
    if entry and not document.warnings:  # what could not be read may be next time, once OCR is installed
        content = msgspec.json.encode(tagged)
        with suppress(OSError), replacing(entry) as scratch:  # a full cache costs time, not the build
            scratch.write_bytes(digest(content).encode() + b"\n" + content)
    return tagged
