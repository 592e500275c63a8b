"""The search index that a build writes into the course file: the passages, and the BM25 weight of their terms."""

from collections.abc import Iterable, Sequence
from itertools import count
from sqlite3 import Connection, DatabaseError
from zlib import crc32

import msgspec
import numpy as np

from kg_core.batches import Array
from kg_core.outline import Document, Location
from qa.course import CourseView
from qa.passages import Passage, passages_of
from qa.terms import terms_of

_SATURATION, _LENGTH_PENALTY = 1.2, 0.6  # BM25's k1 and b
_SCALE = 100  # a weight is stored as one byte


def write_index(database: Connection, documents: Sequence[Document]) -> None:
    """A slide that is shown again word for word is indexed once."""
    distinct: dict[tuple[str, str], Passage] = {}
    for passage in (passage for document in documents for passage in passages_of(document)):
        distinct.setdefault((passage.section, passage.body), passage)
    passages = list(distinct.values())
    database.execute(
        "CREATE TABLE passages (position INTEGER PRIMARY KEY, file, first_line, last_line, record, checksum)"
    )
    database.execute("CREATE INDEX passages_by_place ON passages (file, first_line, last_line)")
    database.executemany("INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?)", map(_row, range(len(passages)), passages))
    database.execute("CREATE TABLE postings (position INTEGER PRIMARY KEY, record, checksum)")
    arrays = [array.tobytes() for array in _postings(passages)]
    database.executemany("INSERT INTO postings VALUES (?, ?, ?)", zip(count(), arrays, map(crc32, arrays)))


def _row(position: int, passage: Passage) -> tuple[object, ...]:
    record = msgspec.json.encode(passage)
    return position, passage.file, passage.rows[0].line, passage.rows[-1].line, record, crc32(record)


def _record(database: Connection, table: str, position: int) -> bytes:
    """Raises what the course reports as a damaged file."""
    row = database.execute(f"SELECT record, checksum FROM {table} WHERE position = ?", [position]).fetchone()
    if not row or not isinstance(row[0], bytes) or crc32(row[0]) != row[1]:
        raise DatabaseError
    return row[0]


def _hashes(terms: Iterable[str]) -> Array:
    return np.fromiter(map(crc32, map(str.encode, terms)), np.uint32)


def _postings(passages: Sequence[Passage]) -> list[Array]:
    """The terms' hashes in order, where each one's postings start, and each posting's passage and weight."""
    hashes = [_hashes(terms_of(f"{passage.section}\n{passage.text}")) for passage in passages] or [_hashes(())]
    lengths = np.array([len(row) for row in hashes])
    owners = np.repeat(np.arange(len(hashes), dtype=np.uint64), lengths)
    pairs, counts = np.unique(np.concatenate(hashes).astype(np.uint64) << 32 | owners, return_counts=True)
    holders = pairs.astype("<u4")
    terms, starts = np.unique(pairs >> 32, return_index=True)
    damping = _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * lengths / max(lengths.mean(), 1))
    weights = _SCALE * counts * (_SATURATION + 1) / (counts + damping[holders])
    return [terms.astype("<u4"), np.append(starts, len(pairs)).astype("<u4"), holders, weights.astype(np.uint8)]


class Index:
    """Reads what `write_index` wrote."""

    def __init__(self, course: CourseView) -> None:
        self._course = course
        with course.database() as database:
            *numbers, weights = (_record(database, "postings", position) for position in range(4))
            self._terms, self._starts, self._holders = (np.frombuffer(blob, "<u4", len(blob) // 4) for blob in numbers)
            self._weights = np.frombuffer(weights, np.uint8)
            self.size: int = database.execute("SELECT count(*) FROM passages").fetchone()[0]
            fitting = len(self._starts) == len(self._terms) + 1 and len(self._holders) == len(self._weights)
            if not fitting or self._holders.max(initial=0) >= max(self.size, 1):
                raise DatabaseError

    def _postings(self, term: str) -> slice:
        key = np.uint32(crc32(term.encode()))
        at = int(self._terms.searchsorted(key))
        return slice(*self._starts[at : at + 2]) if key in self._terms[at : at + 1] else slice(0)

    def count(self, term: str) -> int:
        """How many passages hold the term."""
        return len(self._holders[self._postings(term)])

    def rarity(self, term: str) -> float:
        """Inverse document frequency, from near 0 to 1 for a term that the course never uses."""
        return float(np.log((self.size + 1) / (self.count(term) + 0.5)) / np.log(2 * self.size + 2))

    def scores(self, weights: dict[str, float]) -> Array:
        """Each passage's BM25 score for the weighted terms."""
        scores = np.zeros(self.size)
        for term, weight in weights.items():
            postings = self._postings(term)
            scores[self._holders[postings]] += self._weights[postings] * (weight / _SCALE)
        return scores

    def passage(self, position: int) -> Passage:
        with self._course.database() as database:
            return msgspec.json.decode(_record(database, "passages", int(position)), type=Passage)

    def passages_at(self, place: Location) -> list[Passage]:
        """Those that hold some of a line."""
        with self._course.database() as database:
            query = "SELECT position FROM passages WHERE file = ? AND ? BETWEEN first_line AND last_line"
            return [self.passage(position) for (position,) in database.execute(query, (place.file, place.line))]
