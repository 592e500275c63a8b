"""A question to a cited answer."""

from pathlib import Path

from qa.answer import Answer, Citation
from qa.course import CourseView
from qa.index import Index
from qa.reader import Reader
from qa.terms import terms_of


class Answerer:
    def __init__(self, course: CourseView, reader: Path | None = None) -> None:
        self._index = Index(course)
        self._reader = Reader(reader) if reader else Reader()

    def ask(self, question: str) -> Answer:
        scores = self._index.scores({term: self._index.rarity(term) for term in terms_of(question)})
        passages = [self._index.passage(at) for at in (-scores).argsort()[:12] if scores[at]]
        skims = self._reader.skim(question, [passage.text for passage in passages])
        skim, passage = max(zip(skims, passages, strict=True), key=lambda row: row[0].relevance, default=(None, None))
        if skim is None or passage is None or skim.relevance < -1:
            return Answer(question, None)
        reading = self._reader.study([skim])[0]
        row = next((row for row in passage.rows if reading.answer in row.text), passage.rows[0])
        start = row.text.find(reading.answer)
        highlight = (start, start + len(reading.answer)) if start >= 0 else None
        return Answer(question, reading.answer, (Citation.at(passage.locate(row), row.text, highlight),), (), "text")
