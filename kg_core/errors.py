"""Errors that a user can act on. The command prints their message as it is, with no traceback."""

from collections.abc import Sequence


class KgBuilderError(Exception):
    """The root of every error that we raise. Its message names the cause and the next step."""


class InputError(KgBuilderError):
    """A file that the user gave cannot be used."""

    def __init__(self, file: object, problem: str) -> None:
        super().__init__(file, problem)  # both, so that the error survives pickling
        self.file, self.problem = str(file), problem

    def __str__(self) -> str:
        return f"{self.file}: {self.problem}"


class UnreadableFilesError(KgBuilderError):
    """Every bad input of one build, so that a single run reports them all."""

    def __init__(self, errors: Sequence[InputError], others_read: int = 0) -> None:
        remedy = " Nothing was built; --skip-bad-files builds from the other files." if others_read else ""
        super().__init__("\n".join(map(str, errors)) + remedy)
        self.errors = tuple(errors)


class ModelError(KgBuilderError):
    """A model cannot be fetched or loaded."""


class UnknownConceptError(KgBuilderError):
    """The course has no concept of that name."""

    def __init__(self, name: str, suggestions: Sequence[str] = ()) -> None:
        hint = f"Did you mean: {', '.join(suggestions)}?" if suggestions else "`kg-builder concepts` lists them."
        super().__init__(f'The course has no concept "{name}". {hint}')
        self.name, self.suggestions = name, tuple(suggestions)
