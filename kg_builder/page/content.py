"""What the page shows of one snapshot of a course, ready to be JSON. The server and the exported file share it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import msgspec

from kg_builder.course import Course
from kg_builder.page.layout import Drawing, Style, lay_out
from kg_builder.page.passages import excerpt, line_of_quote
from kg_builder.page.public import public_edition
from kg_core.graph import Concept, Edge
from kg_core.text import is_chinese

Json = dict[str, Any]
MAIN_ON_CARD = 6
MAIN_IN_CHAPTER = 20
MOST_IN_CHAPTER = 80  # the rest are listed under the drawing
_MOST_EVIDENCE = 2  # from the slides, and from the book
_CARD = Style(300, 54, most_links=2)
_NARROW = Style(360, 58, most_links=1)
_WIDE = Style(900, 78, most_links=2, width_sideways=1150)
_MORE = Style(900, 78, most_links=1, width_sideways=5000)
_PATH = Style(720, 64, most_links=3, width_sideways=1000)


class Content:
    def __init__(self, course: Course) -> None:
        self.course = course = public_edition(course)
        self.documents = {document.file: document for document in course.documents}
        self._paths: dict[str, list[str]] = {}
        self._concepts = {concept.id: concept for concept in course.concepts}
        self._edges_into: defaultdict[str, list[Edge]] = defaultdict(list)
        for edge in course.edges:
            self._edges_into[edge.target].append(edge)
        groups: defaultdict[int, list[str]] = defaultdict(list)
        for concept in course.concepts:
            groups[self._chapter_of(concept)].append(concept.id)
        self.chapters = dict(sorted(groups.items()))

    def _chapter_of(self, concept: Concept) -> int:
        """Concepts of no chapter stand together, after the last."""
        return len(self.course.chapters) if concept.chapter is None else concept.chapter

    @cached_property
    def overview(self) -> Json:
        course = self.course
        titles = {chapter.position: chapter.title for chapter in course.chapters}
        return {
            "id": course.id,
            "title": course.title,
            "language": "zh" if is_chinese("".join(concept.name for concept in course.concepts)) else "en",
            "chapters": [
                {"position": at, "title": titles.get(at), "drawing": self._draw(ids[:MAIN_ON_CARD], _CARD)}
                for at, ids in self.chapters.items()
            ],
            "concepts": [
                _fields(concept, "id", "name", "aliases", "rank", "sources") | {"chapter": self._chapter_of(concept)}
                for concept in course.concepts
            ],
            "edges": [_fields(edge, "source", "target", "weight", "required") for edge in course.edges],
        }

    def chapter(self, position: int) -> Json:
        ids = self.chapters[position]
        main = ids[:MAIN_IN_CHAPTER]
        more = self._draw(ids[:MOST_IN_CHAPTER], _MORE) if ids != main else None
        return {"wide": self._draw(main, _WIDE), "narrow": self._draw(main, _NARROW), "more": more}

    def concept(self, name: str) -> Json:
        concept = self.course.concept(name)
        return _fields(concept, "id", "name", "definition", "defined_at") | {
            "taught_at": [
                {"location": at, "text": excerpt(self.documents[at.file], at.line, concept.names)}
                for at in concept.taught_at
            ],
            "edges": [_explained(edge) for edge in self._edges_into.get(concept.id, ())],
        }

    def path(self, name: str) -> Json:
        steps = self._path(self.course.concept(name).id)
        return {"steps": steps, "drawing": self._draw(steps, _PATH)}

    @cached_property
    def report(self) -> Json:
        report = self.course.report()
        return {
            "coverage": [
                {
                    "chapter": row.chapter.position,
                    "in_both": row.in_both,
                    "book_only": [concept.id for concept in row.book_only],
                    "slides_only": [concept.id for concept in row.slides_only],
                }
                for row in report.coverage
            ],
            "disagreements": [_explained(edge) for edge in report.disagreements],
            "doubtful": [_explained(edge) for edge in report.doubtful],
            "early_uses": [
                _fields(use, "used_at", "taught_at") | {"concept": use.concept.id} for use in report.early_uses
            ],
        }

    def answer(self, question: str) -> Json:
        answer = self.course.ask(question)
        return _fields(answer, "question", "answer", "kind") | {
            "concepts": [concept.id for concept in answer.concepts],
            "citations": [
                msgspec.to_builtins(cited)
                | {"line": line_of_quote(self.documents[cited.file], cited.page, cited.section, cited.quote)}
                for cited in answer.citations
            ],
        }

    def _path(self, goal: str) -> list[str]:
        if goal not in self._paths:
            self._paths[goal] = [step.id for step in self.course.path(goal)]
        return self._paths[goal]

    def _draw(self, ids: Sequence[str], style: Style) -> Drawing:
        """Links each concept to its nearest prerequisites among `ids`, which keeps the order and drops the clutter."""
        shown = set(ids)
        before = {concept: shown.intersection(self._path(concept)[:-1]) for concept in ids}
        ordered = sorted(ids, key=lambda concept: len(before[concept]))
        pairs = [
            (source, target)
            for target in ordered
            for source in sorted(before[target].difference(*(before[other] for other in before[target])))
        ]
        return lay_out({concept: self._concepts[concept].name for concept in ordered}, pairs, style)


def _fields(record: object, *names: str) -> Json:
    return {name: getattr(record, name) for name in names}


def _explained(edge: Edge) -> Json:
    evidence = []
    for role in ("slides", "textbook"):
        distinct = {e.quote.text: e for e in reversed(edge.evidence) if e.quote.location.role == role}
        evidence += sorted(distinct.values(), key=edge.evidence.index)[:_MOST_EVIDENCE]
    return _fields(edge, "source", "target", "weight", "rule", "confidence", "required", "by_teacher") | {
        "evidence": [{"clue": e.clue, "text": e.quote.text, "location": e.quote.location} for e in evidence]
    }
