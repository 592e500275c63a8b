"""Reads the passages that search found, and gives their sentences with what each model made of them."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

from qa.memory import Memory
from qa.memory.memory import readers_choice
from qa.passages import Passage, Row
from qa.reader import Reader, Reading, Sentence, Skim
from qa.reader.settings import SHIPPED
from qa.reader.words import sentences_of
from qa.search import Hit

Stage = Literal["graph", "reader", "memory"]
Item = TypeVar("Item")
Result = TypeVar("Result")
STUDIED = 6
_THREADS = min(os.cpu_count() or 1, 4)
_SEARCH_WEIGHT = 2.5  # of a passage's search score, beside the encoder's relevance


@dataclass(frozen=True, eq=False)
class Statement:
    """A sentence, bullet, table row or line of code: `row.text[start:end]`."""

    hit: Hit
    reading: Reading
    row: Row
    start: int
    end: int
    score: float  # the reader's, within the passage
    gate: float  # the memory's
    span: tuple[int, int] | None  # the reader's answer in `row.text`, if it starts here

    @property
    def passage(self) -> Passage:
        return self.hit.passage

    @property
    def text(self) -> str:
        return self.row.text[self.start : self.end]


class Models:
    """The reader and the memory. Passages are read side by side, each on one thread."""

    def __init__(self, folder: Path | None = None, without: Collection[Stage] = ()) -> None:
        self.reader = Reader(folder or SHIPPED, threads=1)
        self._reads = "reader" not in without
        self._support = readers_choice if "memory" in without else Memory().support

    def skim(self, question: str, texts: Sequence[str]) -> list[Skim]:
        return _side_by_side(lambda text: self.reader.skim(question, [text])[0], texts)

    def study(self, skims: Sequence[Skim]) -> list[Reading]:
        return _side_by_side(lambda skim: self.reader.study([skim])[0] if self._reads else _unread(skim), skims)

    def statements(self, question: str, hits: Sequence[Hit]) -> list[Statement]:
        """Those of the most relevant passages, each passage's in order."""
        skimmed = zip(hits, self.skim(question, [hit.passage.text for hit in hits]), strict=True)
        ranked = sorted(skimmed, key=lambda pair: -pair[1].relevance - _SEARCH_WEIGHT * pair[0].score)
        best = [(hit, skim) for place, (hit, skim) in enumerate(ranked) if place < STUDIED or hit.essential]
        readings = self.study([skim for _, skim in best])
        return [
            statement
            for (hit, _), reading, gates in zip(best, readings, self._support(readings), strict=True)
            for statement in _statements(hit, reading, gates)
        ]


def _side_by_side(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(work, items))


def _unread(skim: Skim) -> Reading:
    """What is known of a passage without Ti-Reader: its relevance."""
    spans = sentences_of(skim.passage)
    return Reading(skim, 0, 0, 0.0, skim.relevance, tuple(Sentence(*span, 1 / len(spans)) for span in spans))


def _statements(hit: Hit, reading: Reading, gates: Sequence[float]) -> Iterator[Statement]:
    offset = len(hit.passage.heading) + 1
    for row in hit.passage.rows:
        for sentence, gate in zip(reading.sentences, gates, strict=True):
            start, end = sentence.start - offset, sentence.end - offset
            if 0 <= start < len(row.text):
                answers = sentence.start <= reading.start < sentence.end
                span = (reading.start - offset, min(reading.end - offset, end)) if answers else None
                yield Statement(hit, reading, row, start, end, sentence.score, gate, span)
        offset += len(row.text) + 1
