"""The course as it is on disk now, through rebuilds and corrections."""

import threading
from pathlib import Path

from kg_builder.corrections_file import corrections_path
from kg_builder.course import Course, open_course
from kg_builder.page.content import Content
from kg_core.cache import digest
from kg_core.errors import KgBuilderError
from kg_core.progress import log


def stamp(path: Path) -> tuple[int, int, int] | None:
    """Changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class LiveCourse:
    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self._version = self._on_disk()
        self._take(open_course(path))

    def now(self) -> tuple[str, Content]:
        """The newest snapshot that could be opened, and a version that changes with it."""
        with self._lock:
            if (version := self._on_disk()) != self._version:
                self._version = version  # from before the opening, so that a change during it is seen next time
                try:
                    self._take(open_course(self._path))
                except KgBuilderError as error:
                    log.warning("%s The page keeps the course as it was.", error)
            return self._version, self._content

    def _take(self, course: Course) -> None:
        self._content = Content(course)
        self.course = course  # whole, private lines and all: the one to correct

    def _on_disk(self) -> str:
        return digest(stamp(self._path), stamp(corrections_path(self._path)))
