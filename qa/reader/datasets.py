"""Reading-comprehension files: SQuAD's JSON, and rows of JSON, either of them gzipped or not."""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from kg_core.errors import InputError
from kg_core.text import decode
from qa.reader.words import Span

Row = TypeVar("Row")


@dataclass(frozen=True, slots=True)
class Question:
    id: str
    text: str
    title: str
    context: str
    span: Span | None  # the answer that most of its writers gave; None if the context has none
    answers: tuple[str, ...] = ()


def read_data(path: Path) -> str:
    try:
        data = path.read_bytes()
        return decode(gzip.decompress(data) if path.suffix == ".gz" else data, path)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(path, f"cannot be read ({getattr(error, 'strerror', None) or error}). Check it.") from error


def read_rows(path: Path) -> list[Any]:
    return [json.loads(line) for line in read_data(path).split("\n") if line.strip()]


@contextmanager
def expecting(path: Path, shape: str) -> Iterator[None]:
    """Turns whatever goes wrong in taking a file apart into one line that says what it should hold."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(path, f"is not {shape} ({type(error).__name__}: {error}). Check its format.") from error


def read_squad(path: Path) -> list[Question]:
    with expecting(path, "SQuAD JSON"):
        questions = [
            _question(asked, article.get("title", ""), paragraph["context"])
            for article in json.loads(read_data(path))["data"]
            for paragraph in article["paragraphs"]
            for asked in paragraph["qas"]
        ]
    if not questions:
        raise InputError(path, "holds no questions. Name a file that does.")
    return questions


def _question(asked: Any, title: str, context: str) -> Question:
    answers = asked.get("answers", [])
    votes = Counter(_locate(answer, context, asked["id"]) for answer in answers)
    span = min(votes, key=lambda span: (-votes[span], span[1] - span[0]), default=None)
    title = title.rpartition("/")[2].replace("_", " ")
    return Question(
        str(asked["id"]), asked["question"].strip(), title, context, span, tuple(a["text"] for a in answers)
    )


def _locate(answer: Any, context: str, name: object) -> Span:
    text, start = answer["text"], answer.get("answer_start", 0)
    if start < 0 or not context.startswith(text, start):
        start = context.find(text)
    if start < 0:
        raise ValueError(f"the answer to question {name} is not in its context")
    return start, start + len(text.rstrip(" .,;。，；།་") or text)


def at_most(rows: Sequence[Row], limit: int | None, random: Random) -> Sequence[Row]:
    """A random sample that keeps the rows' order."""
    if limit is None or limit >= len(rows):
        return rows
    return [rows[at] for at in sorted(random.sample(range(len(rows)), limit))]
