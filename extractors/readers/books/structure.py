"""Blocks to a book's outline. Every format ends here, so that one book reads the same in all of them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from extractors.readers.books import headings
from extractors.readers.books.blocks import CAPTION, Block
from extractors.readers.books.sections import classified
from extractors.readers.numbering import ITEM_MARKER
from kg_core.outline import Document, Line

_VISIBLE = re.compile(r"[^\s|_*=~—–-]")


def book(file: str, blocks: Iterable[Block], title: str = "", warnings: Sequence[str] = ()) -> Document:
    """`title` is the one that the file declares, if any."""
    found = _joined_listings(block for block in blocks if _VISIBLE.search(block.text) or block.kind == "code")
    found = headings.ranked(headings.without_repeats(headings.with_plain_headings(found)))
    top_heading, found = headings.without_title(found)
    cover = next((at for at, block in enumerate(found[:5]) if block.kind == "heading" and block.page == 1), None)
    found = classified([_with_typed_depth(block) for block in headings.levelled(found)])
    if cover is not None and found[cover].kind == "footer":
        title = found[cover].text
    lines, level = [], -1
    for block in (block for block in found if block.text):
        if block.kind == "heading":
            level = block.depth
        block = _without_typed_marker(block)
        own = level if block.kind == "heading" else max(level, 0) + 1 + block.depth
        lines.append(Line(block.text, block.kind, own, block.page, block.printed_page, block.marks))
    chapters = [line.text for line in lines if line.kind == "heading" and not line.level]
    title = top_heading or title or (chapters[0] if len(chapters) == 1 else "")
    return Document(file, "textbook", tuple(lines), title, warnings=tuple(warnings))


def as_slides(document: Document) -> Document:
    """Lecture notes in a book's format that the teacher gives as slides: each heading opens a slide."""
    lines, page, base = [], 0, 0
    for line in document.lines:
        if line.kind == "heading":
            page, base = page + 1, line.level
        level = 0 if line.kind == "heading" else max(line.level - base, 1)
        lines.append(replace(line, level=level, page=max(page, 1)))
    return replace(document, role="slides", lines=tuple(lines))


def _joined_listings(blocks: Iterable[Block]) -> list[Block]:
    result: list[Block] = []
    for (is_code, _), group in groupby(blocks, key=lambda block: (block.kind == "code", block.page)):
        parts = list(group)
        if not is_code:
            result += parts
        elif listing := "\n".join(part.text for part in parts if part.text.strip()):
            result.append(replace(parts[0], text=listing))
    return result


def _with_typed_depth(block: Block) -> Block:
    if block.kind != "text":
        return block
    if CAPTION.match(block.text):
        return replace(block, kind="label")
    return replace(block, depth=1) if not block.depth and ITEM_MARKER.match(block.text) else block


def _without_typed_marker(block: Block) -> Block:
    marker = ITEM_MARKER.match(block.text) if block.kind in ("text", "exercise", "reference") else None
    if marker is None or (
        "1" in marker[0] and marker[0].replace("1", "2").strip() in block.text[marker.end() :].replace(" 2.", "")
    ):
        return block
    return block.cut(marker.end())
