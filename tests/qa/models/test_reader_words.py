import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qa.reader.inputs import pair_of, word_inputs
from qa.reader.spans import best_span
from qa.reader.windows import size_of, windows
from qa.reader.words import frequent_runs, sentences_of, units_of, words_of

texts = st.text("ab C1.,+?\n的中序遍历。བོད་།é😀", max_size=80)
quick = settings(derandomize=True, max_examples=150, deadline=None)


def cut(text, spans):
    return [text[start:end] for start, end in spans]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Use C++ or C#, not TCP/IP.", ["Use", "C++", "or", "C#", ",", "not", "TCP", "/", "IP", "."]),
        ("3.14 and max_depth", ["3.14", "and", "max_depth"]),
        ("我们学习SGD算法", ["我们", "学习", "SGD", "算法"]),
        ("我們學習", ["我們", "學習"]),
        ("བོད་ཡིག་ནི།", ["བོད", "ཡིག", "ནི", "།"]),
    ],
)
def test_words_keep_the_authors_characters(text, words):
    assert cut(text, words_of(text)) == words


def test_frequent_runs_of_syllables_become_words():
    lexicon = frequent_runs(f"བོད་ཡིག་{last}།" for last in ["ནི", "ལ", "གི", "དང", "ནས"])
    assert lexicon == ["བོད་ཡིག"]
    assert cut("བོད་ཡིག་ནི", words_of("བོད་ཡིག་ནི", lexicon)) == ["བོད་ཡིག", "ནི"]


@pytest.mark.parametrize(("word", "units"), [("བོད་ཡིག", ["བོད", "ཡིག"]), ("算法", ["算", "法"])])
def test_a_words_units_are_syllables_or_characters(word, units):
    assert units_of(word) == units


def test_a_line_break_ends_a_sentence():
    text = "Stacks\nPush adds. Pop removes."
    assert cut(text, sentences_of(text)) == ["Stacks", "Push adds.", "Pop removes."]


@quick
@given(texts)
def test_words_cover_everything_but_the_gaps(text):
    def bare(some):
        return "".join(some.replace("་", "").split())

    assert bare("".join(cut(text, words_of(text)))) == bare(text)


@quick
@given(texts, st.booleans())
def test_windows_leave_no_word_out(text, overlap):
    runs = windows(text, 6, overlap=overlap)
    assert all(any(first <= start < last for first, last in runs) for start, _ in words_of(text))


def test_a_text_with_no_full_stop_is_still_cut_up():
    text = "word " * 1000
    assert max(map(size_of, cut(text, windows(text, 50, overlap=True)))) <= 50


@quick
@given(texts, texts)
def test_every_word_stands_in_one_sentence(question, passage):
    inputs = word_inputs([pair_of(question, passage, None, ()), pair_of("Why?", "So. It is.", None, ())])
    assert (inputs["sentences"].sum(1) == inputs["passage_mask"]).all()


def test_the_answer_is_the_span_that_its_rivals_agree_with():
    logits = np.full((6, 6), -1e4)
    for span, probability in {(0, 0): 0.35, (2, 4): 0.3, (2, 5): 0.2, (3, 4): 0.15}.items():
        logits[span] = np.log(probability) + 2
    assert best_span(logits, "abcdef") == pytest.approx((2, 4, 0.3, 2))
    assert best_span(logits, "ab的def")[:2] == (3, 4)
