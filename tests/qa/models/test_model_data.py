import gzip
import json
from random import Random

import pytest

from kg_core.errors import InputError
from qa.memory.babi import read_stories
from qa.memory.cases import read_cases
from qa.reader.books import book_excerpts, read_book_questions
from qa.reader.datasets import Question, read_squad
from qa.reader.evaluate import scores
from qa.reader.excerpts import excerpts

CONTEXT = " ".join(
    f"Room {n} holds the {thing}." for n, thing in enumerate(["maps", "globes", "red clocks"] + ["x"] * 60)
)
BOOK = """# Lists
## Stacks
A stack removes the newest item first.
```
# not a heading
```
## Queues
A queue removes the oldest item first.
"""


def squad(*answers):
    asked = {"id": 1, "question": "What is in room 2?", "answers": [{"text": a, "answer_start": 0} for a in answers]}
    return json.dumps({"data": [{"title": "Museum", "paragraphs": [{"context": CONTEXT, "qas": [asked]}]}]}).encode()


def test_the_answer_is_the_one_most_writers_gave_wherever_they_said_it_was(tmp_path):
    (tmp_path / "set.json.gz").write_bytes(gzip.compress(squad("clocks", "red clocks.", "red clocks")))
    (question,) = read_squad(tmp_path / "set.json.gz")
    assert CONTEXT[slice(*question.span)] == "red clocks"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("set.json", None, "cannot be read"),
        ("set.json", b"[1]", "not SQuAD JSON"),
        ("set.json", b'{"data": []}', "no questions"),
        ("set.json", squad("elephants"), "not in its context"),
        ("set.json.gz", gzip.compress(squad("maps"))[:40], "cannot be read"),
        ("set.jsonl", b'{"question": "Why?"}', "not HotpotQA"),
        ("set.txt", b"Once upon a time", "not a bAbI task"),
        ("set.txt", b"1 Ann left.", "no questions"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, content, cause):
    path = tmp_path / name
    if content:
        path.write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_stories(path) if name.endswith(".txt") else read_cases(path, None, Random(0))


def test_excerpts_are_short_and_hold_the_answer_unless_they_are_wrong_passages(tmp_path):
    (tmp_path / "set.json").write_bytes(squad("red clocks"))
    drawn = list(excerpts(read_squad(tmp_path / "set.json") * 60, Random(0)))
    assert {row.passage[slice(*row.span)] for row in drawn if row.span} == {"red clocks"}
    assert {"red clocks" in row.passage for row in drawn if not row.span} == {False}
    assert max(len(row.passage) for row in drawn) < len(CONTEXT) / 2


def test_a_students_question_gets_its_passage_and_wrong_ones_from_the_same_book(tmp_path):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists" / "book.md").write_text(BOOK, encoding="utf-8")
    rows = [
        {"section": "Queues", "question": "which item does a queue remove", "answer": "the oldest", "split": "train"},
        {"section": "Queues", "question": "who invented the queue", "answer": None, "split": "train"},
        {"section": "Stacks", "question": "which item does a stack remove", "answer": "the newest", "split": "dev"},
    ]
    (tmp_path / "lists.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    drawn = book_excerpts(read_book_questions(tmp_path, tmp_path, "train"), Random(0))
    assert {
        (row.question[:3], row.passage.split("\n")[0], row.span and row.passage[slice(*row.span)]) for row in drawn
    } == {
        ("whi", "Lists > Queues", "the oldest"),
        ("whi", "Lists > Stacks", None),
        ("who", "Lists > Queues", None),
        ("who", "Lists > Stacks", None),
    }


def test_a_hotpot_row_becomes_passages_with_its_supporting_sentences(tmp_path):
    paragraphs = [
        {"title": "Ann", "sentences": ["Ann paints.", " She lives in Ely."]},
        {"title": "Ely", "sentences": ["Ely is in England."]},
        {"title": "Bob", "sentences": ["Bob sings."]},
    ]
    facts = [{"title": "Ann", "sent_id": 1}, {"title": "Ely", "sent_id": 0}]
    row = {
        "id": "a",
        "question": "Ann's country?",
        "answer": "England",
        "paragraphs": paragraphs,
        "supporting_facts": facts,
    }
    (tmp_path / "set.jsonl").write_text(json.dumps(row), encoding="utf-8")
    (case,) = read_cases(tmp_path / "set.jsonl", None, Random(0))
    assert {passage[slice(*span)] for passage, span in case.support} == {" She lives in Ely.", "Ely is in England."}
    assert len(case.passages) == 3


@pytest.mark.parametrize(
    ("predicted", "references", "expected"),
    [
        ("The red clock.", ["blue", "red clock"], (1, 1)),
        ("clock", ["red clock"], (0, 2 / 3)),
        ("中序", ["中序遍历"], (0, 2 / 3)),
        ("བོད་ཡིག།", ["བོད་"], (0, 2 / 3)),
    ],
)
def test_scores_count_words_characters_and_syllables(predicted, references, expected):
    assert scores([Question("1", "", "", "", None, tuple(references))], {"1": predicted}) == pytest.approx(expected)
