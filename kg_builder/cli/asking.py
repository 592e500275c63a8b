"""The `ask` command."""

import sys
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path
from typing import Annotated, cast

import typer

from kg_builder import open_course
from kg_builder.cli.console import CourseArgument, JsonOption, bold, dim, plain, show, show_json
from kg_core.text import decode, has_han
from qa.answer import Answer, Citation


def ask(
    course_file: CourseArgument,
    question: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[QUESTION]", help="`-` reads a question a line from standard input; none opens a prompt."
        ),
    ] = None,
    as_json: JsonOption = False,
    reader: Annotated[Path | None, typer.Option(metavar="FOLDER", help="A model from `train reader`.")] = None,
) -> None:
    """Answer a question in the course's own words, with the slide or page.

    \b
    kg-builder ask course.kg "whats a foreign key"
    kg-builder ask course.kg "学二叉树之前要先学什么"
    kg-builder ask course.kg - --json < questions.txt
    """
    course = open_course(course_file, reader=reader)
    single = bool(question) and question != ["-"]
    typed = not question and sys.stdin.isatty()
    for asked in [" ".join(question or ())] if single else _prompted() if typed else _piped():
        answer = course.ask(asked)
        if as_json:
            show_json(answer)
            continue
        if not (single or typed):
            show(bold(f"> {answer.question}"))
        show_answer(answer)
        if not single:
            show()


def _piped() -> Iterator[str]:
    """A file may be in any encoding that we read. Each line of a pipe is answered before the next is awaited."""
    source = cast("BufferedReader", sys.stdin.buffer)
    wide = source.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff")
    for data in [source.read()] if wide or source.seekable() else source:
        yield from decode(data, "standard input").removesuffix("\n").split("\n") if data else ()


def _prompted() -> Iterator[str]:
    typer.echo("Ask about the course. Type `quit` to leave.", err=True)
    while True:
        try:
            question = typer.prompt("", prompt_suffix="> ", err=True).strip()
        except typer.Abort:
            return
        if question.lower() in ("quit", "exit", "退出"):
            return
        yield question


def show_answer(answer: Answer) -> None:
    if not answer.question.strip():
        show("There is no question there. Ask one about the course.")
        return
    if answer.answer is None:
        chinese = has_han(answer.question)
        show("课程里没有讲到这个问题。" if chinese else "The course does not say.")
        if names := [concept.name for concept in answer.concepts]:
            show(plain(f"相近的概念：{'、'.join(names)}" if chinese else f"Nearest concepts: {', '.join(names)}"))
        return
    if answer.answer.split() != " ".join(citation.quote for citation in answer.citations).split():
        show(bold(answer.answer) + "\n" * bool(answer.citations))
    for number, citation in enumerate(answer.citations, 1):
        show("\n" * (number > 1) + f"[{number}] " + _highlighted(citation).replace("\n", "\n    "))
        show(f"    {dim(citation.place)}")


def _highlighted(citation: Citation) -> str:
    quote, (start, end) = citation.quote, citation.highlight or (0, 0)
    marked = typer.style(plain(quote[start:end]), bold=True, underline=True) if end else ""
    return plain(quote[:start]) + marked + plain(quote[end:])
