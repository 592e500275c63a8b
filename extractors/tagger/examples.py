"""Labelled text for the tagger, in the formats that `train tagger` and `evaluate tagger` take."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from extractors.tagger.units import chunk_spans
from extractors.term_list import read_term_list
from kg_core.errors import InputError
from kg_core.matching import NameMatcher
from kg_core.text import HAN, read_text

SENTENCES_PER_KEY_TERM = 2
_MARKED = re.compile(r"\[\[(?!\[)(.+?)\]\]")
_IOB_ROW = re.compile(r"\S+\s+(?:\S+\s+)*(?:O|[BIMES](?:-\S+)?)\s*")
_HAN_OR_SIGN = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    spans: tuple[tuple[int, int], ...]
    partial: bool = False  # text outside the spans may name concepts too


def read_examples(path: Path) -> list[Example]:
    """JSONL spans, IOB columns, lines with [[marked]] spans, a folder of such files, or a book's folder."""
    if (path / "terms.txt").is_file():
        return _from_book(path)
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.is_file() and file.suffix != ".md")
        return [example for file in files for example in read_examples(file)]
    lines = read_text(path).split("\n")
    filled = [line for line in lines if line.strip()]
    if filled and filled[0].lstrip().startswith('{"'):
        return [_from_json(line, path, number) for number, line in enumerate(lines, 1) if line.strip()]
    if any(_MARKED.search(line) for line in filled):
        return [_from_marks(line) for line in filled]
    if filled and all(_IOB_ROW.fullmatch(line) for line in filled):
        return list(_from_columns(lines))
    raise InputError(path, "holds no labelled text. Give JSONL spans, IOB columns or lines with [[marked]] spans.")


def _from_json(line: str, path: Path, number: int) -> Example:
    try:
        row = json.loads(line)
        spans = tuple((start, end) for start, end, *_ in row["spans"])
        if isinstance(row["text"], str) and all(0 <= start < end <= len(row["text"]) for start, end in spans):
            return Example(row["text"], spans, bool(row.get("partial")))
    except (ValueError, KeyError, TypeError):
        pass
    raise InputError(path, f'line {number} is not {{"text": "…", "spans": [[start, end]]}} with spans inside the text.')


def _from_marks(line: str) -> Example:
    text, spans = "", []
    for place, part in enumerate(_MARKED.split(line)):
        if place % 2:
            spans.append((len(text), len(text) + len(part)))
        text += part
    return Example(text, tuple(spans))


def _from_columns(lines: Sequence[str]) -> Iterator[Example]:
    for block in re.split(r"\n\s*\n", "\n".join(lines).strip()):
        rows = [line.split() for line in block.split("\n")]
        by_character = all(len(row[0]) == 1 for row in rows)
        text, before = "", "O"
        spans: list[tuple[int, int]] = []
        for token, *_, tag in rows:
            if text and not by_character and not _HAN_OR_SIGN.search(text[-1] + token[0]):
                text += " "
            if tag[0] in "IME" and before != "O":
                spans[-1] = (spans[-1][0], len(text) + len(token))
            elif tag != "O":
                spans.append((len(text), len(text) + len(token)))
            text, before = text + token, tag
        yield Example(text, tuple(spans))


def _from_book(folder: Path) -> list[Example]:
    """The first sentences that name each of the author's key terms. They mark only some of the concepts."""
    matcher = NameMatcher(read_term_list(folder / "terms.txt"))
    book = next(folder.glob("book.md*"), folder / "book.md")
    lines = (line.lstrip("#- ") for line in read_text(book).split("\n"))
    seen: Counter[int] = Counter()
    examples = []
    for sentence in (line[start:end] for line in lines for start, end in chunk_spans(line)):
        matches = matcher.find(sentence)
        if any(seen[term] < SENTENCES_PER_KEY_TERM for term, _, _ in matches):
            seen.update(term for term, _, _ in matches)
            examples.append(Example(sentence, tuple((start, end) for _, start, end in matches), partial=True))
    return examples


def span_f1(examples: Sequence[Example], predicted: Iterable[Sequence[tuple[int, int]]]) -> float:
    """F1 over spans with exact boundaries."""
    gold = {(row, span) for row, example in enumerate(examples) for span in example.spans}
    ours = {(row, span) for row, spans in enumerate(predicted) for span in spans}
    return 2 * len(gold & ours) / max(len(gold) + len(ours), 1)
