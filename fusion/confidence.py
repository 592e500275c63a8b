"""How sure we are of each fused edge, from the book and the slides together."""

from collections.abc import Mapping

from fusion.signs import log_odds, probability
from fusion.usage import Usage
from kg_core.graph import Rule

_TERSE = 0.9  # slides have few words, so the same signs read lower in them than in a book
_SLIDES_SHARE = 0.3
_BARELY_RELATED = -0.7
_UNRELATED = -2.0  # for a pair that neither side's text can speak of
_RULE_ODDS: dict[tuple[Rule, float], float] = {
    ("agree_strong", 2.0): 0.7,
    ("agree_weak", 1.2): 0.2,
    ("slides_override", 1.0): 0.3,
    ("textbook_kept", 0.8): -0.2,
    ("textbook_only", 1.0): 0.0,
    ("slides_only", 1.0): 0.3,
    ("slides_only", 0.2): -0.2,
}


def confidence(
    in_book: Mapping[str, Usage], on_slides: Mapping[str, Usage], source: str, target: str, rule: Rule, weight: float
) -> float:
    book, slides = (
        log_odds(usages, source, target) + shift if source in usages and target in usages else None
        for usages, shift in ((in_book, 0.0), (on_slides, _TERSE))
    )
    if book is None:
        odds = _UNRELATED if slides is None else slides
    else:  # the slides' silence is no reason to doubt the book
        odds = book if slides is None else book + _SLIDES_SHARE * max(slides - book, 0)
    structure = _RULE_ODDS[rule, weight]
    if book is not None and book < _BARELY_RELATED:  # such agreement is chance: a deck's title is over all its slides
        structure = min(structure, 0.0)
    return round(probability(odds + structure), 3)
