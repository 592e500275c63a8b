"""The CRF's best tag sequence, in NumPy so that tagging needs no PyTorch."""

import numpy as np

from extractors.tagger.settings import BEGIN, INSIDE, OUTSIDE
from kg_core.batches import Array


def viterbi(scores: Array, mask: Array, start: Array, transitions: Array, end: Array) -> Array:
    """The best tags of each row. Padding repeats a row's last tag."""
    rows, steps, tags = scores.shape
    best = start + scores[:, 0]
    came_from = np.tile(np.arange(tags), (steps, rows, 1))
    for step in range(1, steps):
        live = mask[:, step] == 1
        paths = best[live, :, None] + transitions
        came_from[step, live] = paths.argmax(1)
        best[live] = paths.max(1) + scores[live, step]
    path = np.zeros((rows, steps), np.int64)
    path[:, -1] = (best + end).argmax(1)
    for step in range(steps - 1, 0, -1):
        path[:, step - 1] = came_from[step, np.arange(rows), path[:, step]]
    return path


def tagged_ranges(tags: list[int]) -> list[tuple[int, int]]:
    """The first and last index of each run that IOB tags mark."""
    ranges: list[tuple[int, int]] = []
    for index, tag in enumerate(tags):
        if tag == INSIDE and index and tags[index - 1] != OUTSIDE:
            ranges[-1] = (ranges[-1][0], index)
        elif tag in (BEGIN, INSIDE):
            ranges.append((index, index))
    return ranges
