"""Measures a reader as SQuAD does. Chinese counts by character and Tibetan by syllable."""

import re
import string
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from kg_core.text import HAN
from qa.reader.books import BookQuestion
from qa.reader.datasets import Question
from qa.reader.reader import Reader
from qa.reader.windows import windows
from qa.reader.words import sentences_of

WINDOW = 300  # pieces, with room to spare under the reader's limit


def predict(reader: Reader, question: Question) -> str:
    """The best span in a context of any length."""
    passages = [question.context[start:end] for start, end in windows(question.context, WINDOW, overlap=True)]
    readings = reader.read(question.text, passages or [""])
    return max(readings, key=lambda reading: reading.has_answer).answer


def book_scores(reader: Reader, questions: Iterable[BookQuestion]) -> tuple[dict[str, str], dict[str, float]]:
    """The answers and their F1, and how well each logit tells the right passage from its rivals or from none."""
    answers, rows = {}, defaultdict(list)
    for question in questions:
        wrong = reader.read(question.text, question.wrong)
        if not question.passage or not question.span:
            rows["unanswerable_declined"].append(float(all(rival.has_answer < 0 for rival in wrong)))
            continue
        (right,) = reader.read(question.text, [question.passage])
        answers[question.text] = right.answer
        rows["f1"].append(overlap(tokens_of(right.answer), tokens_of(question.passage[slice(*question.span)])))
        rows["answerable_kept"].append(right.has_answer > 0)
        rows["first_by_relevance"].append(all(rival.relevance < right.relevance for rival in wrong))
        rows["first_by_has_answer"].append(all(rival.has_answer < right.has_answer for rival in wrong))
        both = [reading.relevance + reading.has_answer for reading in (right, *wrong)]
        rows["first_by_both"].append(both[0] == max(both))
    return answers, {name: fmean(values) for name, values in sorted(rows.items())}


def best_sentence(question: Question) -> str:
    """The baseline to beat: the sentence that shares the most with the question."""
    asked = set(tokens_of(question.text))
    sentences = [question.context[start:end] for start, end in sentences_of(question.context)]
    return max(sentences, key=lambda sentence: len(asked.intersection(tokens_of(sentence))), default="")


def tokens_of(answer: str) -> list[str]:
    spaced = re.sub("[་།]", " ", answer.lower())
    bare = "".join(c for c in spaced if c not in string.punctuation and unicodedata.category(c)[0] != "P")
    return [token for token in re.findall(rf"[{HAN}]|[^\s{HAN}]+", bare) if token not in ("a", "an", "the")]


def overlap(ours: Sequence[object], theirs: Sequence[object]) -> float:
    return 2 * (Counter(ours) & Counter(theirs)).total() / (len(ours) + len(theirs) or 1)


def scores(questions: Sequence[Question], predicted: Mapping[str, str]) -> tuple[float, float]:
    """Exact match and F1 over the questions that have an answer, each against its nearest reference."""
    rows = [(tokens_of(predicted[q.id]), [tokens_of(answer) for answer in q.answers]) for q in questions if q.answers]
    exact = sum(ours in references for ours, references in rows)
    f1 = sum(max(overlap(ours, theirs) for theirs in references) for ours, references in rows)
    return exact / (len(rows) or 1), f1 / (len(rows) or 1)
