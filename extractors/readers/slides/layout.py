"""Slides of boxes to an outline. PPTX, PDF, RTF and OCR all come through here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import PurePosixPath
from textwrap import dedent

from extractors.readers.numbering import is_part
from extractors.readers.runs import join_runs, marks_within
from extractors.readers.slides.boxes import Paragraph, Slide, letters
from extractors.readers.slides.furniture import mark_furniture
from extractors.readers.slides.kinds import classify
from extractors.readers.slides.levels import with_levels
from extractors.readers.slides.purposes import body_kind, is_farewell
from extractors.readers.slides.reading_order import in_reading_order
from extractors.readers.slides.titles import Habits, split_title
from extractors.readers.slides.wording import weight
from kg_core.outline import Document, Kind, Line
from kg_core.text import HAN

_SPACED_OUT = re.compile(rf"^[{HAN}](?: [{HAN}]{{2}}(?= [{HAN}]$)| [{HAN}](?!\S))+")  # 第 一 部 分
_TYPED_ORNAMENT = re.compile(r"[•●■◆►▶➢★\s]*")


def lay_out(slides: Sequence[Slide], file: str) -> Document:
    slides = mark_furniture(slides)
    habits = Habits.of(slides)
    lines: list[Line] = []
    sections = []
    title = PurePosixPath(file).stem
    for page, slide in enumerate(slides, 1):
        opens_deck = page == 1 and len(slides) > 1
        found = list(_slide_lines(slide, habits, opens_deck))
        if found and found[0].kind == "heading" and not slide.hidden and not _has_body(found):
            if opens_deck:
                title = found[0].text
            elif _is_divider(slide, found[0].text):
                sections.append((page, found[0].text))
        found += (Line(note, "note", 1) for note in slide.notes)
        lines += (replace(line, page=page, hidden=slide.hidden) for line in found)
    return Document(file, "slides", tuple(lines), title, tuple(sections))


def _has_body(lines: Sequence[Line]) -> bool:
    return any(line.kind in ("text", "code", "table", "formula") for line in lines)


def _is_divider(slide: Slide, title: str) -> bool:
    """A title alone in the middle of a slide, or one that numbers a part, opens a section."""
    largest = max(slide.boxes, key=lambda box: box.size)
    central = letters(largest.text) in letters(title) and largest.frame.middle > 0.3 * slide.frame.height
    return is_part(title) or (central and 0 < weight(title) < 10)


def _slide_lines(slide: Slide, habits: Habits, opens_deck: bool) -> Iterator[Line]:
    title, boxes = split_title(slide.boxes, slide.frame, habits)
    if title:
        yield _line(title.paragraphs[0], "footer" if is_farewell(title.text) else "heading", 0)
    purpose = body_kind(title.text if title else "", boxes, opens_deck)
    paragraphs = with_levels(in_reading_order(classify(boxes, slide.frame)))
    for is_code, group in groupby(paragraphs, key=lambda pair: pair[0].kind == "code"):
        if is_code:
            listing = list(group)
            text = "\n".join(paragraph.text.replace("\xa0", " ").rstrip() for paragraph, _ in listing)
            yield Line(dedent(text), "code", listing[0][1])
            continue
        for paragraph, level in group:
            kind = purpose if purpose and paragraph.kind in ("text", "label") else paragraph.kind
            line = _line(paragraph, kind, level)
            if line.text:
                yield line


def _line(paragraph: Paragraph, kind: Kind, level: int) -> Line:
    text, marks = join_runs(paragraph.runs)
    if kind != "table" and _SPACED_OUT.match(text):
        text, marks = _SPACED_OUT.sub(lambda match: match[0].replace(" ", ""), text), ()
    start = ornament.end() if (ornament := _TYPED_ORNAMENT.match(text)) else 0
    text, marks = text[start:], marks_within(marks, start, len(text))
    # Emphasis sets a part of a line apart, so a line that is marked throughout has none.
    stressed = (mark for mark in marks if mark.end - mark.start < len(text) and letters(text[mark.start : mark.end]))
    return Line(text, kind, level, marks=tuple(stressed))
