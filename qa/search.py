"""Finds the passages worth reading: by their words, by their meaning, and through the graph."""

from dataclasses import dataclass

import numpy as np

from kg_core.batches import Array
from kg_core.compiled import Vocabulary
from kg_core.graph import Concept
from qa.index import Index
from qa.linking import Query
from qa.passages import Passage
from qa.questions import keywords_of
from qa.terms import terms_of

SHORTLIST = 48  # found by their words, then put in order by their meaning
KEPT = 16
KEPT_FOR_A_SIDE = 2
_OTHER_NAME = 0.5  # the weight of a concept's names that the question does not use
_ALIKE = 0.9
_EXPLAINED = 3


@dataclass(frozen=True, slots=True)
class Hit:
    passage: Passage
    score: float = 0.0  # 0 is the best passage's, and the rest are below it
    essential: bool = False  # read whatever its rank: the definition of a subject, or a side's best passage


class Search:
    def __init__(self, index: Index, vocabulary: Vocabulary | None) -> None:
        self._index, self._vocabulary = index, vocabulary

    def find(self, query: Query) -> list[Hit]:
        """The best passages, then the best for each side of a comparison, then the definitions of what it names."""
        names = " ".join(name for concept in query.concepts for name in concept.names[:4])
        positions, scores = self._by_words(query.question.keywords, names, SHORTLIST)
        if not positions:
            return []
        passages = [self._index.passage(position) for position in positions]
        scores = scores / scores.max() + self._by_meaning(query.question.keywords, passages)
        scores -= scores.max()
        score_of = dict(zip(passages, map(float, scores), strict=True))
        for at in np.argsort(-scores)[:_EXPLAINED]:
            if prose := self._prose_before(positions[at], passages[at]):
                score_of[prose] = max(score_of.get(prose, -np.inf), float(scores[at]))
        chosen = _distinct(sorted(score_of, key=lambda passage: -score_of[passage]), KEPT)
        essential = [self._definition(subject.concept) for subject in query.subjects if subject.concept]
        for side in query.subjects if query.question.form == "comparison" else ():
            positions, _ = self._by_words(keywords_of(side.words), " ".join(side.names), KEPT_FOR_A_SIDE)
            found = [self._index.passage(position) for position in positions]
            chosen += found
            essential += found[:1]
        chosen += filter(None, [*essential, *map(self._definition, query.concepts[:2])])
        return [Hit(one, score_of.get(one, float(scores.min())), one in essential) for one in dict.fromkeys(chosen)]

    def _by_words(self, keywords: str, other_names: str, count: int) -> tuple[list[int], Array]:
        shares = dict.fromkeys(terms_of(other_names), _OTHER_NAME) | dict.fromkeys(terms_of(keywords), 1.0)
        scores = self._index.scores({term: share * self._index.rarity(term) for term, share in shares.items()})
        best = [int(at) for at in np.argsort(-scores, kind="stable")[:count] if scores[at] > 0]
        return best, scores[best]

    def _prose_before(self, position: int, passage: Passage) -> Passage | None:
        """What explains a block of code. A question that quotes code matches the code, and wants the words."""
        if position and passage.rows[0].kind == "code":
            before = self._index.passage(position - 1)
            if before.heading == passage.heading and any(row.kind == "text" for row in before.rows):
                return before
        return None

    def _by_meaning(self, keywords: str, passages: list[Passage]) -> Array:
        """How near each passage comes to the question's pieces, by the cosine of each one's nearest piece there.

        A piece that every passage has counts for little.
        """
        if not self._vocabulary:
            return np.zeros(len(passages))
        asked, *told = (
            np.unique(self._vocabulary.tokenizer.encode(text, add_special_tokens=False).ids or [0])
            for text in (keywords, *(passage.text for passage in passages))
        )
        pieces, places, counts = np.unique(np.concatenate([asked, *told]), return_inverse=True, return_counts=True)
        vectors = self._vocabulary.vectors(pieces)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
        own, others = places[: len(asked)], places[len(asked) :]
        cosines = np.einsum("qd,pd->qp", vectors[own], vectors)[:, others]  # too small to wake BLAS's threads for
        nearest = np.maximum.reduceat(cosines, np.cumsum([0, *map(len, told[:-1])]), axis=1)
        return np.asarray(np.average(nearest, axis=0, weights=np.log(2 * (len(told) + 1) / counts[own])))

    def _definition(self, concept: Concept) -> Passage | None:
        place, definition = concept.defined_at, concept.definition
        passages = self._index.passages_at(place) if place and definition else []
        return next((passage for passage in passages if (definition or "")[:30] in passage.body), None)


def _distinct(passages: list[Passage], count: int) -> list[Passage]:
    """The first few that say something new. Decks repeat themselves, and repeat the book."""
    kept: dict[Passage, set[str]] = {}
    for passage in passages:
        terms = set(terms_of(passage.body))
        if len(kept) < count and not any(len(terms & other) > _ALIKE * len(terms) for other in kept.values()):
            kept[passage] = terms
    return list(kept)
