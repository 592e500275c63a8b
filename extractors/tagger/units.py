"""A sentence as the tagger reads it. An encoder's pieces cross Chinese term boundaries, so tags go on units:
a Chinese character, a word in other scripts, or a sign."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from kg_core.batches import Array, padded
from kg_core.compiled import Vocabulary
from kg_core.text import HAN, fold, has_han, sentence_spans
from kg_core.words import chinese_words

MAX_CHARACTERS = 400  # fits any BERT-family encoder's 512 pieces
MAX_PIECES = 510
CHARACTER_BUCKETS = 8192
FORMS = 4 * 2 * 6  # place in its piece, space before it, shape
WORD_ROLES = 4 * 64  # place in its Chinese word, that word's part of speech
_UNIT = re.compile(rf"[{HAN}]|[^\W_{HAN}]+|\S")


@dataclass(frozen=True, slots=True)
class Units:
    """The encoder's pieces of one sentence, and for each unit its offsets and the tagger's inputs."""

    pieces: Array
    starts: Array
    ends: Array
    features: Array  # a row a unit: first piece, last piece, character, form, word role


def chunk_spans(text: str) -> list[tuple[int, int]]:
    """Sentences, with any that is too long for the encoder cut at a space or a comma."""
    chunks = []
    for start, end in sentence_spans(text):
        while end - start > MAX_CHARACTERS:
            limit = start + MAX_CHARACTERS
            cut = max(text.rfind(sign, start + MAX_CHARACTERS // 2, limit) for sign in " ，；") + 1 or limit
            chunks.append((start, cut))
            start = cut
        chunks.append((start, end))
    return [(start, end) for start, end in chunks if text[start:end].strip()]


@cache
def _describe(unit: str) -> tuple[int, int]:
    """A unit's character bucket (a word's goes by its ending) and shape."""
    shapes = (has_han(unit), unit.islower(), unit.istitle(), unit.isupper(), unit.isalnum(), True)
    return zlib.crc32(fold(unit[-3:]).encode(errors="replace")) % CHARACTER_BUCKETS, shapes.index(True)


@cache
def _roles_in_word(length: int, part_of_speech: str) -> tuple[int, ...]:
    base = 4 * (1 + zlib.crc32(part_of_speech.encode()) % 63)
    return tuple(base + (place == 0) + 2 * (place == length - 1) for place in range(length))


def _word_roles(text: str) -> Array:
    if not has_han(text):
        return np.zeros(len(text), np.int64)
    return np.array([role for word, tag in chinese_words(fold(text)) for role in _roles_in_word(len(word), tag)])


def to_units(sentences: Sequence[str], vocabulary: Vocabulary) -> list[Units]:
    """Each sentence must hold something other than space."""
    rows = []
    for text, encoding in zip(sentences, vocabulary.tokenizer.encode_batch(list(sentences)), strict=True):
        pieces = np.array(encoding.ids[:MAX_PIECES])
        piece_starts, piece_ends = np.array(encoding.offsets[: max(len(pieces) - 1, 1)]).T
        found = np.array([(*unit.span(), *_describe(unit[0])) for unit in _UNIT.finditer(text)])
        starts, ends, characters, shapes = found.T
        first, last = (np.maximum(np.searchsorted(piece_starts, at, "right") - 1, 0) for at in (starts, ends - 1))
        place = (piece_starts[first] >= starts - 1 + (shapes == 0)) + 2 * (piece_ends[last] <= ends)
        spaced = starts > np.concatenate([[0], ends[:-1]])
        features = [first, last, characters, place + 4 * spaced + 8 * shapes, _word_roles(text)[starts]]
        rows.append(Units(pieces, starts, ends, np.stack(features, 1)))
    return rows


def model_inputs(batch: Sequence[Units], vocabulary: Vocabulary) -> dict[str, Array]:
    """The arguments of `TaggerModel.forward`."""
    ids, piece_mask = padded([row.pieces for row in batch])
    _, unit_mask = padded([row.starts for row in batch])
    features = np.zeros((*unit_mask.shape, batch[0].features.shape[1]), np.int64)
    features[unit_mask == 1] = np.concatenate([row.features for row in batch])
    return {"pieces": vocabulary.vectors(ids), "piece_mask": piece_mask, "features": features, "unit_mask": unit_mask}
