"""The user's own list of concepts."""

import re
from pathlib import Path

from kg_core.errors import InputError
from kg_core.progress import log
from kg_core.text import name_key, read_text

MAX_NAME = 200
# A bar between spellings; `||` and a lone `|` are operators that a course may teach.
_SEPARATOR = re.compile(r"\s+\|\s+|｜|(?<=[\w)）+#])\s*\|\s*(?=\w|$)")
# What a word processor or a spreadsheet puts around an item of a list.
_BULLET = re.compile(r"^(?:[•·●○■◆\uf0b7]\s*|[-*–]\s+(?=\w)|[(（]?\d+(?:[.)]\s+|[、．）]\s*|\t))")
_TRAILING = re.compile(r"(?<=\S)[\s,，;；]+$")
_QUOTED = re.compile(r'"(.+)"|“(.+)”')


def read_term_list(path: Path) -> list[tuple[str, ...]]:
    """A concept a line, as its spellings, the preferred one first."""
    terms = []
    first_line: dict[str, int] = {}
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if re.match(r"\s*#\s+(?!\|)", line):  # a comment; #define is a term
            continue
        item = _unquoted(_TRAILING.sub("", _BULLET.sub("", line.strip())))
        if any("\t" in part.strip() for part in _SEPARATOR.split(item)):
            raise InputError(path, f"line {number} has several columns. Keep one, and join other spellings with ` | `.")
        names = tuple(dict.fromkeys(filter(None, (" ".join(name.split()) for name in _SEPARATOR.split(item)))))
        if any(len(name) > MAX_NAME for name in names):
            raise InputError(path, f"line {number} has a name of over {MAX_NAME} characters. Put one concept a line.")
        for name in names:
            if (first := first_line.setdefault(name_key(name), number)) != number:
                log.warning('%s, line %d: "%s" is taken for the concept of line %d.', path, number, name, first)
        if names:
            terms.append(names)
    if not terms:
        raise InputError(path, "is empty. Put one concept a line, with other spellings after ` | `.")
    return terms


def _unquoted(item: str) -> str:
    quoted = _QUOTED.fullmatch(item)
    return quoted[1] or quoted[2] if quoted else item
