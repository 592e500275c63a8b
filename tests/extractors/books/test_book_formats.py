import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

import kg_builder
from tests.extractors.books.book_files import (
    CHINESE,
    ENGLISH,
    WRITERS,
    epub_of,
    marked,
    outline,
    read,
    saved,
)

SHAPES = {
    "English": (ENGLISH, "h0 h1 t2 t2 t3 t3 h1 t2 e2 e2 h0 h1 t2"),
    "Chinese": (CHINESE, "h0 h1 t2 t2 t3 t3 e2 e2 h0 h1 t2"),
}


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("language", SHAPES)
def test_one_book_reads_the_same_in_every_format(tmp_path, language, suffix):
    book, shape = SHAPES[language]
    document = read(tmp_path, f"book.{suffix.upper()}", WRITERS[suffix](book), role=None)
    assert document.role == "textbook"
    assert [text for *_, text in outline(document)] == [text.replace("**", "") for _, text in book]
    assert " ".join(f"{kind[0]}{level}" for kind, level, _ in outline(document)) == shape
    if book is ENGLISH and suffix != "txt":
        assert marked(document, "bold") == ["linked list", "stack", "binary tree"]


@pytest.mark.parametrize(("book", "sure"), [(ENGLISH, {"stack", "binary tree"}), (CHINESE, {"链表", "二叉树"})])
def test_one_book_builds_the_same_concepts_from_every_format(tmp_path, book, sure):
    concepts = {}
    for suffix in ("md", "docx", "epub", "rtf", "pdf"):
        (path := tmp_path / f"book.{suffix}").write_bytes(WRITERS[suffix](book))
        course = kg_builder.build(path, output=tmp_path / f"{suffix}.kg")
        concepts[suffix] = [(concept.name, concept.definition) for concept in course.concepts]
    assert sure <= {name for name, _ in concepts["md"]}
    assert concepts == dict.fromkeys(concepts, concepts["md"])


@pytest.mark.parametrize("suffix", ["md", "txt"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "gbk"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(tmp_path, suffix, encoding, line_end):
    clean = WRITERS[suffix](CHINESE)
    text = "\ufeff" * (encoding == "utf-16-be") + clean.decode().replace("\n", line_end)
    assert read(tmp_path, f"a.{suffix}", text.encode(encoding)) == read(tmp_path, f"a.{suffix}", clean)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Shown. <!-- wrong --> Too.\n\n<!--\n\n# Old\n\nWrong.\n\n-->", [("text", "Shown. Too.")]),
        ("---\ntitle: A\n---\nText.", [("text", "Text.")]),
        (r"So $V_{1} = \frac{a+b}{2}\,\Omega$ holds.", [("text", "So V₁ = (a+b)/2 Ω holds.")]),
        ("It costs $5, or $10 with tax.", [("text", "It costs $5, or $10 with tax.")]),
        ("$$\nx^2\n- y\n$$", [("formula", "x² - y")]),
        ("Type `$a_b$` here.", [("text", "Type $a_b$ here.")]),
        ("H<sub>2</sub>O & a < b", [("text", "H₂O & a < b")]),
        ("**注意：**栈是\n线性表。", [("text", "注意：栈是线性表。")]),
        ("![C:\\a.jpg](a.jpg)\n\nFigure 9: A circuit", [("label", "Figure 9: A circuit")]),
        ("# 第一章 绪　论", [("heading", "第一章 绪论")]),
        ("Figure 9 shows a circuit.", [("text", "Figure 9 shows a circuit.")]),
        ("| a | b |\n|---|---|\n| 1 | 2 |", [("table", "a | b"), ("table", "1 | 2")]),
        ("```c\n# x\n  y;\n```", [("code", "# x\n  y;")]),
        ("```{note}\nA fuse melts.\n```", [("text", "A fuse melts.")]),
        ('!!! tip "Hint"\n\n    A fuse melts.\n', [("text", "Hint"), ("text", "A fuse melts.")]),
        ("stack\n\n:   A list with one open end.", [("text", "stack: A list with one open end.")]),
        ("    " + "The rating must be high. " * 4, [("text", ("The rating must be high. " * 4).strip())]),
        ("- [A](#a)\n- [B](#b)\n- [C](c.md)", [("contents", "A"), ("contents", "B"), ("contents", "C")]),
    ],
)
def test_markdown_gives_what_a_reader_sees(tmp_path, source, expected):
    assert [(kind, text) for kind, _, text in outline(read(tmp_path, "a.md", source))] == expected


