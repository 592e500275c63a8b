"""What shapes a tagger, and what it gives."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SHIPPED = Path(__file__).with_name("weights")
COURSE_LENIENCY = 1.5  # a build can afford wrong spans, since ranking weeds them out
OUTSIDE, BEGIN, INSIDE = TAGS = range(3)


class Span(NamedTuple):
    """Characters that name a concept, and how sure the tagger is of it, from 0 to 1."""

    start: int
    end: int
    certainty: float


@dataclass(frozen=True)
class TaggerSettings:
    encoder: str = DEFAULT_ENCODER
    layers: int = 3  # deeper layers cost time, and tag little better
    rank: int = 32  # of the updates to the encoder's layers; 0 leaves them as they are
    hidden: int = 128
