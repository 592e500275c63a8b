"""Weighed statements to an answer: the short answer, and the quotes around it."""

import re
from collections.abc import Sequence

import numpy as np

from kg_core.text import display_width, fold
from qa.answer import Answer
from qa.clues import CONTRASTS, GIVES_REASON, Weighing
from qa.evidence import Statement
from qa.linking import Subject
from qa.questions import Question
from qa.quoting import Selection
from qa.terms import terms_of

SURE_STATEMENT, SURE_SPAN = 0.6, 0.3
RIVAL = 0.1  # the least chance with which another statement joins the short answer
RIVALS = {"text": 3, "definition": 2, "comparison": 1}  # of the best statements, how many may
SEQUEL = 0.05
_LONGEST = 340  # columns
_SUPPORTS = 0.5
_WANTS_A_PHRASE = re.compile(
    r"\b(?:which|who|when|how (?:many|much|big|long|often)|called|name|term)\b"
    r"|\bwhat (?!is|are|do|did|can|should|would|will|if|happens|makes)\w|哪|谁|多少|几|多大|叫什么|什么时候"
)


def compose(weighing: Weighing, statements: Sequence[Statement], scores: Sequence[float]) -> Answer:
    """A question in the course, such as a worked example's, is quoted only as context."""
    question = weighing.query.question
    odds = np.exp(np.subtract(scores, max(scores))) * [1e-9 if s.text.endswith(("?", "？")) else 1 for s in statements]
    chances = (odds / odds.sum()).tolist()
    ranked = sorted(range(len(statements)), key=lambda at: -chances[at])
    selection = Selection(statements)
    for at in _sides(weighing, statements, ranked) if question.form == "comparison" else ranked[:1]:
        selection.lead_with(at)
    rivals = [at for at in ranked[: RIVALS[question.form]] if chances[at] >= RIVAL]
    # The best statement often restates the question, and the next one answers it.
    sequel = [at for at in ranked if selection.touch(ranked[0], at) and chances[at] >= SEQUEL]
    reasons = [at for at in ranked[:4] if chances[at] >= SEQUEL and GIVES_REASON.search(fold(statements[at].text))]
    for at in reasons[: question.asks_why] + rivals + sequel:
        fits = sum(display_width(statements[one].text) for one in {*selection.leading, at}) <= _LONGEST
        if fits and at not in selection.leading and selection.is_new(at):
            selection.lead_with(at)
    selection.fill([max(chance, s.gate * (s.gate > _SUPPORTS)) for chance, s in zip(chances, statements, strict=True)])
    spans = {at: (statements[at].start, statements[at].end) for at in selection.gist()}
    if chances[ranked[0]] >= SURE_STATEMENT and (span := _phrase(question, statements[ranked[0]])):
        spans = {ranked[0]: span}
    text = "\n".join(statements[at].row.text[start:end] for at, (start, end) in spans.items())
    return Answer(question.text, text, selection.citations(spans), weighing.query.concepts, question.form)


def _sides(weighing: Weighing, statements: Sequence[Statement], ranked: Sequence[int]) -> list[int]:
    """One statement that sets the two sides against each other, or else one about each."""
    subjects = weighing.query.subjects
    shares = np.array(
        [
            [words.share_in(_without_other_side(statements[at].text, side, other)) for at in ranked]
            for words, side, other in zip(weighing.sides, subjects, subjects[::-1], strict=True)
        ]
    )
    names = (shares >= 0.8 * shares.max(1, keepdims=True)) & (shares > 0)
    asked = set(terms_of(weighing.query.text))
    for place, at in enumerate(ranked[:2]):
        text = fold(statements[at].text)
        if names[:, place].all() and CONTRASTS.search(text) and len(set(terms_of(text)) - asked) > len(asked):
            return [at]
    defines = np.array([[weighing.defines(statements[at], one) for at in ranked] for one in subjects])
    # A statement moves up the ranking if it defines this side, and down if it is as much about the other.
    pushes = np.where(defines, 0.3, np.where((shares[::-1] >= shares) | defines[::-1], 3, 1))
    chosen: list[int] = []
    for named, distances in zip(names, pushes * np.arange(1, len(ranked) + 1), strict=True):
        chosen += [ranked[p] for p in distances.argsort(kind="stable") if named[p] and ranked[p] not in chosen][:1]
    return chosen or list(ranked[:1])


def _phrase(question: Question, statement: Statement) -> tuple[int, int] | None:
    """The reader's span, where a phrase can answer, the reader is sure of it, and it tells something new."""
    if question.form != "text" or question.asks_why or not _WANTS_A_PHRASE.search(question.core):
        return None
    if not statement.span or statement.reading.probability < SURE_SPAN:
        return None
    terms = set(terms_of(statement.row.text[slice(*statement.span)]))
    return statement.span if len(terms - set(terms_of(question.text))) > len(terms) / 2 else None


def _without_other_side(text: str, side: Subject, other: Subject) -> str:
    """A sentence on do-while does not name while, nor one on 非阻塞 name 阻塞."""
    if side.words not in other.words:
        return text
    return re.sub(r"[ -]*".join(map(re.escape, re.split(r"[ -]+", other.words))), " ", fold(text))
