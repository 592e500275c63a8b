import zipfile

import pytest
from lxml import etree
from pptx.dml.color import RGBColor
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.util import Pt

from extractors.readers import read_document
from kg_core.errors import InputError

NAMESPACES = """xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
    xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"
    xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"
    xmlns:d="http://schemas.openxmlformats.org/drawingml/2006/diagram"
    xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"
    xmlns:a14="http://schemas.microsoft.com/office/drawing/2010/main"
    xmlns:p14="http://schemas.microsoft.com/office/powerpoint/2010/main" """
PRESENTATION = b"application/vnd.openxmlformats-officedocument.presentationml.presentation.main+xml"


def element(xml):
    return etree.fromstring(f"<root {NAMESPACES}>{xml}</root>")[0]


def rewritten(path, name, *replacements):
    copy = path.with_name(name)
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(copy, "w") as target:
        for part in source.namelist():
            data = source.read(part)
            for old, new in replacements:
                data = data.replace(old, new)
            target.writestr(part, data)
    return read_document(copy, name)


@pytest.mark.parametrize(
    ("name", "replacements"),
    [
        ("show.ppsx", [(PRESENTATION, PRESENTATION.replace(b"presentation.main", b"slideshow.main"))]),
        ("template.potx", [(PRESENTATION, PRESENTATION.replace(b"presentation.main", b"template.main"))]),
        ("macros.PPTM", [(PRESENTATION, b"application/vnd.ms-powerpoint.presentation.macroEnabled.main+xml")]),
        (
            "strict.pptx",
            [
                (b"http://schemas.openxmlformats.org/%s/2006/" % part, b"http://purl.oclc.org/ooxml/%s/" % part)
                for part in (b"drawingml", b"presentationml", b"officeDocument")
            ],
        ),
    ],
)
def test_every_zipped_form_reads_alike(deck, tree, name, replacements):
    deck.slide("Trees", "Binary tree", ">Heap")
    assert tree(rewritten(deck.save(), name, *replacements)) == ["Trees", ">Binary tree", ">>Heap"]


def test_an_external_entity_is_not_read(deck, tmp_path):
    (tmp_path / "private.txt").write_text("salary")
    deck.slide("Trees", "Binary ENTITY tree")
    doctype = f'<!DOCTYPE s [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]><p:sld '.encode()
    document = rewritten(deck.save(), "entity.pptx", (b"<p:sld ", doctype), (b"ENTITY tree", b"&e; tree"))
    assert [line.text for line in document.lines] == ["Trees", "Binary"]


def test_deep_nesting_is_refused_by_name(deck):
    deck.slide("Trees", "Heap")
    with pytest.raises(InputError, match="levels deep"):
        rewritten(deck.save(), "deep.pptx", (b"</p:spTree>", b"<p:grpSp>" * 300 + b"</p:grpSp>" * 300 + b"</p:spTree>"))


def maths(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    ("equation", "text"),
    [
        (f"<m:sSup><m:e>{maths('𝑥')}</m:e><m:sup>{maths('2')}</m:sup></m:sSup>", "x²"),
        (f"<m:f><m:num>{maths('a+b')}</m:num><m:den>{maths('N')}</m:den></m:f>", "(a+b)/N"),
        (f"<m:rad><m:deg/><m:e>{maths('n')}</m:e></m:rad>", "√(n)"),
        (f"<m:d><m:e>{maths('y')}</m:e><m:e>{maths('x')}</m:e></m:d>", "(y|x)"),
        (
            f'<m:nary><m:naryPr><m:chr m:val="∑"/></m:naryPr><m:sub>{maths("i")}</m:sub>'
            f"<m:e>{maths('w')}</m:e></m:nary>",
            "∑_i w",
        ),
    ],
)
def test_a_box_with_an_equation_is_read_once_with_its_maths(deck, tree, equation, text):
    slide = deck.slide("Loss", "The loss is ")
    shape = slide.placeholders[1].element
    alternatives = element('<mc:AlternateContent><mc:Choice Requires="a14"/><mc:Fallback/></mc:AlternateContent>')
    alternatives[1].append(etree.fromstring(etree.tostring(shape)))
    shape.txBody.p_lst[0].append(element(f"<a14:m><m:oMath>{equation}</m:oMath></a14:m>"))
    shape.addprevious(alternatives)
    alternatives[0].append(shape)
    assert tree(deck.read()) == ["Loss", f">The loss is {text}"]


