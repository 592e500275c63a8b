"""What this computer knows of a course file. It stays in the cache, since the file itself gets handed to students."""

from contextlib import AbstractContextManager
from pathlib import Path

from kg_core.cache import cache_folder, digest, replacing


def course_lock(course: Path) -> AbstractContextManager[object]:
    """Held while a course file and its corrections are read to be replaced."""
    from filelock import FileLock

    return FileLock(cache_folder("courses") / f"{digest(str(course.resolve()))}.lock")


def remember_sources(course_id: str, folder: Path) -> None:
    with replacing(_note(course_id)) as scratch:
        scratch.write_text(str(folder.resolve()), encoding="utf-8", errors="surrogateescape")


def source_folders(course_id: str, course: Path) -> list[Path]:
    """Where the course's original files may be."""
    note = _note(course_id)
    remembered = [Path(note.read_text(encoding="utf-8", errors="surrogateescape"))] if note.is_file() else []
    return [*remembered, course.absolute().parent]


def _note(course_id: str) -> Path:
    return cache_folder("courses") / f"{digest(course_id)}.txt"
