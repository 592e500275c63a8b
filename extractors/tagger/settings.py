"""What shapes a tagger."""

from dataclasses import dataclass
from pathlib import Path

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SHIPPED = Path(__file__).with_name("weights")
OUTSIDE, BEGIN, INSIDE = TAGS = range(3)


@dataclass(frozen=True)
class TaggerSettings:
    encoder: str = DEFAULT_ENCODER
    layers: int = 3  # deeper layers cost time, and tag no better
    rank: int = 32  # of the updates to the encoder's layers; 0 leaves them as they are
    hidden: int = 128
