"""A course in other programs' formats. Each writer is imported only when it is used."""

from pathlib import Path
from typing import TYPE_CHECKING

from kg_builder.course_file import unwritable
from kg_builder.exports.selection import Selection, select
from kg_core.cache import replacing
from kg_core.errors import InputError

if TYPE_CHECKING:
    from kg_builder.course import Course

__all__ = ["Selection", "export"]
FORMATS = (".json", ".graphml", ".csv", ".mmd", ".apkg", ".xlsx", ".html")


def export(course: "Course", output: Path, selection: Selection, *, edges: bool, template: Path | None) -> None:
    """Replaces `output` in one step, so a failed export leaves the old file whole."""
    kind = output.suffix.lower()
    if kind not in FORMATS:
        raise InputError(output, f"names no format that can be exported. End it with one of {', '.join(FORMATS)}.")
    for option, given, its_kind in (("--edges", edges, ".csv"), ("--template", template, ".xlsx")):
        if given and kind != its_kind:
            raise InputError(output, f"is not {its_kind}, which {option} is for. Rename it, or drop the option.")
    if kind == ".html" and selection != Selection():
        raise InputError(output, "is a page of the whole course. Drop --chapter, --path-to and --top.")
    _check_replaceable(course, output, template)
    if kind == ".html":
        from kg_builder.page.standalone import write_html

        write_html(course, output)
        return
    try:
        with replacing(output) as scratch:
            _write(course, kind, scratch, selection, edges, template)
    except PermissionError as error:
        problem = "cannot be written. Close it if it is open in another program, or choose another folder."
        raise InputError(output, problem) from error
    except OSError as error:
        raise unwritable(output, error) from error


def _check_replaceable(course: "Course", output: Path, template: Path | None) -> None:
    if not output.absolute().parent.is_dir():
        raise InputError(output, "is in a folder that does not exist. Make the folder, or choose another with -o.")
    if not output.exists():
        return
    if not output.is_file():
        raise InputError(output, "is not a plain file, so it is left alone. Choose another name with -o.")
    for what, path in (("the course file", course.file), ("the template", template)):
        if path and path.exists() and path.samefile(output):
            raise InputError(output, f"is {what}, so it is left alone. Choose another name with -o.")


def _write(course: "Course", kind: str, path: Path, selection: Selection, edges: bool, template: Path | None) -> None:
    graph = select(course, selection)
    match kind:
        case ".json" | ".graphml":
            from kg_builder.exports.graphs import write_graphml, write_json

            (write_json if kind == ".json" else write_graphml)(graph, path)
        case ".csv":
            from kg_builder.exports.tables import write_concepts, write_edges

            (write_edges if edges else write_concepts)(graph, path)
        case ".mmd":
            from kg_builder.exports.mermaid import write_mermaid

            write_mermaid(graph, path, shorten=selection.top is None and selection.path_to is None)
        case ".apkg":
            from kg_builder.exports.anki import write_deck

            write_deck(graph, path, course.id, course.title)
        case ".xlsx":
            from kg_builder.exports.chaoxing import write_workbook

            write_workbook(graph, path, template)
