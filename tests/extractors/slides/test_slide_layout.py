import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.readers.runs import Run
from extractors.readers.slides.boxes import Box, Frame, Paragraph, Slide
from extractors.readers.slides.layout import lay_out

SENTENCE = "A stack gives back its newest item first."


@pytest.mark.parametrize(
    ("typed", "levels"),
    [
        ("步骤如下：\n1. 确定功能\n- 函数名\n- 职责\n2. 确定输入\n- 参数类型", [1, 2, 3, 3, 2, 3]),
        ("一、线性结构\n（1）栈\n（2）队列\n二、树形结构\n（1）二叉树", [1, 2, 2, 1, 2]),
        ("1. Linear lists\n1.1 Stacks\n1.2 Queues\n2. Trees", [1, 2, 2, 1]),
        ("• Linear lists\n    • Stacks\n    • Queues\n• Trees", [1, 2, 2, 1]),
        ("闰年：\n4的倍数，但不是100的倍数；\n或400的倍数\n\n其余的年份都是平年，只有365天。", [1, 2, 2, 1]),
        ("(1)on\n注册监听器\n(2)emit\n发射事件", [1, 2, 1, 2]),
        ("进程对象提供一系列属性。\npid：进程号。\nenv：环境变量。\nargv：参数。", [1, 2, 2, 2]),
        ("模块和文件是一一对应的，一个文件就是一个模块。\n　　核心模块的优先级仅次于缓存，加载也很快。", [1, 1]),
        ("The first case is:\nan empty list here\nThe second case is:\na list with one item", [1, 2, 1, 2]),
    ],
)
def test_typed_layout_gives_levels(deck, typed, levels):
    deck.box(deck.slide("Title"), typed)
    assert [line.level for line in deck.read().lines[1:] if line.teaches] == levels


@pytest.mark.parametrize("title", ["闭包（closure）的概念", "printf()", "1、__filename", "What is a stack?"])
def test_a_box_at_the_top_is_the_title_though_stored_last(deck, tree, title):
    slide = deck.slide()
    deck.box(slide, SENTENCE, top=200)
    deck.box(slide, title, top=0, left=0, size=28)
    assert tree(deck.read()) == [title, ">" + SENTENCE]


def test_a_slide_of_plain_sentences_has_no_title(deck, tree):
    slide = deck.slide()
    deck.box(slide, SENTENCE, top=100)
    deck.box(slide, "A queue gives back its oldest item first.", top=200)
    assert [line[0] for line in tree(deck.read())] == [">", ">"]


def test_a_running_head_is_not_the_title(deck, tree):
    for title in ("Stacks", "Queues", "Trees", "Graphs"):
        slide = deck.slide()
        deck.box(slide, "Data Structures", top=5, size=28)
        deck.box(slide, title, top=70, size=26)
        deck.box(slide, f"{title} hold their items in a known order.", top=200)
        deck.box(slide, "Department of Computing, autumn term, all rights reserved", top=510, size=10)
    assert tree(deck.read(), 3) == ["Trees", ">Trees hold their items in a known order."]


def test_a_banner_outranks_a_placeholder_used_as_a_sub_heading(deck, tree):
    slide = deck.slide("线性表的定义", "线性表是有限序列。")
    title = slide.shapes.title
    title.left, title.top, title.width, title.height = 457200, 900000, 8229600, 600000
    deck.box(slide, "2.1 线性表的逻辑结构", top=0, size=44)
    assert tree(deck.read()) == ["2.1 线性表的逻辑结构", ">线性表的定义", ">>线性表是有限序列。"]


def test_bullets_stay_under_their_own_column_head(deck, tree):
    slide = deck.slide("Signals")
    deck.box(slide, "• Sampled\n• Quantized", left=380, top=180, width=280)
    deck.box(slide, "Analog", top=145, width=280, size=22, bold=True)
    deck.box(slide, "Digital", left=380, top=145, width=280, size=22, bold=True)
    deck.box(slide, "• Continuous\n• Noisy", top=180, width=280)
    assert tree(deck.read()) == [
        "Signals",
        ">Analog",
        ">>Continuous",
        ">>Noisy",
        ">Digital",
        ">>Sampled",
        ">>Quantized",
    ]


def test_a_card_holds_the_text_beside_it(deck, tree):
    slide = deck.slide("Lists")
    for top, name, text in [(160, "Stack", SENTENCE), (260, "Queue", "A queue gives back its oldest item first.")]:
        deck.box(slide, name, top=top, width=90, bold=True)
        deck.box(slide, text, left=140, top=top, width=500)
    assert tree(deck.read())[1:4] == [">Stack", ">>" + SENTENCE, ">Queue"]


