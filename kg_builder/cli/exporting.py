"""The `export` command."""

from pathlib import Path
from typing import Annotated

import typer

from kg_builder import open_course
from kg_builder.cli.console import CourseArgument
from kg_core.progress import log


def export(
    course_file: CourseArgument,
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write. Its extension names the format.")],
    chapter: Annotated[str | None, typer.Option(help="Only this chapter, by number or title.")] = None,
    path_to: Annotated[str | None, typer.Option(help="Only the learning path to this concept.")] = None,
    top: Annotated[int | None, typer.Option(min=1, help="Only this many concepts, the most important.")] = None,
    edges: Annotated[bool, typer.Option("--edges", help="For .csv: an edge a row, not a concept a row.")] = False,
    template: Annotated[Path | None, typer.Option(help="For .xlsx: the template from your 超星 course.")] = None,
) -> None:
    """Write the course for another program: .json, .graphml, .csv, .mmd (Mermaid), .apkg (Anki), .xlsx (超星), .html.

    \b
    kg-builder export course.kg -o graph.json
    kg-builder export course.kg -o chapter3.mmd --chapter 3
    kg-builder export course.kg -o cards.apkg --path-to "binary search tree"
    kg-builder export course.kg -o 知识图谱.xlsx --template 模板.xlsx
    """
    open_course(course_file).export(output, chapter=chapter, path_to=path_to, top=top, edges=edges, template=template)
    log.info("Wrote %s.", output)
