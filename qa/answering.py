"""A question to a cited answer."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from kg_core.compiled import Vocabulary
from kg_core.graph import Concept
from qa.answer import Answer
from qa.clues import Clues, Weighing
from qa.composing import compose
from qa.course import CourseView
from qa.declining import answer_clues
from qa.evidence import Models, Stage, Statement
from qa.index import Index
from qa.linking import Linker, Query
from qa.questions import Question, parse
from qa.reader.settings import DEFAULT_ENCODER
from qa.search import Search
from qa.spelling import respelled
from qa.structure import Structure
from qa.terms import TIBETAN
from qa.weights import Weights

_NEAREST = 5
_ENOUGH_WORDS = 0.45


class Answerer:
    """Answers questions on one course, from any number of threads. `without` leaves stages out, to measure them."""

    def __init__(self, course: CourseView, reader: Path | None = None, without: Collection[Stage] = ()) -> None:
        self.index = Index(course)
        self._linker = Linker(() if "graph" in without else course.concepts)
        self._structure = Structure(course, self._linker)
        self._models, self._weights = Models(reader, without), Weights.shipped()
        self._encoder = self._models.reader.settings.encoder
        self._search = Search(self.index, Vocabulary(self._encoder) if self._encoder else None)

    def ask(self, question: str) -> Answer:
        parsed = parse(question)
        answer = self._structure.answer(parsed) or self._from_text(parsed)
        return replace(answer, question=question.encode(errors="replace").decode())

    def read(self, question: Question) -> tuple[Weighing, list[Statement]]:
        """All that an answer is chosen from."""
        query = self._linker.link(respelled(question, self.index))
        hits = self._search.find(query)
        return Weighing(self.index, query), self._models.statements(query.text, hits) if hits else []

    def _from_text(self, question: Question) -> Answer:
        weighing, statements = self.read(question)
        scores = self._weights.scores(weighing.clues(statements))
        if statements and self._is_answered(weighing.query, answer_clues(self.index, weighing, statements, scores)):
            return compose(weighing, statements, scores)
        return Answer(question.text, None, concepts=self._nearest(weighing.query, statements))

    def _is_answered(self, query: Query, clues: Clues) -> bool:
        """The fitted weights suit the default encoder's scores, and it knows no Tibetan. Otherwise words decide."""
        if query.subjects and all(subject.concept and subject.concept.defined_at for subject in query.subjects):
            return True
        if self._encoder == DEFAULT_ENCODER and not re.search(f"[{TIBETAN}]", query.text):
            return self._weights.answers(clues)
        return clues["words"] >= _ENOUGH_WORDS

    def _nearest(self, query: Query, statements: Sequence[Statement]) -> tuple[Concept, ...]:
        """Those that the question names, those spelled like its subject, then those that the best passages name."""
        alike = [concept for subject in query.subjects for concept in self._linker.names.near(subject.words)[:2]]
        passages = list(dict.fromkeys(statement.passage.text for statement in statements))[:3]
        around = Counter(concept for text in passages for concept in self._linker.concepts_in(text))
        return tuple(dict.fromkeys([*query.concepts, *alike, *(c for c, _ in around.most_common())]))[:_NEAREST]
