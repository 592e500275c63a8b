"""Lines to whole paragraphs, which run on past margin notes, figures, columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from extractors.readers.books.blocks import CAPTION, Block, is_finished
from extractors.readers.books.headings import is_numbered_heading
from extractors.readers.books.pdf_headings import heading_block, with_true_headings
from extractors.readers.books.pdf_lines import PdfLine
from extractors.readers.books.wrapping import Vocabulary, unwrapped
from extractors.readers.numbering import ITEM_MARKER, numbered_rank, without_number
from extractors.readers.runs import Run, is_wide
from kg_core.text import sentence_spans

Group = list[PdfLine]
_ASIDES = ("label", "footer", "table")


def blocks_of(lines: Sequence[PdfLine], size: float) -> Iterator[Block]:
    """`size` is that of the body text."""
    vocabulary = Vocabulary("\n".join(line.row.text for line in lines))
    indents: list[float] = []  # of the list items that are open
    for group in with_true_headings(_grouped(lines, _leading(lines)), size):
        first = group[0]
        block = _joined(group, vocabulary)
        if first.kind == "heading":
            block = heading_block(block, first)
        elif first.kind == "contents":
            block = replace(block, depth=int(first.indent > 0.8))
        elif first.kind == "text":
            is_item = ITEM_MARKER.match(block.text)
            indents = [*(indent for indent in indents if indent < first.indent - 0.9), first.indent] if is_item else []
            block = replace(
                block, depth=len(indents), kind="text" if is_item or _is_prose(block.text, first) else "label"
            )
        yield from _cut_at_pages(block, group, vocabulary)


def _is_prose(text: str, first: PdfLine) -> bool:
    adrift = first.indent > 2.6 and len(text.encode()) < 30 and not is_finished(text)
    return any(map(str.isalpha, text)) and not adrift


def _joined(group: Group, vocabulary: Vocabulary) -> Block:
    kind = group[0].kind
    if kind == "code":
        return Block(_listing(group), kind)
    if kind in ("formula", "footer") or (kind == "heading" and not without_number(group[0].row.text)):
        return Block(Block.of(run for line in group for run in (*line.runs, Run(" "))).text, kind)
    block = Block.of(unwrapped([line.runs for line in group], vocabulary), kind)
    letters = {mark for mark in block.marks if mark.end - mark.start == 1 and block.text[mark.start].isascii()}
    return replace(block, marks=tuple(mark for mark in block.marks if mark not in letters))  # those are variables


def _leading(lines: Sequence[PdfLine]) -> float:
    """The distance between a paragraph's lines, in ems."""
    steps = Counter(
        round(_step(above, line), 1)
        for above, line in pairwise(lines)
        if above.kind == line.kind == "text" and _is_full(above, line) and not is_finished(above.row.text)
    )
    return max((step for step in steps if 0.8 < step < 3.5), key=steps.__getitem__, default=1.3)


def _step(above: PdfLine, line: PdfLine) -> float:
    return (line.row.baseline - above.row.baseline) / max(above.row.size, line.row.size)


def _is_full(above: PdfLine, line: PdfLine) -> bool:
    """Whether the next line's first word would not have fitted. A box or quotation is inset on both sides."""
    word = "一" if is_wide(line.row.text[:1]) else re.split(r"[ \u3000-\u9fff]", line.row.text)[0]
    room = (above.column.right - above.row.right) / above.row.size
    inset = 0 if is_finished(above.row.text) else 1 + min(max(min(above.indent, line.indent), 0), 8)
    return room < 1.2 + 0.55 * len(word) + inset


def _grouped(lines: Sequence[PdfLine], leading: float) -> list[Group]:
    groups: list[Group] = []
    paragraph: Group = []  # still open, though asides may have followed it
    for line in lines:
        if paragraph and _runs_on(paragraph, line, leading):
            paragraph.append(line)
            if paragraph[0].rank is None and paragraph[0].kind == "heading" and line.kind != "heading":
                paragraph[0] = replace(paragraph[0], kind="text")  # it opens in bold
        elif groups and line.kind not in ("text", "heading") and _belongs(groups[-1], line, leading):
            groups[-1].append(line)
        else:
            groups.append([line])
            if line.kind not in _ASIDES and not (
                line.kind == "text" and CAPTION.match(line.row.text) and _floats(paragraph, line)
            ):
                paragraph = groups[-1] if line.kind in ("text", "heading") else []
    return groups


