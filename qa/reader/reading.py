"""What the reader makes of one passage."""

from dataclasses import dataclass, field

from kg_core.batches import Array
from qa.reader.pieces import Pieces


@dataclass(frozen=True, eq=False)
class Skim:
    """A question and a passage after one pass of the encoder."""

    question: str
    passage: str
    relevance: float  # the encoder's own ranking logit; 0 for every passage if it is no reranker
    encoder: str | None = None
    pieces: Pieces | None = field(default=None, repr=False)
    shared_states: Array | None = field(default=None, repr=False)  # where reading goes on from
    late_states: Array | None = field(default=None, repr=False)  # what the memory makes its facts of


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence or line, `passage[start:end]`. The scores of a passage's sentences add up to 1."""

    start: int
    end: int
    score: float


@dataclass(frozen=True, eq=False)
class Reading:
    """The best answer in a passage, `passage[start:end]`. Every passage has one: `has_answer` says if it is good."""

    skim: Skim
    start: int
    end: int
    probability: float  # of this span, given that the passage holds an answer
    has_answer: float  # a logit, comparable between passages
    sentences: tuple[Sentence, ...]

    @property
    def passage(self) -> str:
        return self.skim.passage

    @property
    def relevance(self) -> float:
        return self.skim.relevance

    @property
    def answer(self) -> str:
        return self.passage[self.start : self.end]
