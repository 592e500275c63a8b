"""The `correct` command."""

from typing import Annotated, cast, get_args

import typer

from fusion.corrections import Action
from kg_builder import Correction, open_course
from kg_builder.cli.console import CourseArgument, plain, show
from kg_builder.corrections_file import corrections_path, format_correction
from kg_builder.course import warn_of_problems

_ACTIONS = [action.replace(" ", "-") for action in get_args(Action)]


def correct(
    course_file: CourseArgument,
    action: Annotated[
        str | None, typer.Argument(help=f"{', '.join(_ACTIONS)} or undo. With none, it lists them.")
    ] = None,
    names: Annotated[list[str] | None, typer.Argument(help="The concepts, and a new name or definition.")] = None,
) -> None:
    """Correct the graph. Your decisions go into a text file beside the course, and survive every rebuild.

    \b
    kg-builder correct course.kg add "red-black tree" "RB tree"
    kg-builder correct course.kg drop example
    kg-builder correct course.kg rename BST "binary search tree"
    kg-builder correct course.kg merge stack "pushdown list"
    kg-builder correct course.kg keep-apart 循环神经网络 递归神经网络
    kg-builder correct course.kg define stack "A last-in, first-out list."
    kg-builder correct course.kg add-edge array stack
    kg-builder correct course.kg drop-edge queue stack
    kg-builder correct course.kg reverse-edge heap tree
    kg-builder correct course.kg undo
    """
    if action not in (*_ACTIONS, "undo", None):
        raise typer.BadParameter(f"the action is one of {', '.join(_ACTIONS)} and undo.")
    if (action in _ACTIONS) != bool(names):
        raise typer.BadParameter("undo takes no names, and every other action needs them.")
    course = open_course(course_file)
    if action is None:
        for correction in course.corrections:
            show(plain(f"{correction.line:4}  {format_correction(correction)}"))
    elif action == "undo":
        course.undo()
        show(plain(f"Undone: {format_correction(course.corrections[-1])}"))
    else:
        correction = Correction(cast(Action, action.replace("-", " ")), tuple(names or ()))
        warn_of_problems(course.correct(correction), course.problems)
        show(plain(f"Saved in {corrections_path(course.file)}: {format_correction(correction)}"))
