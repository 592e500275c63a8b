"""What each book format is read into, before its structure is worked out."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from extractors.readers.runs import Run, join_runs, marks_within
from kg_core.outline import Kind, Mark

_FINISHED = re.compile(r"[.!?:。！？：．…][\"'”’）)」』\]]*[⁰¹²³⁴⁵⁶⁷⁸⁹]*$")
CAPTION = re.compile(
    r"(?:Figure|Fig\.|Table|Listing|FIGURE|TABLE)\s*(?:[A-Z]\.?)?\d+(?:[.-]\d+)*[a-z]?(?:\s*[:：.–—]\s|\s+[A-Z(]|$)"
    r"|[图圖表]\s*(?:[A-Z]\.?)?\d+(?:[.\-－]\d+)*(?![\d.-])(?:\s*[:：]|(?!\s*(?:[给中所是为展显描表列说和与的，(（]|示[意出]))[^。，]{0,40}$)"
)


@dataclass(frozen=True, slots=True)
class Block:
    """A heading, paragraph, list item, table row or listing."""

    text: str
    kind: Kind = "text"
    depth: int = 0  # a heading's rank, on any scale; 1 and up for list items
    marks: tuple[Mark, ...] = ()
    page: int | None = None
    printed_page: str | None = None
    size: float = 0  # a heading's font size, where the format gives one
    guessed: bool = False  # a heading that nothing declares, whose rank is still to be worked out

    @classmethod
    def of(cls, runs: Iterable[Run], kind: Kind = "text", depth: int = 0) -> "Block":
        if kind == "code":
            return cls("".join(run.text for run in runs).strip("\n").rstrip(), kind)
        text, marks = join_runs(runs)
        return cls(text, kind, depth, marks)

    def cut(self, start: int, end: int | None = None) -> "Block":
        end = len(self.text) if end is None else end
        return replace(self, text=self.text[start:end], marks=marks_within(self.marks, start, end))

    @property
    def all_bold(self) -> bool:
        return Mark(0, len(self.text), "bold") in self.marks


def is_finished(text: str) -> bool:
    """Whether the text stops at the end of a sentence, or at a colon."""
    return _FINISHED.search(text[-8:]) is not None


def definition(term: Block, meaning: Block) -> Block:
    """One glossary line from a term and its meaning."""
    name = term.text.rstrip(":： ")
    lead = name + ("：" if not name.isascii() and not meaning.text.isascii() else ": ")
    moved = (Mark(mark.start + len(lead), mark.end + len(lead), mark.style) for mark in meaning.marks)
    return replace(meaning, text=lead + meaning.text, depth=0, marks=(Mark(0, len(name), "glossary"), *moved))
