"""A course in other programs' formats."""

from pathlib import Path
from typing import TYPE_CHECKING

from kg_builder.exports.graphs import write_json
from kg_core.cache import replacing
from kg_core.errors import InputError

if TYPE_CHECKING:
    from kg_builder.course import Course


def export(course: "Course", output: Path) -> None:
    if output.suffix.lower() != ".json":
        raise InputError(output, "names no format that can be exported. End the name with .json.")
    with replacing(output) as scratch:
        write_json(course.graph, scratch)
