"""Finds the headings that no style declares, and gives every heading its level."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from extractors.readers import numbering
from extractors.readers.books.blocks import CAPTION, Block, is_finished
from extractors.readers.books.sections import CONTENTS_ENTRY, is_standard_heading
from kg_core.text import HAN, name_key

_PROSE = re.compile(r"[。；;=]|[,，、]$|，.*，|^.{24,}，")
_SPACED_OUT = re.compile(f"[{HAN}](?: [{HAN}])+")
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
    if numbering.numbered_rank(text) is None:
        return False
    name = numbering.without_number(text)
    return could_be_heading(text) and not (name[:1].islower() and len(name.split()) > 2)


def with_plain_headings(blocks: Sequence[Block]) -> list[Block]:
    """For a book that declares no headings: its numbered and wholly bold short lines."""
    result = list(blocks)
    if sum(block.kind == "heading" and not block.guessed for block in blocks) > 1:
        return result
    later: set[str] = set()
    for at in reversed(range(len(blocks))):
        block = blocks[at]
        if block.kind != "text" or block.depth or not _looks_like_heading(block):
            continue
        key = re.sub(r"\s|(?<=\D)\d+$", "", block.text)
        listed = key in later and numbering.numbered_rank(block.text) is not None
        if listed and not any(is_finished(after.text) for after in blocks[at + 1 : at + 2]):
            result[at] = replace(block, kind="contents")  # it heads no text here, and comes again
        else:
            result[at] = replace(block, kind="heading", guessed=True)
        later.add(key)
    return result


def _looks_like_heading(block: Block) -> bool:
    text = block.text
    return is_numbered_heading(text) or is_standard_heading(text) or (block.all_bold and could_be_heading(text))


def ranked(blocks: Sequence[Block]) -> list[Block]:
    """Ranks guessed headings by their number, else like the others of their size, else below the last one."""
    headings = {at: block for at, block in enumerate(blocks) if block.kind == "heading"}
    ranks = _sure_ranks(headings)
    top = min(ranks.values(), default=0)
    votes: defaultdict[float, Counter[int]] = defaultdict(Counter)
    for at, rank in ranks.items():
        votes[headings[at].size][rank] += 1
    by_size = {size: counts.most_common(1)[0][0] for size, counts in votes.items() if size}
    sizes = sorted({block.size for block in headings.values()}, reverse=True)
    chaptered = any(_is_chapter(block.text) for block in headings.values())
    result, current = list(blocks), top - 1
    for at, block in headings.items():
        if at in ranks:
            rank = current = ranks[at]
        elif numbering.is_part(block.text):
            rank = top - 1
        elif by_size and block.size > max(by_size):
            rank = top - (at == next(iter(headings)) or not chaptered)
        elif block.size in by_size and (by_size[block.size] <= current or block.size > min(by_size)):
            rank = current = by_size[block.size]
        elif not block.size and is_standard_heading(block.text):
            rank = min(current + 1, top + 1)
        else:
            rank = current + 1 + sizes.index(block.size)
        result[at] = replace(block, depth=rank)
    return result


def _sure_ranks(headings: dict[int, Block]) -> dict[int, int]:
    """The declared ranks, and on their scale those that numbers give. A number like "2.3" overrules them."""
    ranks = {at: block.depth for at, block in headings.items() if not block.guessed}
    numbered = {at: rank for at, block in headings.items() if (rank := numbering.numbered_rank(block.text)) is not None}
    for (at, block), after in zip(headings.items(), list(headings.values())[1:], strict=False):
        lead = block.text.split()[0].rstrip(".")  # "3 Lists" is a chapter where "3.1" follows
        if at not in numbered and numbering.section_number(after.text) in ((lead, "0"), (lead, "1")):
            numbered[at] = 0
    anchor = min((at for at in numbered if at in ranks), key=numbered.__getitem__, default=None)
    offset = min(ranks.values(), default=0) if anchor is None else ranks[anchor] - numbered[anchor]
    flat, shift = len({*ranks.values()}) == 1, 0
    for at, declared in ranks.items():
        if numbering.section_number(headings[at].text):
            shift = numbered[at] + offset - declared
        elif declared <= offset and (at in numbered or not flat):
            shift = 0
        ranks[at] = declared + shift
    return {at: rank + offset for at, rank in numbered.items()} | ranks


def _is_chapter(text: str) -> bool:
    return numbering.opens_chapter(text) or numbering.chapter_number(text) is not None


def without_repeats(blocks: Sequence[Block]) -> list[Block]:
    """Joins "Chapter 2" to the name below it, and keeps one of a heading that is given twice running."""
    result: list[Block] = []
    for block in blocks:
        last = result[-1] if result else None
        if last and last.kind == block.kind == "heading" and last.page == block.page:
            name, last_name = numbering.without_number(block.text), numbering.without_number(last.text)
            if not last_name and name == block.text and (block.guessed or block.depth == last.depth):
                result[-1] = replace(last, text=f"{last.text} {block.text}", size=block.size)
                continue
            if block.depth == last.depth and not block.guessed and name_key(name) == name_key(last_name):
                result[-1] = max(last, block, key=lambda heading: len(heading.text))
                continue
        result.append(block)
    return result


def without_title(blocks: Sequence[Block]) -> tuple[str, list[Block]]:
    """Takes out what stands above the chapters: the book's title, which is returned, and the names of its parts."""
    opened = [block.depth for block in blocks if block.kind == "heading" and numbering.opens_chapter(block.text)]
    deepest = min(opened, default=-9)
    result = [
        replace(block, kind="label")
        if block.kind == "heading" and block.depth <= deepest and numbering.is_part(block.text)
        else block
        for block in blocks
    ]
    headings = [block for block in result if block.kind == "heading"]
    if len(headings) < 3 or numbering.numbered_rank(headings[0].text) is not None:
        return "", result
    first, rest = headings[0], headings[1:]
    top = min(block.depth for block in rest)
    chapters = [block.text for block in rest if block.depth == top]
    sectioned = {numbering.section_number(block.text)[:1] for block in rest}
    numbered = sum(numbering.opens_chapter(text) or (text.split()[0].rstrip("."),) in sectioned for text in chapters)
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
            block = replace(block, text=_closed_up(block.text), depth=len(above) - 1, marks=())
        result.append(block)
    return result


def _closed_up(heading: str) -> str:
    """A short Chinese heading is often spaced out, as in "绪 论"."""
    name = numbering.without_number(heading)
    return heading.removesuffix(name) + name.replace(" ", "") if _SPACED_OUT.fullmatch(name) else heading
