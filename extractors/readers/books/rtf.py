"""A book saved as RTF."""

from collections.abc import Sequence

from extractors.readers.books.word_styles import StyledParagraph, styled_book
from extractors.readers.rtf_text import RtfParagraph
from kg_core.outline import Document


def read_rtf_book(paragraphs: Sequence[RtfParagraph], file: str) -> Document:
    return styled_book(file, [_styled(paragraph) for paragraph in paragraphs])


def _styled(paragraph: RtfParagraph) -> StyledParagraph:
    return StyledParagraph(
        paragraph.runs,
        paragraph.style,
        paragraph.outline_level,
        paragraph.bullet,
        list_depth=paragraph.list_level + 1 if paragraph.bullet else 0,
        size=paragraph.size,
        kind="table" if paragraph.in_table and " | " in paragraph.text else None,
    )
