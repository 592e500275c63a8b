#!/usr/bin/env python3
"""A course of 150 decks and 5 million characters from different books, beside one of a tenth of its size.

    uv run benchmarks/scale.py BOOK...

Each BOOK is a folder with a book.md or book.md.gz. The decks are made from the books' own sections.
It needs a Unix, for the peak memory of a child process.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import metrics
import score
from pptx import Presentation

CHARACTERS, DECKS, SLIDES_A_DECK = 5_000_000, 150, 20


def make_course(books: list[Path], share: float, folder: Path) -> list[str]:
    """Writes the course, and gives some questions on it."""
    sections = []
    for part in ("textbook", "slides"):
        (folder / part).mkdir()
    for number, book in enumerate(books):
        text = metrics.read(book / "book.md")[: int(share * CHARACTERS / len(books))]
        (folder / "textbook" / f"{number}.md").write_text(text, encoding="utf-8")
        sections += re.findall(r"^#+ (.+)\n+([^#]{200,})", text, re.MULTILINE)
    for number in range(int(share * DECKS)):
        deck = Presentation()
        for place in range(number * SLIDES_A_DECK, (number + 1) * SLIDES_A_DECK):
            title, body = sections[place % len(sections)]
            slide = deck.slides.add_slide(deck.slide_layouts[1])
            sentences = re.split(r"(?<=[.。])\s*", " ".join(body.split()))[place // len(sections) :]
            slide.shapes.title.text, slide.placeholders[1].text = title, "\n".join(s[:90] for s in sentences[:4])
        deck.save(str(folder / "slides" / f"{number}.pptx"))
    return [f"why does {title} matter" for title, _ in sections[:: len(sections) // 20][:20]]


def run(*arguments: object, stdin: str = "") -> tuple[float, float]:
    """The seconds that a command takes, and its peak memory in MB."""
    start = time.perf_counter()
    job = subprocess.Popen(["kg-builder", *map(str, arguments)], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    with job.stdin:
        job.stdin.write(stdin.encode())
    _, status, usage = os.wait4(job.pid, 0)
    if status:
        sys.exit(f"kg-builder {arguments[0]} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def main(books: list[Path]) -> None:
    for share in (0.1, 1.0):
        with tempfile.TemporaryDirectory() as scratch:
            folder, course = Path(scratch), Path(scratch, "course.kg")
            questions = make_course(books, share, folder)
            characters = sum(len(metrics.read(book)) for book in (folder / "textbook").iterdir())
            seconds, megabytes = run("build", folder, "--no-cache", "-o", course)
            cold, _ = run("ask", course, "-", stdin=questions[0])
            every, _ = run("ask", course, "-", stdin="\n".join(questions))
            figures = {"characters": characters, "build_seconds": seconds, "build_megabytes": megabytes}
            figures |= {"cold_ask_seconds": cold, "warm_ask_seconds": (every - cold) / (len(questions) - 1)}
            score.report({**figures, "concepts": len(score.kg("concepts", course).splitlines())})


if __name__ == "__main__":
    main([Path(book) for book in sys.argv[1:]])
