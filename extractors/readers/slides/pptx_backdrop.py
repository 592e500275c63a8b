"""Whether white text on a slide has only white behind it. In any doubt, the text is taken to be seen."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

from lxml.etree import _Element as Element
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml

from extractors.readers.slides.boxes import Frame
from extractors.readers.slides.pptx_text import A, P, points

_EVERYWHERE = Frame(-math.inf, -math.inf, math.inf, math.inf)
_FILLS = {A + name for name in ("solidFill", "gradFill", "blipFill", "pattFill", "grpFill", "sp3d")}
_BROAD_LINE = 6  # points


class Backdrop:
    """`slide` is python-pptx's."""

    def __init__(self, slide: Any) -> None:
        self._slide = slide
        self._verdicts: dict[tuple[str, Frame], bool] = {}

    def hides(self, colour: str, frame: Frame) -> bool:
        """`colour` is a hexadecimal value or a theme colour's name, and `frame` the text's own shape."""
        if not self._is_blank:
            return False
        if (colour, frame) not in self._verdicts:
            self._verdicts[colour, frame] = self._is_white(colour) and not self._is_painted(frame)
        return self._verdicts[colour, frame]

    @cached_property
    def _sheets(self) -> list[Element]:
        layout = self._slide.slide_layout
        return [self._slide.element, layout.element, layout.slide_master.element]

    @cached_property
    def _theme(self) -> Element | None:
        try:
            part = self._slide.slide_layout.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
        except (KeyError, ValueError):
            return None
        return _parsed_theme(part.blob)

    @cached_property
    def _is_blank(self) -> bool:
        """Whether the background is plain white, and no animation recolours anything."""
        slide = self._sheets[0]
        recoloured = any("color" in (name.text or "") for name in slide.iter(P + "attrName"))
        background = next((bg for sheet in self._sheets for bg in sheet.iterfind(f"{P}cSld/{P}bg/*")), None)
        if recoloured or background is None:
            return False
        colour = background.find(f"{A}solidFill/*")
        if background.get("idx") == "1001" and self._theme is not None:  # the theme's first background style
            style = self._theme.find(f".//{A}bgFillStyleLst/*[1]/{A}schemeClr[@val='phClr']")
            colour = background.find("*") if style is not None and not len(style) else None
        return colour is not None and not len(colour) and self._is_white(colour.get("val", ""))

    def _is_white(self, colour: str) -> bool:
        mappings = (found for sheet in self._sheets for found in sheet.iter(A + "overrideClrMapping", P + "clrMap"))
        name = next((mapping.get(colour, colour) for mapping in mappings), colour)
        if name in ("lt1", "lt2", "dk1", "dk2") and self._theme is not None:
            name = next((c.get("val", "") for c in self._theme.iterfind(f".//{A}clrScheme/{A}{name}/*")), "")
        return name.lower() in ("ffffff", "white", "window")

    def _is_painted(self, frame: Frame) -> bool:
        """Whether any shape of the slide, its layout or its master brings colour near the frame."""
        shapes = (shape for sheet in self._sheets for shape in sheet.iterfind(f"{P}cSld/{P}spTree/*"))
        reaches = (_reach(shape) for shape in shapes if any(_paints(shape)))
        return any(frame.shared_width(reach) > 0 and frame.shared_height(reach) > 0 for reach in reaches)


@lru_cache(maxsize=4)
def _parsed_theme(xml: bytes) -> Element:
    theme: Element = parse_xml(xml)
    return theme


def _paints(shape: Element) -> Iterator[bool]:
    """For a shape or a group, a sign of each way in which it may colour the slide."""
    yield next(shape.iter(P + "pic", P + "graphicFrame", P + "contentPart"), None) is not None
    for part in shape.iter(P + "sp", P + "cxnSp"):
        yield any(own.tag in _FILLS for own in part.iterfind(f"{P}spPr/*"))
        yield part.find(f"{P}spPr/{A}effectLst/*") is not None
        yield any(points(line.get("w")) > _BROAD_LINE for line in part.iterfind(f"{P}spPr/{A}ln"))
        themed = any(style.get("idx") != "0" for style in part.iterfind(f"{P}style/{A}fillRef"))
        yield themed and part.find(f"{P}spPr/{A}noFill") is None


def _reach(shape: Element) -> Frame:
    """A rectangle that holds the shape, however it is turned."""
    transform = next(shape.iter(A + "xfrm", P + "xfrm"), None)
    is_placeholder = shape.find(f"{P}nvSpPr/{P}nvPr/{P}ph") is not None  # it hands its fill down to others
    if transform is None or len(transform) < 2 or is_placeholder:
        return _EVERYWHERE
    left, top = points(transform[0].get("x")), points(transform[0].get("y"))
    width, height = points(transform[1].get("cx")), points(transform[1].get("cy"))
    margin = max(width, height) / 2 if int(transform.get("rot", 0)) else _BROAD_LINE
    margin += max((points(line.get("w")) for line in shape.iter(A + "ln")), default=0)
    return Frame(left - margin, top - margin, left + width + margin, top + height + margin)
