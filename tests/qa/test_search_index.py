import sqlite3
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kg_builder
from kg_core.outline import Document, Line
from qa.index import Index, write_index
from qa.linking import Linker
from qa.passages import passages_of
from qa.questions import parse
from qa.search import Search
from qa.spelling import respelled


def index_of(*lines, role="slides"):
    database = sqlite3.connect(":memory:")
    write_index(database, [Document("deck.pptx", role, lines, "Deck")])
    return Index(SimpleNamespace(database=lambda: nullcontext(database)))


def slide(page, title, *bullets, kind="text"):
    return [Line(title, "heading", 0, page), *(Line(text, kind, 1, page) for text in bullets)]


def found(index, question):
    return [hit.passage for hit in Search(index, None).find(Linker(()).link(parse(question)))]


def test_a_passage_is_found_by_its_slide_title():
    index = index_of(*slide(1, "Stacks", "Last in, first out"), *slide(2, "Queues", "First in, first out"))
    assert [passage.text for passage in found(index, "queue")] == ["Deck > Queues\nFirst in, first out"]


@pytest.mark.parametrize("kind", ["exercise", "footer", "contents", "reference"])
def test_what_does_not_teach_is_never_found(kind):
    assert found(index_of(*slide(1, "Quiz", "B. A stack is first in, first out", kind=kind)), "stack") == []


def test_a_slide_that_is_built_up_step_by_step_is_read_once():
    steps = [slide(page, "Stacks", *["Push adds an item", "Pop removes the newest"][:page]) for page in (1, 2, 3)]
    assert len(found(index_of(*(line for step in steps for line in step)), "what does pop do to stacks")) == 1


def test_a_question_that_quotes_code_finds_the_words_above_it():
    prose, code = "A literal lies in memory that cannot be changed. " * 9, "greeting[0] = 'H';\n" * 25
    index = index_of(*slide(1, "Literals", prose), Line(code, "code", 2, 1))
    assert any("cannot be changed" in passage.body for passage in found(index, "greeting[0] crashes"))


@pytest.mark.parametrize(
    ("typed", "read"),
    [("chormosome", "chromosome"), ("chromsome", "chromosome"), ("asexual", "asexual"), ("absorption", "absorption")],
)
def test_a_slipped_letter_is_mended_but_another_word_is_not(typed, read):
    text = "chromosome sexual adsorption"
    index = index_of(*slide(1, "One", text), *slide(2, "Two", text))
    assert respelled(parse(f"why {typed}"), index).text == f"why {read}"


@pytest.mark.parametrize("table", ["passages", "postings"])
def test_a_damaged_index_is_reported(own_english, table):
    with sqlite3.connect(own_english.file) as database:
        database.execute(f"UPDATE {table} SET record = substr(record, 5)")
    database.close()
    with pytest.raises(kg_builder.InputError, match="damaged"):
        kg_builder.open_course(own_english.file).ask("why do cells divide")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(
        st.lists(st.sampled_from(["Cells divide. ", "细胞会分裂。", "x" * 700, "\n", " "]), max_size=80), max_size=5
    )
)
def test_passages_hold_all_the_text_in_order_and_fit_the_reader(paragraphs):
    lines = tuple(Line("".join(parts)) for parts in paragraphs)
    passages = list(passages_of(Document("book.md", "textbook", lines)))
    assert all(row.text in lines[row.line].text for passage in passages for row in passage.rows)
    assert "".join("".join(p.body for p in passages).split()) == "".join("".join(line.text for line in lines).split())
    assert all(len(passage.body) < 1500 for passage in passages)
