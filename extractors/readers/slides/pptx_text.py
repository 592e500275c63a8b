"""DrawingML text as paragraphs, with the formatting that each inherits from its layout and master."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import groupby

from lxml.etree import _Element as Element

from extractors.readers.runs import MONOSPACE_FONT, Run
from extractors.readers.scripts import lowered, raised
from extractors.readers.slides.boxes import Paragraph, colour_as_bold, main_colour
from extractors.readers.slides.equations import equation_text
from extractors.readers.slides.symbols import BLANK, LONGEST_SCRIPT, from_symbol_font
from kg_core.text import display_width

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
EMU_PER_POINT = 12700
_EQUATION = "{http://schemas.microsoft.com/office/drawing/2010/main}m"
_WHITES = {"FFFFFF", "ffffff", "white", "window", "bg1", "lt1"}
_ADORNMENTS = {A + name for name in ("highlight", "hlinkClick", "gradFill", "pattFill", "blipFill", "uFill")}
_EFFECTS = {A + "ln", A + "effectLst", A + "effectDag"}
_NUMBERINGS = {"arabicPeriod": "1.", "arabicParenR": "1)", "arabicParenBoth": "(1)"}


@dataclass(slots=True)
class _Run:
    text: str
    size: float = 18
    bold: bool = False
    italic: bool = False
    font: str = ""
    colour: str = ""
    adorned: bool = False  # by a tint, an outline, a shadow, a highlight or a link, so that its colour is not all
    maths: bool = False
    lift: int = 0  # 1 for a superscript, -1 for a subscript

    def blank(self) -> "_Run":
        """A run in the same font. `replace` is too slow for something done to every run of a course."""
        return _Run("", self.size, self.bold, self.italic, self.font, self.colour, self.adorned)


@dataclass(slots=True)
class _Format:
    """A paragraph's settings, overwritten from the master's down to its own."""

    run: _Run
    margin: float = 0
    first_line: float = 0
    bullet: str = ""
    centred: bool = False

    def apply(self, properties: Element) -> None:
        if margin := properties.get("marL"):
            self.margin = points(margin)
        if first_line := properties.get("indent"):
            self.first_line = points(first_line)
        if alignment := properties.get("algn"):
            self.centred = alignment in ("ctr", "r")
        for child in properties:
            if child.tag == A + "buNone":
                self.bullet = ""
            elif child.tag == A + "buAutoNum":
                self.bullet = _NUMBERINGS.get(child.get("type", ""), "a.")
            elif child.tag in (A + "buChar", A + "buBlip"):
                self.bullet = "•"
            elif child.tag == A + "defRPr":
                _apply_font(self.run, child)


def points(length: str | None) -> float:
    """Strict files may give a length with its unit."""
    units = {"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12, "pi": 12}
    if length and length[-2:] in units:
        return float(length[:-2]) * units[length[-2:]]
    return float(length or 0) / EMU_PER_POINT


def shown_branch(alternatives: Element) -> Element:
    """The first branch that holds text. An equation's fallback is only a picture of its whole box."""
    texts = (branch for branch in alternatives if branch.find(".//" + A + "p") is not None)
    return next(texts, alternatives[-1] if len(alternatives) else alternatives)


def read_paragraphs(
    body: Element, styles: Sequence[Element] = (), is_unseen: Callable[[str], bool] | None = None
) -> list[Paragraph]:
    """Empty paragraphs too. `styles` are the list styles that the text inherits, the most distant first.

    `is_unseen` says whether text of a colour that may be white is lost against what lies behind it.
    """
    styles = [*styles, *body.iterchildren(A + "lstStyle")]
    formats: dict[int, _Format] = {}
    rows: list[tuple[partial[Paragraph], list[_Run]]] = []
    for element in body.iterchildren(A + "p"):
        own = next(element.iterchildren(A + "pPr"), None)
        level = 0 if own is None else int(own.get("lvl", 0))
        if level not in formats:
            formats[level] = _Format(_Run(""))
            for style in styles:
                for properties in style.iterchildren(f"{A}lvl{level + 1}pPr"):
                    formats[level].apply(properties)
        base = formats[level]
        format_ = _Format(base.run.blank(), base.margin, base.first_line, base.bullet, base.centred)
        if own is not None:
            format_.apply(own)
        for index, runs in enumerate(_broken_lines(element, format_.run)):
            if is_unseen and any(map(is_unseen, _WHITES.intersection([run.colour for run in runs]))):
                runs = _with_blanks(runs, is_unseen)
            indent = format_.margin + (0 if index else format_.first_line)
            inked = [run for run in runs if run.text.strip()]
            shell = partial(
                Paragraph,
                size=max(inked, key=lambda run: len(run.text), default=format_.run).size,
                level=level,
                indent=max(indent, 0),
                bullet="" if index else format_.bullet,
                centred=format_.centred,
                after_break=index > 0,
                kind="formula" if all(run.maths or not run.text.strip(" ,.，。") for run in inked) else "text",
            )
            rows.append((shell, runs))
    coloured = [
        [(Run(run.text, run.bold, run.italic, _is_monospace(run.font)), run.colour) for run in runs] for _, runs in rows
    ]
    return [
        shell(runs, colour=main_colour(line))
        for (shell, _), line, runs in zip(rows, coloured, colour_as_bold(coloured), strict=True)
    ]