def test_smart_art_keeps_its_hierarchy_and_order(deck, tree):
    slide = deck.slide("学习")
    points = "".join(
        f'<d:pt modelId="{name}"><d:t><a:p><a:r><a:t>{name}</a:t></a:r></a:p></d:t></d:pt>'
        for name in ("回归", "分类", "监督学习")
    )
    links = "".join(
        f'<d:cxn srcId="{parent}" destId="{child}" srcOrd="{order}"/>'
        for parent, child, order in [
            ("监督学习", "回归", 1),
            ("监督学习", "分类", 0),
            ("0", "监督学习", 0),
            ("回归", "0", 0),
        ]
    )
    model = f'<d:dataModel {NAMESPACES}><d:pt modelId="0" type="doc"/>{points}{links}</d:dataModel>'
    part = Part(PackURI("/ppt/diagrams/data1.xml"), "application/xml", slide.part.package, model.encode())
    link = slide.part.relate_to(part, "http://schemas.openxmlformats.org/officeDocument/2006/relationships/diagramData")
    frame = f'<p:graphicFrame><a:graphic><a:graphicData><d:relIds r:dm="{link}"/></a:graphicData></a:graphic></p:graphicFrame>'  # noqa: E501
    slide.shapes.element.append(element(frame))
    assert tree(deck.read()) == ["学习", ">监督学习", ">>分类", ">>回归"]


def test_grouped_text_is_placed_by_its_group(deck, tree):
    slide = deck.slide("Order")
    deck.box(slide, "This sentence stands in the middle.", top=250)
    group = slide.shapes.add_group_shape()
    deck.box(group, "This sentence was moved to the bottom.", top=150)
    group.top = Pt(400)
    assert tree(deck.read())[1:] == [">This sentence stands in the middle.", ">This sentence was moved to the bottom."]


def test_a_table_is_a_line_a_row_outside_the_hierarchy(deck):
    table = deck.slide("Types").shapes.add_table(2, 2, Pt(50), Pt(200), Pt(400), Pt(100)).table
    for cell, text in zip(table.iter_cells(), ["Type", "Bytes", "int", "4"], strict=True):
        cell.text = text
    assert [line.text for line in deck.read().lines if line.kind == "table"] == ["Type | Bytes", "int | 4"]


def test_hidden_slides_and_notes_are_private_and_name_nothing(deck):
    deck.slide("Grading").element.set("show", "0")
    deck.slide("Stacks", "Last in, first out").notes_slide.notes_text_frame.text = "Ask Li about the exam"
    hidden, shown = (slide.slide_id for slide in deck.file.slides)
    sections = "".join(
        f'<p14:section name="{name}"><p14:sldIdLst><p14:sldId id="{id_}"/></p14:sldIdLst></p14:section>'
        for name, id_ in [("Answers", hidden), ("Lists", shown)]
    )
    deck.file.element.append(
        element(f"<p:extLst><p:ext><p14:sectionLst>{sections}</p14:sectionLst></p:ext></p:extLst>")
    )
    document = deck.read()
    assert [(line.page, line.text) for line in document.lines if line.private] == [
        (1, "Grading"),
        (2, "Ask Li about the exam"),
    ]
    assert (document.title, document.sections) == ("deck", ((2, "Lists"),))


@pytest.mark.parametrize(
    ("properties", "stored", "shown"),
    [
        ('><a:latin typeface="Symbol"/>', "m a b", "μ α β"),
        ('><a:sym typeface="Symbol"/>', "\uf073\uf0a3m", "σ≤m"),
        ('><a:sym typeface="Wingdings"/>', "\uf0e0", "→"),
        ('baseline="30000">', "2", "²"),
        ('baseline="-25000">', "i+1", "_(i+1)"),
    ],
)
def test_characters_come_out_as_they_are_shown(deck, tree, properties, stored, shown):
    paragraph = deck.slide("Mean", "Write it as ").placeholders[1].element.txBody.p_lst[0]
    paragraph.append(element(f"<a:r><a:rPr {properties}</a:rPr><a:t>{stored}</a:t></a:r>"))
    assert tree(deck.read())[1] == f">Write it as {shown}"


def test_a_coloured_term_counts_as_bold(deck):
    paragraph = deck.slide("Loops", "- Each pass changes the ").placeholders[1].text_frame.paragraphs[0]
    term = paragraph.add_run()
    term.text, term.font.color.rgb = "counter", RGBColor(255, 0, 0)
    line = deck.read().lines[1]
    assert [(line.text[mark.start : mark.end], mark.style) for mark in line.marks] == [("counter", "bold")]
