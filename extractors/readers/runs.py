"""Styled stretches of text, joined into one clean line with its marks."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from kg_core.outline import Mark, MarkStyle
from kg_core.text import HAN

WIDE = f"{HAN}\u2e80-\u2fdf\u3001-\u30ff\uff01-\uff60"  # characters that are set without spaces
MONOSPACE_FONT = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|typewriter|code|(?:cm|sf|tx)[a-z]{0,2}tt|nimbusmon|lucidacons", re.I
)
_WIDE = re.compile(f"[{WIDE}]")
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]")
_WRAP = re.compile(rf"(?<=[{WIDE}“”]) ?\n ?(?=[{WIDE}“”])")
_SPACE = re.compile(r"[^\S\n]{2,}|[^\S \n]")
_BREAK = re.compile(r"\s*\n\s*")
_LIGATURES = re.compile("[ﬀ-ﬄ]")
_LETTERS = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}


class Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    mono: bool = False


def is_wide(char: str) -> bool:
    return _WIDE.match(char) is not None


def tidy(text: str) -> str:
    """Single spaces and no unseen characters. A line break is a space, except between Chinese characters."""
    if text.isprintable() and "  " not in text and (text.isascii() or not _LIGATURES.search(text)):
        return text
    text = _SPACE.sub(" ", _UNSEEN.sub("", text))
    if "\n" in text:
        text = _BREAK.sub(" ", _WRAP.sub("", text))
    return _LIGATURES.sub(lambda match: _LETTERS[match[0]], text)


def join_runs(runs: Iterable[Run]) -> tuple[str, tuple[Mark, ...]]:
    """The runs' tidied text, and a mark over each bold or italic stretch."""
    text, pending = "", ""  # `pending` is the space seen since the last visible character
    stretches: dict[MarkStyle, list[list[int]]] = {"bold": [], "italic": []}
    for run in runs:
        words = tidy(run.text).strip()
        if not words:
            pending += run.text if run.text.isspace() else ""
            continue
        pending += run.text[: len(run.text) - len(run.text.lstrip())]
        before = len(text)
        if text and pending and not ("\n" in pending and is_wide(text[-1]) and is_wide(words[0])):
            text += " "
        for wanted, found in ((run.bold, stretches["bold"]), (run.italic, stretches["italic"])):
            if wanted and found and found[-1][1] == before:
                found[-1][1] = len(text) + len(words)
            elif wanted:
                found.append([len(text), len(text) + len(words)])
        text += words
        pending = run.text[len(run.text.rstrip()) :]
    marks = [Mark(start, end, style) for style, found in stretches.items() for start, end in found]
    return text, tuple(sorted(marks, key=lambda mark: mark.start))


def marks_within(marks: Iterable[Mark], start: int, end: int) -> tuple[Mark, ...]:
    """The marks of `text[start:end]`."""
    return tuple(
        Mark(max(mark.start, start) - start, min(mark.end, end) - start, mark.style)
        for mark in marks
        if mark.start < end and mark.end > start
    )
