"""Which chapter of the book a deck teaches."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from extractors.readers.numbering import without_number
from kg_core.outline import Document, Line
from kg_core.text import HAN, fold, name_key, singular

_TERMS = re.compile(rf"(?=([{HAN}]{{2}}))|([a-z]{{3,}})")
_OPENING = re.compile(r"intro(duction)?|overview|preface|readme|syllabus|绪论|导论|引言|前言|序言?|课程(简介|介绍)")


def stem(document: Document) -> str:
    return PurePosixPath(document.file).stem


def is_opening(name: str) -> bool:
    """Whether a file name or title is one that opens a course, as "chap-绪论" is."""
    return bool(_OPENING.fullmatch(re.split(r"[-_]", fold(name))[-1].strip()))


def matching_chapters(decks: Sequence[Document], book: Sequence[Document]) -> dict[str, float]:
    """By file, the position of the chapter that a deck is named after, else of the one whose words it uses most."""
    chapters = list(_chapters(book))
    names = [name_key(without_number(lines[0].text)) for lines in chapters]
    counts = [_terms(lines) for lines in chapters]
    spread = Counter(term for chapter in counts for term in chapter)
    rarity = {term: math.log((len(chapters) + 1) / count) for term, count in spread.items()}
    vectors = [_tf_idf(chapter, rarity) for chapter in counts]
    places: dict[str, float] = {}
    for deck in decks:
        words = _tf_idf(_terms(deck.lines), rarity)
        own_names = {name_key(deck.title), name_key(stem(deck))} - {""}
        scores = [
            (name in own_names) + sum(weight * vector.get(term, 0) for term, weight in words.items())
            for name, vector in zip(names, vectors, strict=True)
        ]
        if is_opening(stem(deck)) or is_opening(deck.title):
            places[deck.file] = -1
        else:
            places[deck.file] = scores.index(max(scores)) if any(scores) else math.inf
    return places


def _chapters(book: Sequence[Document]) -> Iterator[list[Line]]:
    """A book that is all one chapter is cut at its sections."""
    tops = sum(line.kind == "heading" and line.level == 0 for document in book for line in document.lines)
    level = int(tops < 2)
    for document in book:
        chapter: list[Line] = []
        for line in document.lines:
            if chapter and line.kind == "heading" and line.level <= level:
                yield chapter
                chapter = []
            if line.teaches:
                chapter.append(line)
        if chapter:
            yield chapter


def _terms(lines: Sequence[Line]) -> Counter[str]:
    """English words, and pairs of Chinese characters."""
    text = fold("\n".join(line.text for line in lines if line.teaches and not line.private))
    return Counter(pair or singular(word) for pair, word in _TERMS.findall(text))


def _tf_idf(counts: Counter[str], rarity: dict[str, float]) -> dict[str, float]:
    weights = {term: math.log1p(count) * rarity[term] for term, count in counts.items() if term in rarity}
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()}