def _with_blanks(runs: list[_Run], is_unseen: Callable[[str], bool]) -> list[_Run]:
    """Handouts hide answers as white text on white. A line that is all unseen is empty."""

    def is_hidden(run: _Run) -> bool:
        return run.colour in _WHITES and not (run.adorned or run.maths) and is_unseen(run.colour)

    seen = next((run for run in runs if run.text.strip() and not is_hidden(run)), None)
    if seen is None:
        return [run for run in runs if not is_hidden(run)]
    shown: list[_Run] = []
    for hidden, stretch in groupby(runs, key=is_hidden):
        group = list(stretch)
        text = "".join(run.text for run in group)
        shown += [replace(seen, text=text.replace(text.strip(), BLANK))] if hidden and text.strip() else group
    return shown


@lru_cache
def _is_monospace(font: str) -> bool:
    return bool(MONOSPACE_FONT.search(font))


def _broken_lines(paragraph: Element, default: _Run) -> Iterator[list[_Run]]:
    runs: list[_Run] = []
    for child in paragraph:
        for element in shown_branch(child) if child.tag == ALTERNATIVES else (child,):
            if element.tag == A + "br":
                yield _with_scripts(runs)
                runs = []
            elif element.tag == _EQUATION:
                run = replace(default, text=equation_text(element), italic=False, maths=True)
                run.size = next((int(s) / 100 for e in element.iter(A + "rPr") if (s := e.get("sz"))), run.size)
                runs.append(run)
            elif element.tag in (A + "r", A + "fld"):
                runs.append(_read_run(element, default))
    yield _with_scripts(runs)


def _read_run(element: Element, default: _Run) -> _Run:
    run = default.blank()
    for child in element:
        if child.tag == A + "t":
            run.text = (child.text or "").replace("_x000B_", " ")
        elif child.tag == A + "rPr":
            _apply_font(run, child)
            baseline = float(child.get("baseline", "0").rstrip("%"))
            run.lift = (baseline > 0) - (baseline < 0)
    if not run.text.isascii() or run.font.startswith("Symbol"):
        symbol_font = next((font.get("typeface", "") for font in element.iter(A + "sym")), "")
        run.text = from_symbol_font(run.text, run.font, symbol_font)
    return run


def _with_scripts(runs: list[_Run]) -> list[_Run]:
    written: list[_Run] = []
    for lift, stretch in groupby(runs, key=lambda run: run.lift):
        group = list(stretch)
        if lift and 0 < display_width(script := (text := "".join(run.text for run in group)).strip()) <= LONGEST_SCRIPT:
            group = [replace(group[0], text=text.replace(script, raised(script) if lift > 0 else lowered(script)))]
        written += group
    return written


def _apply_font(run: _Run, properties: Element) -> None:
    if size := properties.get("sz"):
        run.size = int(size) / 100
    if bold := properties.get("b"):
        run.bold = bold in ("1", "true")
    if italic := properties.get("i"):
        run.italic = italic in ("1", "true")
    for child in properties:
        tag = child.tag
        if tag == A + "latin":
            run.font = child.get("typeface", "")
        elif tag == A + "solidFill" and len(child):
            run.colour = child[0].get("val", "")
            run.adorned |= len(child[0]) > 0
        elif tag in _ADORNMENTS or (tag in _EFFECTS and any(part.tag != A + "noFill" for part in child)):
            run.adorned = True
