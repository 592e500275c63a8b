"""A slide's title: its placeholder, or else the box that a viewer would take for one."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import reduce

from extractors.readers.runs import Run
from extractors.readers.slides.boxes import Box, Frame, Paragraph, columns, letters
from extractors.readers.slides.paragraphs import numbering
from extractors.readers.slides.wording import is_code, is_heading_like, is_prose, weight

_ONLY_A_NUMBER = re.compile(
    r"第[\d一二三四五六七八九十]+(?:部分|[章节節讲講课篇]|单元)|(?:part|chapter|section|unit|lecture)?(?:\d{1,3}|one|two|three)"
    r"|[一二三四五六七八九十]"
)


def split_title(boxes: Sequence[Box], page: Frame, running: Collection[str]) -> tuple[Box | None, list[Box]]:
    """The title, as a box of one paragraph, and the other boxes."""
    title = next((box for box in boxes if box.role == "title"), None)
    if title is None:
        own = [box for box in boxes if letters(box.text) not in running]
        title = _by_looks(own, page) or _by_looks(boxes, page)
    if title is None:
        return _first_line(boxes, page)
    rest = [box for box in boxes if box is not title]
    rest = [replace(box, role="footer") if letters(box.text) in running and _is_short(box) else box for box in rest]
    line = _one_line(title)
    if _ONLY_A_NUMBER.fullmatch(letters(title.text)):
        names = [box for box in rest if _may_be_title(box) and _is_short(box) and _adjoins(title, box)]
        if name := max(names, key=lambda box: box.size, default=None):
            rest.remove(name)
            line = replace(line, runs=(*line.runs, Run(" "), *_one_line(name).runs))
    return replace(title, paragraphs=(line,)), rest


def _one_line(box: Box) -> Paragraph:
    def join(above: Paragraph, below: Paragraph) -> Paragraph:
        wrapped = above.size == below.size and not _ONLY_A_NUMBER.fullmatch(letters(above.text))
        return above.joined(below) if wrapped else replace(above, runs=(*above.runs, Run(" "), *below.runs))

    return reduce(join, [paragraph for paragraph in box.paragraphs if paragraph.text.strip()])


def _is_short(box: Box) -> bool:
    return columns(box.text) <= 60


def _adjoins(number: Box, name: Box) -> bool:
    reach = 3 * number.size
    return number.frame.shared_height(name.frame) > -reach and number.frame.shared_width(name.frame) > -reach


def _may_be_title(box: Box) -> bool:
    lines = [paragraph for paragraph in box.paragraphs if paragraph.text.strip()]
    return (
        box.role not in ("footer", "table")
        and not box.tilted
        and (len(lines) == 1 or (len(lines) <= 3 and _wraps(lines, box)))
        and columns(box.text) <= 110
        and (weight(box.text) > 0 or bool(_ONLY_A_NUMBER.fullmatch(letters(box.text))))
        and not box.text.endswith((*"。，；,;",))
        and not box.text.startswith(("http:", "https:", "www."))
    )


def _wraps(lines: Sequence[Paragraph], box: Box) -> bool:
    """Whether a few lines can be one title, and are not a list or a heading with its text."""
    alike = len({(line.size, line.bold) for line in lines}) == 1
    return alike and not any(line.bullet for line in lines) and (lines[0].centred or box.size >= 26)


def _by_looks(boxes: Sequence[Box], page: Frame) -> Box | None:
    content = [box for box in boxes if box.role != "footer" and not box.tilted]

    def prominence(box: Box) -> float:
        weighted = box.size * (1.1 if box.paragraphs[0].bold else 1) * (0.85 if box.role == "drawn" else 1)
        return weighted * (1 - box.frame.top / page.height)

    for box in sorted(filter(_may_be_title, content), key=prominence, reverse=True)[:4]:
        if _stands_out(box, [other for other in content if other is not box], page):
            return box
    return None


def _stands_out(box: Box, others: Sequence[Box], page: Frame) -> bool:
    height = box.frame.top / page.height
    prose = [other for other in others if any(is_prose(paragraph.text) for paragraph in other.paragraphs)]
    if any(other.frame.bottom < box.frame.middle and other.size > 0.7 * box.size for other in prose):
        return False
    largest = max((other.size for other in others), default=0)
    if box.size >= 1.15 * largest and box.size > 0.04 * page.height and not is_code(box.text):
        return height < 0.4 or (not prose and height < 0.7)
    if any(other.frame.middle < box.frame.top and other.size >= box.size and weight(other.text) for other in others):
        return False
    if any(o.size == box.size and abs(o.frame.top - box.frame.top) < box.size / 2 and weight(o.text) for o in others):
        return False  # one of a row of column heads
    body = max((other.size for other in prose or others), default=0)
    marked = box.paragraphs[0].bold or bool(numbering(box.text))
    if height < 0.12 and not is_code(box.text):
        return box.size > body or (box.size >= 0.85 * body and (marked or is_heading_like(box.text)))
    if height > 0.36 or is_code(box.text):
        return False
    return box.size >= 1.1 * body or (is_heading_like(box.text) and box.size >= (0.8 if marked else 1.01) * body)


def _first_line(boxes: Sequence[Box], page: Frame) -> tuple[Box | None, list[Box]]:
    """A title that was typed as the first line of the top box."""
    top = min((box for box in boxes if box.role != "footer"), key=lambda box: box.frame.top, default=None)
    if top is None or top.role == "table" or top.frame.top > 0.4 * page.height:
        return None, list(boxes)
    first, *others = [paragraph for paragraph in top.paragraphs if paragraph.text.strip()]
    text = first.text.strip()

    def is_lesser(other: Paragraph) -> bool:
        return other.size < 0.95 * first.size or (first.bold and not other.bold and other.size <= first.size)

    if not (others and is_heading_like(text) and not is_code(text) and all(map(is_lesser, others))):
        return None, list(boxes)
    remainder = replace(top, paragraphs=top.paragraphs[top.paragraphs.index(first) + 1 :])
    return replace(top, paragraphs=(first,)), [remainder if box is top else box for box in boxes]
