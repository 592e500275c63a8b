"""Turn the outlines in decks/ into the sample courses' PPTX files.

In an outline, "# " starts the cover or the closing slide and "## " any other slide; a title that ends in
" [hidden]" hides its slide. Below a title, "- " is a bullet (two spaces a level), "| " a table row, "$ " a line
of code and "> " a speaker note.
"""

import re
from pathlib import Path

import pptx
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.presentation import Presentation
from pptx.slide import Slide
from pptx.util import Inches, Pt

SAMPLES = Path(__file__).parent
HIDDEN = " [hidden]"
COVER_LAYOUT, CONTENT_LAYOUT = 0, 1
MARGIN, TEXT_WIDTH = Inches(0.9), Inches(11.5)
BODY_TOP, PANEL_TOP = Inches(1.6), Inches(4.4)


def blank_deck() -> Presentation:
    """Restyle the library's 4:3 template as a 16:9 one, in the master so that slides inherit it."""
    deck = pptx.Presentation()
    deck.slide_width, deck.slide_height = Inches(13.333), Inches(7.5)
    master = deck.slide_master
    for layout in list(deck.slide_layouts)[CONTENT_LAYOUT + 1 :]:
        deck.slide_layouts.remove(layout)
    for template, rows in (
        (master, [(0.45, 1.0), (1.6, 5.2)]),
        (deck.slide_layouts[COVER_LAYOUT], [(2.3, 1.4), (3.8, 1.5)]),
    ):
        for shape, (top, height) in zip(template.placeholders, rows, strict=False):
            shape.left, shape.top, shape.width, shape.height = MARGIN, Inches(top), TEXT_WIDTH, Inches(height)
    title_style = master.element.xpath("//p:titleStyle/a:lvl1pPr")[0]
    title_style.set("algn", "l")
    master.element.xpath("//p:titleStyle//a:defRPr")[0].attrib.update({"sz": "3400", "b": "1"})
    master.element.xpath("//p:titleStyle//a:schemeClr")[0].set("val", "tx2")
    for level, size in enumerate(("2600", "2200", "2000"), start=1):
        master.element.xpath(f"//p:bodyStyle/a:lvl{level}pPr/a:defRPr")[0].set("sz", size)
    cover = deck.slide_layouts[COVER_LAYOUT]
    cover.element.xpath("//a:lvl1pPr[@algn='ctr']")[0].set("algn", "l")
    cover.background.fill.solid()
    cover.background.fill.fore_color.theme_color = MSO_THEME_COLOR.TEXT_2
    return deck


def marked(lines: list[str], mark: str) -> list[str]:
    return [line.removeprefix(mark) for line in lines if line.startswith(mark)]


def add_bullets(slide: Slide, lines: list[str]) -> None:
    bullets = [match for line in lines if (match := re.match(r"( *)- (.+)", line))]
    frame = slide.placeholders[1].text_frame
    frame.text = "\n".join(bullet[2] for bullet in bullets)
    for paragraph, bullet in zip(frame.paragraphs, bullets, strict=True):
        paragraph.level = len(bullet[1]) // 2


def add_table(slide: Slide, lines: list[str]) -> None:
    rows = [line.split(" | ") for line in lines]
    shape = slide.shapes.add_table(len(rows), len(rows[0]), MARGIN, PANEL_TOP, TEXT_WIDTH, Inches(0.45 * len(rows)))
    for row, texts in zip(shape.table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text


def add_code(slide: Slide, lines: list[str]) -> None:
    box = slide.shapes.add_textbox(MARGIN, PANEL_TOP, TEXT_WIDTH, Inches(0.35 * len(lines) + 0.1))
    box.fill.solid()
    box.fill.fore_color.theme_color = MSO_THEME_COLOR.ACCENT_1
    box.fill.fore_color.brightness = 0.85
    box.text_frame.word_wrap = True
    box.text_frame.text = "\n".join(lines)
    for paragraph in box.text_frame.paragraphs:
        paragraph.runs[0].font.name, paragraph.runs[0].font.size = "Courier New", Pt(18)


def add_slide(deck: Presentation, outline: str) -> None:
    heading, *lines = outline.splitlines()
    mark, title = heading.split(" ", 1)
    is_cover = mark == "#"
    slide = deck.slides.add_slide(deck.slide_layouts[COVER_LAYOUT if is_cover else CONTENT_LAYOUT])
    slide.placeholders[0].text = title.removesuffix(HIDDEN)
    add_bullets(slide, lines)
    if is_cover:
        for shape in slide.placeholders:
            for paragraph in shape.text_frame.paragraphs:
                paragraph.runs[0].font.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1
    if title.endswith(HIDDEN):
        slide.element.set("show", "0")
    for panel_mark, add_panel in (("| ", add_table), ("$ ", add_code)):
        if panel := marked(lines, panel_mark):
            body = slide.placeholders[1]
            body.left, body.top, body.width, body.height = MARGIN, BODY_TOP, TEXT_WIDTH, PANEL_TOP - BODY_TOP
            add_panel(slide, panel)
    if notes := marked(lines, "> "):
        slide.notes_slide.notes_text_frame.text = "\n".join(notes)


def make_deck(outline: Path) -> None:
    deck = blank_deck()
    for slide in outline.read_text(encoding="utf-8").strip().split("\n\n"):
        add_slide(deck, slide)
    properties = deck.core_properties
    properties.title = deck.slides[0].placeholders[0].text
    properties.author = properties.last_modified_by = properties.comments = ""
    # The template's thumbnail and application properties describe another file.
    package = deck.part.package
    for kind in (RELATIONSHIP_TYPE.THUMBNAIL, RELATIONSHIP_TYPE.EXTENDED_PROPERTIES):
        package.drop_rel(package.relate_to(package.part_related_by(kind), kind))
    folder = SAMPLES / "courses" / outline.parent.name / "slides"
    folder.mkdir(parents=True, exist_ok=True)
    deck.save(str(folder / f"{outline.stem}.pptx"))


if __name__ == "__main__":
    for path in sorted(SAMPLES.glob("decks/*/*.txt")):
        make_deck(path)
