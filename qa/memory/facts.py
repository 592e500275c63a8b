"""Sentences as facts: DMN+'s positional encoding, over the states that the reader has already computed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kg_core.batches import Array, padded
from qa.reader import Reading
from qa.reader.inputs import stacked

CLUES = 6


def position_weights(words: int, width: int) -> Array:
    """`l_jd = (1 - j/M) - (d/D)(1 - 2j/M)`, a row for each of a sentence's M words."""
    j, d = np.arange(1, words + 1)[:, None] / words, np.arange(1, width + 1) / width
    return np.asarray((1 - j) - d * (1 - 2 * j), np.float32)


@dataclass(frozen=True, eq=False)
class Facts:
    """A question's states, piece by piece, and a vector and the reader's clues for each sentence."""

    question: Array
    sentences: Array
    clues: Array


def facts_of(readings: Sequence[Reading]) -> Facts:
    sentences, clues = [], []
    best = max(readings, key=lambda reading: reading.relevance)
    for reading in readings:
        pieces, states = reading.skim.pieces, reading.skim.late_states
        assert pieces and states is not None
        places = pieces.passage.covering([(sentence.start, sentence.end) for sentence in reading.sentences])
        for at, (sentence, (first, last)) in enumerate(zip(reading.sentences, places, strict=True)):
            words = states[first : last + 1]
            # A mean where the paper has a sum: its sentences are all short, and a course's are not.
            sentences.append((position_weights(*words.shape) * words).mean(0) * 2)
            behind = reading.relevance - best.relevance
            holds_answer = sentence.start <= reading.start < sentence.end
            scores = (reading.relevance, behind, reading.has_answer, np.log(sentence.score + 1e-4))
            clues.append([*(score / 4 for score in scores), holds_answer, at == 0])
    assert best.skim.pieces and best.skim.late_states is not None
    question = best.skim.late_states[[0, *best.skim.pieces.question.places]]
    return Facts(question, np.array(sentences, np.float32), np.array(clues, np.float32))


def fact_inputs(rows: Sequence[Facts]) -> dict[str, Array]:
    """A batch for `SupportMemory`."""
    return {
        "question": stacked([row.question for row in rows]),
        "question_mask": padded([range(len(row.question)) for row in rows])[1],
        "sentences": stacked([row.sentences for row in rows]),
        "clues": stacked([row.clues for row in rows]),
        "mask": padded([range(len(row.sentences)) for row in rows])[1],
    }
