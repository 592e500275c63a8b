"""A slide's title: its placeholder, or else the box that a viewer would take for one."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import takewhile
from statistics import median

from extractors.readers.runs import Run
from extractors.readers.slides.boxes import Box, Frame, Paragraph, Slide, letters
from extractors.readers.slides.paragraphs import numbering
from extractors.readers.slides.purposes import names_the_occasion
from extractors.readers.slides.wording import is_code, is_heading_like, is_prose, leads_in, weight
from kg_core.text import display_width

_FUNCTION = re.compile(r"[\w.]+\(\)")
_ONLY_A_NUMBER = re.compile(
    r"第[\d一二三四五六七八九十]+(?:部分|[章节節讲講课篇]|单元)|(?:part|chapter|section|unit|lecture)?(?:\d{1,3}|one|two|three)"
    r"|[一二三四五六七八九十]"
)


@dataclass(frozen=True, slots=True)
class Habits:
    """What the rest of a deck says about the title of a slide that has no placeholder for one."""

    running_heads: frozenset[str]  # the `letters` of text on most slides, such as the course's name
    repeated: frozenset[str]
    least_size: float

    @classmethod
    def of(cls, slides: Sequence[Slide]) -> "Habits":
        most = max(4, 0.7 * len(slides))
        seen = Counter(text for slide in slides for text in {letters(box.text) for box in slide.boxes})
        sizes = [box.size for slide in slides for box in slide.boxes if box.role == "title"]
        edges = (box for slide in slides for box in slide.boxes if not 0.15 < box.frame.top / slide.frame.height < 0.85)
        running = frozenset(text for box in edges if (text := letters(box.text)) and seen[text] >= most)
        repeated = frozenset(text for text, times in seen.items() if times >= 3)
        return cls(running, repeated, 0.75 * median(sizes) if len(sizes) >= most else 0)


def split_title(boxes: Sequence[Box], page: Frame, habits: Habits) -> tuple[Box | None, list[Box]]:
    """The title, as a box of one paragraph, and the other boxes."""
    running = habits.running_heads
    boxes = [replace(box, role="footer") if _is_left_over(box, boxes, page, habits) else box for box in boxes]
    title = next((box for box in boxes if box.role == "title"), None)
    own = [box for box in boxes if letters(box.text) not in running and not names_the_occasion(box.text)]
    if title and (banner := _banner_over(title, own, page)):
        boxes, title = [replace(box, role="body") if box is title else box for box in boxes], banner
    if title is None:
        title, boldest = _by_looks(own, page), _by_looks(boxes, page)
        # Animation steps repeat a true title, and then nothing under it is nearly as large.
        if not title or (boldest and not names_the_occasion(boldest.text) and title.size < 0.7 * boldest.size):
            title = boldest
        if title and title.size < habits.least_size and (title.role == "drawn" or title.frame.top > 0.1 * page.height):
            title = None
    if title is None:
        return _first_line(boxes, page)
    rest = [box for box in boxes if box is not title]
    rest = [replace(box, role="footer") if letters(box.text) in running and _is_short(box) else box for box in rest]
    lines = [paragraph for paragraph in title.paragraphs if paragraph.text.strip()]
    main = list(takewhile(lambda paragraph: paragraph.size > 0.8 * lines[0].size, lines))
    if subtitle := tuple(lines[len(main) :]):
        rest.append(Box(title.frame, subtitle, "body"))
    line = _one_line(replace(title, paragraphs=tuple(main)))
    if _ONLY_A_NUMBER.fullmatch(letters(title.text)):
        if not title.text.isascii():
            line = replace(line, runs=(Run("".join(title.text.split())),))
        names = [box for box in rest if _may_be_title(box, page) and _is_short(box) and _adjoins(title, box)]
        if name := max(names, key=lambda box: box.size, default=None):
            rest.remove(name)
            line = replace(line, runs=(*line.runs, Run(" "), *_one_line(name).runs))
    return replace(title, paragraphs=(line,)), rest


def _is_left_over(box: Box, boxes: Sequence[Box], page: Frame, habits: Habits) -> bool:
    """A title that was copied along with its slide: "1. Stacks" cannot stand over an equally large "3. Queues"."""
    kind = numbering(box.text)
    if (
        not kind
        or box.role == "title"
        or box.frame.top > 0.15 * page.height
        or letters(box.text) not in habits.repeated
    ):
        return False
    own = (o for o in boxes if letters(o.text) not in habits.repeated and _may_be_title(o, page))
    return any(numbering(other.text) == kind and other.size >= box.size for other in own)


def _banner_over(title: Box, boxes: Sequence[Box], page: Frame) -> Box | None:
    """The real title, where the placeholder was used for a sub-heading under it."""
    for box in boxes:
        over = box.frame.bottom < title.frame.middle and box.frame.top < 0.15 * page.height
        if over and box.size >= title.size and _may_be_title(box, page) and title.frame.top < 0.3 * page.height:
            return box if box.frame.shared_width(title.frame) > 0 and weight(box.text) >= 2 else None
    return None


def _one_line(box: Box) -> Paragraph:
    def join(above: Paragraph, below: Paragraph) -> Paragraph:
        wrapped = above.size == below.size and not _ONLY_A_NUMBER.fullmatch(letters(above.text))
        return above.joined(below) if wrapped else replace(above, runs=(*above.runs, Run(" "), *below.runs))

    return reduce(join, [paragraph for paragraph in box.paragraphs if paragraph.text.strip()])


def _is_short(box: Box) -> bool:
    return display_width(box.text) <= 60


def _adjoins(number: Box, name: Box) -> bool:
    reach = 3 * number.size
    if number.text.isdigit() and number.size <= name.size and not number.text.startswith("0"):
        return False
    return number.frame.shared_height(name.frame) > -reach and number.frame.shared_width(name.frame) > -reach


def _may_be_title(box: Box, page: Frame) -> bool:
    lines = [paragraph for paragraph in box.paragraphs if paragraph.text.strip()]
    return (
        box.role not in ("footer", "table")
        and not box.tilted
        and (len(lines) == 1 or (len(lines) <= 5 and _wraps(lines, page)))
        and display_width(box.text) <= 110
        and (
            weight(box.text) > 0
            or bool(_FUNCTION.fullmatch(box.text))
            or bool(_ONLY_A_NUMBER.fullmatch(letters(box.text)))
        )
        and not box.text.endswith((*"。，；,;",))
        and not box.text.startswith(("http:", "https:", "www."))
    )


def _wraps(lines: Sequence[Paragraph], page: Frame) -> bool:
    """Whether a few lines can be one title, and are not a list or a heading with its text."""
    alike = len({(line.size, line.bold) for line in lines}) == 1
    prominent = lines[0].centred or lines[0].size >= 0.048 * page.height
    return alike and not any(line.bullet for line in lines) and prominent and not lines[0].text[0].islower()


def _by_looks(boxes: Sequence[Box], page: Frame) -> Box | None:
    content = [box for box in boxes if box.role != "footer" and not box.tilted]

    def prominence(box: Box) -> float:
        weighted = box.size * (1.1 if box.paragraphs[0].bold else 1) * (0.85 if box.role == "drawn" else 1)
        return weighted * (1 - box.frame.top / page.height)

    for box in sorted((box for box in content if _may_be_title(box, page)), key=prominence, reverse=True)[:4]:
        if _stands_out(box, [other for other in content if other is not box], page):
            return box
    return None


def _stands_out(box: Box, others: Sequence[Box], page: Frame) -> bool:
    if is_code(box.text) and not _FUNCTION.fullmatch(box.text):
        return False
    height = box.frame.top / page.height
    prose = [other for other in others if any(is_prose(paragraph.text) for paragraph in other.paragraphs)]
    if any(other.frame.bottom < box.frame.middle and other.size > 0.7 * box.size for other in prose):
        return False
    kind = numbering(box.text)
    aligned = (o for o in others if o.size == box.size and abs(o.frame.left - box.frame.left) < 2 * box.size)
    if kind and any(numbering(other.text) == kind and _may_be_title(other, page) for other in aligned):
        return False  # one of several numbered sub-headings
    topmost = (o for o in others if o.frame.top < 0.12 * page.height and o.frame.bottom < box.frame.middle)
    if height < 0.4 and any(o.size >= 0.85 * box.size and _may_be_title(o, page) for o in topmost):
        return False
    largest = max((other.size for other in others), default=0)
    if box.size >= 1.15 * largest and box.size > 0.04 * page.height:
        return height < 0.4 or (not prose and height < 0.7 and weight(box.text) < 12)
    if any(other.frame.middle < box.frame.top and other.size >= box.size and weight(other.text) for other in others):
        return False
    if any(o.size == box.size and abs(o.frame.top - box.frame.top) < box.size / 2 and weight(o.text) for o in others):
        return False  # one of a row of column heads
    body = max((other.size for other in prose or others if weight(other.text)), default=0)
    marked = box.paragraphs[0].bold or bool(numbering(box.text))
    if not marked and sum(o.size >= box.size and _is_short(o) and weight(o.text) > 0 for o in others) >= 3:
        return False  # one of a diagram's labels
    if height < 0.12:
        return box.size > body or (box.size >= 0.85 * body and (marked or display_width(box.text) <= 60))
    if height > 0.36:
        return False
    if marked:
        return box.size >= (0.8 if is_heading_like(box.text) else 1) * body
    over_text = any(len(o.paragraphs) > 1 and o.frame.top > box.frame.bottom for o in others) and not leads_in(box.text)
    return box.size >= 1.1 * body or (
        is_heading_like(box.text) and (box.size > body or (box.size == body and over_text))
    )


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
