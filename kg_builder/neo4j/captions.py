"""Names made fit for Neo4j Browser's circles. It breaks lines only at spaces, and cuts what does not fit."""

import re
import textwrap
from math import ceil

from kg_core.text import HAN, display_width, has_han
from kg_core.words import chinese_words, is_dictionary_word

_LONGEST = 80  # far more than a circle shows
_ONE_LINE_COLUMNS = 10
_LINE_COLUMNS = 8
_LINE_LETTERS = 14


def caption(name: str) -> str:
    """`name` with spaces where a line may break: between Chinese words, and inside a word too long for any line."""
    runs = name[:_LONGEST].split()
    return " ".join(line for run in runs for line in (_chinese(run) if has_han(run) else _latin(run)))


def _chinese(run: str) -> list[str]:
    if display_width(run) <= _ONE_LINE_COLUMNS:
        return [run]
    lines = [""]
    for word, _ in chinese_words(run):
        for part in _short_words(word) if re.match(f"[{HAN}]", word) else [word]:
            if lines[-1] and display_width(lines[-1] + part) > _LINE_COLUMNS:
                lines.append("")
            lines[-1] += part
    return lines


def _short_words(word: str) -> list[str]:
    """A compound such as 人工神经网络, cut where it leaves the most words, and then most evenly."""
    if display_width(word) <= _LINE_COLUMNS:
        return [word]
    cuts = [(word[:at], word[at:]) for at in range(2, len(word) - 1)]
    best = min(cuts, key=lambda cut: (-sum(map(is_dictionary_word, cut)), abs(len(cut[0]) - len(cut[1]))))
    return [part for half in best for part in _short_words(half)]


def _latin(word: str) -> list[str]:
    lines = []
    for part in textwrap.wrap(word, _LINE_LETTERS, break_long_words=False):  # at its own hyphens
        size = ceil(len(part) / ceil(len(part) / _LINE_LETTERS))
        lines.append("- ".join(part[start : start + size] for start in range(0, len(part), size)))
    return lines
