"""A question to a cited answer."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from kg_core.compiled import Vocabulary
from kg_core.graph import Concept
from kg_core.text import fold
from qa.answer import Answer
from qa.clues import Weighing
from qa.course import CourseView
from qa.evidence import Models, Stage, Statement
from qa.index import Index
from qa.linking import Linker, Query
from qa.questions import Question, parse
from qa.quoting import Selection
from qa.reader.settings import DEFAULT_ENCODER
from qa.search import Search
from qa.spelling import respelled
from qa.structure import Structure
from qa.terms import TIBETAN, terms_of
from qa.weights import Weights

_NEAREST = 5
_ENOUGH_WORDS = 0.45
_SURE_SPAN = 0.15


class Answerer:
    """Answers questions on one course, from any number of threads. `without` leaves stages out, to measure them."""

    def __init__(self, course: CourseView, reader: Path | None = None, without: Collection[Stage] = ()) -> None:
        self._index = Index(course)
        self._linker = Linker(() if "graph" in without else course.concepts)
        self._structure = Structure(course, self._linker)
        self._models, self._weights = Models(reader, without), Weights.shipped()
        self._encoder = self._models.reader.settings.encoder
        self._search = Search(self._index, Vocabulary(self._encoder) if self._encoder else None)

    def ask(self, question: str) -> Answer:
        parsed = parse(question)
        answer = self._structure.answer(parsed) or self._from_text(parsed)
        return replace(answer, question=question.encode(errors="replace").decode())

    def read(self, question: Question) -> tuple[Weighing, list[Statement]]:
        """All that an answer is chosen from."""
        query = self._linker.link(respelled(question, self._index))
        hits = self._search.find(query)
        return Weighing(self._index, query), self._models.statements(query.text, hits) if hits else []

    def _from_text(self, question: Question) -> Answer:
        weighing, statements = self.read(question)
        if statements and self._is_answered(weighing, statements):
            return compose(weighing, statements, self._weights.chances(weighing.of_statements(statements)))
        return Answer(question.text, None, concepts=self._nearest(weighing.query, statements))

    def _is_answered(self, weighing: Weighing, statements: Sequence[Statement]) -> bool:
        """The fitted weights suit the default encoder's scores, and it knows no Tibetan. Otherwise words decide."""
        clues = weighing.of_answer(statements)
        if self._encoder == DEFAULT_ENCODER and not re.search(f"[{TIBETAN}]", weighing.query.text):
            return self._weights.answers(clues)
        return clues["words"] >= _ENOUGH_WORDS

    def _nearest(self, query: Query, statements: Sequence[Statement]) -> tuple[Concept, ...]:
        """Those that the question names, those spelled like its subject, then those that the best passages name."""
        alike = [concept for subject in query.subjects for concept in self._linker.names.near(subject.words)[:2]]
        passages = list(dict.fromkeys(statement.passage.text for statement in statements))[:3]
        around = Counter(concept for text in passages for concept in self._linker.concepts_in(text))
        return tuple(dict.fromkeys([*query.concepts, *alike, *(c for c, _ in around.most_common())]))[:_NEAREST]


def compose(weighing: Weighing, statements: Sequence[Statement], chances: Sequence[float]) -> Answer:
    """The best statement, one for each side of a comparison that it leaves out, and what else is worth the room."""
    query, ranked = weighing.query, sorted(range(len(statements)), key=lambda at: -chances[at])
    leading = [ranked[0]]
    for side in weighing.sides if query.question.form == "comparison" else ():
        shares = [side.share_in(statement.text) for statement in statements]
        about = [at for at in ranked if shares[at] >= 0.8 * max(shares)]
        leading += about[:1] * (not set(about) & set(leading))
    selection = Selection(statements)
    for at in leading:
        selection.add(at)
    selection.fill(chances)
    spans = {at: _short_answer(query.question, statements[at]) for at in leading}
    text = "\n".join(statements[at].row.text[start:end] for at, (start, end) in spans.items())
    return Answer(query.question.text, text, selection.citations(spans), query.concepts, query.question.form)


def _short_answer(question: Question, statement: Statement) -> tuple[int, int]:
    """The reader's span where it is sure and tells something new. Otherwise, and for a definition, the sentence."""
    if question.form == "text" and statement.span and statement.reading.probability >= _SURE_SPAN:
        words = statement.row.text[slice(*statement.span)]
        if set(terms_of(words)) - set(terms_of(fold(question.text))):
            return statement.span
    return statement.start, statement.end
