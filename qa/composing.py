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
RIVAL = 0.12  # the least chance with which a second statement joins the short answer
_LONGEST = 340  # columns
_SUPPORTS = 0.5
_WANTS_A_PHRASE = re.compile(
    r"\b(?:what|which|who|when|where|how (?:many|much|big|long|often))\b(?!.*\b(?:happens?|if|do|for)\W*$)(?! happens| if)"
    r"|(?<![做为])什么(?![用样])|哪|谁|多少|几|多大"
)


def compose(weighing: Weighing, statements: Sequence[Statement], scores: Sequence[float]) -> Answer:
    query, question = weighing.query, weighing.query.question
    odds = np.exp(np.subtract(scores, max(scores))) * [1e-9 if s.text.endswith(("?", "？")) else 1 for s in statements]
    chances = (odds / odds.sum()).tolist()
    ranked = sorted(range(len(statements)), key=lambda at: -chances[at])
    selection = Selection(statements)
    for at in _sides(weighing, statements, ranked) if question.form == "comparison" else ranked[:1]:
        selection.lead_with(at)
    for at in ranked[:3]:
        fits = sum(display_width(statements[one].text) for one in {*selection.leading, at}) <= _LONGEST
        wanted = chances[at] >= RIVAL and (
            question.form != "comparison" or at == ranked[0] or len(selection.leading) < 2
        )
        if wanted and fits and selection.is_new(at):
            selection.lead_with(at)
    selection.fill(
        [max(chance, _SUPPORTS * (s.gate > _SUPPORTS)) for chance, s in zip(chances, statements, strict=True)]
    )
    best = statements[ranked[0]]
    if chances[ranked[0]] >= SURE_STATEMENT and (span := _phrase(question, best)):
        text, citations = best.row.text[slice(*span)], selection.citations({ranked[0]: span})
    else:
        spans = {at: (statements[at].start, statements[at].end) for at in selection.gist()}
        citations = selection.citations(spans)
        text = "\n".join(statements[at].text for at in spans)
    return Answer(question.text, text, citations, query.concepts, question.form)


def _sides(weighing: Weighing, statements: Sequence[Statement], ranked: Sequence[int]) -> list[int]:
    """One statement that sets the two sides against each other, or else one about each."""
    subjects = weighing.query.subjects
    shares = np.array([[side.share_in(statement.text) for statement in statements] for side in weighing.sides])
    names = (shares >= 0.8 * shares.max(1, keepdims=True)) & (shares > 0)
    for at in ranked[:2]:
        text = fold(statements[at].text)
        if (
            names[:, at].all()
            and CONTRASTS.search(text)
            and len(set(terms_of(text))) > 1.5 * len(set(terms_of(weighing.query.text)))
        ):
            return [at]
    chosen: list[int] = []
    for side, subject in enumerate(subjects):

        def distance(place: int, side: int = side, subject: Subject = subject) -> float:
            """Its place in the ranking, nearer if it defines this side and farther if it is more about the other."""
            at = ranked[place]
            other = shares[1 - side, at] >= shares[side, at] or weighing.defines(statements[at], subjects[1 - side])
            return (place + 1) * (0.3 if weighing.defines(statements[at], subject) else 3 if other else 1)

        places = [place for place, at in enumerate(ranked) if names[side, at] and at not in chosen]
        chosen += [ranked[min(places, key=distance)]] if places else []
    return chosen or list(ranked[:1])


def _phrase(question: Question, statement: Statement) -> tuple[int, int] | None:
    """The reader's span, where a phrase can answer, the reader is sure of it, and it tells something new."""
    if question.form != "text" or not statement.span or statement.reading.probability < SURE_SPAN:
        return None
    start, end = statement.span
    if question.asks_why:
        suits = GIVES_REASON.search(fold(statement.row.text[max(start - 12, statement.start) : start + 12]))
    else:
        suits = _WANTS_A_PHRASE.search(question.core)
    terms = set(terms_of(statement.row.text[start:end]))
    return statement.span if suits and len(terms - set(terms_of(question.text))) > len(terms) / 2 else None
