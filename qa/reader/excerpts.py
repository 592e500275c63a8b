"""Short passages to learn from. A few well-chosen sentences teach nearly as much as a whole context, far sooner."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from kg_core.text import HAN, fold
from qa.reader.datasets import Question
from qa.reader.windows import size_of
from qa.reader.words import Span, sentences_of

SIZES = (45, 120)  # in pieces
NEAR_MISSES = 0.15  # for each question, the chance of a passage from its own context with the answer left out
STRANGERS = 0.05  # and of one from another context
_TERM = re.compile(rf"(?=([{HAN}]{{2}}))|([^\W{HAN}]{{3,}})")


@dataclass(frozen=True, slots=True)
class Excerpt:
    question: str
    passage: str
    span: Span | None


def terms_of(text: str) -> set[str]:
    """Longer words, and pairs of Chinese characters."""
    return {pair or word for pair, word in _TERM.findall(fold(text))}


def excerpts(questions: Sequence[Question], random: Random) -> Iterator[Excerpt]:
    """A fresh excerpt around each answer, and some wrong passages."""
    for at, question in enumerate(questions):
        yield excerpt(question, random)
        if question.span and random.random() < NEAR_MISSES:
            yield from _wrong(question, question, random)
        if question.span and random.random() < STRANGERS:
            yield from _wrong(question, questions[at - random.randrange(min(30, len(questions)))], random)


def excerpt(question: Question, random: Random) -> Excerpt:
    """The answer's sentences, with their neighbours and the sentences most easily mistaken for them."""
    sentences = sentences_of(question.context)
    start, end = question.span or (0, 0)
    held = [at for at, (first, last) in enumerate(sentences) if first < end and start < last]
    chosen = [sentences[at] for at in _fill(question.text, question.context, sentences, held, random)]
    passage, span = _heading(question, random), None
    for at, (first, last) in enumerate(chosen):
        gap = question.context[chosen[at - 1][1] : first] if at else ""
        passage += " " if gap.strip() else gap
        if first < end and start < last:
            shift = len(passage) - first
            span = (span[0] if span else max(start, first) + shift, min(end, last) + shift)
        passage += question.context[first:last]
    return Excerpt(question.text, passage, span)


def _wrong(question: Question, source: Question, random: Random) -> Iterator[Excerpt]:
    assert question.span
    context, (start, end) = source.context, question.span
    sentences = [
        (first, last)
        for first, last in sentences_of(context)
        if not (context == question.context and first < end and start < last)
        and not any(answer in context[first:last] for answer in question.answers)
    ]
    if chosen := _fill(question.text, context, sentences, [], random):
        text = " ".join(context[slice(*sentences[at])] for at in chosen).replace("。 ", "。")
        yield Excerpt(question.text, _heading(source, random) + text, None)


def _heading(question: Question, random: Random) -> str:
    """Courses' passages stand under a heading, and the test sets' do not."""
    return f"{question.title}\n" if question.title and random.random() < 0.4 else ""


def _fill(question: str, context: str, sentences: list[Span], held: list[int], random: Random) -> list[int]:
    asked, texts = terms_of(question), [context[first:last] for first, last in sentences]

    def appeal(at: int) -> float:
        return len(asked & terms_of(texts[at])) + 1.5 * (at + 1 in held) + (at - 1 in held) + 2 * random.random()

    chosen, room = list(held), random.uniform(*SIZES) - sum(size_of(texts[at]) for at in held)
    for at in sorted((at for at in range(len(texts)) if at not in held), key=appeal, reverse=True):
        if size_of(texts[at]) / 2 > room and chosen:
            break
        chosen.append(at)
        room -= size_of(texts[at])
    return sorted(chosen)
