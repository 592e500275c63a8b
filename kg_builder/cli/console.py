"""The terminal. Results go to standard output; progress and warnings go to standard error."""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from kg_core.progress import Progress, log, silent

CourseArgument = Annotated[Path, typer.Argument(metavar="COURSE.kg", help="A course file from `build`.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, an object a line.")]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: object) -> str:
    """Course text with its control characters out, so that it cannot command the terminal."""
    return _CONTROL.sub(" ", str(text))


def bold(text: object) -> str:
    return typer.style(plain(text), bold=True)


def dim(text: object) -> str:
    return typer.style(plain(text), dim=True)


def show(text: str = "") -> None:
    """Prints a result. Pass course text through `plain`, `bold` or `dim` first."""
    typer.echo(text)


def show_json(value: object) -> None:
    """Prints one line of JSON, in UTF-8 whatever the terminal's encoding."""
    typer.echo(msgspec.json.encode(value))


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        print(prefix + plain(record.getMessage()), file=sys.stderr)  # looked up now: a progress bar redirects it


def show_messages() -> None:
    log.handlers, log.propagate = [_Messages()], False
    log.setLevel(logging.INFO)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar a stage, on a terminal only."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:
        tasks: dict[str, progress.TaskID] = {}

        def advance(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage)
            bars.update(tasks[stage], completed=done, total=total)

        yield advance
