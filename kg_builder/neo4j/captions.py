"""Names made fit for Neo4j Browser's circles. It breaks lines only at spaces, and cuts what does not fit."""

import re
import textwrap
from math import ceil

from kg_core.text import HAN, display_width, has_han
from kg_core.words import chinese_words

_CHINESE_COLUMNS = 10
_LATIN_LETTERS = 13


def caption(name: str) -> str:
    """`name` with spaces where a line may break: between Chinese words, and inside a word too long for any line."""
    return " ".join(line for word in name.split() for line in (_chinese(word) if has_han(word) else _latin(word)))


def _chinese(run: str) -> list[str]:
    width = display_width(run)
    if width <= _CHINESE_COLUMNS:
        return [run]
    even = width / ceil(width / _CHINESE_COLUMNS)
    lines = [""]
    for word, _ in chinese_words(run):
        for part in _even_parts(word, _CHINESE_COLUMNS // 2) if re.match(f"[{HAN}]", word) else _latin(word):
            before, after = display_width(lines[-1]), display_width(lines[-1] + part)
            if lines[-1] and (after > _CHINESE_COLUMNS or after - even > even - before):
                lines.append("")
            lines[-1] += part
    return lines


def _latin(word: str) -> list[str]:
    parts = textwrap.wrap(word, _LATIN_LETTERS, break_long_words=False)  # at its own hyphens
    return ["- ".join(_even_parts(part, _LATIN_LETTERS)) for part in parts]


def _even_parts(word: str, longest: int) -> list[str]:
    size = ceil(len(word) / ceil(len(word) / longest))
    return [word[start : start + size] for start in range(0, len(word), size)]