def test_epub_styles_hidden_text_and_mathml(tmp_path):
    page = (
        '<p>A <span class="strong">heap</span><span class="gone"> wrong</span> takes '
        "<math><msup><mi>n</mi><mn>2</mn></msup></math> steps.</p><dl><dt>root</dt><dd>The top node.</dd></dl>"
    )
    document = read(tmp_path, "a.epub", epub_of([page]))
    assert [line.text for line in document.lines] == ["A heap takes n² steps.", "root: The top node."]
    assert (marked(document, "bold"), marked(document, "glossary")) == (["heap"], ["root"])


def test_word_gives_accepted_changes_and_no_hidden_text(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("A queue is ")
    paragraph._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>not </w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>fair.</w:t></w:r></w:ins>"))
    paragraph.add_run(" The answer is B.").font.hidden = True
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, "ab", strict=True):
        cell.text = text
    assert outline(read(tmp_path, "a.docx", saved(document))) == [
        ("text", 1, "A queue is fair."),
        ("table", 1, "a | b"),
    ]


def test_word_headings_get_their_automatic_numbers(tmp_path):
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for level, (form, text) in enumerate([("chineseCounting", "第%1章"), ("decimal", "%1.%2")])
    )
    numbering = document.part.numbering_part.element
    numbering.append(parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>'))
    numbering.append(parse_xml(f'<w:num {nsdecls("w")} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))
    for level, text in [(0, "表"), (1, "栈"), (0, "树"), (1, "堆")]:
        number = f'<w:numPr {nsdecls("w")}><w:ilvl w:val="{level}"/><w:numId w:val="90"/></w:numPr>'
        document.add_heading(text, level + 1)._p.pPr.append(parse_xml(number))
    texts = [line.text for line in read(tmp_path, "a.docx", saved(document)).lines]
    assert texts == ["第一章 表", "1.1 栈", "第二章 树", "2.1 堆"]


def test_word_headings_without_styles_are_known_by_size(tmp_path):
    document = docx.Document()
    for size, text in [(20, "Lists"), (15, "Stacks"), (11, ENGLISH[2][1]), (20, "Trees"), (11, ENGLISH[2][1])]:
        document.add_paragraph().add_run(text).font.size = Pt(size)
    lines = outline(read(tmp_path, "a.docx", saved(document)))
    assert [line[1:] for line in lines if line[0] == "heading"] == [(0, "Lists"), (1, "Stacks"), (0, "Trees")]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"{\f1 \'d5\'bb}\par", "栈"),
        (r"\u-10174?\u-8289?\par", "𠮟"),
        (r"a{\v  hidden} b{\footnote c}\par", "a b"),
        (r"So {\mmath{\*\moMath{\mf{\mnum{\mr a}}{\mden{\mr b}}}}} holds.\par", "So a/b holds."),
        (r"\intbl a\cell b\cell\row", "a | b"),
    ],
)
def test_rtf_text_is_whole(tmp_path, body, text):
    source = r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f1\fcharset134 SimSun;}}" + body + "}"
    assert [line.text for line in read(tmp_path, "a.rtf", source).lines] == [text]


def test_notes_given_as_slides_have_a_slide_for_each_heading(tmp_path):
    document = read(tmp_path, "a.md", "# Lists\n\n## Stacks\n\n- push\n", role="slides")
    assert document.role == "slides"
    assert [(line.page, line.level) for line in document.lines] == [(1, 0), (2, 0), (2, 2)]