def _floats(paragraph: Group, caption: PdfLine) -> bool:
    """Whether a caption stands in the middle of a paragraph that a page break has cut."""
    broken = paragraph and paragraph[-1].page is not caption.page and not is_finished(paragraph[-1].row.text)
    return bool(broken) and caption.row.right < caption.column.right - 2 * caption.row.size


def _belongs(group: Group, line: PdfLine, leading: float) -> bool:
    above = group[-1]
    if (group[0].kind, line.kind) == ("formula", "label") and len(line.row.text) < 4 and above.page is line.page:
        return True  # a numerator or a limit
    if group[0].kind != line.kind or above.page is not line.page or line.kind in ("table", "contents"):
        return False
    if line.kind == "label":
        wrapped = len(above.row.text.encode()) > 20 and not is_finished(above.row.text)
        return wrapped and 0 < _step(above, line) < 1.3 * leading and abs(line.indent - above.indent) < 3
    return True


def _runs_on(paragraph: Group, line: PdfLine, leading: float) -> bool:
    first, above = paragraph[0], paragraph[-1]
    text, step = line.row.text, _step(above, line)
    below = above.page is line.page and step > 0
    unfinished, full = not is_finished(above.row.text), _is_full(above, line)
    same_size = abs(line.row.size - above.row.size) < (0.3 if line.page.scanned else 0.12) * above.row.size
    if first.kind == line.kind == "heading":
        if first.bookmark or line.bookmark:
            return below and (first.rank, first.bookmark) == (line.rank, line.bookmark)
        return below and same_size and step < (1.4 * leading if full else 1.35) and numbered_rank(text) is None
    if line.rank is not None or first.rank is not None or line.kind in ("footer", "contents") or not same_size:
        return False
    if line.kind != "text" or first.kind == "heading":  # a last line may hold only code, maths or bold
        inside = abs(line.indent - above.indent) < 3 or text.startswith(tuple("，。、）"))
        return below and full and unfinished and inside and step < 1.15 * leading
    if line.page.number > above.page.number + 2 or (below and step > (1.7 if full and unfinished else 1.17) * leading):
        return False
    if is_numbered_heading(text) and not (full and unfinished):
        return False
    if marker := ITEM_MARKER.match(text):
        return full and unfinished and marker[0].isascii() and not ITEM_MARKER.match(first.row.text)
    if not below and (CAPTION.match(text) or (abs(line.row.size - above.row.size) > 0.3 and not line.page.scanned)):
        return False
    if not full:
        return unfinished and text[:1].islower() and len(above.row.text) > 30 and line.indent < above.indent + 3
    return _keeps_margin(paragraph, line, unfinished)


def _keeps_margin(paragraph: Group, line: PdfLine, unfinished: bool) -> bool:
    first, above = paragraph[0], paragraph[-1]
    shift = line.indent - above.indent
    opens_bold = first.row.spans[0].font.bold and line.row.spans[0].font.bold and not line.row.spans[0].font.math
    if unfinished:
        return shift < 5 and not (opens_bold and shift < -0.8 and abs(line.indent - first.indent) < 0.5)
    if len(paragraph) > 1:
        return abs(shift) < 0.8
    hangs = ITEM_MARKER.match(first.row.text) or first.row.spans[0].font.bold
    if shift > 0.8:
        return bool(hangs)
    return not (opens_bold or (abs(shift) < 0.8 and 1.2 < first.indent < 2.6) or ITEM_MARKER.match(first.row.text))


def _listing(group: Group) -> str:
    left = min(line.row.left for line in group)
    return "\n".join(" " * round((line.row.left - left) / (0.54 * line.row.size)) + line.row.text for line in group)


def _placed(block: Block, line: PdfLine) -> Block:
    return replace(block, page=line.page.number, printed_page=line.page.printed)


def _cut_at_pages(block: Block, group: Group, vocabulary: Vocabulary) -> Iterator[Block]:
    """Each piece ends with the sentence that crosses to the next page."""
    pages = [list(lines) for _, lines in groupby(group, key=lambda line: line.page.number)]
    ends = [end for _, end in sentence_spans(block.text)] if len(pages) > 1 else []
    start = reach = 0
    for lines in pages[:-1]:
        reach += len(Block.of(unwrapped([line.runs for line in lines], vocabulary)).text)
        end = next((end for end in ends if end >= reach), len(block.text))
        if end > start:
            yield _placed(block.cut(start, end), lines[0])
        start = max(start, end + block.text.startswith(" ", end))
    if start < len(block.text):
        yield _placed(block.cut(start), pages[-1][0])
