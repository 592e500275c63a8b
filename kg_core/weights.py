"""A trained model on disk: a folder with its settings as JSON and its weights as safetensors. Neither runs code."""

import json
from pathlib import Path
from typing import TypeVar

from kg_core.cache import digest
from kg_core.errors import ModelError

SETTINGS_FILE = "settings.json"
WEIGHTS_FILE = "weights.safetensors"
Settings = TypeVar("Settings")


def read_settings(folder: Path, kind: type[Settings]) -> Settings:
    """A model's settings, as the dataclass `kind`."""
    try:
        return kind(**json.loads((folder / SETTINGS_FILE).read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(f"{folder}: is not a model of this kind. Name a folder that `train` wrote.") from error


def model_digest(folder: Path, *sources: Path) -> str:
    """Changes when a model's weights or settings do, or the `sources` that define it."""
    try:
        return digest(*(file.read_bytes() for file in (folder / SETTINGS_FILE, folder / WEIGHTS_FILE, *sources)))
    except OSError as error:
        raise ModelError(f"{error.filename}: cannot be read. Name a folder that `train` wrote.") from error
