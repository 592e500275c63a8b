"""What speaks for the course's answering a question at all. A passing mention is no answer."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import log

from kg_core.text import HAN, fold, has_han, name_key, singular
from kg_core.words import chinese_words
from qa.clues import Clues, Weighing
from qa.evidence import Statement
from qa.index import Index
from qa.linking import Query, Subject
from qa.questions import keywords_of
from qa.terms import terms_of

_SHORT_NAME = re.compile(rf"[^\s{HAN}]+(?: [^\s{HAN}]+){{,2}}|\S{{,6}}")
_LONG_WORD = 7


def answer_clues(index: Index, weighing: Weighing, statements: Sequence[Statement], scores: Sequence[float]) -> Clues:
    """`scores` are the statements' weighed clues."""
    query = weighing.query
    relevances = {statement.passage.text: statement.reading.relevance for statement in statements}
    passages, ranked = list(relevances), sorted(relevances.values(), reverse=True)
    return {
        "always": 1,
        "best_statement": max(scores) / 4,
        "relevance": ranked[0] / 4,
        "third_relevance": ranked[:3][-1] / 4,
        "has_answer": max(statement.reading.has_answer for statement in statements) / 4,
        "words": max(map(weighing.words.share_in, passages)),
        "length": log(len(terms_of(query.question.keywords)) + 1) / 2,
        "why": query.question.asks_why,
        "unknown_name": _has_unknown_name(index, query),
        "unknown_compound": _has_unknown_compound(index, query),
        "subject_absent": any(_is_absent(subject, passages) for subject in query.subjects),
        "subjects_are_concepts": bool(query.subjects) and all(subject.concept for subject in query.subjects),
        "only_mentioned": query.question.form == "definition" and not _is_taught(weighing, statements),
    }


def _has_unknown_name(index: Index, query: Query) -> bool:
    """A word that the course never uses, and that looks like a name: long, with a capital, or amid Chinese."""
    text = query.question.text
    known = " ".join(named.words for named in query.named)
    return any(
        has_han(text) or len(word) >= _LONG_WORD or (not word.islower() and not text.startswith(word))
        for word in re.findall(r"[A-Za-z][A-Za-z\d]{2,}", text)
        if word.lower() in query.question.keywords and word.lower() not in known
        if not index.count(singular(word.lower()))
    )


def _has_unknown_compound(index: Index, query: Query) -> bool:
    """A Chinese noun, or two in a row, that the course never has: 线索二叉树 where it teaches only 二叉树."""
    if not has_han(query.question.text):
        return False
    words = [word if has_han(word) and tag[0] in "nx" else "" for word, tag in chinese_words(query.question.keywords)]
    joints = [one[-1] + other[0] for one, other in pairwise(words) if one and other]
    known = " ".join(named.words for named in query.named)
    return any(term not in known and not index.count(term) for term in terms_of(" ".join(words + joints)))


def _is_absent(subject: Subject, passages: Sequence[str]) -> bool:
    if not _SHORT_NAME.fullmatch(subject.words) or keywords_of(subject.words).strip() != subject.words:
        return False
    text = name_key(" ".join(passages))
    return not any(name_key(fold(name)) in text for name in subject.names)


def _is_taught(weighing: Weighing, statements: Sequence[Statement]) -> bool:
    subject = weighing.query.subjects[0]
    return bool(subject.concept) or any(
        weighing.defines(statement, subject) or weighing.words.share_in(statement.passage.heading) > 0.9
        for statement in statements
    )
