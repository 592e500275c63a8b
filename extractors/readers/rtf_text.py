"""RTF as styled paragraphs.

striprtf decodes the text but drops its formatting. So the control words that matter are copied into the text
as markers beforehand, and replayed afterwards.
"""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from striprtf.striprtf import font_table_group, remove_pict_groups, rtf_to_text

from extractors.readers.limits import MAX_NESTING, MAX_UNPACKED_BYTES, check_size, too_deep
from extractors.readers.runs import MONOSPACE_FONT, Run
from kg_core.errors import InputError

_MARKER = "\ufdd0"  # a non-character
_PICTURE_DATA = re.compile(r"(?<=[\s}])[0-9a-fA-F]{64}[0-9a-fA-F\r\n]*")
_KEPT = re.compile(r"\\[\\{}]|[{}]|\\([a-z]+)(-?\d{1,9})? ?|\\\r?\n|[\x80-\xff]")
_EQUATION = re.compile(
    r"(?:\\\*)?\\m(math|oMathPara|oMath|r|e|f|d|num|den|s?[sS]u[bp]|sSubSup|rad|nary|func|fName)(?![a-zA-Z])"
)
_OPERATORS = {"den": "/", "sup": "^", "sub": "_", "rad": "\\u8730?"}
_ASIDES = {"stylesheet", "pntext", "listtext"}  # groups that striprtf would skip
_FLAGS = {"b": "bold", "i": "italic", "v": "hidden", "deleted": "hidden"}
_NUMBERS = {"s": "style", "li": "indent", "fs": "half_points", "f": "font", "outlinelevel": "outline", "ilvl": "depth"}
_WORDS = {*_FLAGS, *_NUMBERS, "pard", "plain", "par", "sect", "row", "cell", "intbl"}


@dataclass(frozen=True, slots=True)
class RtfParagraph:
    runs: tuple[Run, ...]  # a line break inside the paragraph is "\n"
    style: str  # its name in lower case, as in "heading 2"
    outline_level: int | None  # from 0; a "heading N" style gives one too
    bullet: str  # the bullet or number before a list item
    list_level: int
    indent: int  # in twips
    size: float  # of its first text, in points
    in_table: bool  # a whole row, with " | " between the cells

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


@dataclass(frozen=True, slots=True)
class _State:
    bold: int = 0
    italic: int = 0
    hidden: int = 0
    font: int = -1
    half_points: int = 24
    style: int = 0
    indent: int = 0
    outline: int = -1
    depth: int = 0
    in_table: int = 0
    aside: str = ""


def read_paragraphs(path: Path, file: str) -> list[RtfParagraph]:
    """The paragraphs that hold text."""
    check_size(path.stat().st_size, MAX_UNPACKED_BYTES, file)
    source = _PICTURE_DATA.sub("", remove_pict_groups(path.read_bytes().decode("latin-1")))
    source = _EQUATION.sub(lambda part: f"\\noop {_OPERATORS.get(part[1], '')}\\noop", source)  # or striprtf drops them
    fonts = re.findall(r"\\f(\d+)([^;]*);", font_table_group(source))
    text = rtf_to_text(_KEPT.sub(_mark, source), errors="replace")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    replay = _Replay({int(number) for number, name in fonts if MONOSPACE_FONT.search(name)})
    for index, piece in enumerate(text.split(_MARKER)):
        if index % 2:
            replay.control(*piece.split(":"))
        elif piece:
            replay.text(piece)
        if len(replay.stack) > MAX_NESTING:
            raise too_deep(file)
    if len(replay.stack) > 1 or not source.rstrip("\0\r\n\t ").endswith("}"):
        raise InputError(file, "is cut short. Copy or download it again.")
    replay.end_paragraph()
    return replay.paragraphs


def _mark(match: re.Match[str]) -> str:
    token, word = match[0], match[1]
    if token in ("{", "}"):
        return f"{token}{_MARKER}{'open' if token == '{' else 'close'}:{_MARKER}"
    if len(token) == 1:  # a raw byte, which is in the font's code page
        return f"\\'{ord(token):02x}"
    if token.endswith("\n"):
        word = "par"
    marker = f"{_MARKER}{word}:{match[2] or ''}{_MARKER}"
    if word in _WORDS or word in _ASIDES:
        return (token if word == "f" else "\\noop ") + marker  # a control word ends what a \u may skip
    return token


class _Replay:
    def __init__(self, monospace_fonts: set[int]) -> None:
        self.monospace_fonts = monospace_fonts
        self.state = _State()
        self.stack: list[_State] = []
        self.styles: dict[int, str] = {}
        self.paragraphs: list[RtfParagraph] = []
        self.runs: list[Run] = []
        self.bullet = ""
        self.first: _State | None = None  # as it stood at the paragraph's first text

    def control(self, word: str, number: str) -> None:
        state = self.state
        if word == "open":
            self.stack.append(state)
        elif word == "close":
            self.state = self.stack.pop() if self.stack else state
        elif word in _ASIDES:
            self.state = replace(state, aside=word)
        elif word in _FLAGS or word in _NUMBERS or word == "intbl":
            field = _FLAGS.get(word) or _NUMBERS.get(word, "in_table")
            self.state = replace(state, **{field: int(number or 1)})  # type: ignore[arg-type]
        elif word == "plain":
            self.state = replace(state, bold=0, italic=0, hidden=0, font=-1, half_points=24)
        elif word == "pard":
            self.state = replace(state, style=0, indent=0, outline=-1, depth=0, in_table=0)
        elif word == "cell" or (word == "par" and state.in_table):
            self.runs.append(Run(" | " if word == "cell" else " "))
        elif not state.aside:
            if word == "row" and self.runs and self.runs[-1].text == " | ":
                self.runs.pop()
            self.end_paragraph()

    def text(self, text: str) -> None:
        state = self.state
        if state.aside == "stylesheet":
            self.styles[state.style] = self.styles.get(state.style, "") + text.lower()
        elif state.aside:
            self.bullet += text.strip()
        elif not state.hidden:
            self.runs.append(Run(text, bool(state.bold), bool(state.italic), state.font in self.monospace_fonts))
            if self.first is None and text.strip():
                self.first = state

    def end_paragraph(self) -> None:
        if first := self.first:
            style = self.styles.get(first.style, "").split(";")[0].strip()
            heading = re.fullmatch(r"(?:heading|标题|標題) ?([1-9])", style)
            outline = int(heading[1]) - 1 if heading else first.outline if 0 <= first.outline < 9 else None
            size, in_table = first.half_points / 2, bool(first.in_table)
            self.paragraphs.append(
                RtfParagraph(tuple(self.runs), style, outline, self.bullet, first.depth, first.indent, size, in_table)
            )
        self.runs, self.bullet, self.first = [], "", None
