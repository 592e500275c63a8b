"""Text as the terms that search matches. They need no dictionary, so a new word is found like any other."""

import re
from functools import lru_cache
from operator import add

from kg_core.text import HAN, fold, singular

TIBETAN = "\u0f40-\u0fbc"
STEM = 5
_TOKEN = re.compile(
    rf"""(?P<chinese>[{HAN}]+) | [{TIBETAN}]+ | [^\W_{HAN}{TIBETAN}]+(?:\+\+|\#)?
       | \+\+|--|&&|\|\||\*\*|//|<<|>>|->|[-+*/=!<>]=|[%&*\#^~=]""",
    re.VERBOSE,
)
_ENDING = re.compile(r"(?<=...)(?:(?<=(.))\1)?(?:ing|ed)$|(?<=...)e$")


def terms_of(text: str) -> list[str]:
    """Chinese characters and their pairs, Tibetan syllables, operators, and each other word with its stem."""
    terms: list[str] = []
    for match in _TOKEN.finditer(fold(text)):
        if run := match["chinese"]:
            terms += run
            terms += map(add, run, run[1:])
        else:
            terms += _forms(match[0])
    return terms


@lru_cache(maxsize=1 << 16)
def _forms(word: str) -> tuple[str, str]:
    word = singular(word)
    return word, _ENDING.sub("", word)[:STEM] + "…"
