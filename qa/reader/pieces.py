"""A question and a passage as the encoder's pieces."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kg_core.batches import Array, padded
from kg_core.compiled import Vocabulary

QUESTION_PIECES = 64
PASSAGE_PIECES = 440  # with the question and the separators, within a BERT's 512 positions


@dataclass(frozen=True, eq=False)
class Side:
    """The pieces of one of the two texts: their places in the joint row, and their character offsets."""

    places: Array
    offsets: Array

    @property
    def end(self) -> int:
        """How much of the text the encoder saw."""
        return int(self.offsets[:, 1].max(initial=0))

    def covering(self, spans: Sequence[tuple[int, int]]) -> Array:
        """For each span of characters, the places of its first and last pieces."""
        if not len(self.places) or not spans:
            return np.zeros((len(spans), 2), np.int64)
        starts, ends = np.array(spans).T
        first = np.searchsorted(self.offsets[:, 1], starts, "right")
        last = np.maximum(first, np.searchsorted(self.offsets[:, 0], ends) - 1)
        return np.asarray(self.places.take(np.stack([first, last], 1), mode="clip"))


@dataclass(frozen=True, eq=False)
class Pieces:
    ids: Array
    types: Array
    question: Side
    passage: Side


def cut_into_pieces(vocabulary: Vocabulary, question: str, passage: str) -> Pieces:
    tokenizer = vocabulary.tokenizer
    asked, told = (tokenizer.encode(text, add_special_tokens=False) for text in (question, passage))
    asked.truncate(QUESTION_PIECES)
    told.truncate(PASSAGE_PIECES)
    joint = tokenizer.post_process(asked, told)
    places = np.flatnonzero(np.array(joint.special_tokens_mask) == 0)
    return Pieces(
        np.array(joint.ids),
        np.array(joint.type_ids),
        Side(places[: len(asked)], np.array(asked.offsets, np.int64).reshape(-1, 2)),
        Side(places[len(asked) :], np.array(told.offsets, np.int64).reshape(-1, 2)),
    )


def encoder_inputs(vocabulary: Vocabulary, rows: Sequence[Pieces]) -> dict[str, Array]:
    ids, mask = padded([row.ids for row in rows])
    return {"pieces": vocabulary.vectors(ids), "mask": mask, "types": padded([row.types for row in rows])[0]}
