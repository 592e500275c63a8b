#!/usr/bin/env python3
"""Score the installed `kg-builder` command on one data set. Prints the figures as JSON.

    score.py course        data/courses/python-en
    score.py ask           data/courses/python-en
    score.py slides        data/courses/python-en
    score.py book          data/books/en-physics
    score.py prerequisites data/prerequisites/alcpl-physics
    score.py tagger        data/concepts/eduner/test.jsonl
    score.py reader        data/qa/cmrc2018/dev.json.gz
    score.py odd-files     data/odd-files

Standard library only. It relies on the documented commands and JSON fields alone.
"""

import functools
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import metrics


def kg(*args: object, stdin: str = "") -> str:
    command = ["kg-builder", *map(str, args)]
    done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(f"{done.stderr[-2000:]}\n{' '.join(command[:2])} exited with {done.returncode}")
    return done.stdout


def build(work: Path, *args: object) -> dict:
    kg("build", *args, "-o", work / "course.kg")
    kg("export", work / "course.kg", "-o", work / "graph.json")
    return json.loads(metrics.read(work / "graph.json"))


def ranked_names(graph: dict) -> list[list[str]]:
    return [[node["name"], *node["aliases"]] for node in sorted(graph["nodes"], key=lambda node: node["rank"])]


class Paths:
    """What comes before a concept: whatever a chain of `required` edges leads from."""

    def __init__(self, graph: dict) -> None:
        self.ids = {metrics.term_key(alias): node["id"] for node in graph["nodes"] for alias in node["aliases"]}
        self.ids |= {metrics.term_key(node["name"]): node["id"] for node in graph["nodes"]}
        self.needs = defaultdict(list)
        for edge in graph["edges"]:
            if edge["required"]:
                self.needs[edge["target"]].append(edge["source"])

    def before(self, name: str) -> set:
        node = self.ids.get(metrics.term_key(name))
        seen, queue = set(), [node]
        while queue:
            fresh = set(self.needs[queue.pop()]) - seen
            seen |= fresh
            queue += fresh
        if node in seen:
            sys.exit(f"the required edges hold a cycle through {name}")
        return seen

    def precedes(self, first: str, second: str) -> bool:
        return self.ids.get(metrics.term_key(first)) in self.before(second)


def score_pairs(work: Path, pairs: list[metrics.Pair], terms: list[list[str]], *sources: object) -> dict:
    """Builds with the gold names as the term list, so that only the edges are judged."""
    (work / "terms.txt").write_text("\n".join(" | ".join(names) for names in terms), encoding="utf-8")
    return metrics.prerequisite_scores(pairs, Paths(build(work, *sources, "--terms", work / "terms.txt")).precedes)


@functools.cache
def outline(file: Path) -> list[dict]:
    return metrics.rows(kg("outline", file, "--json"))


def stands_where_cited(citation: dict, folder: Path) -> bool:
    """Whether the quote opens on the cited page."""
    page, file = citation["page"], folder / citation["file"]
    lines = outline(file) if file.is_file() else []
    here, following = (
        metrics.squash("".join(line["text"] for line in lines if page is None or line["page"] == page + step))
        for step in (0, 1)
    )
    return 0 <= (here + following).find(metrics.squash(citation["quote"])[:30]) < len(here)


def course(folder: Path, work: Path) -> dict:
    sources = ("--slides", folder / "slides", "--textbook", folder / "textbook")
    terms = metrics.read_terms(folder / "labels/concepts.txt")
    pairs = metrics.read_pairs(folder / "labels/prerequisites.tsv")
    questions = metrics.rows(metrics.read(folder / "labels/questions.jsonl"))
    start = time.perf_counter()
    graph = build(work, *sources, "--no-cache")
    seconds = time.perf_counter() - start
    paths = Paths(graph)
    asked = "".join(question["question"] + "\n" for question in questions)
    answers = metrics.rows(kg("ask", work / "course.kg", "-", "--json", stdin=asked))
    quotes = [" ".join(c["quote"] for c in a["citations"]) if a["answer"] else None for a in answers]
    cited = [stands_where_cited(c, folder) for a in answers if a["answer"] for c in a["citations"]]
    return {
        "key_term_recall": metrics.key_term_recall(terms, ranked_names(graph)),
        **metrics.answer_scores(questions, quotes),
        "citations_true": statistics.fmean(cited or [0]),
        **score_pairs(work, pairs, terms, *sources),
        "prerequisite_accuracy_unaided": metrics.prerequisite_scores(pairs, paths.precedes)["prerequisite_accuracy"],
        "median_path": statistics.median(len(paths.before(node["name"])) for node in graph["nodes"]),
        "concepts": len(graph["nodes"]),
        "build_seconds": seconds,
    }


