#!/usr/bin/env python3
"""What each source adds to the prerequisites, and each stage to the answers, on labelled courses.

uv run benchmarks/stages.py COURSE...
"""

import sys
import tempfile
from pathlib import Path

import metrics
import score

import kg_builder
from qa.answering import Answerer


def measure(folder: Path, work: Path) -> dict:
    labels, figures = folder / "labels", {}
    terms, pairs = metrics.read_terms(labels / "concepts.txt"), metrics.read_pairs(labels / "prerequisites.tsv")
    for role in ("slides", "textbook"):
        figures[f"{role}_alone"] = score.score_pairs(work, pairs, terms, f"--{role}", folder / role)[
            "prerequisite_accuracy"
        ]
    course = kg_builder.build(slides=folder / "slides", textbook=folder / "textbook", output=work / "course.kg")
    questions = metrics.rows(metrics.read(labels / "questions.jsonl"))
    for stage in ("graph", "reader", "memory"):
        answerer = Answerer(course, without=[stage])
        answers = [answerer.ask(question["question"]) for question in questions]
        quotes = [" ".join(citation.quote for citation in a.citations) if a.answer else None for a in answers]
        figures[f"without_{stage}"] = metrics.answer_scores(questions, quotes)["answers_right"]
    return figures


if __name__ == "__main__":
    for course_folder in map(Path, sys.argv[1:]):
        with tempfile.TemporaryDirectory() as scratch:
            score.report({"course": course_folder.name, **measure(course_folder, Path(scratch))})
