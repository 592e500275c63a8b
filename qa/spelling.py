"""Mends a slip of the keyboard in a long word that the course never uses."""

import re
from string import ascii_lowercase

from kg_core.text import singular
from qa.index import Index
from qa.questions import Question, parse
from qa.terms import terms_of

_LONG = 7


def respelled(question: Question, index: Index) -> Question:
    def mend(match: re.Match[str]) -> str:
        word = match[0].lower()
        known, opens_like_one = map(index.count, terms_of(word))
        if known or (len(word) < _LONG and not opens_like_one):
            return match[0]
        uses, best = max((index.count(singular(near)), near) for near in _slips(word))
        return best if uses > 1 else match[0]

    text = re.sub(r"(?<![A-Za-z])[A-Za-z][a-z]{5,19}(?![A-Za-z])", mend, question.text)
    return question if text == question.text else parse(text)


def _slips(word: str) -> list[str]:
    """One letter dropped, added or swapped, inside the word.

    A changed letter, or one at either end, too often makes another word: alkene and alkane, asexual and sexual.
    """
    cuts = [(word[:at], word[at:]) for at in range(1, len(word) - 1)]
    return [
        head + rest
        for head, tail in cuts
        for rest in (tail[1:], tail[1] + tail[0] + tail[2:], *(letter + tail for letter in ascii_lowercase))
    ]
