#!/usr/bin/env python3
"""Ours beside the reference stack, in one run: quality and speed on each labelled course.

    uv run benchmarks/compare.py COURSE...

A course's folder holds slides/, textbook/ and labels/. Run it on an idle computer. It prints a JSON object a course.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import score

PEERS = ["uv", "run", "--quiet", "--script", str(Path(__file__).with_name("peers.py"))]


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def peers(job: str, course: Path) -> dict:
    done = subprocess.run([*PEERS, job, course], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=True)
    return {f"peers.{name}": value for name, value in json.loads(done.stdout.splitlines()[-1]).items()}


def rebuild(course: Path, work: Path) -> dict:
    """A build after one deck is saved again, which must equal a full one."""
    copy = shutil.copytree(course, work / "copy", copy_function=shutil.copyfile)
    sources = ("--slides", copy / "slides", "--textbook", copy / "textbook")
    full = score.build(work, *sources, "--no-cache")
    deck = sorted((copy / "slides").iterdir())[1]
    if zipfile.is_zipfile(deck):
        with zipfile.ZipFile(deck, "a") as archive:
            archive.comment = str(time.time()).encode()
    else:
        deck.write_bytes(deck.read_bytes() + f"\n% {time.time()}\n".encode())
    taken = seconds(lambda: score.kg("build", *sources, "-o", work / "course.kg"))
    return {"rebuild_seconds": taken, "rebuild_equal": score.build(work, *sources) == full}


def reading(course: Path) -> dict:
    """In a process of its own, so that the readers' imports count, as MarkItDown's do."""
    script = (
        "import sys, pathlib; from extractors.inputs import find_inputs; from extractors.readers import read_document\n"
        "for found in find_inputs(list(map(pathlib.Path, sys.argv[1:])), [], []).files:\n"
        "    read_document(found.path, found.file)"
    )
    command = [sys.executable, "-c", script, course / "slides", course / "textbook"]
    return {"reading_seconds": seconds(lambda: subprocess.run(command, check=True))}


def commands(course_file: Path) -> dict:
    concept = json.loads(score.kg("concepts", course_file, "--json").splitlines()[20])["name"]
    calls = (["--help"], ["concepts", course_file], ["path", course_file, concept], ["report", course_file])
    times = {f"{call[0]}_seconds": seconds(lambda call=call: score.kg(*call)) for call in calls}
    return {**times, "correct_seconds": seconds(lambda: score.kg("correct", course_file, "drop", concept))}


def main(courses: list[Path]) -> None:
    for course in courses:
        figures: dict = {"course": course.name}
        for job in (score.course, score.ask, rebuild):
            with tempfile.TemporaryDirectory() as scratch:
                figures |= job(course, Path(scratch))
                figures |= commands(Path(scratch, "course.kg")) if job is rebuild else {}
        figures |= reading(course) | peers("course", course) | peers("ask", course)
        figures["build_speed_up"] = figures["peers.reference_stack_seconds"] / figures["build_seconds"]
        figures["cold_ask_speed_up"] = figures["peers.cold_seconds"] / figures["cold_seconds"]
        score.report(figures)
        sys.stdout.flush()


if __name__ == "__main__":
    main([Path(course).resolve() for course in sys.argv[1:]])
