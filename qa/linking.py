"""Links a question to the course's concepts, by any of their names."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from fusion.lookup import NameIndex
from kg_core.graph import Concept
from kg_core.matching import NameMatcher
from kg_core.text import name_key
from qa.questions import Question, asking_what, keywords_of


@dataclass(frozen=True, slots=True)
class Subject:
    """What a question wants defined or compared, as it was typed, and the concept of just that name."""

    words: str
    concept: Concept | None

    @property
    def names(self) -> tuple[str, ...]:
        return (self.words, *(self.concept.names if self.concept else ()))


@dataclass(frozen=True, slots=True)
class Query:
    """A question, and what the graph knows of it."""

    question: Question
    text: str  # the question, with the course's own name after each of the student's other names for a concept
    subjects: tuple[Subject, ...]
    named: tuple[Subject, ...]  # every concept that the question names
    definitions: Set[str]  # of all the course's concepts

    @property
    def concepts(self) -> tuple[Concept, ...]:
        return tuple(dict.fromkeys(s.concept for s in (*self.subjects, *self.named) if s.concept))


class Linker:
    def __init__(self, concepts: Sequence[Concept]) -> None:
        self._concepts, self.names = concepts, NameIndex(concepts)
        self._definitions = {concept.definition for concept in concepts if concept.definition}
        self._matcher = NameMatcher([concept.names for concept in concepts])

    def link(self, question: Question) -> Query:
        if question.form == "text" and self.names.get(question.core):  # a name alone asks what it is
            question = asking_what(question.text, question.core)
        text, named = question.text, list[Subject]()
        # Students type acronyms in lower case, but "or" is seldom the OR gate.
        shouted = "".join(char.upper() if char.isascii() else char for char in text)
        for owner, start, end in reversed(self._matcher.find(shouted)):
            words, concept = text[start:end], self._concepts[owner]
            if words.isupper() or keywords_of(f"{words.lower()} _").strip() != "_":
                named.insert(0, Subject(words.lower(), concept))
                if name_key(concept.name) not in name_key(text) and name_key(words) not in name_key(concept.name):
                    text = f"{text[:end]} ({concept.name}){text[end:]}"
        return Query(question, text, self._subjects(question.subjects), tuple(named), self._definitions)

    def concepts_in(self, text: str) -> list[Concept]:
        return [self._concepts[owner] for owner, _, _ in self._matcher.find(text)]

    def _subjects(self, typed: Sequence[str]) -> tuple[Subject, ...]:
        subjects = [Subject(words, self.names.get(words)) for words in typed]
        if len(typed) == 2:  # "silent or nonsense mutation": the two share their last word
            completed = (self.names.get(f"{typed[0]} {typed[1][at:]}") for at in range(1, len(typed[1])))
            subjects[0] = Subject(typed[0], next(filter(None, completed), subjects[0].concept))
        return tuple(subjects)
