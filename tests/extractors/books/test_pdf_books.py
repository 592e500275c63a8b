import io

import pypdfium2 as pdfium
import pytest
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from extractors.readers import ocr
from tests.extractors.books.book_files import outline, read

FULL = "the quick brown fox jumps over the lazy dog and then runs off over the hill to"
FILLER = [f"Once {FULL}", *[f"and {FULL}"] * 4, "its den."]


def pdf(*pages):
    """Each page is a list of functions that draw on it."""
    registerFont(UnicodeCIDFont("STSong-Light"))
    data = io.BytesIO()
    canvas = Canvas(data, pagesize=(595, 842))
    for page in pages:
        for draw in page:
            draw(canvas)
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def lines(texts, top=100, left=72, size=11, font="Times-Roman"):
    def draw(canvas):
        canvas.setFont(font, size)
        for at, text in enumerate(texts):
            canvas.drawString(left, 842 - top - at * 1.25 * size, text)

    return draw


def bookmark(title, level):
    def draw(canvas):
        canvas.bookmarkPage(title)
        canvas.addOutlineEntry(title, title, level)

    return draw


def texts(document, kind="text"):
    return [line.text for line in document.lines if line.kind == kind]


def test_running_heads_stay_out_and_give_the_printed_page(tmp_path):
    bodies = [FILLER[:3], [f"and {FULL}", "its den. Then it sleeps."], FILLER]
    pages = [
        [lines(["Foxes"], top=40), lines([str(41 + at)], top=40, left=400), lines(body)]
        for at, body in enumerate(bodies)
    ]
    document = read(tmp_path, "a.pdf", pdf(*pages))
    taught = [(line.page, line.printed_page, line.text) for line in document.lines if line.teaches]
    assert taught[:2] == [(1, "41", " ".join([*FILLER[:4], "its den."])), (2, "42", "Then it sleeps.")]
    assert texts(document, "footer") == ["Foxes 41", "Foxes 42", "Foxes 43"]


def test_a_margin_note_does_not_cut_into_its_paragraph(tmp_path):
    page = [lines(FILLER[:2]), lines(["See section four."], top=116, left=470, size=8), lines(FILLER[2:], top=127.5)]
    document = read(tmp_path, "a.pdf", pdf(page))
    assert (texts(document), texts(document, "label")) == ([" ".join(FILLER)], ["See section four."])


def test_columns_are_read_down_even_when_drawn_across(tmp_path):
    column = [f"and the {n} foxes jump over the lazy dogs of the farm" for n in range(10, 20)]
    page = [lines([column[n + 5 * side]], 100 + 13 * n, 60 + 250 * side) for n in range(5) for side in (0, 1)]
    assert texts(read(tmp_path, "a.pdf", pdf(page))) == [" ".join(column)]


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("compu-", "ter", "computer"),
        ("self-", "test", "self-test"),
        ("fox-to-", "dog", "fox-to-dog"),
        ("TCP-", "IP", "TCP-IP"),
    ],
)
def test_only_the_typesetters_hyphens_go(tmp_path, end, start, joined):
    (text,) = texts(read(tmp_path, "a.pdf", pdf([lines([f"{FULL} {end}", f"{start} here."])])))
    assert text == f"{FULL} {joined} here."


def test_fake_bold_counts_once_and_doubled_characters_stay(tmp_path):
    page = [lines(["谢谢使用⽂件。"], left=left, font="STSong-Light") for left in (72, 72.3)]
    (text,) = texts(read(tmp_path, "a.pdf", pdf(page)))
    assert text.startswith("谢谢使用")
    assert len(text) == 7


def test_stretched_chinese_gets_no_spaces(tmp_path):
    page = [lines([char], left=72 + 19 * at, font="STSong-Light") for at, char in enumerate("栈是线性表。")]
    assert texts(read(tmp_path, "a.pdf", pdf(page))) == ["栈是线性表。"]


def test_bookmarks_give_levels_where_fonts_do_not(tmp_path):
    page = [bookmark("Foxes", 0), bookmark("Dens", 1), lines(["Foxes"], 60), lines(["Dens"], 80), lines(FILLER)]
    assert outline(read(tmp_path, "a.pdf", pdf(page)))[:2] == [("heading", 0, "Foxes"), ("heading", 1, "Dens")]


def test_large_words_in_a_diagram_are_not_headings(tmp_path):
    page = [lines(["Foxes"], 70, size=18), lines(FILLER), lines(["Input"], 250, 200, 18), lines(FILLER, 300)]
    document = read(tmp_path, "a.pdf", pdf(page))
    assert (texts(document, "heading"), texts(document, "label")) == (["Foxes"], ["Input"])


def test_a_listing_loses_its_line_numbers(tmp_path):
    page = [lines(FILLER), lines(["1", "2"], 200, 58), lines(["int x;", "x = 1;"], 200, font="Courier")]
    assert texts(read(tmp_path, "a.pdf", pdf(page)), "code") == ["int x;\nx = 1;"]


def scan():
    page = pdfium.PdfDocument(pdf([lines(["A stack is a kind of list."], size=14)]))[0]
    picture = ImageReader(page.render(scale=1.5).to_pil())
    return pdf([lambda canvas: canvas.drawImage(picture, 0, 0, 595, 842)])


@pytest.mark.parametrize("make", [scan, lambda: pdf([lines(["!#$%&*+@ ?<>^ #$%&"] * 9)])])
def test_without_ocr_unread_pages_are_named(tmp_path, monkeypatch, make):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    document = read(tmp_path, "a.pdf", make())
    assert not document.lines
    assert "page 1" in document.warnings[0]
    assert "--extra ocr" in document.warnings[0]


@pytest.mark.skipif(not ocr.is_installed(), reason="needs the ocr extra")
def test_a_scan_is_read(tmp_path):
    assert texts(read(tmp_path, "a.pdf", scan())) == ["A stack is a kind of list."]
