"""A question and a passage as the words that Ti-Reader's stages read."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

import numpy as np

from kg_core.batches import Array, padded
from kg_core.text import fold, singular
from qa.reader.pieces import PASSAGE_PIECES, QUESTION_PIECES, Pieces, Side
from qa.reader.words import Span, sentences_of, units_of, words_of

# Units and words are hashed into their tables, so that no script needs a vocabulary.
UNIT_BUCKETS = 8192
WORD_BUCKETS = 16384
LONGEST_SPELLING = 8
CLUES = 4


@dataclass(frozen=True, eq=False)
class Words:
    """One text's words. An empty text has one empty word, so that every softmax has something to fall on."""

    spans: list[Span]
    folded: list[str]
    places: Array  # of each word's first and last pieces


@dataclass(frozen=True, eq=False)
class Pair:
    question: Words
    passage: Words
    sentences: list[Span]
    sentence_of: Array  # for each of the passage's words

    def __len__(self) -> int:
        return len(self.question.spans) + len(self.passage.spans)


def pair_of(question: str, passage: str, pieces: Pieces | None, lexicon: Container[str]) -> Pair:
    asked = _words(question, pieces.question if pieces else None, QUESTION_PIECES, lexicon)
    told = _words(passage, pieces.passage if pieces else None, PASSAGE_PIECES, lexicon)
    sentences = [span for span in sentences_of(passage) if span[0] < told.spans[-1][1]] or [(0, 0)]
    starts = [start for start, _ in told.spans]
    return Pair(asked, told, sentences, np.searchsorted([start for start, _ in sentences[1:]], starts, "right"))


def _words(text: str, side: Side | None, limit: int, lexicon: Container[str]) -> Words:
    seen = text[: side.end] if side else text
    spans = words_of(seen, lexicon)[:limit] or [(0, 0)]
    folded = fold(seen)
    places = side.covering(spans) if side else np.zeros((len(spans), 2), np.int64)
    return Words(spans, [folded[start:end] for start, end in spans], places)


def _clues(words: Words, other: Words) -> Array:
    """For each word: is it in the other text, with the word before, with the word after, and are its units?"""
    keys, others = [singular(word) for word in words.folded], [singular(word) for word in other.folded]
    known, pairs = set(others), set(pairwise(others))
    units = {unit for word in other.folded for unit in _stems(word)}
    joined = [False, *(pair in pairs for pair in pairwise(keys)), False]
    shares = [sum(unit in units for unit in stems) / len(stems) for stems in map(_stems, words.folded)]
    return np.array([[key in known for key in keys], joined[:-1], joined[1:], shares], np.float32).T


@lru_cache(maxsize=1 << 16)
def _stems(word: str) -> list[str]:
    """A shared letter says nothing, so a word in letters is matched by its opening."""
    return [word[:5]] if word.isascii() else units_of(word)


@lru_cache(maxsize=1 << 16)
def _spelling(word: str) -> list[int]:
    units = units_of(word) or [""]
    if len(units) > LONGEST_SPELLING:
        units = units[: LONGEST_SPELLING // 2] + units[-LONGEST_SPELLING // 2 :]
    return [crc32(unit.encode()) % UNIT_BUCKETS for unit in units]


def stacked(rows: Sequence[Array]) -> Array:
    """Tables with unequal numbers of rows, as one zero-padded array."""
    table = np.zeros((len(rows), max(map(len, rows)), *rows[0].shape[1:]), rows[0].dtype)
    for place, row in zip(table, rows, strict=True):
        place[: len(row)] = row
    return table


def word_inputs(pairs: Sequence[Pair]) -> dict[str, Array]:
    """A batch for `TiReader`. Each distinct word is spelt once, and the texts point into that list."""
    distinct: dict[str, int] = {}
    inputs = {}
    sides = [(pair.question, pair.passage) for pair in pairs]
    for name, texts in (("question", sides), ("passage", [side[::-1] for side in sides])):
        numbers = [[distinct.setdefault(word, len(distinct)) for word in words.folded] for words, _ in texts]
        inputs[name], inputs[f"{name}_mask"] = padded(numbers)
        inputs[f"{name}_places"] = stacked([words.places for words, _ in texts])
        inputs[f"{name}_clues"] = stacked([_clues(words, other) for words, other in texts])
    inputs["spellings"], inputs["spelling_mask"] = padded([_spelling(word) for word in distinct])
    inputs["word_ids"] = np.array([crc32(word.encode()) % WORD_BUCKETS for word in distinct], np.int64)
    numbering = np.arange(max(len(pair.sentences) for pair in pairs))[:, None]
    sentence_of = padded([pair.sentence_of for pair in pairs])[0]
    inputs["sentences"] = (sentence_of[:, None] == numbering) * inputs["passage_mask"][:, None]
    return inputs
