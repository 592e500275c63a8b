"""How much each clue counts. `training/answers/fit.py` writes the file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from qa.clues import Clues

SHIPPED = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Weights:
    statement: dict[str, float]
    answer: dict[str, float]

    @classmethod
    def shipped(cls) -> "Weights":
        return msgspec.json.decode(SHIPPED.read_bytes(), type=cls)

    def scores(self, statements: Sequence[Clues]) -> list[float]:
        """Their softmax is each statement's chance of being the one that holds the answer."""
        return [_weighed(clues, self.statement) for clues in statements]

    def answers(self, clues: Clues) -> bool:
        return _weighed(clues, self.answer) > 0


def _weighed(clues: Clues, weights: dict[str, float]) -> float:
    return sum(weights[name] * value for name, value in clues.items())
