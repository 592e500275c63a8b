"""What speaks for a statement's holding the answer. Each clue is a number that a fitted weight multiplies."""

import re
from collections.abc import Sequence
from math import log

from kg_core.text import display_width, fold, name_key
from qa.evidence import Statement
from qa.index import Index
from qa.linking import Query, Subject
from qa.questions import keywords_of
from qa.terms import terms_of

Clues = dict[str, float]
GIVES_REASON = re.compile(
    r"\b(?:because|since|so that|so|due to|reason|therefore|thus|otherwise|in order to|avoid|prevent)\b"
    r"|因为|由于|原因|为了|因此|所以|否则|导致|避免|以便|从而|防止"
)
CONTRASTS = re.compile(r"\b(?:whereas|while|but|unlike|differ\w*|than|however|instead)\b|区别|不同|相比|[,;] ?[而但]")
_ASKS_NUMBER = re.compile(r"\bhow (?:many|much|big|long|often)\b|percent|what year|多少|几|多大")
_DEFINES = (
    r"""["'」]? ?(?:\([^()]*\))?[ ,]*(?:(?:is|are|means|refers?|states)\b|就?是|指|表示|用[于来]|[又也]称|[:–—-])"""
)
_AROUND_TITLE = re.compile(r"^[\d.、 ]*(?:what (?:is|are) |什么是)?(?:an? |the )?|\(.*|[?:]$")
_CALLS = r"""(?:called|known as|termed|称为|称作|称之为|叫做|叫作) ?(?:an? |the )?["'「]?"""


class Words:
    """Some of a question's words, each weighed by its rarity. A concept's other names stand in for the typed one."""

    def __init__(self, index: Index, keywords: str, named: Sequence[Subject]) -> None:
        self._weights = {term: index.rarity(term) for term in terms_of(keywords)}
        self._stand_ins = [(set(terms_of(name)), terms_of(one.words)) for one in named for name in one.names[1:]]

    def share_in(self, text: str) -> float:
        terms = set(terms_of(text))
        terms = terms.union(*(typed for name, typed in self._stand_ins if name <= terms))
        return sum(weight for term, weight in self._weights.items() if term in terms) / (
            sum(self._weights.values()) or 1
        )


class Weighing:
    """Holds one question's words up against the statements that were found for it."""

    def __init__(self, index: Index, query: Query) -> None:
        self.query = query
        self.words = Words(index, query.question.keywords, query.named)
        self.sides = [Words(index, keywords_of(subject.words), [subject]) for subject in query.subjects]
        self._defining = {subject: _defining(subject) for subject in query.subjects}

    def defines(self, statement: Statement, subject: Subject) -> bool:
        """Whether it is worded as the subject's definition."""
        return bool(self._defining[subject].search(fold(statement.text)))

    def clues(self, statements: Sequence[Statement]) -> list[Clues]:
        shares = [self.words.share_in(statement.text) for statement in statements]
        rows = []
        for at, statement in enumerate(statements):
            first = at == 0 or statements[at - 1].hit is not statement.hit
            context = {
                "words": shares[at],
                "words_before": self.words.share_in(statement.passage.section) if first else shares[at - 1],
            }
            rows.append(_of_models(statement) | context | self._of_wording(statement))
        return rows

    def _of_wording(self, statement: Statement) -> Clues:
        text, question, subjects = fold(statement.text), self.query.question, self.query.subjects
        names = {name_key(name) for subject in subjects for name in subject.names}
        own = any(subject.concept and statement.text == subject.concept.definition for subject in subjects)
        return {
            "width": log(min(display_width(text), 200) / 100),
            "code": statement.row.kind == "code",
            "lead_in": text.endswith(":"),
            "number": bool(_ASKS_NUMBER.search(question.core) and re.search(r"\d", text)),
            "reason": question.asks_why and bool(GIVES_REASON.search(text)),
            "contrast": question.form == "comparison" and bool(CONTRASTS.search(text)),
            "defines": any(self.defines(statement, subject) for subject in subjects),
            "subject_is_title": name_key(_AROUND_TITLE.sub("", fold(statement.passage.section))) in names,
            "graph_definition": own,
            "other_definition": bool(subjects) and not own and statement.text in self.query.definitions,
        }


def _defining(subject: Subject) -> re.Pattern[str]:
    names = "|".join(re.escape(fold(name).removesuffix("s")) for name in subject.names)
    opening = r"^[\W\d]*(?:所谓的?|一个|而)?|(?:,|\ban?|\bthe) ?"
    return re.compile(rf"(?:{opening})(?:{names})s?{_DEFINES}|{_CALLS}(?:{names})")


def _of_models(statement: Statement) -> Clues:
    reading = statement.reading
    return {
        "search": statement.hit.score,
        "relevance": reading.relevance / 4,
        "has_answer": reading.has_answer / 4,
        "reader": log(statement.score + 1e-3) / 2,
        "span": reading.probability**0.5 if statement.span else 0,
    }
