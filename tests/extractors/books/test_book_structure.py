import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.readers.books.latex import plain_latex
from extractors.readers.runs import Run, join_runs
from tests.extractors.books.book_files import marked, outline, read

PROSE = "It lets a program find what it needs without reading all the rest, and so it saves a great deal of time."


@pytest.mark.parametrize(
    ("section", "kind"),
    [
        ("## Exercises\n\n1. Is it so?\n2. Prove it.", "exercise"),
        ("## 3.4 思考与练习\n\n栈是什么？", "exercise"),
        ("## References\n\nKnuth, D. The Art of Computer Programming. 1968.", "reference"),
        (f"## References\n\n{PROSE}", "text"),
        ("## Index\n\nheap, 12\n\nstack, 3, 9", "contents"),
        (f"## Index\n\n{PROSE}", "text"),
        ("## 目录\n\n目录是文件系统中用来组织文件的一种结构。", "text"),
        ("## Hash index\n\n- quick to search\n- no ranges", "text"),
        (f"## Problems\n\n{PROSE}", "text"),
        (f"## Summary\n\n{PROSE}", "text"),
        ("## Acknowledgements\n\nWe thank our students.", "footer"),
        ("Exercise 2: What is a stack?\n\n- A tree\n- A list", "exercise"),
        ("Which is linear?\n\nA. A tree\n\nB. A list\n\nC. A graph", "exercise"),
    ],
)
def test_a_section_is_known_by_its_name_and_content(tmp_path, section, kind):
    document = read(tmp_path, "a.md", f"# Lists\n\n{PROSE}\n\n{section}\n\n## Queues\n\n{PROSE}")
    assert {line.kind for line in document.lines[2:-2]} - {"heading"} == {kind}
    assert [line.kind for line in document.lines[-2:]] == ["heading", "text"]


@pytest.mark.parametrize(
    ("source", "title", "levels"),
    [
        ("# Data\n## Chapter 1 Lists\n### Stacks\n## Chapter 2 Trees", "Data", [0, 1, 0]),
        ("## Lists\n#### Stacks\n### Queues", "Lists", [0, 1, 1]),
        ("# 第一章 表\n# 1.1 栈\n# 1.1.1 入栈\n# 第二章 树", "", [0, 1, 2, 0]),
        ("# Part I\n## Chapter 1 Lists\n# Part II\n## Chapter 2 Trees", "", [0, 0]),
        ("# 表\n# 第一章 表\n## 栈", "第一章 表", [0, 1]),
        ("第一章 表\n\n第一节 栈\n\n一、入栈\n\n第二章 树", "", [0, 1, 2, 0]),
    ],
)
def test_chapters_have_level_zero(tmp_path, source, title, levels):
    document = read(tmp_path, "a.md", source)
    assert (document.title, [line.level for line in document.lines if line.kind == "heading"]) == (title, levels)


def test_a_preface_and_the_contents_do_not_teach(tmp_path):
    source = f"# Preface\n\nThanks, all.\n\n# Contents\n\nLists .... 1\n\n# Chapter 1 Lists\n\n{PROSE}"
    assert [line.text for line in read(tmp_path, "a.md", source).lines if line.teaches] == ["Chapter 1 Lists", PROSE]


@pytest.mark.parametrize("entry", ["**heap** A tree.", "heap: A tree.", "**heap:** A tree.", "**heap**\n\nA tree."])
def test_a_glossary_entry_is_one_line_with_its_term_marked(tmp_path, entry):
    document = read(tmp_path, "a.md", f"# Trees\n\n## Glossary\n\n{entry}")
    assert (len(document.lines), marked(document, "glossary")) == (3, ["heap"])


def test_a_contents_list_without_page_numbers_gives_no_headings(tmp_path):
    source = "第一章 表\n1.1 栈\n第二章 树\n\n第一章 表\n1.1 栈\n栈是一种表。\n第二章 树\n树有根。"
    kinds = [kind for kind, *_ in outline(read(tmp_path, "a.txt", source))]
    assert kinds == ["contents"] * 3 + ["heading", "heading", "text", "heading", "text"]


def test_index_terms_are_marked(tmp_path):
    document = read(tmp_path, "a.md", "# Index\n\nheap, 12\n\nhash table, 3, 9–11\n\ntable, hash, 3")
    assert marked(document, "index") == ["heap", "hash table"]


def test_one_overlong_line_does_not_break_wrapped_text(tmp_path):
    wrapped = textwrap.wrap(f"{PROSE} " * 3, 60)
    wrapped[2] += " and a good many more words than the others"
    assert [line.text for line in read(tmp_path, "a.txt", "\n".join(wrapped)).lines] == [" ".join(wrapped)]


def test_plain_text_has_headings_and_code(tmp_path):
    document = read(tmp_path, "a.txt", f"Hash tables\n{PROSE}\nx = 1\nprint(x)\n2.5 volts are lost here\n")
    assert [kind for kind, *_ in outline(document)] == ["heading", "text", "code", "text"]


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.builds(Run, st.text("a栈 \n\t\u200b\xad\ufb01", max_size=5), st.booleans(), st.booleans())))
def test_marks_cover_visible_text(runs):
    text, marks = join_runs(runs)
    assert text == text.strip()
    assert "\n" not in text
    for mark in marks:
        assert text[mark.start : mark.end].strip() == text[mark.start : mark.end] != ""


@settings(derandomize=True, max_examples=200)
@given(
    st.lists(st.sampled_from(["\\frac", "\\sqrt", "\\hat", "\\left", "\\begin", "{", "}", "^", "_", " x", "\\alpha"]))
)
def test_broken_latex_leaves_no_commands(tokens):
    assert "\\" not in plain_latex("".join(tokens[:30]))
