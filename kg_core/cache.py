"""The cache folder, and files that are replaced in one step."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from kg_core.errors import InputError


def cache_folder(*parts: str) -> Path:
    """A folder in the cache, made if it is missing. `KG_BUILDER_CACHE` moves the cache."""
    folder = Path(os.environ.get("KG_BUILDER_CACHE") or user_cache_path("kg-builder", appauthor=False), *parts)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(folder, f"cannot hold the cache ({error.strerror}). Move it with KG_BUILDER_CACHE.") from error
    return folder


def digest(*parts: object) -> str:
    """A short, stable name for whatever `parts` determine."""
    hasher = hashlib.sha256()
    for part in parts:
        hasher.update(hashlib.sha256(part if isinstance(part, bytes) else repr(part).encode()).digest())
    return hasher.hexdigest()[:24]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch path to write. It replaces `path` only if the block ends well, so `path` is always whole."""
    path = Path(os.path.realpath(path))  # a link stays a link
    scratch = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if path.is_file():
            shutil.copymode(path, scratch)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
