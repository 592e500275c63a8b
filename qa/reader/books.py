"""Questions in students' style, which point into a textbook by section and answer phrase."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log
from pathlib import Path
from random import Random

from kg_core.errors import InputError
from qa.reader.datasets import expecting, read_data, read_rows
from qa.reader.excerpts import Excerpt, terms_of
from qa.reader.windows import windows
from qa.reader.words import Span

PASSAGE_SIZE = 125
RIVALS = 6
_BLOCK = re.compile(r"^```.*?^```|^(?P<marks>#+) +(?P<heading>[^\n]*)", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class BookQuestion:
    text: str
    passage: str | None  # None if the book does not answer
    span: Span | None
    wrong: tuple[str, ...]  # the passages most like the question that lack its answer


@dataclass(frozen=True, slots=True)
class _Passage:
    section: str
    heading: str  # the last two of the headings above it
    text: str

    def __str__(self) -> str:
        return f"{self.heading}\n{self.text}"


def read_book_questions(questions: Path, books: Path, split: str) -> list[BookQuestion]:
    """The rows of `questions/NAME.jsonl` in one split, each found in `books/NAME/book.md`."""
    files = sorted(questions.glob("*.jsonl"))
    if not files:
        raise InputError(questions, "holds no .jsonl files. Name the folder of questions.")
    found = []
    for file in files:
        plain = books / file.stem / "book.md"
        book = _Book(read_data(zipped if (zipped := plain.with_suffix(".md.gz")).is_file() else plain))
        with expecting(file, "rows of questions on this book"):
            rows = [row for row in read_rows(file) if row["split"] == split]
            found += [book.find(row["question"], row["section"], row["answer"]) for row in rows]
    return found


def book_excerpts(questions: Sequence[BookQuestion], random: Random) -> Iterator[Excerpt]:
    """Each question with its passage, if it has one, and with a wrong one."""
    for question in questions:
        if question.passage:
            yield Excerpt(question.text, question.passage, question.span)
        for wrong in random.sample(question.wrong, min(len(question.wrong), 1 if question.passage else 2)):
            yield Excerpt(question.text, wrong, None)


class _Book:
    def __init__(self, markdown: str) -> None:
        self.passages = list(_passages(markdown))
        self.index: dict[str, list[int]] = defaultdict(list)
        for at, passage in enumerate(self.passages):
            for term in terms_of(str(passage)):
                self.index[term].append(at)

    def find(self, question: str, section: str | None, answer: str | None) -> BookQuestion:
        likeness: Counter[int] = Counter()
        for term in sorted(terms_of(question) & self.index.keys()):
            rarity = round(100 * log(len(self.passages) / len(self.index[term])))
            likeness.update(dict.fromkeys(self.index[term], rarity))
        near = (self.passages[at] for at, _ in likeness.most_common(5 * RIVALS))
        wrong = tuple(str(p) for p in near if not answer or answer.lower() not in str(p).lower())[:RIVALS]
        if not answer:
            return BookQuestion(question, None, None, wrong)
        holders = [at for at, p in enumerate(self.passages) if p.section == section and answer in p.text]
        if not holders:
            raise ValueError(f'"{answer}" is not in the section "{section}"')
        passage = self.passages[max(holders, key=likeness.__getitem__)]
        start = len(passage.heading) + 1 + passage.text.index(answer)
        return BookQuestion(question, str(passage), (start, start + len(answer)), wrong)


def _passages(markdown: str) -> Iterator[_Passage]:
    headings = [block for block in _BLOCK.finditer(markdown) if block["marks"]]
    path: dict[int, str] = {}
    for heading, end in zip(headings, [*(h.start() for h in headings[1:]), len(markdown)], strict=False):
        level, section = len(heading["marks"]), heading["heading"].strip()
        path = {above: text for above, text in path.items() if above < level} | {level: section}
        body = re.sub(r"\n+", "\n", markdown[heading.end() : end])
        for first, last in windows(body, PASSAGE_SIZE, overlap=True):
            yield _Passage(section, " > ".join(list(path.values())[-2:]), body[first:last])
