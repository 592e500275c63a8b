"""From the pointer's logits to one answer."""

from collections.abc import Sequence

import numpy as np

from kg_core.batches import Array

CANDIDATES = 20
# The encoder often has 的 in one piece with the next character, and then cannot tell the two words apart.
NEVER_FIRST = frozenset("的,.;:)。、")


def best_span(logits: Array, words: Sequence[str]) -> tuple[int, int, float, float]:
    """The first and last words of the answer, its probability, and the logit of there being any answer.

    The likeliest span may stand alone while its rivals agree on most of their words. So of the likeliest few,
    this takes the one with the highest expected overlap (F1) with the others.
    """
    flat = logits.ravel()
    weights = np.exp(flat - flat.max())
    count = min(CANDIDATES, len(words) * (len(words) + 1) // 2)
    top = np.argpartition(-flat, count - 1)[:count]
    first, last = np.divmod(top, len(logits))
    shared = (np.minimum.outer(last, last) - np.maximum.outer(first, first) + 1).clip(0)
    sizes = np.abs(last - first) + 1
    odds = weights[top] * np.array([1e-6 if words[at] in NEVER_FIRST else 1 for at in first])
    best = (shared / np.add.outer(sizes, sizes) @ weights[top] * (odds >= odds.max() / 10)).argmax()
    total = weights.sum()
    return int(first[best]), int(last[best]), float(weights[top[best]] / total), float(flat.max() + np.log(total))
