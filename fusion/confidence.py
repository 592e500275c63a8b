"""How sure we are of each fused edge, from the book and the slides together."""

from collections.abc import Mapping

from fusion.signs import log_odds, probability
from fusion.usage import Usage
from kg_core.graph import Rule

_BOOK_SHARE = 0.75  # slides are terse, so their text says less than the book's
_ONE_SIDED = -0.3  # for a pair that one of the two never names
_RULE_ODDS: dict[tuple[Rule, float], float] = {
    ("agree_strong", 2.0): 1.0,
    ("agree_weak", 1.2): 0.3,
    ("slides_override", 1.0): 0.3,
    ("textbook_kept", 0.8): -0.3,
    ("textbook_only", 1.0): 0.0,
    ("slides_only", 1.0): 0.3,
    ("slides_only", 0.2): -0.3,
}


def confidence(
    in_book: Mapping[str, Usage], on_slides: Mapping[str, Usage], source: str, target: str, rule: Rule, weight: float
) -> float:
    sides = [
        (share, log_odds(usages, source, target))
        for share, usages in ((_BOOK_SHARE, in_book), (1 - _BOOK_SHARE, on_slides))
        if source in usages and target in usages
    ]
    odds = sum(share * odds for share, odds in sides) / sum(share for share, _ in sides) if sides else -2.0
    if len(sides) == 2:
        odds = max(odds, sides[0][1] - 0.3)  # the slides' silence is little reason to doubt the book
    elif in_book and on_slides:
        odds += _ONE_SIDED
    return round(probability(odds + _RULE_ODDS[rule, weight]), 3)
