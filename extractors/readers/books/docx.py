"""Word documents, as they read with every tracked change accepted."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from extractors.readers.books.blocks import Block
from extractors.readers.books.docx_styles import Element, Numbering, Styles, W
from extractors.readers.books.word_styles import StyledParagraph, styled_book
from extractors.readers.limits import Archive, parse_xml
from extractors.readers.runs import MONOSPACE_FONT, Run
from extractors.readers.scripts import lowered, raised
from extractors.readers.slides.equations import equation_text
from extractors.readers.slides.symbols import from_symbol_font
from kg_core.outline import Document

_CHARACTERS = {W + "tab": "\t", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
_NOT_SHOWN = {W + "del", W + "moveFrom", W + "pPr", W + "sdtPr", W + "rt"}
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(wordprocessingml|officeDocument)/(main|math)")


def read_docx(path: Path, file: str) -> Document:
    with Archive(path, file) as archive:

        def part(name: str) -> Element:
            data = archive.read(name) if name in archive else b"<none/>"
            return parse_xml(_STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/\2", data), file)

        links = archive.xml("_rels/.rels")
        main = [link.get("Target", "") for link in links if link.get("Type", "").endswith("/officeDocument")]
        reader = _Reader(
            Styles(part("word/styles.xml")), Numbering(part("word/numbering.xml")), part("word/footnotes.xml")
        )
        paragraphs = list(reader.paragraphs(part(main[0]).findall(W + "body")[0]))
    return styled_book(file, paragraphs)


class _Reader:
    def __init__(self, styles: Styles, numbering: Numbering, footnotes: Element) -> None:
        self.styles, self.numbering = styles, numbering
        self.footnotes = {note.get(W + "id"): note for note in footnotes}

    def paragraphs(self, parent: Element) -> Iterator[StyledParagraph]:
        for child in parent:
            if child.tag == W + "p":
                yield from self._paragraph(child)
            elif child.tag == W + "tr" and len(cells := child.findall(W + "tc")) > 1:
                texts = (" ".join(Block.of(part.runs).text for part in self.paragraphs(cell)) for cell in cells)
                yield StyledParagraph([Run(" | ".join(texts))], kind="table")
            elif child.tag not in _NOT_SHOWN:  # a table of one column is a box around text
                yield from self.paragraphs(child)

    def _paragraph(self, element: Element) -> Iterator[StyledParagraph]:
        style = self.styles.of(element.find(W + "pPr"), "pStyle")
        asides: list[StyledParagraph] = []
        sized = list(self._runs(element, style, asides))
        number, list_depth = self.numbering.next(style)
        if any(run.text.strip() for run, _ in sized):
            outline = int(style.get("outlineLvl", 9))
            displayed = element.find("{*}oMathPara") is not None and element.find(f"{W}r/{W}t") is None
            yield StyledParagraph(
                [run for run, _ in sized],
                style.get("name", ""),
                outline if outline < 9 else None,
                number,
                list_depth,
                size=max(sized, key=lambda pair: len(pair[0].text.strip()))[1],
                kind="formula" if displayed else None,
            )
        yield from asides

    def _runs(
        self, parent: Element, style: dict[str, str], asides: list[StyledParagraph]
    ) -> Iterator[tuple[Run, float]]:
        for child in parent:
            if child.tag == W + "r":
                look = style | self.styles.of(child.find(W + "rPr"), "rStyle")
                if not _is_on(look, "vanish"):
                    yield self._run(child, look, asides), _points(look)
            elif str(child.tag).endswith("}oMath"):
                yield Run(equation_text(child)), _points(style)
            elif child.tag not in _NOT_SHOWN and not str(child.tag).endswith("}Fallback"):
                yield from self._runs(child, style, asides)

    def _run(self, element: Element, look: dict[str, str], asides: list[StyledParagraph]) -> Run:
        text, font = "", look.get("rFonts", "")
        for child in element:
            if child.tag == W + "t":
                text += from_symbol_font(child.text or "", font)
            elif child.tag in _CHARACTERS:
                text += _CHARACTERS[child.tag]
            elif child.tag == W + "sym":
                text += from_symbol_font(chr(int(child.get(W + "char", "20"), 16)), child.get(W + "font", ""))
            elif child.tag == W + "footnoteReference" and child.get(W + "id") in self.footnotes:
                note = self.footnotes.pop(child.get(W + "id"))
                asides += [replace(part, kind="label") for part in self.paragraphs(note)]
            elif child.tag != W + "rPr":
                asides += self._text_boxes(child)
        if script := {"superscript": raised, "subscript": lowered}.get(look.get("vertAlign", "")):
            text = script(text.strip())
        mono = bool(MONOSPACE_FONT.search(font)) and text.isascii()
        return Run(text, _is_on(look, "b"), _is_on(look, "i"), mono)

    def _text_boxes(self, drawing: Element) -> Iterator[StyledParagraph]:
        shown = drawing[0] if str(drawing.tag).endswith("}AlternateContent") and len(drawing) else drawing
        depth = len(list(drawing.iterancestors(W + "txbxContent")))
        for box in shown.iter(W + "txbxContent"):
            if len(list(box.iterancestors(W + "txbxContent"))) == depth:  # one within it is read with it
                for part in self.paragraphs(box):
                    yield part if len(Block.of(part.runs).text.encode()) > 60 else replace(part, kind="label")


def _is_on(look: dict[str, str], name: str) -> bool:
    return look.get(name, "0") not in ("0", "false", "off")


def _points(look: dict[str, str]) -> float:
    size = look.get("sz", "20")
    return float(size.removesuffix("pt")) / (1 if size.endswith("pt") else 2)
