"""The order in which a viewer reads a slide's boxes: down each column, and the columns from the left."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from extractors.readers.slides.boxes import Box, Frame, around
from extractors.readers.slides.wording import is_heading_like, is_prose, leads_in
from kg_core.text import display_width

_OVERLAP = 0.2  # of the smaller extent; boxes that overlap by less still stand apart


def heads(above: Box, below: Box) -> bool:
    """Whether a box is a sub-heading, set right over another."""
    if len(above.paragraphs) > 1 or not (is_heading_like(above.text) or leads_in(above.text)):
        return False
    heading, first = above.paragraphs[0], below.paragraphs[0]
    gap = below.frame.top - above.frame.bottom
    close = above.frame.middle < below.frame.top and gap < 3 * heading.size
    aligned = above.frame.shared_width(below.frame) > 0.5 * min(above.frame.width, below.frame.width)
    aligned = aligned and (
        heading.centred or below.frame.left > above.frame.left - 1.5 * heading.size or leads_in(above.text)
    )
    marked = heading.size > first.size or (heading.bold and not first.bold) or leads_in(above.text)
    return close and aligned and (marked or (heading.size == first.size and heading.bullet != first.bullet))


def stands_beside(name: Box, text: Box) -> bool:
    """Whether a box names the text on its right, as in a row of cards."""
    return (
        len(name.paragraphs) == 1
        and text.role != "body"
        and display_width(name.text) <= 24
        and is_heading_like(name.text)
        and name.size >= text.size
        and is_prose(text.text)
        and -name.size < text.frame.left - name.frame.right < 4 * name.size
        and abs(name.frame.middle - text.frame.middle) < name.size
    )


def in_reading_order(boxes: Sequence[Box]) -> list[Box]:
    """Code, labels and the like follow the teaching text that stands over them."""
    ordered = _cut(_with_cards_joined([box for box in boxes if box.teaches]))
    following: list[list[Box]] = [[] for _ in ordered]
    rest: list[Box] = []
    for box in _cut([box for box in boxes if not box.teaches]):
        over = [i for i, o in enumerate(ordered) if o.frame.top < box.frame.top and o.frame.shared_width(box.frame) > 0]
        (following[over[-1]] if over and box.role != "footer" else rest).append(box)
    rest.sort(key=lambda box: box.role == "footer")
    return [box for first, others in zip(ordered, following, strict=True) for box in (first, *others)] + rest


def _with_cards_joined(boxes: list[Box]) -> list[Box]:
    for name in list(boxes):
        text = next((box for box in boxes if box is not name and stands_beside(name, box)), None)
        if text and name in boxes:
            under = (replace(p, level=p.level + 1, indent=p.indent + name.frame.width) for p in text.paragraphs)
            card = Box(around((name.frame, text.frame)), (*name.paragraphs, *under), "body")
            boxes = [card if box is name else box for box in boxes if box is not text]
    return boxes


def _cut(boxes: list[Box]) -> list[Box]:
    if len(boxes) < 2:
        return boxes
    parts = _columns(boxes)
    if len(parts) == 1:
        parts = []
        for band in _split(boxes, lambda frame: (frame.top, frame.bottom)):
            # A gap that happens to cross both columns does not end them.
            if parts and len(_columns(parts[-1])) > 1 and len(_columns(parts[-1] + band)) > 1:
                parts[-1] += band
            else:
                parts.append(band)
    if len(parts) == 1:
        return sorted(boxes, key=lambda box: (box.frame.top, box.frame.left))
    return [box for part in parts for box in _cut(part)]


def _columns(boxes: list[Box]) -> list[list[Box]]:
    found = _split(boxes, lambda frame: (frame.left, frame.right))
    frames = [around(box.frame for box in column) for column in found]
    # Text at the top right comes before text at the bottom left.
    rising = any(right.bottom < left.top for left, right in pairwise(frames))
    return [boxes] if rising else found


def _split(boxes: list[Box], extent: Callable[[Frame], tuple[float, float]]) -> list[list[Box]]:
    groups: list[list[Box]] = []
    group_start = group_end = 0.0
    for box in sorted(boxes, key=lambda box: extent(box.frame)):
        start, end = extent(box.frame)
        if not groups or group_end - start < _OVERLAP * min(end - start, group_end - group_start):
            groups.append([])
            group_start, group_end = start, end
        groups[-1].append(box)
        group_end = max(group_end, end)
    return groups
