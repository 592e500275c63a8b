"""The teacher's corrections: a text file beside the course file, with one decision a line."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from fusion.corrections import Action, Correction, Problem
from kg_builder.course_file import unwritable
from kg_core.cache import replacing
from kg_core.errors import KgBuilderError
from kg_core.text import read_text

MAX_LINE = 2000
_INTRODUCTION = """\
# Your corrections to this course, one a line. They apply from the top down, and survive every rebuild.
#   add: red-black tree | RB tree       drop: example               rename: old name -> new name
#   merge: stack | pushdown list        keep apart: RNN | RecNN     define: stack = A last-in, first-out list.
#   add edge: array -> stack            drop edge: queue -> stack   reverse edge: heap -> tree
# Put a name in "double quotes" if it holds |, ->, = or a lone #.
"""
_BAR, _ARROW, _EQUALS = r"[|｜]", r"-+>|→|=>|－＞", r"[=＝]"
# For each action: the separator that we write, those that we read, and the least and most names.
_SHAPES: dict[Action, tuple[str, str, int, int]] = {
    "add": (" | ", _BAR, 1, 50),
    "drop": (" | ", _BAR, 1, 1),
    "rename": (" -> ", _ARROW, 2, 2),
    "merge": (" | ", _BAR, 2, 50),
    "keep apart": (" | ", _BAR, 2, 50),
    "define": (" = ", _EQUALS, 2, 2),
    "add edge": (" -> ", _ARROW, 2, 2),
    "drop edge": (" -> ", _ARROW, 2, 2),
    "reverse edge": (" -> ", _ARROW, 2, 2),
}
_QUOTED = r'"(?P<plain>(?:[^"]|"")*)"|“(?P<curly>[^”]*)”'


def corrections_path(course: Path) -> Path:
    course = course.resolve() if course.is_symlink() else course
    return course.with_name(f"{course.name.removesuffix('.kg')}.corrections.txt")


def parse_corrections(text: str) -> tuple[tuple[Correction, ...], tuple[Problem, ...]]:
    """The decisions, and the lines that are not understood."""
    corrections, problems = [], []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line and not line.startswith(("#", "＃")):
            try:
                corrections.append(replace(_parse(line), line=number))
            except KgBuilderError as error:
                problems.append(Problem(number, str(error)))
    return tuple(corrections), tuple(problems)


def _parse(line: str) -> Correction:
    if len(line) > MAX_LINE:
        raise KgBuilderError(f"A correction may have {MAX_LINE} characters at most. Shorten it.")
    typed, rest = [*re.split("[:：]", line, maxsplit=1), ""][:2]
    action = next((action for action in _SHAPES if action == " ".join(typed.lower().split())), None)
    if action is None:
        raise KgBuilderError(f"A correction opens with one of these and a colon: {', '.join(get_args(Action))}.")
    written, separator, least, most = _SHAPES[action]
    field = re.compile(rf"\s*(?:{_QUOTED}|(?P<bare>.*?))\s*(?:(?P<more>{separator})|(?<=\s)#\s.*|$)")
    names, at = [], 0
    while match := field.match(rest, at):
        names.append((match["plain"] or "").replace('""', '"') or match["curly"] or match["bare"] or "")
        at = match.end()
        if action == "define" and match["more"]:
            names.append(rest[at:].strip())
        if action == "define" or not match["more"]:
            break
    if not least <= len(names) <= most or not all(names):
        example = written.join(["concept", "definition" if action == "define" else "other concept"][:least])
        raise KgBuilderError(f"Write it as `{action}: {example}`.")
    return Correction(action, tuple(names))


def format_correction(correction: Correction) -> str:
    """The line for a correction. Raises KgBuilderError if it has the wrong number of names."""
    if correction.action not in _SHAPES or isinstance(correction.names, str):
        raise KgBuilderError(f"A correction takes one of {', '.join(_SHAPES)}, and a tuple of names.")
    names = [" ".join(name.split()) for name in correction.names]
    if correction.action == "define":  # a definition typed without quotes comes as words
        names[1:] = [" ".join(names[1:])]
    for index, name in enumerate(names[:1] if correction.action == "define" else names):
        if re.search(f'{_BAR}|{_ARROW}|{_EQUALS}|^["“]|(?:^|\\s)#', name):
            names[index] = '"' + name.replace('"', '""') + '"'
    line = f"{correction.action}: {_SHAPES[correction.action][0].join(names)}"
    _parse(line)
    return line


def read_corrections(course: Path, stored: Sequence[Correction]) -> str:
    """The file's text. Where it is missing, the corrections `stored` in the course file stand in for it."""
    path = corrections_path(course)
    if path.exists():
        return read_text(path)
    return _INTRODUCTION + "".join(f"{format_correction(correction)}\n" for correction in stored)


def write_corrections(course: Path, text: str) -> None:
    path = corrections_path(course)
    try:
        with replacing(path) as scratch:
            scratch.write_text(text, encoding="utf-8")
    except OSError as error:
        raise unwritable(path, error) from error
