"""A PDF page's text, as rows of styled spans. Positions are in points from the page's top left corner."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from extractors.readers.runs import Run, is_wide


class Font(NamedTuple):
    name: str
    bold: bool
    italic: bool  # 楷体 too, which is how Chinese books stress a term
    mono: bool
    math: bool


class Span(NamedTuple):
    """Text in one font, size and colour. It starts with a space if one parts it from the span before."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: Font
    colour: tuple[int, int, int] = (0, 0, 0)


@dataclass(frozen=True, slots=True)
class Row:
    """Spans that follow each other on one line. A wide gap, as between columns or cells, starts a new row."""

    spans: tuple[Span, ...]
    text: str
    left: float
    right: float
    baseline: float
    size: float  # of most of its characters

    @classmethod
    def of(cls, spans: Sequence[Span]) -> "Row":
        if len(spans) == 1:
            only = spans[0]
            return cls((only,), only.text.strip(), only.left, only.right, only.baseline, only.size)
        texts, lefts, rights, baselines, sizes, _, _ = zip(*spans, strict=True)
        size, lengths = sizes[0], list(map(len, texts))
        if sizes.count(size) < len(sizes):
            totals = dict.fromkeys(sizes, 0)
            for each, length in zip(sizes, lengths, strict=True):
                totals[each] += length
            # Subscripts may outnumber the letters that carry them.
            size = max(totals, key=lambda size: totals[size] * size**4)
            lengths = [length if each == size else -1 for each, length in zip(sizes, lengths, strict=True)]
        baseline = baselines[lengths.index(max(lengths))]
        return cls(tuple(spans), "".join(texts).strip(), min(lefts), max(rights), baseline, size)

    @property
    def top(self) -> float:
        return self.baseline - 0.8 * self.size

    @property
    def bottom(self) -> float:
        return self.baseline + 0.2 * self.size

    @property
    def runs(self) -> list[Run]:
        return [
            Run(s.text, s.font.bold and not s.font.math, s.font.italic and not s.font.math, s.font.mono)
            for s in self.spans
        ]

    def share(self, style: str) -> float:
        """The share of its characters whose font is "bold", "italic", "mono" or "math"."""
        styled = sum(len(span.text.strip()) for span in self.spans if getattr(span.font, style))
        return styled and styled / sum(len(span.text.strip()) for span in self.spans)


def rows_of(spans: Iterable[Span]) -> list[Row]:
    rows: list[list[Span]] = []
    for span in spans:
        if not rows or not _continues(rows[-1], span):
            rows.append([span])
        elif not _overprints(rows[-1][-1], span):
            rows[-1].append(_spaced(rows[-1][-1], span))
    return [Row.of(row) for row in rows]


def _continues(row: list[Span], span: Span) -> bool:
    last = row[-1]
    size = max(span.size, last.size, row[0].size)
    level = min(abs(span.baseline - last.baseline), abs(span.baseline - row[0].baseline)) < 0.75 * size
    if not level and (span.font.math or last.font.math) and -0.2 * size < span.left - last.right < 0.5 * size:
        return abs(span.baseline - last.baseline) < 1.3 * size  # tall brackets and sums hang from their tops
    reach = 8 if span.font.mono and last.font.mono else 1.7
    smaller = span if span.size < row[0].size else row[0]
    if (
        smaller.size < 0.9 * size
        and abs(span.size - last.size) > 0.1 * size
        and (smaller is span or len(row) > 1 or len(last.text) > 3)
    ):
        reach = 0.7  # a margin note
    elif min(last.right - last.left, span.right - span.left) > 10 * size and not span.font.mono:
        reach = 0.9  # two columns, drawn line by line
    back = 8 if span.size < 0.85 * size and span.left > row[0].left else 2  # to start a denominator
    return level and span.left > last.left - back * size and span.left - last.right < reach * size


def _overprints(last: Span, span: Span) -> bool:
    """Fake bold draws the same glyphs again, a hair to one side."""
    return abs(span.left - last.left) < 0.15 * span.size and span.text.strip() == last.text.strip()


def _spaced(last: Span, span: Span) -> Span:
    """PDFium guesses spaces from gaps, and also finds them in justified Chinese and in small capitals."""
    gap = (span.left - last.right) / max(span.size, last.size)
    text = span.text.lstrip()
    wide = is_wide(last.text[-1]) + is_wide(text[0])
    needed = (0.12 if text != span.text else 0.2, 0.45, 0.6)[wide]
    if wide and not (last.text[-1].isalnum() and text[0].isalnum()):
        needed = 0.9
    elif wide and last.font.bold and not span.font.bold:  # a heading that is run into its paragraph
        needed = 0.4
    text = " " + text if gap > needed else text
    return span if text == span.text else Span(text, *span[1:])
