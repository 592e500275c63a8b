"""White text in a PPTX is a blank only where it is sure to be unseen."""

import pytest
from lxml import etree
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_SHAPE
from pptx.util import Pt

from extractors.readers.slides.pptx_text import A, P

WHITE, NAVY = RGBColor(255, 255, 255), RGBColor(0, 0, 90)


def paint(fill):
    fill.solid()
    fill.fore_color.rgb = NAVY


def banner(slide, top=130):
    return slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, Pt(0), Pt(top), Pt(720), Pt(60))


def recolour(slide, answer):
    etree.SubElement(etree.SubElement(slide.element, P + "timing"), P + "attrName").text = "style.color"


def swap_light_and_dark(slide, answer):
    slide.slide_layout.slide_master.element.find(P + "clrMap").set("bg1", "dk1")


@pytest.mark.parametrize(
    ("change", "word"),
    [
        (lambda slide, answer: None, "____"),
        (lambda slide, answer: setattr(answer.font.color, "theme_color", MSO_THEME_COLOR.BACKGROUND_1), "____"),
        (lambda slide, answer: banner(slide, top=400), "____"),
        (lambda slide, answer: banner(slide), "Moore"),
        (lambda slide, answer: slide.shapes.add_group_shape([banner(slide)]), "Moore"),
        (lambda slide, answer: slide.slide_layout.shapes._spTree.append(banner(slide).element), "Moore"),
        (lambda slide, answer: paint(slide.shapes[0].fill), "Moore"),
        (lambda slide, answer: paint(slide.background.fill), "Moore"),
        (lambda slide, answer: paint(slide.slide_layout.slide_master.background.fill), "Moore"),
        (lambda slide, answer: setattr(answer.font.color, "brightness", -0.5), "Moore"),
        (lambda slide, answer: etree.SubElement(answer.font._rPr, A + "highlight"), "Moore"),
        (lambda slide, answer: setattr(answer.hyperlink, "address", "https://example.org"), "Moore"),
        (recolour, "Moore"),
        (swap_light_and_dark, "Moore"),
    ],
)
def test_an_answer_is_a_blank_only_with_nothing_but_white_behind_it(deck, change, word):
    slide = deck.slide()
    paragraph = deck.box(slide, "This one is called a ").text_frame.paragraphs[0]
    answer, rest = paragraph.add_run(), paragraph.add_run()
    answer.text, answer.font.color.rgb, rest.text = "Moore", WHITE, " machine."
    change(slide, answer)
    assert [line.text for line in deck.read().lines] == [f"This one is called a {word} machine."]


def test_a_line_that_is_all_unseen_is_left_out(deck, tree):
    slide = deck.slide("Machines", "Which kind has outputs on its states?", "The Moore machine has.")
    slide.placeholders[1].text_frame.paragraphs[1].runs[0].font.color.rgb = WHITE
    assert tree(deck.read()) == ["Machines", ">Which kind has outputs on its states?"]
