"""How deep each line stands, from its stated level, indent, size, bullet and wording."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extractors.readers.slides.boxes import Box, Paragraph
from extractors.readers.slides.reading_order import heads
from extractors.readers.slides.wording import is_entry, is_heading_like, is_prose, leads_in


@dataclass(frozen=True, slots=True)
class _Item:
    paragraph: Paragraph
    box: Box

    @property
    def left(self) -> float:
        return self.box.frame.left + self.paragraph.indent

    @property
    def text(self) -> str:
        return self.paragraph.text.strip()


def with_levels(boxes: Sequence[Box]) -> Iterator[tuple[Paragraph, int]]:
    """The paragraphs of boxes in reading order. Level 1 is just under the title."""
    path: list[_Item] = []  # from a top line down to the latest
    for box in boxes:
        for paragraph in box.paragraphs:
            if (
                paragraph.kind in ("code", "formula")
                and path
                and not path[-1].paragraph.bullet
                and leads_in(path[-1].text)
            ):
                yield paragraph, len(path) + 1
                path.pop()  # this is what it led to
                continue
            if paragraph.kind != "text":
                yield paragraph, len(path) + 1
                continue
            item = _Item(paragraph, box)
            depth = next((i for i, other in enumerate(path) if _in_one_list(other, item)), len(path))
            while depth and not _is_under(item, path[depth - 1], path[depth] if depth < len(path) else None):
                depth -= 1
            path[depth:] = [item]
            yield paragraph, len(path)


def _in_one_list(earlier: _Item, item: _Item) -> bool:
    a, b = earlier.paragraph, item.paragraph
    slack = (1.5 if _is_number(a.bullet) else 0.3) * b.size
    alike = a.bullet == b.bullet and a.level == b.level and abs(a.size - b.size) < 0.1 * b.size
    listed = bool(a.bullet) or (leads_in(earlier.text) and leads_in(item.text) and a.bold == b.bold)
    return listed and alike and abs(earlier.left - item.left) < slack


def _is_number(bullet: str) -> bool:
    return len(bullet) > 1 or bullet == "①"


def _is_under(item: _Item, parent: _Item, sibling: _Item | None) -> bool:
    """`sibling` is the parent's latest child."""
    if item.box is not parent.box:
        return _is_under_other_box(item, parent, sibling)
    line, above = item.paragraph, parent.paragraph
    shift = 0 if line.centred or above.centred else (item.left - parent.left) / line.size
    smaller = line.size < 0.92 * above.size
    if line.level != above.level and (abs(shift) > 0.2 or line.size != above.size or line.bullet != above.bullet):
        return line.level > above.level and (shift > -0.5 or smaller)
    if line.bullet and above.bullet:
        if abs(shift) > 0.4:
            return shift > 0
        return smaller or (line.bullet != above.bullet and _outranks(above.bullet, line.bullet, parent.text))
    if line.bullet:
        introduces = leads_in(parent.text) or (shift > -0.5 and line.size <= 1.1 * above.size)
        return introduces and not (sibling and sibling.paragraph.bullet and item.left < sibling.left - line.size / 2)
    if above.bullet:
        return (shift > 0.4 and line.size <= 1.05 * above.size) or (
            _is_number(above.bullet) and shift > -0.4 and _plain_follows(item, parent, sibling)
        )
    if shift > 0.6:  # a mere first-line indent, unless the line above asks for more
        return (
            leads_in(parent.text) or is_heading_like(parent.text) or line.size < above.size or not is_prose(item.text)
        )
    return (shift > -0.6 or leads_in(parent.text)) and _plain_follows(item, parent, sibling)


def _outranks(bullet: str, other: str, text: str) -> bool:
    """Of two kinds of bullet at one indent, whether the first heads the second."""
    if other.startswith("1.1") and bullet.startswith("1."):
        return len(other) > len(bullet)
    return _is_number(bullet) or _is_number(other) or other == "-" or leads_in(text)


def _plain_follows(item: _Item, parent: _Item, sibling: _Item | None) -> bool:
    """Whether a line with no bullet and no indent of its own belongs to the line above."""
    line, above = item.paragraph, parent.paragraph
    if sibling and (sibling.paragraph.bullet or (line.after_gap and not sibling.paragraph.after_gap)):
        return False
    if is_heading_like(parent.text) and (line.size < 0.92 * above.size or (above.bold and not line.bold)):
        return True
    if leads_in(parent.text):
        return not leads_in(item.text) and not (line.after_gap and sibling)
    if (_is_number(above.bullet) and _is_interleaved(parent)) or (is_entry(item.text) and _opens_entries(parent)):
        return True
    titled = _is_number(above.bullet) or (above.colour != line.colour and not line.after_gap)
    return titled and is_heading_like(parent.text) and is_prose(item.text)


def _opens_entries(item: _Item) -> bool:
    """Whether a sentence has a list of "term: meaning" lines right under it."""
    start = item.box.paragraphs.index(item.paragraph) + 1
    entries = [line for line in item.box.paragraphs[start : start + 3] if is_entry(line.text)]
    return len(entries) == 3 and not is_entry(item.text)


def _is_interleaved(item: _Item) -> bool:
    """Whether plain lines stand between the items of its numbered list."""
    bullets = [paragraph.bullet for paragraph in item.box.paragraphs]
    places = [index for index, bullet in enumerate(bullets) if bullet == item.paragraph.bullet]
    return "" in bullets[places[0] : places[-1]]


def _is_under_other_box(item: _Item, parent: _Item, sibling: _Item | None) -> bool:
    line, above = item.paragraph, parent.paragraph
    upper, lower = parent.box.frame, item.box.frame
    if sibling and sibling.box is item.box:
        return not (leads_in(item.text) and leads_in(parent.text) and not line.bullet)
    if lower.top < upper.middle or (lower.shared_width(upper) <= 0 and not (sibling and _level(sibling, item))):
        return False
    if sibling:
        like_sibling = (line.size, line.bullet) == (sibling.paragraph.size, sibling.paragraph.bullet)
        like_parent = (line.size, line.bullet, line.bold) == (above.size, above.bullet, above.bold)
        lesser = line.size < 0.92 * above.size and len(parent.box.paragraphs) == 1
        return sibling.box is not parent.box and (
            lesser or (like_sibling and not like_parent and not leads_in(item.text))
        )
    if above is not parent.box.paragraphs[-1] or lower.top - upper.bottom > 4 * above.size:
        return False
    if leads_in(parent.text):
        return bool(line.bullet) or (not leads_in(item.text) and line.size <= 1.05 * above.size)
    if item.box.role == parent.box.role == "body" and len(parent.box.paragraphs) > 1:
        return False
    indented = bool(line.bullet) and item.left > parent.left + line.size / 2 and line.size <= above.size
    return indented or heads(parent.box, item.box)


def _level(one: _Item, other: _Item) -> bool:
    """Whether two boxes start at one height, as columns under one heading do."""
    return abs(one.box.frame.top - other.box.frame.top) < one.paragraph.size
