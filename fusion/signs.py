"""The signs that one concept must be learned before another, and how much each is worth."""

from collections.abc import Mapping
from math import exp, log, log1p, sqrt
from operator import mul
from typing import NamedTuple

from fusion.usage import Usage

_USUAL_PRIOR, _SUREST_PRIOR = -2.0, 6.0


class Signs(NamedTuple):
    """What a text says of "A before B". A sign and its mirror image are separate, as they need not weigh alike."""

    always: float
    names_say_a_first: float
    names_say_b_first: float
    a_in_best_definition: float
    b_in_best_definition: float
    a_in_definitions: float
    b_in_definitions: float
    a_in_name: float
    b_in_name: float
    a_in_heading: float
    b_in_heading: float
    a_in_home: float
    b_leans_on_a: float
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
    b_importance: float
    a_opens_b: float
    b_opens_a: float
    a_defines: float
    b_defines: float
    distance: float
    a_importance: float
    association: float
    a_far_ahead: float


# A logistic regression on model-labelled pairs; `training/prerequisites/fit.py` prints these.
WEIGHTS = Signs(
    always=-1.15,
    names_say_a_first=0.23,
    names_say_b_first=-0.05,
    a_in_best_definition=0.39,
    b_in_best_definition=-0.56,
    a_in_definitions=0.65,
    b_in_definitions=-0.4,
    a_in_name=2.04,
    b_in_name=-1.37,
    a_in_heading=0.2,
    b_in_heading=0.71,
    a_in_home=0.33,
    b_leans_on_a=0.23,
    shared_lines=0.47,
    listed_together=-0.67,
    same_head_word=-0.16,
    same_section=-0.53,
    a_introduced_first=0.35,
    a_first_in_section=0.15,
    a_named_first=0.31,
    a_used_earlier=0.11,
    a_spread=-0.12,
    b_spread=-0.55,
    b_importance=0.39,
    a_opens_b=0.34,
    b_opens_a=-0.2,
    a_defines=-0.13,
    b_defines=-0.31,
    distance=-1.01,
    a_importance=0.34,
    association=1.3,
    a_far_ahead=0.29,
)


def _before(first: tuple[int, int], second: tuple[int, int]) -> int:
    return (first < second) - (first > second)


def _head_word(name: str) -> str:
    return name.rpartition(" ")[2].lower() if " " in name or name.isascii() else name[-2:]


def prior_odds(first: Usage, second: Usage) -> float:
    """The log-odds, going by names alone, that one comes before the other. A teacher's own concept has none."""
    if not first.term.needed or not second.term.needing:
        return _USUAL_PRIOR
    return max(-_SUREST_PRIOR, min(_SUREST_PRIOR, float(sum(map(mul, first.term.needed, second.term.needing)))))


def signs(usages: Mapping[str, Usage], first: str, second: str) -> Signs:
    a, b = usages[first], usages[second]
    same_section, order = a.home == b.home, _before(a.introduced, b.introduced)
    nested = first in b.in_name or second in a.in_name
    return Signs(
        always=1,
        names_say_a_first=prior_odds(a, b),
        names_say_b_first=prior_odds(b, a),
        a_in_best_definition=first in b.in_best_definition,
        b_in_best_definition=second in a.in_best_definition,
        a_in_definitions=log1p(b.in_definitions[first]),
        b_in_definitions=log1p(a.in_definitions[second]),
        a_in_name=first in b.in_name,
        b_in_name=second in a.in_name,
        a_in_heading=1 / b.in_headings[first] if first in b.in_headings else 0,
        b_in_heading=1 / a.in_headings[second] if second in a.in_headings else 0,
        a_in_home=log1p(min(b.in_home[first], 6)),
        b_leans_on_a=sqrt(b.leans_on.get(first, 0) / (b.weight + 5)),
        shared_lines=log1p(min(a.together[second], 12)),
        listed_together=sqrt(a.listed_with[second] / (a.together[second] + 1)),
        same_head_word=not nested and _head_word(a.term.names[0]) == _head_word(b.term.names[0]),
        same_section=same_section,
        a_introduced_first=0 if same_section else order,
        a_first_in_section=order if same_section else 0,
        a_named_first=_before(a.first_named, b.first_named),
        a_used_earlier=max(-1, min(1, 5 * (b.centre - a.centre))),
        a_spread=log(min(a.sections, 30)),
        b_spread=log(min(b.sections, 30)),
        b_importance=-log(b.rank / len(usages) + 0.05),
        a_opens_b=first in b.first_company,
        b_opens_a=second in a.first_company,
        a_defines=log1p(min(a.defines, 20)),
        b_defines=log1p(min(b.defines, 20)),
        a_importance=-log(a.rank / len(usages) + 0.05),
        association=a.together[second] / sqrt((a.lines + 2) * (b.lines + 2)),
        distance=sqrt(abs(a.start - b.start)),
        a_far_ahead=sqrt(max(b.start - a.start, 0)),
    )


def log_odds(usages: Mapping[str, Usage], first: str, second: str) -> float:
    """How likely this text makes it that `first` is a prerequisite of `second`."""
    return sum(map(float.__mul__, WEIGHTS, map(float, signs(usages, first, second))))


def probability(odds: float) -> float:
    return 1 / (1 + exp(-odds))
