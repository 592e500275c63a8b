"""Which large or bold lines of a PDF are headings: those that a bookmark names, and those that head some text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pypdfium2 as pdfium

from extractors.readers.books.blocks import Block, is_finished
from extractors.readers.books.headings import could_be_heading
from extractors.readers.books.pdf_columns import is_long
from extractors.readers.books.pdf_lines import PdfLine
from extractors.readers.books.sections import is_standard_heading
from extractors.readers.numbering import ITEM_MARKER, numbered_rank, opens_chapter, without_number
from extractors.readers.runs import tidy
from kg_core.text import fold


def bookmarks(pdf: pdfium.PdfDocument) -> Iterator[tuple[int, str, int]]:
    for bookmark in pdf.get_toc():
        target = bookmark.get_dest()
        index = target.get_index() if target else None
        if index is not None and index < len(pdf):
            yield bookmark.level, bookmark.get_title().strip(), index


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def mark_heading(lines: list[PdfLine], rank: int, title: str) -> None:
    """Finds the lines that a bookmark names. Either of the two may lack the heading's number."""
    names = {_key(title), _key(without_number(title))} - {""}
    found = []
    for start, line in enumerate(lines):
        if line.rank is None and line.kind != "contents":
            text = ""
            for end, part in enumerate(lines[start : start + 4], start + 1):
                text = f"{text} {part.row.text}".lstrip()
                key = _key(without_number(text))
                if key in names or _key(text) in names:
                    found.append((line.kind != "heading", -part.row.size, start, end))
                    break
                if not any(name.startswith(key) for name in names) or not (key or opens_chapter(text)):
                    break
    if found:
        *_, start, end = min(found)
        lines[start:end] = [replace(line, kind="heading", rank=rank, bookmark=title) for line in lines[start:end]]


def with_true_headings(groups: Sequence[list[PdfLine]], size: float) -> list[list[PdfLine]]:
    """The rest are a diagram's words, a listing's title, or the author's name."""
    result: list[list[PdfLine]] = []
    following: PdfLine | None = None
    title_size = max((group[0].row.size for group in groups if group[0].page.number == 1), default=0)
    for group in reversed(groups):
        first = group[0]
        text = " ".join(line.row.text for line in group) if first.kind == "heading" and not first.bookmark else ""
        if text and numbered_rank(text) is None and not is_standard_heading(text):
            if not could_be_heading(text):
                first = replace(first, kind="text" if len(text.encode()) > 20 else "label")
            elif not _heads(first, following, size) or _is_byline(first, following, title_size):
                first = replace(first, kind="label")
        elif first.page.scanned and len(group) == 1 and _stands_out(first, following):
            first = replace(first, kind="heading")
        following = following if first.kind == "footer" else first
        result.append([first, *group[1:]])
    return result[::-1]


def _stands_out(line: PdfLine, following: PdfLine | None) -> bool:
    """OCR sees no bold, so a scan's heading is known as a few words with no stop, above some text."""
    text = line.row.text
    plain = line.kind == "text" and len(text.encode()) < 45 and not ITEM_MARKER.match(text) and not text[0].islower()
    leads = following is not None and following.kind == "text" and len(following.row.text) > len(text)
    return plain and leads and could_be_heading(text) and not is_finished(text)


def _is_byline(line: PdfLine, following: PdfLine | None, title_size: float) -> bool:
    """Under the title on the first page, and over no text of its own."""
    has_text = following and following.page is line.page and following.kind == "text" and is_long(following.row)
    over_section = following and following.kind == "heading" and following.row.size < line.row.size and line.indent < 1
    return line.page.number == 1 and line.row.size < title_size and not (has_text or over_section)


def _heads(line: PdfLine, following: PdfLine | None, size: float) -> bool:
    row, column = line.row, line.column
    large = row.size > 1.12 * size and not line.page.scanned
    if (len(row.text.encode()) < 2 and line.page.number > 1) or row.spans[0].size < 0.85 * row.size:
        return False
    if following and following.kind == "heading" and following.page is line.page:
        return following.row.size < row.size or row.size > 1.5 * size
    centred = abs(row.left - column.left - (column.right - row.right)) < row.size
    if following and following.kind in ("text", "contents"):
        return line.indent < 2.3 or centred or row.size > 1.9 * size
    return large and (abs(line.indent) < 0.2 or (centred and row.size > 1.5 * size))


def heading_block(block: Block, first: PdfLine) -> Block:
    name = without_number(block.text)
    if name and name != block.text and (number := block.text.removesuffix(name))[-1].isalnum():
        block = replace(block, text=f"{number} {name}")  # the gap before Chinese is too narrow to be seen as a space
    if first.rank is None:
        return replace(block, size=0 if first.page.scanned else first.row.size, guessed=True)
    fuller = len(first.bookmark) > len(block.text) and without_number(block.text) == block.text
    return replace(block, text=tidy(first.bookmark) if fuller else block.text, depth=first.rank, size=first.row.size)
