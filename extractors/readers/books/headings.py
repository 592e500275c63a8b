"""Finds the headings that no style declares, and gives every heading its level."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from extractors.readers import numbering
from extractors.readers.books.blocks import CAPTION, Block, is_finished
from extractors.readers.books.sections import CONTENTS_ENTRY, is_standard_heading
from kg_core.text import name_key

_PROSE = re.compile(r"[。；;=]|[,，、]$|，.*，|^.{24,}，")
_WHOLE_BOOK = 150_000  # characters; no single chapter is this long


def could_be_heading(text: str) -> bool:
    name = numbering.without_number(text)
    if len(text.encode()) > 130 or _PROSE.search(name) or CAPTION.match(text) or CONTENTS_ENTRY.search(text):
        return False
    if not name:
        return numbering.opens_chapter(text)
    return any(map(str.isalpha, name)) and (not is_finished(name) or name[-1] in "?？!！")


def is_numbered_heading(text: str) -> bool:
    """Whether its number and shape alone make a line a heading. "2.5 volts are lost" is none."""
    name = numbering.without_number(text)
    sentence = name[:1].islower() and len(name.split()) > 2
    return numbering.numbered_rank(text) is not None and could_be_heading(text) and not sentence


def with_plain_headings(blocks: Sequence[Block]) -> list[Block]:
    """For a book that declares no headings: its numbered and wholly bold short lines."""
    if sum(block.kind == "heading" and not block.size for block in blocks) > 1:
        return list(blocks)
    return [
        replace(block, kind="heading", size=2 if is_standard_heading(block.text) else 1)
        if block.kind == "text"
        and not block.depth
        and (
            is_numbered_heading(block.text)
            or is_standard_heading(block.text)
            or (block.all_bold and could_be_heading(block.text))
        )
        else block
        for block in blocks
    ]


def ranked(blocks: Sequence[Block]) -> list[Block]:
    """Ranks the headings that have only a size: by number, else like the others of that size, else by size."""
    known: defaultdict[float, Counter[int]] = defaultdict(Counter)
    ranks: dict[int, int] = {}
    declared = [block for block in blocks if block.kind == "heading" and not block.size]
    offsets = Counter(b.depth - rank for b in declared if (rank := numbering.numbered_rank(b.text)) is not None)
    offset = max(offsets, key=offsets.__getitem__, default=0)
    open_ranks = [(at, block) for at, block in enumerate(blocks) if block.kind == "heading" and block.size]
    sectioned = {numbering.section_number(block.text)[:1] for block in blocks if block.kind == "heading"}
    largest: dict[int | None, float] = {}
    for _, block in open_ranks:
        number = numbering.chapter_number(block.text)
        largest[number] = max(largest.get(number, 0), block.size)
    for at, block in open_ranks:
        rank, number = numbering.numbered_rank(block.text), numbering.chapter_number(block.text)
        if rank is None and (str(number),) in sectioned and block.size == largest[number] > 2 and not declared:
            rank = 0
        if rank is not None:
            ranks[at] = rank + offset
            known[block.size][rank + offset] += 1
    by_size = {size: counts.most_common(1)[0][0] for size, counts in known.items() if size > 2}
    sizes = sorted({block.size for _, block in open_ranks}, reverse=True)
    result, current = list(blocks), -1
    for at, block in enumerate(blocks):
        if block.kind != "heading":
            continue
        if not block.size or at in ranks:
            current = ranks.get(at, block.depth)
            rank = current
        elif block.size in by_size:
            rank = current = by_size[block.size]
        elif by_size and block.size > max(by_size) and not declared:
            rank = min(by_size.values()) - (min(by_size.values()) > 0 or at == open_ranks[0][0])
        elif is_standard_heading(block.text) and block.size <= 2:
            rank = offset + min(current - offset + 1, 1)
        else:
            rank = max([current, *(r for size, r in by_size.items() if size > block.size)]) + 1
            rank += sizes.index(block.size)
        result[at] = replace(block, depth=rank, size=0)
    return result


def without_repeats(blocks: Sequence[Block]) -> list[Block]:
    """Joins "Chapter 2" to the name below it, and keeps one of a heading that is given twice running."""
    result: list[Block] = []
    for block in blocks:
        last = result[-1] if result else None
        if last and last.kind == block.kind == "heading" and last.page == block.page:
            name, last_name = numbering.without_number(block.text), numbering.without_number(last.text)
            if not last_name and name == block.text and (block.size or block.depth == last.depth):
                result[-1] = replace(last, text=f"{last.text} {block.text}", size=last.size and block.size)
                continue
            if block.depth == last.depth and not block.size and name_key(name) == name_key(last_name):
                result[-1] = max(last, block, key=lambda heading: len(heading.text))
                continue
        result.append(block)
    return result


def without_title(blocks: Sequence[Block]) -> tuple[str, list[Block]]:
    """Takes out what stands above the chapters: the book's title, which is returned, and the names of its parts."""
    result = list(blocks)
    if any(block.kind == "heading" and numbering.opens_chapter(block.text) for block in blocks):
        result = [replace(b, kind="label") if b.kind == "heading" and numbering.is_part(b.text) else b for b in blocks]
    headings = [block for block in result if block.kind == "heading"]
    if len(headings) < 3 or numbering.numbered_rank(headings[0].text) is not None:
        return "", result
    first, rest = headings[0], headings[1:]
    top = min(block.depth for block in rest)
    chapters = [block.text for block in rest if block.depth == top]
    sectioned = {numbering.section_number(block.text)[:1] for block in rest}
    numbered = sum(
        numbering.opens_chapter(text) or (str(numbering.chapter_number(text)),) in sectioned for text in chapters
    )
    whole_book = numbered > 1 or sum(len(block.text) for block in blocks) > _WHOLE_BOOK
    if first.depth < top and whole_book and numbering.chapter_number(first.text) is None:
        return first.text, [block for block in result if block is not first]
    return "", result


def levelled(blocks: Sequence[Block]) -> list[Block]:
    """Ranks become levels: from 0, and each one more than that of the heading above."""
    result: list[Block] = []
    above: list[int] = []
    for block in blocks:
        if block.kind == "heading":
            while above and above[-1] >= block.depth:
                above.pop()
            above.append(block.depth)
            block = replace(block, depth=len(above) - 1, marks=())
        result.append(block)
    return result
