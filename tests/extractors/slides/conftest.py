import pytest
from pptx import Presentation
from pptx.util import Pt

from extractors.readers import read_document


class Deck:
    """A deck to fill in, 720 by 540 points."""

    def __init__(self, folder):
        self.folder, self.file = folder, Presentation()

    def slide(self, title=None, *bullets):
        """A bullet's level is the number of ">" before it."""
        slide = self.file.slides.add_slide(self.file.slide_layouts[6 if title is None else 1])
        if title is not None:
            slide.shapes.title.text = title
            frame = slide.placeholders[1].text_frame
            for index, bullet in enumerate(bullets):
                paragraph = frame.add_paragraph() if index else frame.paragraphs[0]
                paragraph.text = bullet.lstrip(">")
                paragraph.level = len(bullet) - len(bullet.lstrip(">"))
        return slide

    @staticmethod
    def box(parent, text, left=40, top=140, width=600, size=18, bold=False, font=None):
        shape = parent.shapes.add_textbox(Pt(left), Pt(top), Pt(width), Pt(size * 1.3 * (text.count("\n") + 2)))
        shape.text_frame.word_wrap = True
        shape.text_frame.text = text
        for paragraph in shape.text_frame.paragraphs:
            for run in paragraph.runs:
                run.font.size, run.font.bold, run.font.name = Pt(size), bold, font
        return shape

    def save(self):
        path = self.folder / "deck.pptx"
        self.file.save(path)
        return path

    def read(self):
        return read_document(self.save(), "deck.pptx")


@pytest.fixture
def deck(tmp_path):
    return Deck(tmp_path)


@pytest.fixture
def tree():
    """A document's teaching lines, each after as many ">" as its level."""

    def of(document, page=None):
        return [">" * line.level + line.text for line in document.lines if line.teaches and page in (None, line.page)]

    return of
