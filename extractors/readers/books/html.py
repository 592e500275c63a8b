"""HTML to blocks, for EPUB chapters and rendered Markdown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from lxml import etree

from extractors.readers.books.blocks import Block, definition
from extractors.readers.limits import too_deep
from extractors.readers.runs import Run
from extractors.readers.scripts import fraction, lowered, raised
from kg_core.outline import Kind

Element = etree._Element
_UNSEEN = {"head", "script", "style", "svg", "rt", "rp", "template", "annotation", "annotation-xml", "noscript"}
_BLOCKS = {"p", "div", "section", "article", "blockquote", "aside", "center", "details", "summary", "figure", "hr"}
_BLOCKS |= {"body", "header", "footer", "dl", "dt", "dd", "ul", "ol", "li", "table", "td", "th", "tr", "nav"}
_KIND_OF_TAG: dict[str, Kind] = {"pre": "code", "figcaption": "label", "caption": "label", "nav": "contents"}
_KIND_OF_ROLE: dict[str, Kind] = {
    **dict.fromkeys(("toc", "landmarks", "page-list"), "contents"),
    **dict.fromkeys(("footnote", "footnotes", "endnote", "endnotes", "caption"), "label"),
    **dict.fromkeys(("cover", "titlepage", "halftitlepage", "copyright-page", "dedication", "colophon"), "footer"),
    **dict.fromkeys(("exercise", "exercises", "practice", "assessment", "quiz"), "exercise"),
    "bibliography": "reference",
    "equation": "formula",
    "programlisting": "code",
}
_SELF_CLOSED = re.compile(r"<(title|script|style|a|span|div|textarea|iframe)\b([^<>]*)/>")
_RULE = re.compile(r"\.([\w-]+)\s*$")


@dataclass(frozen=True, slots=True)
class _Context:
    kind: Kind = "text"
    depth: int = 0
    bold: bool = False
    italic: bool = False


def class_styles(css: str) -> dict[str, str]:
    """Each class's declarations, since converters often set bold and italics by class alone."""
    styles: dict[str, str] = {}
    for rule in css.split("}"):
        selectors, _, declarations = rule.rpartition("{")
        for selector in selectors.split(","):
            if (match := _RULE.search(selector[-200:])) and len(selector.split()) == 1:
                styles[match[1]] = styles.get(match[1], "") + declarations
    return styles


def html_blocks(html: str, file: str, styles: Mapping[str, str] | None = None) -> list[Block]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True)
    root = etree.fromstring(_SELF_CLOSED.sub(r"<\1\2></\1>", html).encode() or b" ", parser)
    if any("depth" in entry.message for entry in parser.error_log):
        raise too_deep(file)
    walker = _Walker(styles or {})
    if root is not None:
        walker.visit(root, _Context())
    return walker.blocks


@dataclass
class _Walker:
    styles: Mapping[str, str]
    blocks: list[Block] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)

    def visit(self, element: Element, outer: _Context) -> None:
        tag = str(element.tag).rpartition(":")[2]
        roles, style = [], ""
        if element.attrib:
            roles = " ".join(element.get(name, "") for name in ("class", "epub:type", "data-type")).split()
            style = "".join((element.get("style", "") + "".join(self.styles.get(role, "") for role in roles)).split())
        if tag in _UNSEEN or "display:none" in style or "pagebreak" in roles or element.get("hidden") is not None:
            return
        inner = _context(tag, roles, style, outer)
        if tag in ("sub", "sup", "math") and element.get("display") != "block":
            self.write(_maths(element), outer)
        elif tag == "math":
            self.flush(outer)
            self.blocks.append(Block(_maths(element), "formula"))
        elif tag == "br":
            self.write("\n", outer)
        elif tag == "tr" and len(element) > 1:
            self.flush(outer)
            self.row(element, outer)
        elif tag in _BLOCKS or inner.kind != outer.kind or tag in _KIND_OF_TAG:
            self.flush(outer)
            first = len(self.blocks)
            self.children(element, inner)
            self.flush(inner)
            self.after_block(element, tag, first)
        else:
            self.children(element, inner)

    def after_block(self, element: Element, tag: str, first: int) -> None:
        if (
            tag == "dd"
            and 0 < first < len(self.blocks)
            and (before := element.getprevious()) is not None
            and before.tag == "dt"
        ):
            self.blocks[first - 1 : first + 1] = [definition(*self.blocks[first - 1 : first + 1])]
        links = element.findall(".//a[@href]") if tag in ("ul", "ol") else []
        if len(links) > 2 and not any("//" in link.get("href", "") for link in links):
            linked = sum(len(_text(link)) for link in links)
            if linked > 0.8 * sum(len(block.text) for block in self.blocks[first:]):
                self.blocks[first:] = [replace(block, kind="contents") for block in self.blocks[first:]]

    def row(self, element: Element, outer: _Context) -> None:
        cells = _Walker(self.styles)
        for cell in element:
            cells.visit(cell, _Context())
        listing = [block for block in cells.blocks if block.kind == "code"][-1:]  # beside its line numbers
        row = Block(" | ".join(block.text for block in cells.blocks), "table" if outer.kind == "text" else outer.kind)
        self.blocks += listing or [row]

    def children(self, element: Element, context: _Context) -> None:
        self.write(element.text, context)
        for child in element:
            self.visit(child, context)
            self.write(child.tail, context)

    def write(self, text: str | None, context: _Context) -> None:
        if text and (self.runs or context.kind == "code" or not text.isspace()):
            self.runs.append(Run(text, context.bold, context.italic))

    def flush(self, context: _Context) -> None:
        if self.runs and (block := Block.of(self.runs, context.kind, context.depth)).text:
            self.blocks.append(block)
        self.runs = []


def _context(tag: str, roles: list[str], style: str, outer: _Context) -> _Context:
    kind, depth = outer.kind, outer.depth + (tag in ("ul", "ol"))
    if kind == "text" and re.fullmatch("h[1-6]", tag):
        kind, depth = "heading", int(tag[1])
    elif kind == "text":
        declared = (_KIND_OF_ROLE[role] for role in roles if role in _KIND_OF_ROLE and tag in _BLOCKS)
        kind = _KIND_OF_TAG.get(tag) or next(declared, kind)
    bold = outer.bold or tag in ("b", "strong", "dfn") or bool(style and re.search("font-weight:(bold|[6-9]00)", style))
    return _Context(kind, depth, bold, outer.italic or tag in ("i", "em") or "font-style:italic" in style)


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext())).strip()


def _maths(element: Element) -> str:
    """MathML, or HTML's own scripts."""
    tag = str(element.tag).rpartition(":")[2]
    if tag in ("sub", "sup"):
        return (lowered if tag == "sub" else raised)(_text(element))
    parts = [_maths(child) for child in element]
    match tag, parts:
        case "annotation" | "annotation-xml", _:
            return ""
        case "mfrac", [above, below]:
            return fraction(above, below)
        case "msup", [base, power]:
            return base + raised(power)
        case "msub" | "munder", [base, index]:
            return base + lowered(index)
        case "msubsup" | "munderover", [base, index, power]:
            return base + lowered(index) + raised(power)
        case "msqrt", _:
            return f"√({''.join(parts)})"
    return "".join(parts) or _text(element)
