"""The `export` command."""

from pathlib import Path
from typing import Annotated

import typer

from kg_builder import open_course
from kg_builder.cli.console import CourseArgument


def export(
    course_file: CourseArgument,
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.")],
) -> None:
    """Write the course in the format that the extension names.

    \b
    kg-builder export course.kg -o graph.json
    """
    open_course(course_file).export(output)
