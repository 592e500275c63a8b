import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from extractors.readers import read_document
from extractors.readers.slides.symbols import from_pdf_font


class Slides:
    def __init__(self, path, size=(720, 540)):
        self.path, self.height, self.canvas = path, size[1], Canvas(str(path), pagesize=size)

    def row(self, left, top, *pieces, size=20, font="Helvetica"):
        """A piece is its text, or (text, changes) for another size, font, grey or rise."""
        for piece in pieces:
            text, style = (piece, {}) if isinstance(piece, str) else piece
            face = style.get("font", font), style.get("size", size)
            self.canvas.setFont(*face)
            self.canvas.setFillGray(style.get("grey", 0))
            self.canvas.drawString(left, self.height - top + style.get("rise", 0), text)
            left += pdfmetrics.stringWidth(text, *face)

    def read(self):
        self.canvas.save()
        return read_document(self.path, "deck.pdf")


@pytest.fixture
def slides(tmp_path):
    return Slides(tmp_path / "deck.pdf")


def test_a_title_in_small_capitals_is_whole_and_the_navigation_bar_is_left_out(slides, tree):
    for page in range(1, 4):
        slides.row(20, 20, "Basics", size=9)
        slides.row(120, 20, "Power", size=9)
        slides.row(20, 80, "O", ("HM", {"size": 24}), "'", ("S", {"size": 24}), " L", ("AW", {"size": 24}), size=30)
        slides.row(40, 200, "• Voltage grows with current")
        slides.row(660, 530, f"{page} / 3", size=9)
        slides.canvas.showPage()
    document = slides.read()
    assert (document.role, tree(document, 2)) == ("slides", ["Ohm's Law", ">Voltage grows with current"])


def test_wrapped_bullets_are_joined_and_nested_within_their_column(slides, tree):
    slides.row(20, 60, "Signals", size=32)
    for left, head, first, wrapped, child in [
        (30, "Analog", "Varies smoothly over", "time and amplitude", "Noisy"),
        (380, "Digital", "Is sampled by an", "ADC at a fixed rate", "Robust"),
    ]:
        slides.row(left, 150, head, font="Helvetica-Bold")
        slides.row(left + 10, 180, "• " + first)
        slides.row(left + 23, 204, wrapped)
        slides.row(left + 40, 230, "• " + child, size=18)
    assert tree(slides.read()) == [
        "Signals",
        *(">Analog", ">>Varies smoothly over time and amplitude", ">>>Noisy"),
        *(">Digital", ">>Is sampled by an ADC at a fixed rate", ">>>Robust"),
    ]


def test_chinese_sentences_are_joined_but_a_plain_list_is_not(slides, tree):
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    slides.row(20, 60, "线性表", size=32, font="STSong-Light")
    for top, text in [(150, "栈是一种线性表，只允许在一端进"), (190, "行插入和删除。")]:
        slides.row(30, top, text, font="STSong-Light")
    for top, text in [(350, "线性表的顺序存储结构"), (380, "线性表的链式存储")]:
        slides.row(30, top, text, font="STSong-Light")
    assert tree(slides.read())[1:] == [
        ">栈是一种线性表，只允许在一端进行插入和删除。",
        ">线性表的顺序存储结构",
        ">线性表的链式存储",
    ]


def test_an_answer_in_white_on_white_is_a_blank_but_white_on_a_banner_is_read(slides, tree):
    slides.canvas.rect(0, 450, 720, 90, fill=1)
    slides.row(20, 60, ("Machines", {"grey": 1}), size=32)
    slides.row(40, 200, "• This one is a ", ("Moore", {"grey": 1}), " machine")
    assert tree(slides.read()) == ["Machines", ">This one is a ____ machine"]


def test_scripts_stay_in_their_sentence(slides, tree):
    slides.row(20, 60, "Sampling", size=32)
    slides.row(40, 200, "• Sample at f", ("s", {"size": 14, "rise": -4}), " with 2", ("8", {"size": 14, "rise": 8}))
    assert tree(slides.read())[1] == ">Sample at f_s with 2⁸"


def test_cells_in_columns_are_a_table(slides):
    slides.row(20, 60, "Units", size=32)
    for top, cells in [(200, "Quantity Unit Sign"), (230, "Charge Coulomb Q"), (260, "Energy Joule E")]:
        for left, cell in zip((100, 280, 460), cells.split(), strict=True):
            slides.row(left, top, cell)
    assert [(line.kind, line.text) for line in slides.read().lines][2] == ("table", "Charge | Coulomb | Q")


@pytest.mark.parametrize(
    ("font", "stored", "shown"),
    [
        ("TeX-matha10", "‚“ÝÑ", "•=→"),
        ("Wingdings-Regular", "Ø", "•"),
        ("CambriaMath", "𝑥²", "x²"),
        ("Arial", "Ñ“", "Ñ“"),
    ],
)
def test_symbol_fonts_give_the_signs_that_they_draw(font, stored, shown):
    assert from_pdf_font(stored, font) == shown


@pytest.mark.parametrize("size", [(595, 842), (842, 595)])
def test_a_page_of_small_type_is_a_book_whichever_way_it_lies(tmp_path, size):
    book = Slides(tmp_path / "deck.pdf", size)
    for line in range(35):
        book.row(60, 60 + 13 * line, "A stack gives back its newest item first, and a queue its oldest.", size=10)
    assert book.read().role == "textbook"
