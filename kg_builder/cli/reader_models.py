"""`train` and `evaluate` for the reader and the memory."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated, TypeVar

from typer import Argument, BadParameter, Option, echo

from kg_builder.cli.console import progress_bars
from kg_core.errors import InputError

if TYPE_CHECKING:
    from qa.reader.books import BookQuestion

Row = TypeVar("Row")
Output = Annotated[Path, Option("--output", "-o", help="The model's folder. The same command resumes a run in it.")]
Limit = Annotated[int | None, Option(min=1, help="Use at most this many questions of each file, drawn at random.")]
Predictions = Annotated[Path | None, Option(help="Write the predictions here, as JSON by question id.")]
Model = Annotated[Path | None, Option(help="A folder that `train` wrote, in place of the shipped model.")]
WithReader = Annotated[Path | None, Option("--reader", help="A reader's folder, in place of the shipped reader.")]
Questions = Annotated[Path | None, Option(help="A folder of students' questions, NAME.jsonl for each book.")]
Books = Annotated[Path | None, Option(help="The folder that holds NAME/book.md for those questions.")]
Seed = Annotated[int, Option(help="Decides the first weights and the order of the data.")]


class Part(StrEnum):
    UNITS = "units"
    WORD_ATTENTION = "word-attention"
    REREAD = "reread"
    SELF_ATTENTION = "self-attention"


def train_reader(
    data: Annotated[list[Path], Argument(help="SQuAD JSON files, gzipped or not.")],
    output: Output,
    encoder: Annotated[
        str | None, Option(help="A BERT-family model's name or folder, or `none` to learn from nothing (Tibetan).")
    ] = None,
    shared: Annotated[int, Option(min=0, help="Encoder layers that stay as they are.")] = 6,
    adapted: Annotated[int, Option(min=0, help="Encoder layers above those that are adapted to reading.")] = 5,
    without: Annotated[list[Part] | None, Option(help="Leave a stage out, to measure what it adds.")] = None,
    start_from: Annotated[Path | None, Option(help="Go on from this reader, with its encoder and shape.")] = None,
    questions: Questions = None,
    books: Books = None,
    limit: Limit = None,
    epochs: Annotated[int, Option(min=1, help="Passes over the data, each with fresh excerpts.")] = 1,
    learning_rate: Annotated[float, Option(min=0, help="At its peak.")] = 1e-3,
    seed: Seed = 0,
) -> None:
    """Train a Ti-Reader. Example: kg-builder train reader train.json -o my-reader"""
    from kg_core.weights import read_settings
    from qa.reader.books import book_excerpts
    from qa.reader.datasets import at_most, read_squad
    from qa.reader.excerpts import Excerpt, excerpts
    from qa.reader.settings import DEFAULT_ENCODER, ReaderSettings
    from qa.reader.words import frequent_runs

    if start_from and (encoder or without):
        raise BadParameter("--start-from keeps that reader's encoder and stages. Leave out --encoder and --without.")
    sets, asked = [read_squad(path) for path in data], _book_questions(questions, books)
    if start_from:
        settings = read_settings(start_from, ReaderSettings)
    else:
        name = None if encoder == "none" else encoder or DEFAULT_ENCODER
        settings = ReaderSettings(name, shared, adapted, without=[part.value for part in without or ()])
        settings = replace(settings, lexicon=frequent_runs({row.context for rows in sets for row in rows}))

    def draw(random: Random) -> Iterator[Excerpt]:
        for rows in sets:
            yield from excerpts(at_most(rows, limit, random), random)
        yield from book_excerpts(asked, random)

    _prepare(output)
    from qa.reader.train import train

    with progress_bars() as progress:
        train(
            draw,
            settings,
            output,
            epochs=epochs,
            learning_rate=learning_rate,
            start_from=start_from,
            seed=seed,
            progress=progress,
        )
    echo(f"The reader is in {output}. Measure it: kg-builder evaluate reader DATA --model {output}")


def evaluate_reader(
    data: Annotated[Path, Argument(help="SQuAD JSON, gzipped or not. With --books, a folder of students' questions.")],
    predictions: Predictions = None,
    model: Model = None,
    books: Books = None,
    limit: Limit = None,
) -> None:
    """Measure a reader's exact match and F1, beside the F1 of quoting the best-matching sentence."""
    from qa.reader import Reader
    from qa.reader.books import read_book_questions
    from qa.reader.datasets import at_most, read_squad
    from qa.reader.evaluate import best_sentence, book_scores, predict, scores
    from qa.reader.settings import SHIPPED

    if books:
        asked = at_most(read_book_questions(data, books, "dev"), limit, Random(0))
        answers, figures = book_scores(Reader(model or SHIPPED), _with_progress(asked))
        _report(predictions, answers, questions=len(asked), **figures)
        return
    rows = at_most(read_squad(data), limit, Random(0))
    reader = Reader(model or SHIPPED)
    answers = {row.id: predict(reader, row) for row in _with_progress(rows)}
    exact, f1 = scores(rows, answers)
    baseline = scores(rows, {row.id: best_sentence(row) for row in rows})[1]
    _report(predictions, answers, questions=len(rows), exact_match=exact, f1=f1, best_sentence_f1=baseline)


