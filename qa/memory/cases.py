"""What the memory learns from: a question, a few passages, and the sentences that support the answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from kg_core.errors import InputError
from qa.reader import Reading
from qa.reader.books import BookQuestion
from qa.reader.datasets import Question, at_most, expecting, read_rows, read_squad
from qa.reader.excerpts import terms_of
from qa.reader.windows import windows
from qa.reader.words import Span

PASSAGE_SIZE = 90
TWO_PART = 0.2  # HotpotQA is English only, so joined questions teach the second pass in other languages


@dataclass(frozen=True)
class Case:
    id: str
    question: str
    passages: tuple[str, ...]
    support: tuple[tuple[str, Span], ...]  # each a passage and a stretch of it

    def supporting(self, readings: Sequence[Reading]) -> list[int]:
        """The supporting sentences, numbered through all the readings."""
        sentences = [(reading.passage, sentence) for reading in readings for sentence in reading.sentences]
        found = (
            at
            for passage, (start, end) in self.support
            for at, (text, sentence) in enumerate(sentences)
            if text == passage and sentence.start < end and start < sentence.end
        )
        return list(dict.fromkeys(found))


def read_cases(path: Path, limit: int | None, random: Random) -> list[Case]:
    """From HotpotQA's rows (`.jsonl`) or SQuAD's JSON."""
    if ".jsonl" in path.suffixes:
        with expecting(path, "HotpotQA rows"):
            cases = [_hotpot(row, random) for row in at_most(read_rows(path), limit, random)]
    else:
        cases = list(_reading_cases([question for question in read_squad(path) if question.span], limit, random))
    if not cases:
        raise InputError(path, "holds no questions with answers. Name a file that does.")
    return cases


def _reading_cases(questions: Sequence[Question], limit: int | None, random: Random) -> Iterator[Case]:
    for at in at_most(range(len(questions)), limit, random):
        two_part = at and questions[at - 1].context == questions[at].context and random.random() < TWO_PART
        yield _reading_case(questions[at - 1 if two_part else at : at + 1], random)


def book_cases(questions: Sequence[BookQuestion], random: Random) -> Iterator[Case]:
    for question in questions:
        if question.passage and question.span:
            passages = [question.passage, *at_most(question.wrong, random.randint(1, 3), random)]
            random.shuffle(passages)
            yield Case(question.text, question.text, tuple(passages), ((question.passage, question.span),))


def _hotpot(row: Any, random: Random) -> Case:
    """The supporting paragraphs, and the two others that are most like the question."""
    facts = {(fact["title"], fact["sent_id"]) for fact in row["supporting_facts"]}
    support, others = [], []
    for paragraph in row["paragraphs"]:
        title, sentences = paragraph["title"], paragraph["sentences"]
        passage, start = f"{title}\n" + "".join(sentences), len(title) + 1
        for at, sentence in enumerate(sentences):
            if (title, at) in facts:
                support.append((passage, (start, start + len(sentence))))
            start += len(sentence)
        if not support or support[-1][0] != passage:
            others.append(passage)
    asked = terms_of(row["question"])
    others.sort(key=lambda passage: -len(asked & terms_of(passage)))
    passages = [*dict.fromkeys(passage for passage, _ in support), *others[:2]]
    random.shuffle(passages)
    return Case(str(row["id"]), row["question"], tuple(passages), tuple(support))


def _reading_case(questions: Sequence[Question], random: Random) -> Case:
    """One question, or two asked as one, over its context cut into passages."""
    context, heading = questions[0].context, f"{questions[0].title}\n" if questions[0].title else ""
    support, others = {}, []
    for first, last in windows(context, PASSAGE_SIZE, overlap=False):
        passage, shift = heading + context[first:last], len(heading) - first
        others.append(passage)
        for question in questions:
            if question.span and first <= question.span[0] < last:
                support[question.id] = (passage, (question.span[0] + shift, question.span[1] + shift))
    facts = tuple(support[question.id] for question in questions if question.id in support)
    held = dict.fromkeys(passage for passage, _ in facts)
    passages = [*held, *at_most([passage for passage in others if passage not in held], 2, random)]
    random.shuffle(passages)
    return Case(questions[-1].id, " ".join(question.text for question in questions), tuple(passages), facts)
