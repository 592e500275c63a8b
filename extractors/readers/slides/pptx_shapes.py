"""The shapes of one slide as boxes: placeholders, text boxes, groups, tables and SmartArt."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any

from lxml.etree import _Element as Element
from pptx.oxml import parse_xml

from extractors.readers.runs import Run
from extractors.readers.slides.boxes import Box, BoxRole, Frame, Paragraph
from extractors.readers.slides.pptx_backdrop import Backdrop
from extractors.readers.slides.pptx_text import ALTERNATIVES, A, P, R, points, read_paragraphs, shown_branch
from kg_core.text import display_width

_DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}"
_DEGREE = 60_000
_LINE_HEIGHT = 1.2


@dataclass(frozen=True, slots=True)
class _Placement:
    """How a group maps its children's coordinates to the slide's."""

    x: float = 0
    y: float = 0
    scale_x: float = 1
    scale_y: float = 1
    rotation: float = 0

    def frame(self, transform: Element | None, prefix: str = "") -> Frame | None:
        if transform is None:
            return None
        offset, extent = (transform.find(A + (prefix + n.title() if prefix else n)) for n in ("off", "ext"))
        if offset is None or extent is None:
            return None
        left, top = self.x + points(offset.get("x")) * self.scale_x, self.y + points(offset.get("y")) * self.scale_y
        width, height = points(extent.get("cx")) * self.scale_x, points(extent.get("cy")) * self.scale_y
        return Frame(left, top, left + width, top + height)

    def inside(self, group: Element) -> "_Placement":
        transform = group.find(f"{P}grpSpPr/{A}xfrm")
        outer, inner = self.frame(transform), _Placement().frame(transform, "ch")
        if transform is None or not (outer and inner and inner.width and inner.height):
            return self
        scale_x, scale_y = outer.width / inner.width, outer.height / inner.height
        rotation = self.rotation + int(transform.get("rot", 0)) / _DEGREE
        return _Placement(
            outer.left - inner.left * scale_x, outer.top - inner.top * scale_y, scale_x, scale_y, rotation
        )


class Layout:
    """What placeholders inherit from a slide layout and its master. `layout` is python-pptx's."""

    def __init__(self, layout: Any, presentation: Element) -> None:
        master = layout.slide_master.element
        self._own, self._masters = _placeholders(layout.element), _placeholders(master)
        self._styles = {role: master.findall(f"{P}txStyles/{P}{role}Style") for role in ("title", "body")}
        self._default = presentation.findall(P + "defaultTextStyle")

    def ancestors(self, placeholder: Element) -> list[Element]:
        """The master's shape, then the layout's."""
        role = _role(placeholder)
        alike = [(mark, shape) for mark, shape in self._own if _role(mark) == role]
        own = [shape for mark, shape in alike if mark.get("idx") == placeholder.get("idx")]
        masters = [shape for mark, shape in self._masters if _role(mark) == role]
        return masters[:1] + (own or [shape for _, shape in alike])[:1]

    def styles(self, role: BoxRole, ancestors: Sequence[Element]) -> list[Element]:
        inherited = (style for shape in ancestors for style in shape.iterfind(f"{P}txBody/{A}lstStyle"))
        return [*self._styles.get(role, self._default), *inherited]


