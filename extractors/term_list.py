"""The user's own list of concepts."""

import re
from pathlib import Path

from kg_core.errors import InputError
from kg_core.text import read_text

MAX_NAME = 200
# A bar between spellings; `||` and a lone `|` are operators that a course may teach.
_SEPARATOR = re.compile(r"\s+\|\s+|｜|\t|(?<=[\w)）+#])\s*\|\s*(?=\w|$)")


def read_term_list(path: Path) -> list[tuple[str, ...]]:
    """A concept a line, as its spellings, the preferred one first."""
    terms = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        names = tuple(dict.fromkeys(filter(None, (" ".join(name.split()) for name in _SEPARATOR.split(line)))))
        if any(len(name) > MAX_NAME for name in names):
            raise InputError(path, f"line {number} has a name of over {MAX_NAME} characters. Put one concept a line.")
        if names:
            terms.append(names)
    if not terms:
        raise InputError(path, "is empty. Put one concept a line, with other spellings after ` | `.")
    return terms
