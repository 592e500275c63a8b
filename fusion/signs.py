"""The signs that one concept must be learned before another, and how much each is worth."""

from collections.abc import Mapping
from math import exp, log, log1p, sqrt
from typing import NamedTuple

from fusion.usage import Usage


class Signs(NamedTuple):
    """What a text says of "A before B". A sign and its mirror image are separate, as they need not weigh alike."""

    always: float
    a_in_best_definition: float
    b_in_best_definition: float
    a_in_definitions: float
    b_in_definitions: float
    a_in_name: float
    b_in_name: float
    a_in_heading: float
    b_in_heading: float
    a_in_home: float
    b_in_home: float
    b_leans_on_a: float
    a_leans_on_b: float
    shared_lines: float
    listed_together: float
    same_head_word: float
    same_section: float
    a_introduced_first: float
    a_first_in_section: float
    a_named_first: float
    a_used_earlier: float
    a_spread: float
    b_spread: float
    a_importance: float
    b_importance: float


# A logistic regression on model-labelled pairs; `training/prerequisites/fit.py` prints these.
WEIGHTS = Signs(
    -2.0,
    1.0,
    -0.3,
    0.5,
    -0.2,
    2.2,
    -3.0,
    1.0,
    -1.0,
    0.5,
    -0.2,
    2.0,
    -1.0,
    0.2,
    -1.0,
    -0.7,
    0.0,
    0.7,
    0.3,
    0.4,
    0.3,
    0.2,
    -0.2,
    0.2,
    0.0,
)


def _before(first: tuple[int, int], second: tuple[int, int]) -> int:
    return (first < second) - (first > second)


def _head_word(name: str) -> str:
    return name.rpartition(" ")[2].lower() if " " in name or name.isascii() else name[-2:]


def signs(usages: Mapping[str, Usage], first: str, second: str) -> Signs:
    a, b = usages[first], usages[second]
    same_section, order = a.home == b.home, _before(a.introduced, b.introduced)
    nested = first in b.in_name or second in a.in_name
    return Signs(
        always=1,
        a_in_best_definition=first in b.in_best_definition,
        b_in_best_definition=second in a.in_best_definition,
        a_in_definitions=log1p(b.in_definitions[first]),
        b_in_definitions=log1p(a.in_definitions[second]),
        a_in_name=first in b.in_name,
        b_in_name=second in a.in_name,
        a_in_heading=1 / b.in_headings[first] if first in b.in_headings else 0,
        b_in_heading=1 / a.in_headings[second] if second in a.in_headings else 0,
        a_in_home=log1p(min(b.in_home[first], 6)),
        b_in_home=log1p(min(a.in_home[second], 6)),
        b_leans_on_a=sqrt(b.leans_on.get(first, 0) / (b.weight + 5)),
        a_leans_on_b=sqrt(a.leans_on.get(second, 0) / (a.weight + 5)),
        shared_lines=log1p(min(a.together[second], 12)),
        listed_together=sqrt(a.listed_with[second] / (a.together[second] + 1)),
        same_head_word=not nested and _head_word(a.name) == _head_word(b.name),
        same_section=same_section,
        a_introduced_first=0 if same_section else order,
        a_first_in_section=order if same_section else 0,
        a_named_first=_before(a.first_named, b.first_named),
        a_used_earlier=max(-1, min(1, 5 * (b.centre - a.centre))),
        a_spread=log(min(a.sections, 30)),
        b_spread=log(min(b.sections, 30)),
        a_importance=-log(a.rank / len(usages) + 0.05),
        b_importance=-log(b.rank / len(usages) + 0.05),
    )


def log_odds(usages: Mapping[str, Usage], first: str, second: str) -> float:
    """How likely this text makes it that `first` is a prerequisite of `second`."""
    return sum(map(float.__mul__, WEIGHTS, map(float, signs(usages, first, second))))


def probability(odds: float) -> float:
    return 1 / (1 + exp(-odds))