def test_code_output_and_flowchart_labels_stay_out_of_the_hierarchy(deck, tree):
    slide = deck.slide("Loops")
    deck.box(slide, "while n > 0:\n    print(n)", left=250, width=200)
    deck.box(slide, "Output:\n2\n1\nLift off!", left=550, width=120)
    for top, label in [(140, "Yes"), (200, "No"), (260, "Done?")]:
        deck.box(slide, label, top=top, width=80)
    deck.box(slide, "A loop repeats while its condition holds.", top=420)
    document = deck.read()
    assert tree(document) == ["Loops", ">A loop repeats while its condition holds."]
    assert any("while n > 0:\n    print(n)" in line.text for line in document.lines if line.kind == "code")


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("*用于声明一个指针变量。", "*用于声明一个指针变量。"),
        ("A stack gives back its\vnewest item first.", SENTENCE),
        (
            "线性表中的数据元素具有相同类型，\n相邻元素具有前驱和后继关系。",
            "线性表中的数据元素具有相同类型，相邻元素具有前驱和后继关系。",
        ),
    ],
)
def test_a_sentence_is_whole_however_it_was_typed(deck, tree, typed, text):
    deck.box(deck.slide("Title"), typed)
    assert tree(deck.read()) == ["Title", ">" + text]


@pytest.mark.parametrize(
    ("title", "line", "kind"),
    [
        ("内容提纲", "闭包的概念", "contents"),
        ("Agenda", "Stacks", "contents"),
        ("Exercise 2", "A stack is first in, first out", "exercise"),
        ("作业", "完成第三题", "exercise"),
        ("作业", "作业是用户提交给系统的一项任务。", "text"),
        ("References", "Knuth, The Art of Computer Programming, 1968", "reference"),
        ("References", "A reference is another name for an object", "text"),
        ("Thank you!", "See you next week", "footer"),
        ("Stacks", "单击此处添加文本", "footer"),
        ("Stacks", "https://example.org/stacks", "reference"),
        ("Power", "P = I × V", "formula"),
        ("Calls", "printf()：在屏幕上输出一个字符串", "text"),
    ],
)
def test_a_line_that_teaches_nothing_says_what_it_is(deck, title, line, kind):
    deck.slide(title, line)
    assert deck.read().lines[1].kind == kind


def test_covers_and_dividers_name_the_deck_and_its_sections(deck, tree):
    cover = deck.slide()
    deck.box(cover, "CS 101 Spring 2025", top=80, size=44)
    deck.box(cover, "Linear Lists", top=180, size=32)
    deck.box(cover, "Professor Wang", top=300)
    divider = deck.slide()
    deck.box(divider, "第 一 部 分", top=80, size=40)
    deck.box(divider, "模块简介", top=145, size=24)
    deck.box(divider, "某某师范大学软件学院", left=400, top=400, width=200).rotation = 20
    document = deck.read()
    assert tree(document) == ["Linear Lists", "第一部分 模块简介"]
    assert (document.title, document.sections) == ("Linear Lists", ((2, "第一部分 模块简介"),))


def test_every_animation_step_keeps_its_text(deck, tree):
    for step in range(8):
        slide = deck.slide()
        deck.box(slide, "Towers of Hanoi", top=20, size=30)
        deck.box(slide, "Move one disc at a time.", top=120)
        deck.box(slide, str(step), top=300)
    assert tree(deck.read(), 8) == ["Towers of Hanoi", ">Move one disc at a time."]


places = st.integers(0, 500)
words = st.sampled_from(["stack", "栈是线性表", "x = f(y);", "1.", "•", "-", "：", "。", " ", "\t", "42", "Next step"])
runs = st.builds(Run, words, st.booleans(), st.booleans(), st.booleans())
paragraphs = st.builds(
    Paragraph, st.lists(runs, max_size=4).map(tuple), st.sampled_from([8, 18, 40]), st.integers(0, 3), places
)
boxes = st.builds(
    Box,
    st.builds(lambda x, y, width, height: Frame(x, y, x + width, y + height), places, places, places, places),
    st.lists(paragraphs, min_size=1, max_size=4).map(tuple),
    st.sampled_from(["title", "body", "loose", "drawn", "footer", "table"]),
).filter(lambda box: box.text)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(boxes, max_size=6))
def test_any_slide_keeps_each_word_once_in_a_sound_tree(boxes):
    lines = lay_out([Slide(Frame(0, 0, 720, 540), tuple(boxes))], "deck.pptx").lines
    for word in ("stack", "栈", "Next"):
        assert sum(line.text.count(word) for line in lines) == sum(box.text.count(word) for box in boxes)
    assert all(line.level >= 1 and line.kind != "heading" for line in lines[1:])
    assert all(0 <= mark.start < mark.end <= len(line.text) for line in lines for mark in line.marks)
    assert not any(re.match(r"\s|•", line.text) for line in lines if line.teaches)
