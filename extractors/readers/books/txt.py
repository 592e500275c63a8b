"""Plain text, with a paragraph to a line or wrapped at a fixed width."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from extractors.readers.books.blocks import Block, is_finished
from extractors.readers.books.headings import could_be_heading, is_numbered_heading
from extractors.readers.books.structure import book
from extractors.readers.books.wrapping import Vocabulary, unwrapped
from extractors.readers.numbering import ITEM_MARKER, numbered_rank
from extractors.readers.runs import Run
from kg_core.errors import InputError
from kg_core.outline import Document
from kg_core.text import decode, display_width

_UNDERLINE = re.compile(r"\s*(={3,}|-{3,})")
_HASHES = re.compile(r"(#{1,6}) +(?=\S)")
_CODE = re.compile(
    r"\s*(?:>>> |#include\b|[{}];?$|(?:def|class|for|while|if|elif) .*[\w)\]]:$(?<![a-z]{2} [a-z]{3}:)|import [\w.]+$"
    r"|[\w.\[\]* ]{1,30} ?[-+]?= ?[^ ]+(?: [-+*/%] [^ ]+)*;?$|[\w.]+\(.*\);?$|[ -~]*(?:\) ?\{|\);)$|return\b[ -~]*;$)"
)
_WIDEST_WRAP = 132


def read_txt(path: Path, file: str) -> Document:
    text = decode(path.read_bytes(), file)
    if "\0" in text:
        raise InputError(file, "is not plain text, whatever its name says. Save it as UTF-8 text.")
    lines = [line.rstrip() for line in text.splitlines()]
    vocabulary = Vocabulary(text)
    indents = Counter(_indent(line) for line in lines if ITEM_MARKER.match(line.lstrip()))
    margin = min((indent for indent, count in indents.items() if count > indents.total() / 8), default=0)
    return book(file, _with_bare_headings([_block(paragraph, vocabulary, margin) for paragraph in _paragraphs(lines)]))


def _with_bare_headings(blocks: list[Block]) -> list[Block]:
    """In a text with no numbered headings, a few words that stand alone between paragraphs are one."""
    if any(block.kind == "heading" or is_numbered_heading(block.text) for block in blocks):
        return blocks
    for at, block in enumerate(blocks):
        alone = at == 0 or blocks[at - 1].kind != "text" or re.search(r"[.。?？!！\]”]$", blocks[at - 1].text)
        leads = any(is_finished(after.text) and display_width(after.text) > 40 for after in blocks[at + 1 : at + 3])
        plain = block.kind == "text" and not block.depth and re.fullmatch(r"[\w '’-]+", block.text)
        if alone and leads and plain and display_width(block.text) <= 40 and not block.text[0].islower():
            blocks[at] = Block(block.text, "heading", guessed=True)
    return blocks


def _wrap_width(lines: Sequence[str]) -> int | None:
    """The width at which the text is wrapped, if most of its long lines break off in mid-sentence."""
    long = [line for line in lines if display_width(line) >= 30]
    widths = sorted(display_width(line) for line in long if not is_finished(line))
    width = widths[len(widths) * 2 // 3] if widths else 0
    full = [line for line in long if display_width(line) > 0.8 * width]
    return width if 0 < width <= _WIDEST_WRAP and 2 * sum(map(is_finished, full)) < len(full) else None


def _paragraphs(lines: Sequence[str]) -> Iterator[list[str]]:
    width = _wrap_width(lines)
    paragraph: list[str] = []
    for line in lines:
        if paragraph and not (line and (_UNDERLINE.fullmatch(line) or (width and _runs_on(paragraph, line, width)))):
            yield paragraph
            paragraph = []
        if line:
            paragraph.append(line)
    if paragraph:
        yield paragraph


def _runs_on(paragraph: list[str], line: str, width: int) -> bool:
    last = paragraph[-1]
    first_word = line.split()[0] if line.lstrip()[:1].isascii() else "一"
    if _UNDERLINE.fullmatch(last) or display_width(f"{last} {first_word}") < 0.85 * width:
        return False
    if is_finished(last):
        indented = _indent(line) > _indent(last) and not ITEM_MARKER.match(last.lstrip())
        return not (indented or ITEM_MARKER.match(line.lstrip()) or is_numbered_heading(line.strip()))
    return not line.lstrip().startswith(("- ", "* ", "•"))


def _indent(line: str) -> int:
    return display_width(line[: len(line) - len(line.lstrip())].expandtabs(4))


def _block(lines: list[str], vocabulary: Vocabulary, margin: int) -> Block:
    """`margin` is the indent of the outer list items."""
    underline = _UNDERLINE.fullmatch(lines[-1]) if len(lines) > 1 else None
    block = Block.of(unwrapped([[Run(line.strip())] for line in lines[: -1 if underline else None]], vocabulary))
    if underline and could_be_heading(block.text):
        return Block(block.text, "heading", numbered_rank(block.text) or int(underline[1][0] == "-"))
    if (hashes := _HASHES.match(lines[0])) and could_be_heading(block.text):
        return Block(block.text[hashes.end() :], "heading", len(hashes[1]) - 1)
    if len(lines) == 1 and len(lines[0]) < 200 and _CODE.match(lines[0]) and not ITEM_MARKER.match(block.text):
        return Block(lines[0], "code")
    return Block(block.text, depth=1 + (_indent(lines[0]) > margin + 1) if ITEM_MARKER.match(block.text) else 0)
