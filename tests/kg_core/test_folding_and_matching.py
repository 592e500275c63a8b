import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg_core.matching import NameMatcher
from kg_core.text import fold, name_key, sentence_spans


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Binary Trees", "binary tree"),
        ("ＣＰＵ", "cpu"),
        ("GPUs", "GPU"),
        ("二叉樹", "二叉树"),
        ("⽂件", "文件"),
        ("⻓度", "长度"),
        ("matrices", "matrix"),
        ("low-pass filter", "low pass filters"),
        ("Ohm’s law", "Ohm's Law"),
        ("Node.js", "NodeJS"),
        ("for 循环", "for循环"),
    ],
)
def test_spellings_of_one_name_share_a_key(first, second):
    assert name_key(first) == name_key(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [("C", "C++"), ("C++", "C#"), ("B树", "B+树"), ("=", "=="), ("n²", "n2"), ("NIPS", "NIP"), ("loss", "los")],
)
def test_look_alikes_stay_apart(first, second):
    assert name_key(first) != name_key(second)


@pytest.mark.parametrize(
    ("names", "text", "expected"),
    [
        (["set"], "An offset of two sets, settled.", ["sets"]),
        (["树"], "树立信心，再画一棵树。", ["树"]),
        (["树", "二叉树"], "二叉樹是一种树", ["二叉樹", "树"]),
        (["指针"], "定义指针变量", ["指针"]),
        (["tree", "binary tree"], "Binary-trees are trees", ["Binary-trees", "trees"]),
        (["C"], "C++ and C# came after C.", ["C"]),
        (["="], "Use == to compare and = to assign", ["="]),
        (["OR"], "one or two OR gates", ["OR"]),
        (["for循环"], "使用 for 循环遍历", ["for 循环"]),
        (["གྲ", "ཁབ་"], "གྲྭ་གྲ་རྒྱལ་ཁབ།", ["གྲ", "ཁབ"]),
        (["vertex"], "two vertices", ["vertices"]),
    ],
)
def test_names_match_longest_first_and_never_inside_a_word(names, text, expected):
    assert [text[start:end] for _, start, end in NameMatcher([[name] for name in names]).find(text)] == expected


@pytest.mark.parametrize(
    "sentences",
    [
        ["It is 3.5 V, e.g. A cell.", "Is it?", "Yes."],
        ["栈是线性表。", "它“后进先出”！", "对吗？"],
        ["See Fig. 2 in node.js.", "Then stop."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text())
def test_folding_keeps_offsets_and_sentences_lose_no_text(text):
    assert len(fold(text)) == len(text)
    assert "".join("".join(text[start:end] for start, end in sentence_spans(text)).split()) == "".join(text.split())
