"""What fixes a reader's shape. It is saved beside the weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

SHIPPED = Path(__file__).parent / "weights"
DEFAULT_ENCODER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
Stage = Literal["units", "word-attention", "reread", "self-attention"]


@dataclass(frozen=True)
class ReaderSettings:
    """The encoder's first `shared` layers serve ranking and reading. Reading goes on through `adapted` more."""

    encoder: str | None = DEFAULT_ENCODER  # None learns word vectors from nothing
    shared: int = 6
    adapted: int = 5
    rank: int = 32
    width: int = 128
    without: Sequence[Stage] = ()  # for ablations
    lexicon: Sequence[str] = ()  # Tibetan words of several syllables
