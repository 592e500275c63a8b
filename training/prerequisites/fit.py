"""Fits the weights in `fusion/signs.py` to the labelled pairs beside this file, and prints them.

uv run training/prerequisites/fit.py BOOKS

BOOKS holds a folder for each book, with its text as book.md or book.md.gz. The samples are found by name.
"""

import csv
import sys
import tempfile
from pathlib import Path

import numpy as np

import kg_builder
from extractors.prior.prior import with_priors
from fusion.lookup import NameIndex
from fusion.signs import Signs, signs
from fusion.usage import Usage, measure_usage
from kg_core.batches import Array
from kg_core.graph import Concept, Term
from kg_core.text import read_text

HERE = Path(__file__).parent
SAMPLES = HERE.parent.parent / "samples" / "courses"
PENALTY = 3.0


def labelled_signs(pairs: Path, concepts: NameIndex[Concept], usages: dict[str, Usage]) -> tuple[Array, Array]:
    """Each pair both ways round: its signs, and whether the first is the prerequisite."""
    rows, labels = [], []
    for row in csv.DictReader(read_text(pairs).splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        a, b = concepts.get(row["first"]), concepts.get(row["second"])
        if a and b and a is not b and a.id in usages and b.id in usages:
            rows += [signs(usages, a.id, b.id), signs(usages, b.id, a.id)]
            labels += [row["before"] == "first", row["before"] == "second"]
    return np.array(rows, float), np.array(labels, float)


def logistic_regression(sets: list[tuple[Array, Array]]) -> Array:
    x, y = (np.concatenate(side) for side in zip(*sets, strict=True))
    weights, penalty = np.zeros(x.shape[1]), PENALTY * np.diag(np.arange(x.shape[1]) > 0)
    for _ in range(20):  # Newton's method
        p = 1 / (1 + np.exp(-x @ weights))
        weights -= np.linalg.solve(x.T * (p * (1 - p)) @ x + penalty, x.T @ (p - y) + penalty @ weights)
    return weights


def report(sets: dict[str, tuple[Array, Array]]) -> None:
    for name, (x, y) in sets.items():
        chosen = x @ logistic_regression([other for key, other in sets.items() if key != name]) > 0
        print(f"# {name}, held out: precision {y[chosen].mean():.2f}, recall {chosen[y == 1].mean():.2f}")
    weights = logistic_regression(list(sets.values()))
    print("WEIGHTS =", Signs(*(round(float(weight), 2) for weight in weights)))


def main(books: Path) -> None:
    sets = {}
    for pairs in sorted(HERE.glob("*.tsv")):
        with tempfile.TemporaryDirectory() as scratch:
            textbook = SAMPLES / pairs.stem / "textbook"
            if not textbook.is_dir():
                textbook = Path(scratch, "book.md")
                textbook.write_text(read_text(next((books / pairs.stem).glob("book.md*"))), encoding="utf-8")
            course = kg_builder.build(textbook=textbook, output=Path(scratch, "course.kg"))
        terms = with_priors([Term(concept.id, concept.names) for concept in course.concepts])
        usages = measure_usage(course.documents, terms, course.concepts, course.mentions, "textbook")
        sets[pairs.stem] = labelled_signs(pairs, NameIndex(course.concepts), usages)
    report(sets)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
