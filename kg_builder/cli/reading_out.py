"""The commands that read a course's graph: `concepts`, `path` and `report`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from kg_builder import Concept, Course, Edge, open_course
from kg_builder.cli.console import CourseArgument, JsonOption, bold, dim, plain, show, show_json
from kg_core.text import display_width

_WINNERS = {"slides_override": "the slides won", "textbook_kept": "the book won"}


def concepts(
    course_file: CourseArgument,
    name: Annotated[str | None, typer.Argument(help="One concept, by any of its names.")] = None,
    top: Annotated[int | None, typer.Option(min=1, help="List only this many.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the concepts by importance, or show one: its definition, where it is taught, its neighbours.

    \b
    kg-builder concepts course.kg --top 30
    kg-builder concepts course.kg "binary tree"
    """
    course = open_course(course_file)
    chosen = course.concepts[:top] if name is None else [course.concept(name)]
    if as_json:
        for concept in chosen:
            show_json(concept)
    elif name is None:
        show_concepts(course, chosen)
    else:
        _show_concept(course, chosen[0])


def show_concepts(course: Course, chosen: Sequence[Concept]) -> None:
    width = min(max((display_width(concept.name) for concept in chosen), default=0), 36)
    for concept in chosen:
        chapter = "" if concept.chapter is None else course.chapters[concept.chapter].title
        aliases = f"  ({', '.join(concept.aliases[:3])})" if concept.aliases else ""
        gap = " " * (width - display_width(concept.name))
        show(f"{concept.rank:4}  {plain(concept.name)}{gap}  {dim(chapter + aliases)}")


def _show_concept(course: Course, concept: Concept) -> None:
    show(bold(concept.name) + dim(f"  rank {concept.rank}{', corrected by the teacher' * concept.by_teacher}"))
    if concept.aliases:
        show(plain(f"Also: {', '.join(concept.aliases)}"))
    if concept.definition:
        show(f"\n{plain(concept.definition)}\n  {dim(concept.defined_at or 'the teacher')}")
    if concept.taught_at:
        show("\nTaught in:" + "".join(f"\n  {plain(place)}" for place in concept.taught_at))
    edges = {(edge.source, edge.target): edge for edge in course.edges}
    for label, neighbours in (("Needs", course.needs(concept)), ("Needed by", course.needed_by(concept))):
        if neighbours:
            show(f"\n{label}:")
        for other in neighbours:
            edge = edges.get((other.id, concept.id)) or edges[concept.id, other.id]
            show(f"  {plain(other.name)}  {dim(_explain(edge))}")
            if label == "Needs" and edge.evidence:
                show(f"      {dim(edge.evidence[0].quote.text)}")


def _explain(edge: Edge) -> str:
    source = f"; {edge.evidence[0].quote.location}" if edge.evidence else ""
    trust = "the teacher's" if edge.by_teacher else f"confidence {edge.confidence:.2f}"
    return f"{edge.rule}, weight {edge.weight:g}, {trust}{source}"


def path(
    course_file: CourseArgument,
    concept: Annotated[str, typer.Argument(help="The concept to reach, by any of its names.")],
    known: Annotated[list[str] | None, typer.Option(help="A concept that you know. May be repeated.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Show what to learn first, in order, with slides and pages.

    \b
    kg-builder path course.kg "binary search tree" --known tree --known array
    """
    steps = open_course(course_file).path(concept, known or ())
    if as_json:
        for step in steps:
            show_json(step)
    else:
        show_path(steps)


def show_path(steps: Sequence[Concept]) -> None:
    for number, step in enumerate(steps, 1):
        show(f"{number:2}. {bold(step.name)}")
        if step.definition:
            show(f"    {plain(step.definition)}")
        first_places = {place.role: place for place in reversed(step.taught_at)}
        if first_places:
            show(f"    {dim('Read: ' + '; '.join(map(str, reversed(first_places.values()))))}")


def report(
    course_file: CourseArgument,
    top: Annotated[int, typer.Option(min=1, help="How many to show of each list.")] = 10,
    as_json: JsonOption = False,
) -> None:
    """Show where the slides and the book differ, and the edges most worth a look."""
    course = open_course(course_file)
    found = course.report()
    if as_json:
        show_json(found)
        return

    def ends(edge: Edge) -> str:
        return plain(f"{course.concept(edge.source).name} -> {course.concept(edge.target).name}")

    def section(heading: str, rows: Sequence[str], indent: str = "") -> None:
        show(f"{indent}{bold(heading)} ({len(rows)})")
        for row in [*rows[:top], *[dim(f"and {len(rows) - top} more")] * (len(rows) > top)]:
            show(f"{indent}  {row}")

    if not found.coverage:
        show("The course has only slides or only a book, so there are no two to compare.\n")
    for heading, field in (
        ("In the book, on no slide", "book_only"),
        ("On the slides, not in the book", "slides_only"),
    ):
        if found.coverage:
            show(bold(heading))
            for row in (row for row in found.coverage if getattr(row, field)):
                listed = [f"{plain(concept.name)}  {dim(concept.introduced_at)}" for concept in getattr(row, field)]
                section(row.chapter.title, listed, "  ")
            show()
    section(
        "The slides and the book disagree on order",
        [
            f"{ends(edge)}: {_WINNERS[edge.rule]}  "
            + dim("; ".join(map(str, {e.quote.location.role: e.quote.location for e in edge.evidence}.values())))
            for edge in found.disagreements
        ],
    )
    show()
    section(
        "Used before any lecture teaches it",
        [
            f"{plain(use.concept.name)}  {dim(f'used in {use.used_at}; taught in {use.taught_at}')}"
            for use in found.early_uses
        ],
    )
    show()
    section("Doubtful edges", [f"{ends(edge)}  {dim(_explain(edge))}" for edge in found.doubtful])
