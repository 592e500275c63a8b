"""What fixes a memory's shape. It is saved beside the weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

SHIPPED = Path(__file__).parent / "weights"


@dataclass(frozen=True)
class MemorySettings:
    """A memory reads either an `encoder`'s states, `inputs` wide, or the `words` of a bAbI task."""

    encoder: str | None = None
    inputs: int = 0
    words: Sequence[str] = ()
    answers: Sequence[str] = ()
    width: int = 80
    passes: int = 3
    most_facts: int = 70