class Shapes:
    """`slide` is python-pptx's. Its own shape list leaves out every shape that holds an equation."""

    def __init__(self, slide: Any, layout: Layout, page: Frame) -> None:
        self._part, self._layout, self._page = slide.part, layout, page
        self._backdrop = Backdrop(slide)
        self.boxes: list[Box] = []
        self.pictures: list[tuple[Frame, str]] = []  # with each one's name in the package
        for background in slide.element.iterfind(f"{P}cSld/{P}bg"):
            self._add_picture(background, page)
        self._walk(slide.element.find(f"{P}cSld/{P}spTree"), _Placement())

    def _walk(self, group: Element, placement: _Placement) -> None:
        for shape in group:
            if shape.tag == ALTERNATIVES:
                self._walk(shown_branch(shape), placement)
            elif len(shape) and len(shape[0]) and shape[0][0].get("hidden") in ("1", "true"):
                continue
            elif shape.tag == P + "grpSp":
                self._walk(shape, placement.inside(shape))
            elif shape.tag == P + "sp":
                self._add_text(shape, placement)
            elif shape.tag == P + "pic":
                self._add_picture(shape, placement.frame(shape.find(f"{P}spPr/{A}xfrm")) or self._page)
            elif shape.tag == P + "graphicFrame":
                frame = placement.frame(shape.find(P + "xfrm")) or self._page
                self._add_table(shape, frame)
                self._add_smart_art(shape, frame)

    def _add_text(self, shape: Element, placement: _Placement) -> None:
        body = next(shape.iterchildren(P + "txBody"), None)
        if body is None or next(body.iter("{*}t"), None) is None:
            return
        placeholder = next(shape[0].iter(P + "ph"), None)
        role = _plain_role(shape) if placeholder is None else _role(placeholder)
        ancestors = [] if placeholder is None else self._layout.ancestors(placeholder)
        nearest_first = [shape, *reversed(ancestors)]
        transform = next((found for s in nearest_first for found in s.iterfind(f"{P}spPr/{A}xfrm")), None)
        frame = placement.frame(transform)
        if not frame or not (frame.width or frame.height):
            frame = self._page
        is_unseen = None if role == "drawn" else partial(self._backdrop.hides, frame=frame)
        paragraphs = read_paragraphs(body, self._layout.styles(role, ancestors), is_unseen)
        settings: dict[str, str] = {}
        for source in reversed(nearest_first):
            for properties in source.iterfind(f"{P}txBody/{A}bodyPr"):
                settings |= {name: value for name in ("anchor", "wrap") if (value := properties.get(name))}
        rotation = placement.rotation + (0 if transform is None else int(transform.get("rot", 0)) / _DEGREE)
        if any(paragraph.text.strip() for paragraph in paragraphs):
            frame = _inked(frame, paragraphs, settings.get("anchor", "t"), settings.get("wrap") != "none")
            self.boxes.append(Box(frame, tuple(paragraphs), role, tilted=5 < rotation % 90 < 85))

    def _add_table(self, shape: Element, frame: Frame) -> None:
        rows = [[read_paragraphs(body) for body in row.iterfind(f"{A}tc/{A}txBody")] for row in shape.iter(A + "tr")]
        if len(rows) == 1 and len(rows[0]) == 1:  # a border around a listing or a definition
            box = Box(frame, tuple(rows[0][0]))
        else:
            cells = ([" ".join(" ".join(p.text for p in cell).split()) for cell in row] for row in rows)
            box = Box(frame, tuple(Paragraph((Run(" | ".join(filter(None, row))),)) for row in cells), "table")
        if box.text.strip():
            self.boxes.append(box)

    def _add_smart_art(self, shape: Element, frame: Frame) -> None:
        for link in shape.iter(_DIAGRAM + "relIds"):
            if link.get(R + "dm") in self._part.rels:
                model = parse_xml(self._part.related_part(link.get(R + "dm")).blob)
                if paragraphs := tuple(_diagram_paragraphs(model)):
                    self.boxes.append(Box(frame, paragraphs, "body"))

    def _add_picture(self, shape: Element, frame: Frame) -> None:
        for picture in shape.iter(A + "blip"):
            if picture.get(R + "embed") in self._part.rels:
                self.pictures.append((frame, self._part.related_part(picture.get(R + "embed")).partname.membername))


def _diagram_paragraphs(model: Element) -> Iterator[Paragraph]:
    nodes = {point.get("modelId"): point for point in model.iter(_DIAGRAM + "pt")}
    children = defaultdict(list)
    for link in sorted(model.iter(_DIAGRAM + "cxn"), key=lambda link: int(link.get("srcOrd", 0))):
        if link.get("type", "parOf") == "parOf":
            children[link.get("srcId")].append(link.get("destId"))
    waiting = [(name, 0) for name, point in nodes.items() if point.get("type") == "doc"]
    while waiting:
        name, level = waiting.pop()
        if (point := nodes.pop(name, None)) is None:
            continue
        parts = [p for body in point.iterchildren(_DIAGRAM + "t") for p in read_paragraphs(body) if p.text.strip()]
        if parts:
            yield Paragraph(reduce(Paragraph.joined, parts).runs, level=level, indent=36 * level, bullet="•")
            level += 1
        waiting += [(child, level) for child in reversed(children[name])]


def _inked(shape: Frame, paragraphs: Sequence[Paragraph], anchor: str, wraps: bool) -> Frame:
    """Roughly the part of a shape that its text covers. A placeholder often spans the slide and holds two lines."""
    filled = [index for index, paragraph in enumerate(paragraphs) if paragraph.text.strip()]
    widths = [p.indent + (display_width(p.text) + 2) * p.size / 2 for p in paragraphs]
    heights = [
        p.size * _LINE_HEIGHT * (math.ceil(width / max(shape.width, p.size)) if wraps else 1)
        for p, width in zip(paragraphs, widths, strict=True)
    ]
    total = sum(heights)
    shrink = min(1, shape.height / total) if shape.height > 0 and total else 1
    top = shape.top + max(shape.height - total, 0) * {"ctr": 0.5, "b": 1}.get(anchor, 0)
    frame = replace(
        shape, top=top + sum(heights[: filled[0]]) * shrink, bottom=top + sum(heights[: filled[-1] + 1]) * shrink
    )
    if any(paragraphs[index].centred for index in filled):
        return frame
    return replace(frame, right=min(frame.right, frame.left + max(widths)))


def _placeholders(root: Element) -> list[tuple[Element, Element]]:
    return [(mark, shape) for shape in root.iter(P + "sp") for mark in shape[0].iter(P + "ph")]


def _role(placeholder: Element) -> BoxRole:
    kind = placeholder.get("type")
    return "title" if kind in ("title", "ctrTitle") else "footer" if kind in ("dt", "ftr", "hdr", "sldNum") else "body"


def _plain_role(shape: Element) -> BoxRole:
    outline = shape.find(f"{P}spPr/{A}prstGeom")
    if outline is not None and outline.get("prst") != "rect":
        return "drawn"
    if shape.find(f"{P}spPr/{A}solidFill") is not None or shape.find(f"{P}spPr/{A}ln/{A}solidFill") is not None:
        return "drawn"
    themed = shape.find(P + "style") is not None and shape.find(f"{P}spPr/{A}noFill") is None
    return "drawn" if themed else "loose"
