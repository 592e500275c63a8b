"""What a template puts on slides: footers, slide numbers, navigation bars and ornaments."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from extractors.readers.slides.boxes import Box, Frame, Slide, letters
from extractors.readers.slides.wording import is_prose
from kg_core.text import display_width

_SLIDE_NUMBER = re.compile(r"[-–第\s]*(?:page|slide)?\s*\d{1,4}\s*(?:(?:/|of)\s*\d{1,4})?[-–页\s]*", re.I)
_FILLER = re.compile(
    r"(?:单击|点击|双击|请在?|在)(?:此处|这里|此)?(?:添加|输入|编辑|键入|替换)\S{0,6}(?:标题|文本|文字|内容)"
    r"|click (?:here )?to (?:add|edit)|lorem ipsum|(?:add |insert )?your (?:title|text) here|‹#›",
    re.I,
)


def mark_furniture(slides: Sequence[Slide]) -> list[Slide]:
    """The slides, with such boxes given the role "footer"."""
    seen = Counter(key for slide in slides for key in {_key(box, slide.frame) for box in slide.boxes})
    sizes = [p.size for slide in slides for box in slide.boxes for p in box.paragraphs if is_prose(p.text)]
    body_size = median(sizes) if sizes else 18

    def is_furniture(box: Box, page: Frame) -> bool:
        if box.role == "footer" or _FILLER.match(box.text):
            return True
        if box.role in ("title", "table"):
            return False
        if box.frame.shared_width(page) < 0 or box.frame.shared_height(page) < 0:
            return box.role != "body"  # parked beside the slide
        height, times = box.frame.middle / page.height, seen[_key(box, page)]
        if box.tilted and times >= 2:
            return True
        if 0.1 < height < 0.9 or display_width(box.text) > 150:
            return False
        if _SLIDE_NUMBER.fullmatch(box.text):
            return height > 0.5 or box.size <= body_size
        if height > 0.5:
            return times >= max(2, len(slides) / 3) or (times >= 2 and box.size < 0.8 * body_size)
        return times >= min(3, max(len(slides), 2)) and box.size < 0.85 * body_size

    return [
        replace(s, boxes=tuple(replace(b, role="footer") if is_furniture(b, s.frame) else b for b in s.boxes))
        for s in slides
    ]


def _key(box: Box, page: Frame) -> tuple[str, bool]:
    return re.sub(r"\d+", "", letters(box.text)), box.frame.middle < page.middle
