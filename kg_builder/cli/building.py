"""The commands that read course material: `demo`, `build` and `outline`."""

import re
import shlex
import time
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import kg_builder
from kg_builder.cli.console import JsonOption, bold, dim, plain, progress_bars, show, show_json
from kg_builder.cli.reading_out import show_concepts, show_path
from kg_core.progress import log


class Language(StrEnum):
    en = "en"
    zh = "zh"


_SAMPLES = {
    Language.en: ("genetics-en", "Introductory Genetics", "test cross", "What is a test cross used for?"),
    Language.zh: ("data-structures-zh", "数据结构", "二叉搜索树", "循环队列是为了解决什么问题？"),
}


def sample_folder(name: str) -> Path:
    """A wheel holds the samples inside the package, and a checkout beside it."""
    package = Path(kg_builder.__file__).parent
    return (package / "samples" if (package / "samples").is_dir() else package.parent / "samples" / "courses") / name


def demo(
    language: Annotated[Language, typer.Option(help="Which sample course: genetics, or 数据结构.")] = Language.en,
    output: Annotated[Path, typer.Option("--output", "-o", help="Where to write it.")] = Path("demo.kg"),
) -> None:
    """Build a sample course, and show its main concepts, a learning path and a cited answer."""
    from kg_builder.cli.asking import show_answer

    folder, title, goal, question = _SAMPLES[language]
    with progress_bars() as progress:
        course = kg_builder.build(sample_folder(folder), output=output, title=title, progress=progress)
    show(bold(f"{title}: the main concepts of {len(course.concepts)}"))
    show_concepts(course, course.concepts[:10])
    show(f"\n{bold(f'What to learn before {goal}')}")
    show_path(course.path(goal))
    show(f"\n{bold(question)}")
    show_answer(course.ask(question))
    _show_next_steps(course)


def build(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", help="Files or folders; it works out which are slides.")
    ] = None,
    slides: Annotated[list[Path] | None, typer.Option(help="A deck, or a folder of decks. May be repeated.")] = None,
    textbook: Annotated[
        list[Path] | None, typer.Option(help="A book, or a folder of chapters. May be repeated.")
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="The course file to write.")] = Path("course.kg"),
    terms: Annotated[Path | None, typer.Option(help="Your concepts, one a line; other spellings after ' | '.")] = None,
    order: Annotated[Path | None, typer.Option(help="File names in teaching order, one a line.")] = None,
    title: Annotated[str | None, typer.Option(help="The course's name. By default, the folder's.")] = None,
    tagger: Annotated[Path | None, typer.Option(help="A model from `train tagger`.")] = None,
    encoder: Annotated[str | None, typer.Option(help="Train a tagger on this encoder first. Takes minutes.")] = None,
    include_private: Annotated[bool, typer.Option("--include-private", help="Keep hidden slides and notes.")] = False,
    skip_bad_files: Annotated[bool, typer.Option("--skip-bad-files", help="Build without unreadable files.")] = False,
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Read and tag every file afresh.")] = False,
) -> None:
    """Turn slides and a textbook into one course file.

    \b
    kg-builder build my-course/ -o course.kg
    kg-builder build --slides decks/ --textbook book.pdf -o course.kg
    """
    if not (paths or slides or textbook):
        raise typer.BadParameter("name a folder, or give --slides or --textbook.")
    start = time.perf_counter()
    with progress_bars() as progress:
        course = kg_builder.build(
            *paths or (),
            slides=slides or (),
            textbook=textbook or (),
            output=output,
            terms=terms,
            order=order,
            title=title,
            tagger=tagger,
            encoder=encoder,
            include_private=include_private,
            skip_bad_files=skip_bad_files,
            use_cache=not no_cache,
            progress=progress,
        )
    for role, label in (("textbook", "Textbook"), ("slides", "Slides")):
        if files := [document.file for document in course.documents if document.role == role]:
            show(f"{bold(label)}, in teaching order: {plain(', '.join(files))}")
    required = sum(edge.required for edge in course.edges)
    show(
        f"Wrote {bold(output)} in {time.perf_counter() - start:.1f} s: {len(course.concepts)} concepts and "
        f"{len(course.edges)} edges, {required} of them required."
    )
    if course.concepts:
        show(f"Main concepts: {plain(', '.join(concept.name for concept in course.concepts[:10]))}")
    else:
        log.warning("No concepts were found. Name them with --terms.")
    _show_next_steps(course)


def _show_next_steps(course: kg_builder.Course) -> None:
    file = _quoted(course.file.as_posix())
    goal = max(course.concepts[:20], key=lambda concept: len(course.needs(concept)), default=None)
    path = [f"path {file} {_quoted(goal.name)}"] if goal else []
    show("\nTry next:")
    for command in (f"serve {file}", f"concepts {file}", *path, f"ask {file}", f"neo4j browse {file}"):
        show(plain(f"  kg-builder {command}"))


def _quoted(argument: str) -> str:
    """Safe to paste. Double quotes are the kind that every shell knows, so they serve where they can."""
    if re.fullmatch(r"[\w./:-]+", argument):
        return argument
    return f'"{argument}"' if re.fullmatch(r"[\w./:' -]+", argument) else shlex.quote(argument)


def outline(
    file: Annotated[Path, typer.Argument(help="A deck or a book.")],
    as_json: JsonOption = False,
) -> None:
    """Show what was read from a file, as a tree. Hidden slides and notes are shown, marked."""
    from extractors.readers import read_document

    document = read_document(file, str(file))
    for warning in document.warnings:
        log.warning("%s", warning)
    page = None
    for line in document.lines:
        if as_json:
            fields = ("page", "level", "text", "kind", "printed_page", "hidden")
            show_json({field: getattr(line, field) for field in fields})
            continue
        if line.page != page:
            page = line.page
            show(dim(f"-- {'slide' if document.role == 'slides' else 'page'} {page}{' (hidden)' * line.hidden}"))
        indent = "  " * line.level
        text = line.text.replace("\n", f"\n{indent}")
        show(
            indent
            + (bold(text) if line.kind == "heading" else plain(text) if line.teaches else dim(f"[{line.kind}] {text}"))
        )
