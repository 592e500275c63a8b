"""Fits the weights that choose a sentence and decide whether to answer, and writes them to qa/weights.json.

    python training/answers/fit.py COURSES

COURSES holds NAME.kg for each NAME.jsonl in this folder and in ../questions. Of the latter only the `dev` rows are
used, since the reader has learnt the rest.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

import kg_builder
from kg_core.batches import Array
from qa.answering import Answerer
from qa.clues import Clues, Weighing
from qa.declining import answer_clues
from qa.evidence import Statement
from qa.index import Index
from qa.questions import parse
from qa.weights import SHIPPED, Weights

HERE = Path(__file__).parent
SHRINKAGE = 0.5
LEANING = 0.6  # towards an answer: a student can judge a quote, but cannot look behind a refusal
Choice = tuple[Sequence[Clues], Sequence[bool]]


@dataclass(frozen=True)
class Case:
    index: Index
    weighing: Weighing
    statements: list[Statement]
    phrases: list[str]  # any of them is a right answer

    @property
    def right(self) -> list[bool]:
        return [any(letters(p) in letters(statement.text) for p in self.phrases) for statement in self.statements]


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def cases(courses: Path) -> Iterator[Case]:
    for file in sorted([*HERE.glob("*.jsonl"), *HERE.with_name("questions").glob("*.jsonl")]):
        answerer = Answerer(kg_builder.open_course(courses / f"{file.stem}.kg"))
        for row in map(json.loads, file.read_text("utf-8").splitlines()):
            if row.get("split") != "train":
                phrases = row["answers"] if "answers" in row else [row["answer"]] * bool(row["answer"])
                yield Case(answerer.index, *answerer.read(parse(row["question"])), phrases)


def softmax_weights(choices: Sequence[Choice]) -> dict[str, float]:
    """The weights under which each choice most likely falls on one of its right options, by damped Newton steps."""
    names = list(choices[0][0][0])
    tables = [(np.array([[row[name] for name in names] for row in rows], float), right) for rows, right in choices]
    weights: Array = np.zeros(len(names))
    for _ in range(60):
        slope, curve = SHRINKAGE * weights, SHRINKAGE * np.eye(len(names))
        for table, right in tables:
            logits = table @ weights
            chances = np.exp(logits - np.logaddexp.reduce(logits))
            mean, wanted = chances @ table, chances * right
            slope = slope + mean - wanted @ table / wanted.sum()
            curve += table.T * chances @ table - np.outer(mean, mean)
        weights = weights - np.linalg.solve(curve, slope) / 4
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def fit(read: Sequence[Case]) -> Weights:
    findable = [case for case in read if any(case.right)]
    weights = Weights(softmax_weights([(c.weighing.clues(c.statements), c.right) for c in findable]), {})
    choices: list[Choice] = []
    for case in findable + [case for case in read if case.statements and not case.phrases]:
        scores = weights.scores(case.weighing.clues(case.statements))
        clues = answer_clues(case.index, case.weighing, case.statements, scores)
        choices.append(([clues, dict.fromkeys(clues, 0.0)], [bool(case.phrases), not case.phrases]))
    answer = softmax_weights(choices)
    return Weights(weights.statement, answer | {"always": round(answer["always"] + LEANING, 2)})


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    SHIPPED.write_text(json.dumps(asdict(fit(list(cases(Path(sys.argv[1]))))), indent=1) + "\n")