def train_memory(
    data: Annotated[list[Path], Argument(help="SQuAD JSON and HotpotQA .jsonl files, or one bAbI task's .txt files.")],
    output: Output,
    reader: WithReader = None,
    questions: Questions = None,
    books: Books = None,
    limit: Limit = None,
    epochs: Annotated[int | None, Option(min=1, help="Passes over the data: 6, or at most 256 for bAbI.")] = None,
    most_facts: Annotated[int, Option(min=1, help="bAbI: the sentences kept. The paper has 130 for task 3.")] = 70,
    l2: Annotated[float, Option(min=0, help="bAbI: the penalty on weights. The paper gives no strength.")] = 1e-5,
    seed: Seed = 0,
) -> None:
    """Train a DMN+ to choose supporting sentences, or to answer a bAbI task."""
    from qa.memory import babi
    from qa.memory.cases import book_cases, read_cases
    from qa.memory.train import train
    from qa.reader import Reader
    from qa.reader.datasets import at_most
    from qa.reader.settings import SHIPPED

    random = Random(seed)
    _prepare(output)
    with progress_bars() as progress:
        if _is_babi(data[0]):
            stories = [story for path in data for story in at_most(babi.read_stories(path), limit, random)]
            babi.train(
                stories, output, epochs=epochs or 256, most_facts=most_facts, l2=l2, seed=seed, progress=progress
            )
        else:
            cases = [case for path in data for case in read_cases(path, limit, random)]
            cases += book_cases(_book_questions(questions, books), random)
            train(cases, Reader(reader or SHIPPED), output, epochs=epochs or 6, seed=seed, progress=progress)
    echo(f"The memory is in {output}. Measure it: kg-builder evaluate memory DATA --model {output}")


def evaluate_memory(
    data: Annotated[Path, Argument(help="SQuAD JSON, HotpotQA .jsonl or a bAbI task's .txt.")],
    predictions: Predictions = None,
    model: Model = None,
    reader: WithReader = None,
    limit: Limit = None,
) -> None:
    """Measure a memory's choice of sentences, beside the reader's own, or its error on a bAbI task."""
    from qa.memory.cases import read_cases
    from qa.memory.evaluate import cited, support_scores
    from qa.memory.memory import Memory, readers_choice
    from qa.memory.settings import SHIPPED
    from qa.reader import Reader, settings
    from qa.reader.datasets import at_most

    if _is_babi(data):
        from qa.memory.babi import predict, read_stories

        stories = at_most(read_stories(data), limit, Random(0))
        answers = predict(model or SHIPPED, stories)
        wrong = sum(answer != story.answer for answer, story in zip(answers, stories, strict=True))
        _report(
            predictions,
            {str(at): a for at, a in enumerate(answers)},
            questions=len(stories),
            error=wrong / len(stories),
        )
        return
    cases = read_cases(data, limit, Random(0))
    memory, read = Memory(model or SHIPPED), Reader(reader or settings.SHIPPED).read
    ours, readers, quotes = [], [], {}
    for case in _with_progress(cases):
        readings = read(case.question, case.passages)
        chosen, wanted = cited(memory.support(readings)), case.supporting(readings)
        ours.append((chosen, wanted))
        readers.append((cited(readers_choice(readings)), wanted))
        sentences = [reading.passage[s.start : s.end] for reading in readings for s in reading.sentences]
        quotes[case.id] = [sentences[at] for at in chosen]
    (exact, f1), (_, baseline) = support_scores(ours), support_scores(readers)
    _report(predictions, quotes, questions=len(cases), exact_match=exact, f1=f1, reader_alone_f1=baseline)


def _is_babi(path: Path) -> bool:
    return ".txt" in path.suffixes


def _book_questions(questions: Path | None, books: Path | None) -> "list[BookQuestion]":
    from qa.reader.books import read_book_questions

    if bool(questions) != bool(books):
        raise BadParameter("--questions and --books go together. Give both.")
    return read_book_questions(questions, books, "train") if questions and books else []


def _prepare(folder: Path) -> None:
    """Fails before the training, not after it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(folder, f"cannot be a model's folder ({error.strerror}). Name another with -o.") from error


def _with_progress(rows: Sequence[Row]) -> Iterator[Row]:
    with progress_bars() as progress:
        for done, row in enumerate(rows, 1):
            yield row
            progress("Reading", done, len(rows))


def _report(path: Path | None, predictions: Mapping[str, object], **figures: float) -> None:
    echo(json.dumps({name: round(value, 4) for name, value in figures.items()}))
    if path:
        try:
            path.write_text(json.dumps(predictions, ensure_ascii=False), encoding="utf-8")
        except OSError as error:
            raise InputError(path, f"cannot be written ({error.strerror}). Name another file.") from error