def ask(folder: Path, work: Path) -> dict:
    """Cold: one question in a new process. Warm: the mean of the rest, in one process."""
    build(work, "--slides", folder / "slides", "--textbook", folder / "textbook")
    questions = [q["question"] for q in metrics.rows(metrics.read(folder / "labels/questions.jsonl"))]

    def timed(asked: list[str]) -> float:
        start = time.perf_counter()
        kg("ask", work / "course.kg", "-", "--json", stdin="\n".join(asked) + "\n")
        return time.perf_counter() - start

    timed(questions[-1:])  # compiles the models, if this is their first use
    cold = timed(questions[:1])
    return {"cold_seconds": cold, "warm_seconds": (timed(questions) - cold) / (len(questions) - 1)}


def slides(folder: Path, work: Path) -> dict:
    labelled = metrics.rows(metrics.read(folder / "labels/slides.jsonl"))
    return metrics.outline_scores(labelled, lambda name: outline(folder / name))


def book(folder: Path, work: Path) -> dict:
    (work / "book.md").write_text(metrics.read(folder / "book.md"), encoding="utf-8")
    graph = build(work, "--textbook", work / "book.md")
    return {"key_term_recall": metrics.key_term_recall(metrics.read_terms(folder / "terms.txt"), ranked_names(graph))}


def prerequisites(folder: Path, work: Path) -> dict:
    text = metrics.read(folder.parent.parent / "books" / metrics.read(folder / "book.txt").strip() / "book.md")
    (work / "book.md").write_text(text, encoding="utf-8")
    pairs = metrics.pairs_in_book(metrics.read_pairs(folder / "pairs.tsv"), text)
    terms = [[name] for name in sorted({name for a, b, _ in pairs for name in (a, b)})]
    return score_pairs(work, pairs, terms, "--textbook", work / "book.md")


def tagger(file: Path, work: Path) -> dict:
    kg("evaluate", "tagger", file, "--predictions", work / "spans.jsonl")
    return {"span_f1": metrics.span_f1(*(metrics.rows(metrics.read(f)) for f in (file, work / "spans.jsonl")))}


def reader(file: Path, work: Path) -> dict:
    kg("evaluate", "reader", file, "--predictions", work / "answers.json")
    return metrics.squad_scores(*(json.loads(metrics.read(f)) for f in (file, work / "answers.json")))


def odd_files(folder: Path, work: Path) -> dict:
    """Each file is read with its phrase intact, or refused in words that name the cause."""
    cases = [line.split("\t") for line in metrics.read(folder / "expected.tsv").splitlines()[1:]]
    failed = []
    for name, outcome, phrase in cases:
        command = ["kg-builder", "outline", str(folder / name), "--json"]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if outcome == "refused":
            right = done.returncode != 0 and phrase in done.stderr.replace(name, "").lower()
        else:
            text = "".join(line["text"] for line in metrics.rows(done.stdout))
            right = done.returncode == 0 and metrics.squash(phrase) in metrics.squash(text)
        if not right or "Traceback" in done.stderr:
            failed.append(name)
    return {"files_right": 1 - len(failed) / len(cases), "failed": failed}


def report(figures: dict) -> None:
    print(json.dumps({k: round(v, 3) if isinstance(v, float) else v for k, v in figures.items()}, ensure_ascii=False))


if __name__ == "__main__":
    scorers = (course, ask, slides, book, prerequisites, tagger, reader, odd_files)
    jobs = {f.__name__.replace("_", "-"): f for f in scorers}
    if len(sys.argv) != 3 or sys.argv[1] not in jobs:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        report(jobs[sys.argv[1]](Path(sys.argv[2]).resolve(), Path(scratch)))
