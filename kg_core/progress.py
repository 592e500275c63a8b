"""How long work reports on itself. Messages go to the `kg_builder` logger."""

import logging
from collections.abc import Callable

log = logging.getLogger("kg_builder")

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the steps done and the steps in all."""


def silent(stage: str, done: int, total: int) -> None:
    """The `Progress` that shows nothing."""
