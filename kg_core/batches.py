"""Rows of unequal length, as arrays for a model."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Row = TypeVar("Row")
Array = NDArray[Any]


def batches_by_length(rows: Iterable[Row], length: Callable[[Row], int], budget: int) -> list[list[Row]]:
    """Rows of like length together, shortest first, with about `budget` items a batch once padded."""
    batches: list[list[Row]] = []
    for row in sorted(rows, key=length):
        if not batches or (len(batches[-1]) + 1) * length(row) > budget:
            batches.append([])
        batches[-1].append(row)
    return batches


def padded(rows: Sequence[Sequence[int] | Array]) -> tuple[Array, Array]:
    """Rows of integers as one zero-padded array, and its mask."""
    lengths = np.array([len(row) for row in rows])
    mask = np.arange(lengths.max()) < lengths[:, None]
    values = np.zeros(mask.shape, np.int64)
    values[mask] = np.concatenate(rows)
    return values, mask.astype(np.int64)
