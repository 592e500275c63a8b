"""Measures the choice of supporting sentences."""

from collections.abc import Sequence
from itertools import chain

from qa.reader.evaluate import overlap


def cited(gates: Sequence[Sequence[float]]) -> list[int]:
    """The sentence with the highest gate, and any other above one half, numbered through all the passages."""
    flat = list(chain.from_iterable(gates))
    return [at for at, gate in enumerate(flat) if gate > 0.5 or at == flat.index(max(flat))]


def support_scores(rows: Sequence[tuple[list[int], list[int]]]) -> tuple[float, float]:
    """Exact match and F1 of cited against supporting sentences, as HotpotQA scores them."""
    exact = sum(set(ours) == set(theirs) for ours, theirs in rows)
    return exact / len(rows), sum(overlap(ours, theirs) for ours, theirs in rows) / len(rows)
