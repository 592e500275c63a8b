"""The course file: one SQLite database, read whole into memory and only ever replaced in one step."""

import glob
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from fusion.corrections import Correction, Problem
from kg_core.cache import replacing
from kg_core.errors import InputError

FORMAT_VERSION = 1
APPLICATION_ID = 0x4B474246  # "KGBF"
_SQLITE_MAGIC = b"SQLite format 3\0"
_DAMAGED = "is damaged. Build it again, or ask for a fresh copy."
Record = TypeVar("Record")


@dataclass(frozen=True, slots=True)
class Header:
    id: str  # the same across rebuilds, and different for different courses
    title: str
    corrections: tuple[Correction, ...] = ()  # those applied, so that the file is whole without their own
    problems: tuple[Problem, ...] = ()


class CourseFile:
    """A snapshot of a course file. Our tables hold JSON records with checksums; the search index has its own."""

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._connection = sqlite3.connect(":memory:", check_same_thread=False)
        self._connection.execute("PRAGMA trusted_schema = OFF")  # the file may be a stranger's
        self._connection.execute("PRAGMA secure_delete = ON")  # what the teacher drops leaves no trace
        if content is None:
            self._connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            self._connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        else:
            self._connection.deserialize(content)

    @classmethod
    def open(cls, path: Path) -> "CourseFile":
        try:
            version = _format_version(path)
            if version is None:
                raise InputError(path, "is not a course file. Make one with `kg-builder build`.")
            if version > FORMAT_VERSION:
                raise InputError(
                    path, f"has format {version}, and this release reads {FORMAT_VERSION}. Upgrade kg-builder."
                )
            file = cls(path, path.read_bytes())
        except FileNotFoundError as error:
            raise InputError(path, "does not exist. Check the path, or make it with `kg-builder build`.") from error
        except OSError as error:
            raise InputError(path, f"cannot be read ({error.strerror}). Name a course file.") from error
        with file.database() as database:
            # Views and triggers are code, and we write none.
            if database.execute("SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')").fetchone():
                raise InputError(path, _DAMAGED)
        return file

    @contextmanager
    def database(self) -> Iterator[sqlite3.Connection]:
        """The connection, for one thread at a time."""
        with self._lock:
            try:
                yield self._connection
            except (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError) as error:
                raise InputError(self.path, _DAMAGED) from error

    def read(self, table: str, kind: type[Record]) -> tuple[Record, ...]:
        decoder = msgspec.json.Decoder(kind)
        with self.database() as database:
            rows = database.execute(f"SELECT CAST(record AS BLOB), checksum FROM {table} ORDER BY position").fetchall()
            if any(record is None or zlib.crc32(record) != checksum for record, checksum in rows):
                raise InputError(self.path, _DAMAGED)
            return tuple(decoder.decode(record) for record, _ in rows)

    def header(self) -> Header:
        for header in self.read("header", Header):
            return header
        raise InputError(self.path, _DAMAGED)

    def write(self, **tables: Iterable[Any]) -> None:
        """Replaces tables in this snapshot."""
        with self.database() as database, database:
            for table, records in tables.items():
                database.execute(f"DROP TABLE IF EXISTS {table}")
                database.execute(f"CREATE TABLE {table} (position INTEGER PRIMARY KEY, record TEXT, checksum INTEGER)")
                rows = ((record, zlib.crc32(record)) for record in map(msgspec.json.encode, records))
                database.executemany(f"INSERT INTO {table} VALUES (NULL, CAST(? AS TEXT), ?)", rows)

    def save(self) -> None:
        """Call it with the course's lock held."""
        try:
            for leftover in self.path.parent.glob(f".{glob.escape(self.path.name)}.*.part"):  # of a killed run
                leftover.unlink()
            with self.database() as database, replacing(self.path) as scratch:
                scratch.write_bytes(database.serialize())
        except OSError as error:
            raise unwritable(self.path, error) from error


def unwritable(path: Path, error: OSError) -> InputError:
    return InputError(path, f"cannot be written ({error.strerror}). Free some space, or choose another folder.")


def _format_version(path: Path) -> int | None:
    """None for a file that is not a course file."""
    with path.open("rb") as file:
        head = file.read(100)
    if head.startswith(_SQLITE_MAGIC) and int.from_bytes(head[68:72]) == APPLICATION_ID:
        return int.from_bytes(head[60:64])
    return None


def check_replaceable(path: Path) -> None:
    """Refuses a path where a course file must not, or cannot, be written."""
    if not path.absolute().parent.is_dir():
        raise InputError(path, "is in a folder that does not exist. Make the folder, or choose another with -o.")
    if path.is_dir() or (path.exists() and path.stat().st_size and _format_version(path) is None):
        raise InputError(path, "exists and is not a course file, so it is left alone. Choose another name with -o.")
    if path.exists() and (_format_version(path) or 0) > FORMAT_VERSION:
        raise InputError(path, "is from a newer release, so it is left alone. Upgrade kg-builder, or use another -o.")
