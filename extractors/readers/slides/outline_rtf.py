"""The outline that PowerPoint saves as RTF: "heading 1" is a slide's title, and deeper headings are its bullets."""

from collections.abc import Sequence

from extractors.readers.rtf_text import RtfParagraph
from extractors.readers.slides.boxes import Box, Frame, Paragraph, Slide
from extractors.readers.slides.layout import lay_out
from kg_core.outline import Document, Kind

# An outline holds no positions, so each slide is laid out as the plainest template would.
_PAGE, _TITLE, _BODY = Frame(0, 0, 720, 540), Frame(36, 20, 684, 110), Frame(36, 126, 684, 480)
_INDENT = 36


def is_outline(paragraphs: Sequence[RtfParagraph]) -> bool:
    """A book has body text between its headings. An outline has headings alone."""
    return bool(paragraphs) and all(paragraph.outline_level is not None for paragraph in paragraphs)


def read_outline(paragraphs: Sequence[RtfParagraph], file: str) -> Document:
    groups: list[list[RtfParagraph]] = []
    for paragraph in paragraphs:
        if paragraph.outline_level == 0 or not groups:
            groups.append([])
        groups[-1].append(paragraph)
    return lay_out([_slide(group) for group in groups], file)


def _slide(paragraphs: Sequence[RtfParagraph]) -> Slide:
    title = tuple(Paragraph(p.runs, p.size) for p in paragraphs if p.outline_level == 0)
    body = tuple(_body_paragraph(p) for p in paragraphs if p.outline_level != 0)
    boxes = (Box(_TITLE, title, "title"), Box(_BODY, body, "body"))
    return Slide(_PAGE, tuple(box for box in boxes if box.text))


def _body_paragraph(paragraph: RtfParagraph) -> Paragraph:
    level = paragraph.outline_level - 1 if paragraph.outline_level else paragraph.list_level
    bullet = "1." if paragraph.bullet[:1].isdigit() else "•" if paragraph.bullet else ""
    kind: Kind = "table" if paragraph.in_table else "text"
    return Paragraph(paragraph.runs, paragraph.size, level, _INDENT * level, bullet, kind=kind)
