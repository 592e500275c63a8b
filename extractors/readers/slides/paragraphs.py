"""Paragraphs as their author meant them: typed bullets and indents recognised, and broken sentences joined."""

import re
from dataclasses import replace

from extractors.readers.runs import is_wide
from extractors.readers.slides.boxes import Box, Paragraph
from extractors.readers.slides.wording import is_code, is_entry, weight
from kg_core.text import HAN, display_width

GLYPHS = "•●○◦▪▫■□◆◇◊►▶▸▹▷➢➤➣➔❖✓✔☑★☆※‣⁃·∙⚫⚪◼◻❑❒◾▻⮚🞂\ue000-\uf8ff"
_BULLET = re.compile(rf"[{GLYPHS}]\s*|[-—]{{2,3}}(?=[A-Z])|[-–—*－]{{1,3}}\s+(?=[^\s=])|[-–—－]{{1,3}}(?=[{HAN}])")
_NUMBERINGS = {
    "1.1": r"\d{1,2}(?:\.\d{1,2})+(?=\s+[A-Z]|\s*[^\x00-\x7f×倍个元米万亿秒])",
    "1.": r"\d{1,2}\s?(?:[.．](?!\d)|、)",
    "(1)": r"[(（]\s?\d{1,2}\s?[)）]",
    "1)": r"\d{1,2}[)）]",
    "①": "[①-⑳❶-❿⑴-⒇]",
    "一、": "[一二三四五六七八九十]{1,3}[、.．]",
    "（一）": "[(（][一二三四五六七八九十]{1,3}[)）]",
    "a.": r"[(（]?[a-hA-H](?:[.)]\s|[)）、．](?=[^\x00-\x7f])|[）、．])",
}
_NUMBERED = re.compile("|".join(f"({pattern})" for pattern in _NUMBERINGS.values()))
_CLOSED = (*".。．!！?？:：;；",)


def numbering(text: str) -> str:
    """The kind of number that a line starts with, if any."""
    match = _NUMBERED.match(text)
    if not match or not match.lastindex:
        return ""
    kind = list(_NUMBERINGS)[match.lastindex - 1]
    return kind + ".1" * (match[0].count(".") - 1) if kind == "1.1" else kind


def starts_item(text: str) -> bool:
    return bool(_BULLET.match(text) or numbering(text))


def cleaned(box: Box) -> Box:
    """Without empty paragraphs. Code keeps its lines and its spaces."""
    paragraphs: list[Paragraph] = []
    gap, last_row = False, ""
    for paragraph in box.paragraphs:
        if not paragraph.text.strip():
            gap = True
            continue
        if paragraph.kind != "code":
            paragraph = _without_typed_layout(paragraph)
        if gap and paragraphs:
            paragraph = replace(paragraph, after_gap=True, after_break=False)
        if paragraphs and _continues(paragraphs[-1], last_row, paragraph, box):
            paragraphs[-1] = paragraphs[-1].joined(paragraph)
        elif paragraph.text:
            paragraphs.append(paragraph)
        gap, last_row = False, paragraph.text
    return replace(box, paragraphs=tuple(paragraphs))


def _without_typed_layout(paragraph: Paragraph) -> Paragraph:
    text = paragraph.text.lstrip()
    lead = paragraph.text[: len(paragraph.text) - len(text)]
    ems = sum({"\t": 2, "\u3000": 1}.get(char, 0.35) for char in lead)
    bullet = numbering(text) or paragraph.bullet
    if typed := _BULLET.match(text):
        bullet, lead = "-" if typed[0][0] in "-–—－" else typed[0][0], lead + typed[0]
    if not lead and bullet == paragraph.bullet:
        return paragraph
    return replace(paragraph.without(len(lead)), indent=paragraph.indent + ems * paragraph.size, bullet=bullet)


def _continues(above: Paragraph, last_row: str, below: Paragraph, box: Box) -> bool:
    """Whether the author pressed Enter only to wrap a sentence."""
    end, start = last_row.rstrip(), below.text
    if below.bullet or below.after_gap or above.kind != "text" or below.kind != "text" or not (end and start):
        return False
    if end.endswith(_CLOSED) or abs(above.size - below.size) > 0.15 * above.size or is_code(start) or is_entry(start):
        return False
    if end.endswith((",", "，", "、")):
        return below.after_break or weight(end) > 4
    if is_wide(end[-1]) or is_wide(start[0]):
        full = display_width(end) * above.size / 2 > 0.85 * box.frame.width and display_width(end) > 36
        return full and (below.after_break or (above.bold == below.bold and start.rstrip().endswith(("。", "；"))))
    if below.after_break:
        return weight(end) >= 2 and (start[0].islower() or start[0] == "(" or below.centred)
    return start[0].islower() and weight(above.text) >= 4 and above.text[0].isupper() and weight(start) > 0
