"""PowerPoint decks in every zipped form: presentations, shows and templates, with or without macros, strict or not."""

import io
import posixpath
import re
import zipfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lxml.etree import XMLSyntaxError
from pptx import Presentation
from pptx.opc.constants import CONTENT_TYPE

from extractors.readers.limits import Archive, check_pages, parse_xml, too_deep
from extractors.readers.runs import tidy
from extractors.readers.slides.boxes import Frame, Slide
from extractors.readers.slides.layout import lay_out
from extractors.readers.slides.pictures import Picture, is_wordless, packed_picture_rows, read_pictures
from extractors.readers.slides.pptx_shapes import Layout, Shapes
from extractors.readers.slides.pptx_text import P, points, read_paragraphs
from kg_core.outline import Document

_SECTIONS = "{http://schemas.microsoft.com/office/powerpoint/2010/main}"
_TEXT_PARTS = {"officeDocument", "slide", "slideLayout", "slideMaster", "notesSlide", "diagramData", "theme"}
_UNUSED_LAYOUTS = ("slideLayout", "slideMasters")  # a master lists them all; slides link to the ones in use
_MAIN_TYPE = re.compile(rb"application/[\w.-]+\.main\+xml")
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_UNNAMED_SECTION = re.compile(
    r"(default|untitled|summary) section|section \d+|默认节|无标题节|預設章節|未命名的章節", re.I
)


def read_pptx(path: Path, file: str) -> Document:
    with Archive(path, file) as archive:
        deck = _open(archive)
        check_pages(len(deck.slides), file)
        size = deck.element.find(P + "sldSz")
        page = Frame(0, 0, 720, 540) if size is None else Frame(0, 0, points(size.get("cx")), points(size.get("cy")))
        layouts: dict[str, Layout] = {}
        slides, pictures = [], {}
        for number, slide in enumerate(deck.slides, 1):
            layout = slide.slide_layout
            if layout.part.partname not in layouts:
                layouts[layout.part.partname] = Layout(layout, deck.element)
            shapes = Shapes(slide, layouts[layout.part.partname], page)
            slides.append(Slide(page, tuple(shapes.boxes), _notes(slide), _is_hidden(slide)))
            if is_wordless(slides[-1]):
                pictures[number] = [
                    Picture(frame, partial(packed_picture_rows, archive, name, frame))
                    for frame, name in shapes.pictures
                ]
        slides, warnings = read_pictures(slides, pictures, file)
    document = lay_out(slides, file)
    return replace(document, sections=_sections(deck, slides) or document.sections, warnings=warnings)


def shown_pages(path: Path, file: str) -> list[int]:
    """The numbers of the slides that are not hidden. An outline cannot say, as it has no line for a wordless slide."""
    with Archive(path, file) as archive:
        return [number for number, slide in enumerate(_open(archive).slides, 1) if not _is_hidden(slide)]


def _is_hidden(slide: Any) -> bool:
    return slide.element.get("show") in ("0", "false")


def _open(archive: Archive) -> Any:
    try:
        return Presentation(_text_only_copy(archive))
    except XMLSyntaxError as error:
        if "depth" in str(error):
            raise too_deep(archive.file) from error
        raise


def _text_only_copy(archive: Archive) -> io.BytesIO:
    """The deck as a plain presentation, which is all that python-pptx opens, and with its media left packed."""
    types = _MAIN_TYPE.sub(CONTENT_TYPE.PML_PRESENTATION_MAIN.encode(), archive.read("[Content_Types].xml"))
    parts = {"[Content_Types].xml": types}
    waiting = [""]
    while waiting:
        folder, name = posixpath.split(waiting.pop())
        listing = posixpath.join(folder, "_rels", name + ".rels")
        if listing not in archive:
            continue
        parts[listing] = _transitional(archive.read(listing))
        for link in parse_xml(parts[listing], archive.file):
            kind = link.get("Type", "").rpartition("/")[2]
            target = posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/")
            if target in parts or link.get("TargetMode") == "External" or (kind, folder[-12:]) == _UNUSED_LAYOUTS:
                continue
            stored = target if target in archive else unquote(target)
            if kind in _TEXT_PARTS and stored in archive:
                parts[target] = _transitional(archive.read(stored))
                waiting.append(target)
            elif kind == "image" and stored in archive:
                parts[target] = b""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as package:
        for name, data in parts.items():
            package.writestr(name, data)
    return copy


def _transitional(xml: bytes) -> bytes:
    return _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", xml)


def _notes(slide: Any) -> tuple[str, ...]:
    if not slide.has_notes_slide:
        return ()
    shapes = slide.notes_slide.element.iter(P + "sp")
    notes = (shape for shape in shapes if shape.find(f".//{P}ph[@type='body']") is not None)
    paragraphs = (p for shape in notes for body in shape.iter(P + "txBody") for p in read_paragraphs(body))
    return tuple(text for paragraph in paragraphs if (text := tidy(paragraph.text).strip()))


def _sections(deck: Any, slides: list[Slide]) -> tuple[tuple[int, str], ...]:
    """A section whose slides are all hidden is hidden too."""
    ids = (entry.get("id") for entry in deck.element.iterfind(f"{P}sldIdLst/{P}sldId"))
    pages = {id_: page for page, (id_, slide) in enumerate(zip(ids, slides, strict=True), 1) if not slide.hidden}
    sections = []
    for section in deck.element.iter(_SECTIONS + "section"):
        shown = [pages[id_] for entry in section.iter(_SECTIONS + "sldId") if (id_ := entry.get("id")) in pages]
        name = section.get("name", "").strip()
        if shown and name and not _UNNAMED_SECTION.fullmatch(name):
            sections.append((min(shown), name))
    return tuple(sections)
