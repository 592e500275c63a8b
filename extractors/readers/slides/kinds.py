"""Teaching text, told from code, program output, formulas, diagram labels and sources."""

import re
from collections.abc import Sequence
from dataclasses import replace

from extractors.readers.slides.boxes import Box, Frame, Paragraph
from extractors.readers.slides.paragraphs import cleaned, starts_item
from extractors.readers.slides.reading_order import heads, stands_beside
from extractors.readers.slides.wording import explains, is_code, is_formula, is_prose, weight
from kg_core.outline import Kind

_SOURCE = re.compile(
    r"(?:https?://|www\.)\S+$|\[\d+\]\s*[A-Z]|(?:(?:image |photo )?(?:sources?|credits?)|图片?(?:来源|来自)|资料来源|来源)\s*[:：]"
    r"|.{0,80}\bet al\b.*\b(?:19|20)\d\d\b",
    re.I,
)
_CAPTION = re.compile(r"(?:图|表|fig(?:ure|\.)|table)\s*\d+(?:[.-]\d+)?[\s:：.]", re.I)
_SMALLEST_TEXT = 0.018  # of the slide's height


def classify(boxes: Sequence[Box], page: Frame) -> list[Box]:
    """The boxes cleaned, and each paragraph with its kind."""
    boxes = [box for box in (_by_content(box) for box in boxes) if box.paragraphs]
    has_code = any(paragraph.kind == "code" for box in boxes for paragraph in box.paragraphs)
    sure = [box for box in boxes if box.teaches and _is_teaching(box, has_code, page)]
    doubtful = [box for box in boxes if box.teaches and box not in sure]

    def is_label(box: Box) -> bool:
        if box.tilted or not weight(box.text) or box.size < _SMALLEST_TEXT * page.height:
            return True
        if any(heads(box, other) or stands_beside(box, other) for other in sure):
            return False
        if box.role == "drawn" or has_code:
            return True
        if len(doubtful) <= 2:  # too few for a diagram
            return bool(sure) and weight(box.text) < 3.5
        alike = [
            o for o in doubtful if o.size == box.size and abs(o.frame.left - box.frame.left) < 3 and weight(o.text)
        ]
        return bool(sure) or len(alike) < max(3, len(doubtful) / 2)

    return [box.as_kind("label") if box in doubtful and is_label(box) else box for box in boxes]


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
    return replace(box, paragraphs=tuple(map(_with_kind, box.paragraphs)))


def _is_code(paragraph: Paragraph) -> bool:
    text = paragraph.text
    if paragraph.kind != "text" or not text.strip():
        return False
    if paragraph.bullet:  # a list of functions is no listing
        return is_code(text) and text.rstrip().endswith((*";{}",))
    return is_code(text) or (paragraph.monospace and not explains(text) and not starts_item(text.strip()))


def _with_kind(paragraph: Paragraph) -> Paragraph:
    text = paragraph.text.strip()
    if paragraph.kind != "text":
        return paragraph
    if _SOURCE.match(text):
        return replace(paragraph, kind="reference")
    if _CAPTION.match(text) or not any(map(str.isalnum, text)):
        return replace(paragraph, kind="label")
    return replace(paragraph, kind="formula") if is_formula(text) else paragraph


def _is_teaching(box: Box, has_code: bool, page: Frame) -> bool:
    texts = [paragraph for paragraph in box.paragraphs if paragraph.kind == "text"]
    if box.role == "body":
        return True
    if box.size < _SMALLEST_TEXT * page.height:
        return False
    if any(is_prose(p.text) or (p.bullet and weight(p.text) and not box.tilted) for p in texts):
        return True
    wordy = [paragraph for paragraph in texts if weight(paragraph.text) >= 1]
    if has_code and not all(explains(paragraph.text) for paragraph in wordy):
        return False  # what the program prints
    is_list = len(wordy) >= max(2, 0.6 * len(texts)) and not texts[0].centred and not box.tilted
    return is_list and weight(box.text) >= 5
