"""A slide as every reader hands it to the layout step: boxes of paragraphs, measured in points."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, Self

from extractors.readers.runs import Run
from kg_core.outline import Kind

BoxRole = Literal[
    "title",  # the file itself says that this is the title
    "body",  # the file itself says that this is the slide's content
    "loose",  # a text box
    "drawn",  # a shape with words in it
    "footer",
    "table",
]


@dataclass(frozen=True, slots=True)
class Frame:
    """A rectangle, with y growing downwards."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def shared_width(self, other: "Frame") -> float:
        """Negative for the gap between two frames that stand side by side."""
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Frame") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)


def around(frames: Iterable[Frame]) -> Frame:
    lefts, tops, rights, bottoms = zip(*((f.left, f.top, f.right, f.bottom) for f in frames), strict=True)
    return Frame(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(frozen=True)
class Paragraph:
    runs: tuple[Run, ...]
    size: float = 18
    level: int = 0  # as the file states it
    indent: float = 0  # from the box's left edge to the bullet, or to the first letter
    bullet: str = ""  # the same for the items of one list: a glyph, or a kind of numbering such as "1."
    centred: bool = False
    colour: Hashable = None  # of most of its text
    after_break: bool = False  # it follows a line break, not a paragraph's end
    after_gap: bool = False  # it follows an empty line
    kind: Kind = "text"

    @cached_property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def bold(self) -> bool:
        return all(run.bold for run in self.runs if run.text.strip(" :："))

    @property
    def monospace(self) -> bool:
        return all(run.mono for run in self.runs if run.text.strip())

    def without(self, count: int) -> Self:
        """Without its first `count` characters."""
        runs = []
        for run in self.runs:
            if count < len(run.text):
                runs.append(run._replace(text=run.text[count:]) if count > 0 else run)
            count -= len(run.text)
        return replace(self, runs=tuple(runs))

    def joined(self, other: "Paragraph") -> Self:
        """With its next line. The break becomes a space, except in Chinese and after a hyphen."""
        glue = () if re.search(r"\w-$", self.text[-2:]) else (Run("\n"),)
        return replace(self, runs=(*self.runs, *glue, *other.runs))


@dataclass(frozen=True)
class Box:
    frame: Frame  # around the text, which may fill only a part of its shape
    paragraphs: tuple[Paragraph, ...]
    role: BoxRole = "loose"
    tilted: bool = False

    @cached_property
    def text(self) -> str:
        return " ".join(" ".join(paragraph.text for paragraph in self.paragraphs).split())

    @cached_property
    def size(self) -> float:
        return max(paragraph.size for paragraph in self.paragraphs)

    @property
    def teaches(self) -> bool:
        return any(paragraph.kind == "text" for paragraph in self.paragraphs)

    def as_kind(self, kind: Kind) -> Self:
        return replace(self, paragraphs=tuple(replace(paragraph, kind=kind) for paragraph in self.paragraphs))


@dataclass(frozen=True, slots=True)
class Slide:
    frame: Frame
    boxes: tuple[Box, ...]
    notes: tuple[str, ...] = ()
    hidden: bool = False


def colour_as_bold(lines: Sequence[Sequence[tuple[Run, Hashable]]]) -> list[tuple[Run, ...]]:
    """Slides stress a term by colour as often as by weight. A line that is all of one colour stresses nothing."""
    if len({colour for line in lines for _, colour in line}) == 1:
        return [tuple(run for run, _ in line) for line in lines]
    usage = Counter[Hashable]()
    for line in lines:
        for run, colour in line:
            usage[colour] += len(run.text.strip())
    stressed = []
    for line in lines:
        plain = max((colour for run, colour in line if run.text.strip()), key=usage.__getitem__, default=None)
        stressed.append(tuple(run if colour == plain else run._replace(bold=True) for run, colour in line))
    return stressed


def main_colour(line: Sequence[tuple[Run, Hashable]]) -> Hashable:
    return max(line, key=lambda pair: len(pair[0].text))[1] if line else None


@lru_cache(maxsize=4096)
def letters(text: str) -> str:
    """Letters and digits alone, for telling whether two texts are the same."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text)).lower()
