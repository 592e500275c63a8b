"""What speaks for a statement, and for there being any answer. Each clue is a number that a fitted weight multiplies."""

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
_ASKS_WHY = re.compile(r"\bwhy\b|\bwhat is the (?:point|purpose|reason)|为什么|原因")
_GIVES_REASON = re.compile(
    r"\b(?:because|since|so that|so|due to|reason|therefore|thus|otherwise|in order to|avoid|prevent)\b"
    r"|因为|由于|原因|为了|因此|所以|否则|导致|避免|以便|从而|防止"
)
_CONTRASTS = re.compile(r"\b(?:whereas|while|but|unlike|differ\w*|than|however|instead)\b|区别|不同|相比|而|但")
_DEFINES = (
    r"""["'」]? ?(?:\([^()]*\))?[ ,]*(?:(?:is|are|means|refers?|states)\b|就?是|指|表示|用[于来]|[又也]称|[:–—-])"""
)
_CALLS = r"""(?:called|known as|termed|称为|称作|称之为|叫做|叫作) ?(?:an? |the )?["'「]?"""


class Words:
    """Some of a question's words, each weighed by its rarity. A concept's other names may stand in for the typed one."""

    def __init__(self, index: Index, keywords: str, named: Sequence[Subject]) -> None:
        self._weights = {term: index.rarity(term) for term in terms_of(keywords)}
        self._stand_ins = [(set(terms_of(name)), terms_of(one.words)) for one in named for name in one.names[1:]]
        known = {term for term in self._weights if index.count(term)}
        self.unknown = 1 - self._share(known.union(*(typed for _, typed in self._stand_ins)))

    def share_in(self, text: str) -> float:
        terms = set(terms_of(text))
        return self._share(terms.union(*(typed for name, typed in self._stand_ins if name <= terms)))

    def _share(self, terms: set[str]) -> float:
        return sum(weight for term, weight in self._weights.items() if term in terms) / (
            sum(self._weights.values()) or 1
        )


class Weighing:
    """The clues to one question."""

    def __init__(self, index: Index, query: Query) -> None:
        self.query = query
        self.words = Words(index, query.question.keywords, query.named)
        self.sides = [Words(index, keywords_of(subject.words), [subject]) for subject in query.subjects]
        names = "|".join(re.escape(fold(name).removesuffix("s")) for s in query.subjects for name in s.names)
        self._defining = re.compile(rf"(?:^.{{0,4}}|(?:,|\ban?|\bthe) ?)(?:{names})s?{_DEFINES}|{_CALLS}(?:{names})")

    def defines(self, statement: Statement) -> bool:
        """Whether it is worded as a definition of one of the question's subjects."""
        return bool(self.sides and self._defining.search(fold(statement.text)))

    def of_statements(self, statements: Sequence[Statement]) -> list[Clues]:
        shares = [self.words.share_in(statement.text) for statement in statements]
        rows = []
        for at, statement in enumerate(statements):
            before, after = (
                near if 0 <= near < len(statements) and statements[near].hit is statement.hit else None
                for near in (at - 1, at + 1)
            )
            context = {
                "words": shares[at],
                "words_before": self.words.share_in(statement.passage.section) if before is None else shares[before],
                "words_after": 0 if after is None else shares[after],
                "reader_before": 0 if before is None else statements[before].score,
                "reader_after": 0 if after is None else statements[after].score,
                "first": before is None,
            }
            rows.append(_of_models(statement) | context | self._of_wording(statement))
        return rows

    def _of_wording(self, statement: Statement) -> Clues:
        text, form = fold(statement.text), self.query.question.form
        concepts = [subject.concept for subject in self.query.subjects if subject.concept]
        titled = name_key(statement.passage.section).endswith(
            tuple(name_key(name) for subject in self.query.subjects for name in subject.names)
        )
        return {
            "width": log(min(display_width(text), 200) / 100),
            "code": statement.row.kind == "code",
            "question": text.endswith("?"),
            "lead_in": text.endswith(":"),
            "reason": bool(_ASKS_WHY.search(self.query.question.core) and _GIVES_REASON.search(text)),
            "contrast": form == "comparison" and bool(_CONTRASTS.search(text)),
            "both_sides": min(side.share_in(text) for side in self.sides) if form == "comparison" else 0,
            "defines": self.defines(statement),
            "subject_is_title": titled,
            "graph_definition": any(statement.text in (concept.definition or "") for concept in concepts),
        }

    def of_answer(self, statements: Sequence[Statement]) -> Clues:
        """Whether the course answers at all."""
        passages = list(dict.fromkeys(statement.passage.text for statement in statements))
        form = self.query.question.form
        return {
            "always": 1,
            "relevance": max(statement.reading.relevance for statement in statements) / 4,
            "has_answer": max(statement.reading.has_answer for statement in statements) / 4,
            "unknown_words": self.words.unknown,
            "words": max(map(self.words.share_in, passages)),
            "subject_missing": max((1 - max(map(side.share_in, passages)) for side in self.sides), default=0),
            "has_subjects": form != "text",
            "only_mentioned": form == "definition" and not self._teaches_subject(statements),
        }

    def _teaches_subject(self, statements: Sequence[Statement]) -> bool:
        titled = any(self.words.share_in(statement.passage.heading) > 0.9 for statement in statements)
        return titled or any(map(self.defines, statements)) or bool(self.query.subjects[0].concept)


def _of_models(statement: Statement) -> Clues:
    reading = statement.reading
    return {
        "search": statement.hit.score,
        "relevance": reading.relevance / 4,
        "has_answer": reading.has_answer / 4,
        "reader": log(statement.score + 1e-3) / 2,
        "span": reading.probability**0.5 if statement.span else 0,
        "memory": log(statement.gate + 1e-3) / 2,
    }
