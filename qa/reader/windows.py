"""Long texts cut into passages that the reader can take."""

import re

from kg_core.text import HAN
from qa.reader.words import Span, sentences_of, words_of


def size_of(text: str) -> float:
    """About how many of an encoder's pieces the text makes."""
    chinese = len(re.findall(f"[{HAN}]", text))
    return chinese / 1.4 + (len(text) - chinese) / 4


def windows(text: str, size: float, *, overlap: bool) -> list[Span]:
    """Runs of sentences that cover the text. With `overlap`, each repeats the sentence before it, if that fits.

    A sentence of more than `size` is cut between words.
    """
    parts: list[Span] = []
    for start, end in sentences_of(text):
        whole = size_of(text[start:end]) <= size
        parts += [(start, end)] if whole else [(start + a, start + b) for a, b in words_of(text[start:end])]
    runs: list[Span] = []
    for at, (start, end) in enumerate(parts):
        if runs and size_of(text[runs[-1][0] : end]) <= size:
            runs[-1] = (runs[-1][0], end)
        elif runs and overlap and size_of(text[parts[at - 1][0] : end]) <= size:
            runs.append((parts[at - 1][0], end))
        else:
            runs.append((start, end))
    return runs
