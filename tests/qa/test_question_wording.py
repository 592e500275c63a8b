import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg_core.graph import Concept
from qa.linking import Linker
from qa.questions import LONGEST, parse
from qa.terms import terms_of


@pytest.mark.parametrize(
    ("typed", "form", "subjects"),
    [
        ("whats a foreign key", "definition", ("foreign key",)),
        ("Hi, what does ceteris paribus mean?", "definition", ("ceteris paribus",)),
        ("promoter - what is it?", "definition", ("promoter",)),
        ("啥是假溢出", "definition", ("假溢出",)),
        ("請問，什麼是堆？", "definition", ("堆",)),
        ("求解释一下假溢出", "definition", ("假溢出",)),
        ("请求头是什么", "definition", ("请求头",)),
        ("刚开始学，模块这个概念怎么理解", "definition", ("模块",)),
        ("SGD和批量梯度下降有啥不一样", "comparison", ("sgd", "批量梯度下降")),
        ("栈和堆总是记混，区别是啥", "comparison", ("栈", "堆")),
        ("mitosis vs. meiosis", "comparison", ("mitosis", "meiosis")),
        ("whats the diff between a gene and an allele", "comparison", ("gene", "allele")),
        ("how is RNA different from DNA?", "comparison", ("rna", "dna")),
        ("what is a test cross used for", "text", ()),
        ("搜索树的快慢主要看什么", "text", ()),
        ("why do salt and sugar dissolve", "text", ()),
    ],
)
def test_the_wording_tells_what_is_wanted(typed, form, subjects):
    assert (parse(typed).form, parse(typed).subjects) == (form, subjects)


@pytest.mark.parametrize(
    ("typed", "kept", "dropped"),
    [
        ("how does a for loop end", "for", "how"),
        ("if后面为啥要加括号", "if", "什么"),
        ("how do i calculate the mean", "mean", "the"),
        ("有向图怎么存", "有向", "怎么"),
        ("what is if", "if", "what"),
    ],
)
def test_only_the_words_that_ask_are_left_out_of_a_search(typed, kept, dropped):
    terms = terms_of(parse(typed).keywords)
    assert kept in terms and dropped not in terms


@pytest.mark.parametrize(
    ("one", "other", "shared"),
    [
        ("stopped", "stops", True),
        ("C++", "C#", False),
        ("==", "=", False),
        ("ＴＣＰ/IP", "tcp", True),
        ("ཀ་ཁ།", "ཁ་ག", True),
    ],
)
def test_terms_match_through_spelling_but_keep_signs_apart(one, other, shared):
    assert bool(set(terms_of(one)) & set(terms_of(other))) == shared


def test_a_long_message_is_narrowed_to_its_question():
    text = parse("I missed the lecture. " * 40 + "Why do cells divide? " + "Thanks a lot. " * 40).text
    assert text.endswith("Why do cells divide?") and len(text) <= LONGEST


def linker(*names):
    return Linker([Concept(f"c{at}", own[0], own[1:], at, "both", None) for at, own in enumerate(names)])


def test_another_name_brings_in_the_courses_own():
    query = linker(("随机梯度下降", "SGD")).link(parse("sgd为什么快"))
    assert query.text == "sgd (随机梯度下降)为什么快" and query.concepts[0].name == "随机梯度下降"


def test_an_everyday_word_is_not_taken_for_an_acronym():
    assert not linker(("OR",)).link(parse("is it high or low")).concepts
    assert linker(("OR",)).link(parse("when is OR high")).concepts


def test_two_sides_may_share_their_last_word():
    query = linker(("dominant allele",), ("recessive allele",)).link(parse("dominant vs recessive alleles"))
    assert [subject.concept.name for subject in query.subjects] == ["dominant allele", "recessive allele"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(["what is ", "的区别", "和", " vs ", "啥是", "栈", "?", "'"]) | st.text(max_size=200)))
def test_any_text_is_a_question_of_bounded_length(parts):
    query = linker(("栈", "stack")).link(parse("".join(parts)))
    assert len(query.question.text) <= 2 * LONGEST
    assert len(query.subjects) == {"text": 0, "definition": 1, "comparison": 2}[query.question.form]
