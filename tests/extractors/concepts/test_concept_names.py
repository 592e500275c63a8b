import re

import pytest

from extractors.concepts.ranking import find_terms
from extractors.tagger.settings import Span
from extractors.term_list import read_term_list
from kg_core.errors import InputError
from tests.outlines import book, graph_of


def found(text, given=()):
    """The concepts of a book whose [spans] stand in for the tagger's. Each is made important enough to keep."""
    names = list(dict.fromkeys(re.findall(r"\[(.+?)\]", text)))
    rows = [*text.split("\n"), *(f"{lead}[{name}]" for name in names for lead in ("# ", "## ", "1. "))]
    document = book("\n".join(re.sub(r"[\[\]]", "", row) for row in rows))
    spans = [
        [
            Span(m.start() - 2 * i, m.end() - 2 * i - 2, 1.0)
            for i, m in enumerate(re.finditer(r"\[.+?\]", row.lstrip("# ")))
        ]
        for row in rows
    ]
    return [term.names for term in find_terms([document], [spans], given)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "[卷积神经网络]（Convolutional Neural Network，CNN）很常用。",
            [{"卷积神经网络", "Convolutional Neural Network", "CNN"}],
        ),
        ("[汇聚]（pooling）又称[池化]，很常用。", [{"汇聚", "pooling", "池化"}]),
        ("A [heap], also called a [priority tree], is handy.", [{"heap", "priority tree"}]),
        ("We use a [support vector machine] (SVM) here.", [{"support vector machine", "SVM"}]),
        ("The [finite state machine] is simple. An [FSM] has states.", [{"finite state machine", "FSM"}]),
        ("[神经网络]，" * 30 + "[前馈网络]即[前馈神经网络]。", [{"神经网络"}, {"前馈网络", "前馈神经网络"}]),
        ("宏（Macro）\n定义一个[宏]。", [{"宏", "Macro"}]),
        ("[残差网络]（Residual Network，RN或ResNet）", [{"残差网络", "Residual Network", "RN", "ResNet"}]),
        ("[协议]（TCP，UDP）", [{"协议"}]),
        ("[LSTM]即[LSTM网络]或[LSTM模型]。", [{"LSTM", "LSTM网络", "LSTM模型"}]),
        ("[梯度下降]很常用。[梯度下降法]很简单。", [{"梯度下降", "梯度下降法"}]),
        ("这棵[二叉树]和[二叉樹]都是[二叉树]。", [{"二叉树"}]),
        ("A tree with no [root] is also called a [free tree].", [{"root"}, {"free tree"}]),
        ("We use [Adam] (Kingma, 2014) and a [metal] (copper).", [{"Adam"}, {"metal"}]),
        ("有读出[函数]（readout function）。", [{"函数"}]),
        ("[样本]（Sample）。\n又见[样本]（Sample）。\n[样本]（Instance）。", [{"样本", "Sample"}]),
        ("The [HTTP request header] (HTTP) is sent.", [{"HTTP request header"}]),
        ("[http]很常用，有[http模块]和[http协议]。", [{"http"}, {"http模块"}, {"http协议"}]),
        (
            "[循环神经网络]（Recurrent Neural Network，RNN）。\n[递归神经网络]（Recursive Neural Network，RNN）。\n"
            "[循环神经网络]也称为[递归神经网络]。",
            [{"循环神经网络", "Recurrent Neural Network", "RNN"}, {"递归神经网络", "Recursive Neural Network"}],
        ),
    ],
)
def test_one_node_a_concept(text, expected):
    assert sorted(map(sorted, found(text))) == sorted(map(sorted, expected))


@pytest.mark.parametrize(
    "junk", ["本章小结", "Example", "Summary", "x1", "θ", "of the", "的梯度", "f(x", "a = b", "42"]
)
def test_furniture_symbols_and_fragments_are_no_concepts(junk):
    assert found(f"Here is [{junk}] and the [heap].") == [("heap",)]


def test_a_name_is_shown_as_running_text_writes_it():
    text = "# [Logic Gates]\nWe study logic and one gate, then [Ohm's Law] as a law, in [Python] and [physics]."
    assert {names[0] for names in found(text)} == {"logic gate", "Ohm's law", "Python", "physics"}


def test_given_terms_are_kept_apart_and_only_if_the_material_names_them():
    text = "A [heap], also called a [pile], sits on the ground."
    assert set(found(text, [["heap"], ["pile"], ["soil", "ground"], ["trie"]])) == {
        ("heap",),
        ("pile",),
        ("soil", "ground"),
    }


def test_nouns_of_worked_examples_rank_below_the_subject():
    text = "# Demo: [factorial]\n" + "".join(f"The [factorial] {n}.\n" for n in "abcdefgh") + "# Loops\nOne [loop]."
    assert found(text)[0] == ("loop",)


@pytest.mark.parametrize(
    ("text", "name", "definition"),
    [
        (
            "We like the heap. A heap is a tree whose keys are in order. Use it.",
            "heap",
            "A heap is a tree whose keys are in order.",
        ),
        (
            "Keys stay in order in the tree. This is called a heap.",
            "heap",
            "Keys stay in order in the tree. This is called a heap.",
        ),
        ("先看栈的用法。栈是一种只能在一端操作的线性表。", "栈", "栈是一种只能在一端操作的线性表。"),
        ("只能在一端操作的线性表称为栈。", "栈", "只能在一端操作的线性表称为栈。"),
        ("The top of a heap is a key that is smallest.", "heap", None),
        ("So a heap is a tree with what kind of order?", "heap", None),
    ],
)
def test_a_definition_is_a_whole_defining_sentence(text, name, definition):
    graph, _ = graph_of([book(f"# One\n{text}")], name)
    assert graph.concepts[0].definition == definition


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_term_list_reads_alike_however_it_was_saved(tmp_path, encoding, line_end):
    rows = ["二叉树 | binary tree", "", " 栈｜stack ", "队列|queue", "逻辑或 | ||", "C++"]
    (tmp_path / "terms.txt").write_bytes(line_end.join(rows).encode(encoding))
    expected = [("二叉树", "binary tree"), ("栈", "stack"), ("队列", "queue"), ("逻辑或", "||"), ("C++",)]
    assert read_term_list(tmp_path / "terms.txt") == expected


@pytest.mark.parametrize("row", ["•\t{}", "1.\t{}", "- {}", "2、{}", '"{}"', "{},,", "{}\t", "# Week 1\n{}"])
def test_a_term_list_may_come_from_word_or_excel(tmp_path, row):
    names = ["pea plant", "#define", "2-3 tree"][: 1 if row.startswith("-") else 3]
    (tmp_path / "terms.txt").write_text("\n".join(map(row.format, names)), encoding="utf-8")
    assert read_term_list(tmp_path / "terms.txt") == [(name,) for name in names]


def test_a_term_list_with_columns_is_refused_and_a_shared_name_is_reported(tmp_path, caplog):
    (tmp_path / "terms.txt").write_text("CO\nCo\ncodon\tChapter 4")
    with pytest.raises(InputError, match="line 3 has several columns"):
        read_term_list(tmp_path / "terms.txt")
    assert "the concept of line 1" in caplog.text


def test_an_empty_term_list_is_refused(tmp_path):
    (tmp_path / "terms.txt").write_text("\n \n")
    with pytest.raises(InputError, match=r"terms\.txt: is empty"):
        read_term_list(tmp_path / "terms.txt")
