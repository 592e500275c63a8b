"""Finds known names in text: longest first, and never inside another word."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from ahocorasick_rs import AhoCorasick

from kg_core.text import HAN, fold, has_han, plurals, singular
from kg_core.words import chinese_words, is_dictionary_word

Match = tuple[int, int, int]
"""The index of a concept's names, then the start and end of the text that names it."""

_TWO_HAN = re.compile(f"[{HAN}]{{2}}")
_LETTER = re.compile(rf"[^\W{HAN}]")
_INNER_HYPHEN = re.compile(r"-(?<=\w-)(?=\w)")
_SCRIPT_CHANGE = re.compile(rf"(?<=[{HAN}]) ?(?=[a-z0-9])|(?<=[a-z0-9+#]) ?(?=[{HAN}])")
_COUNTED = re.compile("[一二两三几这那每该][个棵种条张类组幅根]")
# Tibetan's vowels and stacked letters are marks, not letters, to Unicode. Operators are words too.
_INSIDE_A_WORD = re.compile(rf"(?:[^\W{HAN}]|[\u0f71-\u0fbc]){{2}}|[+#=<>&|*]{{2}}")


def _flatten(text: str) -> str:
    return _INNER_HYPHEN.sub(" ", fold(text))


def _spellings(name: str) -> Iterator[str]:
    flat = " ".join(_flatten(name).split()).rstrip("་།")
    yield flat
    if has_han(flat):
        yield from (_SCRIPT_CHANGE.sub(gap, flat) for gap in ("", " "))
    elif name.isupper() and len(name) < 6:
        yield f"{flat}s"
    elif last := re.search(r"[a-z]{2,}$", flat):
        for form in (singular(last[0]), *plurals(singular(last[0]))):
            yield flat[: last.start()] + form


class NameMatcher:
    """Matches through case, width, script, hyphens and plurals. A short name in capitals (OR, AND) keeps its case."""

    def __init__(self, names: Sequence[Sequence[str]]) -> None:
        self._owners: dict[str, tuple[int, bool]] = {}
        forms = [
            (place > 0, form, owner, name.isupper() and len(name) <= 4 and not has_han(name))
            for owner, spellings in enumerate(names)
            for name in spellings
            for place, form in enumerate(_spellings(name))
        ]
        for _, form, owner, capitals in sorted(forms, key=lambda row: row[0]):  # a name beats another's plural
            if form:
                self._owners.setdefault(form, (owner, capitals))
        self._forms = list(self._owners)
        self._automaton = AhoCorasick(self._forms)

    def find(self, text: str, *, nested: bool = False) -> list[Match]:
        """Matches in reading order. They never overlap, unless `nested` asks for those inside longer ones too."""
        flat = _flatten(text)
        words = _Words(flat)
        candidates = self._automaton.find_matches_as_indexes(flat, overlapping=True)
        taken, matches = bytearray(len(text)), []
        for form, start, end in sorted(candidates, key=lambda match: (match[1] - match[2], match[1])):
            owner, capitals = self._owners[self._forms[form]]
            if (taken.find(1, start, end) >= 0 and not nested) or (
                capitals and not text[start:end].removesuffix("s").isupper()
            ):
                continue
            if words.holds_whole(start, end):
                taken[start:end] = b"\1" * (end - start)
                matches.append((owner, start, end))
        return sorted(matches, key=lambda match: match[1:])


class _Words:
    """Where the words of a folded text begin and end."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._cuts: set[int] | None = None

    def holds_whole(self, start: int, end: int) -> bool:
        text = self._text
        if text.startswith(("++", "#"), end) and _LETTER.match(text, end - 1):  # C in C++ and C#
            return False
        if (start and _INSIDE_A_WORD.match(text, start - 1)) or _INSIDE_A_WORD.match(text, end - 1):
            return False
        # Four characters in a row are no accident, whatever the segmenter makes of them.
        return end - start > 3 or not (self._splits_word(start, end - start) or self._splits_word(end, end - start))

    def _splits_word(self, at: int, length: int) -> bool:
        if not at or not _TWO_HAN.match(self._text, at - 1):
            return False
        if self._cuts is None:
            self._cuts = set(accumulate((len(word) for word, _ in chinese_words(self._text)), initial=0))
        if at in self._cuts:
            return False
        start = next(cut for cut in range(at, -1, -1) if cut in self._cuts)
        end = next(cut for cut in range(at, len(self._text) + 1) if cut in self._cuts)
        if _COUNTED.fullmatch(self._text, start, at):  # 一棵树
            return False
        # The segmenter glues unknown characters together (入栈); only a real word (树立) hides a name.
        # A name of two characters or more that opens or closes a compound (指针变量) still stands whole.
        return is_dictionary_word(self._text[start:end]) and not (length > 1 and end - start > length)
