"""The page as one file that needs no server: the map, the concepts and the paths."""

import base64
from pathlib import Path

import msgspec

from kg_builder.course import Course, StrPath
from kg_builder.course_file import unwritable
from kg_builder.page.content import Content
from kg_builder.page.shell import MEDIA_TYPES, page_html
from kg_core.cache import replacing


def write_html(course: Course, path: StrPath) -> None:
    """Writes the page, with the API's replies inside it. `path` is replaced in one step."""
    content = Content(course)
    replies = {"course": content.overview}
    replies |= {f"chapters/{position}": content.chapter(position) for position in content.chapters}
    for concept in content.course.concepts:
        replies[f"concepts/{concept.id}"] = content.concept(concept.id)
        replies[f"paths/{concept.id}"] = content.path(concept.id)
    page = page_html(course.title, _data_url, "data:", msgspec.json.encode(replies).decode())
    try:
        with replacing(Path(path)) as scratch:
            scratch.write_text(page, encoding="utf-8")
    except OSError as error:
        raise unwritable(Path(path), error) from error


def _data_url(asset: Path) -> str:
    return f"data:{MEDIA_TYPES[asset.suffix]};charset=utf-8;base64,{base64.b64encode(asset.read_bytes()).decode()}"
