"""Teaching text, told from code, program output, formulas, diagram labels and sources."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from extractors.readers.slides.boxes import Box, Frame, Paragraph
from extractors.readers.slides.paragraphs import cleaned, starts_item
from extractors.readers.slides.reading_order import heads, stands_beside
from extractors.readers.slides.wording import explains, is_code, is_formula, is_prose, weight
from kg_core.outline import Kind

_SOURCE = re.compile(
    r"(?:https?://|www\.)\S+$|\[\d+\]\s*[A-Z]"
    r"|(?:(?:image|photo) (?:sources?|credits?)|图片?(?:来源|来自)|资料来源)\s*[:：]"
    r"|(?:image|photo|source|credit|来源)s?\s*[:：].*(?:https?:|www\.|(?:19|20)\d\d)"
    r"|(?-i:[A-Z][a-z]+, [A-Z].{0,120}?[a-zA-Z]\. .*\b(?:19|20)\d\d\))"
    r"|.{0,80}\bet al\b\.? [\"“A-Z].*\b(?:19|20)\d\d\W*$",
    re.I,
)
_CAPTION = re.compile(
    r"[图表]\s*\d+(?:[.-]\d+)*+(?!\s*(?:所示|中|是|给出|显示))"
    r"|(?:fig(?:ure|\.)|table) ?\d[\d.-]*[:.]\s",
    re.I,
)
_ANNOUNCES_OUTPUT = re.compile(r"(?:输出|结果|执行|运行|output|prints).{0,20}[:：]\s*$", re.I)
_CROWD = 60  # this many scraps of text are a chart's labels
_SMALLEST_TEXT = 0.018  # of the slide's height


def classify(boxes: Sequence[Box], page: Frame) -> list[Box]:
    """The boxes cleaned, and each paragraph with its kind."""
    boxes = [box for box in (_by_content(box) for box in boxes) if box.paragraphs]
    has_code = any(paragraph.kind == "code" for box in boxes for paragraph in box.paragraphs)
    sure = [box for box in boxes if box.teaches and _is_teaching(box, has_code, page)]
    formulas = [box for box in boxes if box.paragraphs[0].kind == "formula"]
    doubtful = [box for box in boxes if box.teaches and not _is_teaching(box, has_code, page)]

    def is_label(box: Box) -> bool:
        if len(doubtful) > _CROWD or box.tilted or not weight(box.text) or box.size < _SMALLEST_TEXT * page.height:
            return True
        if any(heads(box, other) or stands_beside(box, other) for other in sure):
            return False
        if weight(box.text) >= 2 and any(heads(box, other) and box.size > other.size for other in formulas):
            return False
        if box.role == "loose" and len(doubtful) <= 2 and explains(box.text) and weight(box.text) >= 3:
            return False
        if box.role == "drawn" or has_code:
            return True
        if any(_lines_up(box, other) for other in sure):
            return False
        if len(doubtful) <= 2:  # too few for a diagram
            return bool(sure) and weight(box.text) < 3.5
        alike = [
            o for o in doubtful if o.size == box.size and abs(o.frame.left - box.frame.left) < 3 and weight(o.text)
        ]
        return bool(sure) or len(alike) < max(3, len(doubtful) / 2)

    labels = {id(box) for box in doubtful if is_label(box)}
    return [_as_label(box, has_code) if id(box) in labels else box for box in boxes]


def _lines_up(box: Box, other: Box) -> bool:
    """Whether a box carries on the text of another, above or below it."""
    aligned = abs(box.frame.left - other.frame.left) < box.size and not box.paragraphs[0].centred
    near = -2 * box.size < box.frame.shared_height(other.frame) < box.size / 2
    return aligned and near and abs(box.size - other.size) < 0.15 * box.size and weight(box.text) >= 2


def _as_label(box: Box, has_code: bool) -> Box:
    if has_code and len(box.paragraphs) > 2 and not box.paragraphs[0].centred:
        return box.as_kind("code")  # a listing, or what one prints
    if all(paragraph.kind == "text" for paragraph in box.paragraphs):
        box = replace(box, paragraphs=(reduce(Paragraph.joined, box.paragraphs),))
    return replace(box, paragraphs=tuple(replace(p, kind="label") if p.kind == "text" else p for p in box.paragraphs))


def _by_content(box: Box) -> Box:
    if box.role in ("footer", "table"):
        kind: Kind = "footer" if box.role == "footer" else "table"
        return replace(box, paragraphs=tuple(p for p in box.as_kind(kind).paragraphs if p.text.strip()))
    written = [paragraph for paragraph in box.paragraphs if paragraph.text.strip()]
    code = [paragraph for paragraph in written if _is_code(paragraph)]
    listing = len(code) >= 0.4 * len(written)

    def with_code(paragraph: Paragraph) -> Paragraph:
        text = paragraph.text
        among_code = listing and not (explains(text) or paragraph.bullet or (box.role == "body" and is_prose(text)))
        return replace(paragraph, kind="code") if among_code or _is_code(paragraph) else paragraph

    box = cleaned(replace(box, paragraphs=tuple(map(with_code, box.paragraphs))) if code else box)
    paragraphs = []
    printed = False  # whether the line above announced a program's output, or was part of it
    for paragraph in box.paragraphs:
        if printed and not (paragraph.bullet or is_prose(paragraph.text)):
            paragraphs.append(replace(paragraph, kind="code"))
        else:
            paragraphs.append(_with_kind(paragraph, box))
            printed = bool(code and _ANNOUNCES_OUTPUT.search(paragraph.text))
    return replace(box, paragraphs=tuple(paragraphs))


def _is_code(paragraph: Paragraph) -> bool:
    text = paragraph.text
    if paragraph.kind != "text" or not text.strip():
        return False
    if paragraph.bullet:  # a list of functions is no listing
        return is_code(text) and not text.rstrip().endswith((")", ":")) and not explains(text)
    return is_code(text) or (paragraph.monospace and not explains(text) and not starts_item(text.strip()))


def _with_kind(paragraph: Paragraph, box: Box) -> Paragraph:
    text = paragraph.text.strip()
    if paragraph.kind != "text":
        return paragraph
    if _SOURCE.match(text):
        return replace(paragraph, kind="reference")
    if is_formula(text):
        return replace(paragraph, kind="formula")
    listed = box.role == "body" or paragraph.bullet
    worded = any(map(str.isalnum, text)) if listed else any(map(str.isalpha, text))
    return paragraph if worded and not _CAPTION.match(text) else replace(paragraph, kind="label")


def _is_teaching(box: Box, has_code: bool, page: Frame) -> bool:
    texts = [paragraph for paragraph in box.paragraphs if paragraph.kind == "text"]
    if box.role == "body":
        return True
    if box.size < _SMALLEST_TEXT * page.height or (box.tilted and weight(box.text) < 10):
        return False
    if any(is_prose(p.text) or (p.bullet and weight(p.text)) for p in texts):
        return True
    wordy = [paragraph for paragraph in texts if weight(paragraph.text) >= 1]
    if has_code and not all(explains(paragraph.text) for paragraph in wordy):
        return False  # what the program prints
    is_list = len(wordy) >= max(2, 0.6 * len(texts)) and not texts[0].centred
    ragged = len({round(paragraph.indent / paragraph.size * 2) for paragraph in texts}) > 2
    return is_list and not ragged and weight(box.text) >= max(5, 1.3 * len(texts))
