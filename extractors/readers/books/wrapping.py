"""Rejoins the lines of a wrapped paragraph."""

import re
from collections.abc import Sequence
from functools import cached_property

from extractors.readers.runs import Run, is_wide

_BROKEN_WORD = re.compile(r"(-?)([A-Za-z]+)-$")
# What stays a word before a hyphen, in a compound that the book does not spell out anywhere else.
_PREFIXES = frozenset({"self", "non", "well", "high", "low", "half", "cross", "two", "three", "long", "short"})


class Vocabulary:
    """A book's own words, which say whether a hyphen at a line's end is the author's or the typesetter's."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _words(self) -> frozenset[str]:
        whole = re.sub(r"-\n\s*[a-z]+", "-", self._text.lower())
        return frozenset(re.findall(r"[a-z]+(?:-[a-z]*)?", whole))

    def hyphenates(self, before: str, after: str, in_compound: bool) -> bool:
        """`in_compound`: another hyphen joins one of the halves to a third word, as in "one-to-many"."""
        if after[0].isupper():
            return not before.isupper() or (before + after).lower() not in self._words
        before, after = before.lower(), after.lower()
        if before + after in self._words:
            return False
        both_words = (in_compound or min(len(before), len(after)) > 3) and {before, after} <= self._words
        return f"{before}-{after}" in self._words or before in _PREFIXES or both_words


def _is_one_word(last: str, text: str) -> bool:
    """A line may break after a dash or a slash, and inside a web address."""
    if re.search(r"(?:https?:|www\.)\S*(?<=[./:])$", last):
        return re.match(r"[A-Z]|[a-z]+(?:[ ,]|$)", text) is None
    return re.search(r"\w[-–—/]$", last) is not None


def unwrapped(lines: Sequence[Sequence[Run]], vocabulary: Vocabulary) -> list[Run]:
    runs: list[Run] = []
    last = ""
    for line in lines:
        text = "".join(run.text for run in line).strip()
        if last and text:
            before, after = _BROKEN_WORD.search(last[-40:]), re.match("([A-Za-z]+)(-?)", text)
            soft = before and after and not vocabulary.hyphenates(before[2], after[1], bool(before[1] or after[2]))
            if soft and not runs[-1].mono:
                runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1])
            elif not (is_wide(last[-1]) or is_wide(text[0]) or _is_one_word(last[-80:], text)):
                runs.append(Run(" "))
        runs += [run._replace(text=run.text.lstrip()) if at == 0 else run for at, run in enumerate(line)]
        last = text
    return runs
