"""Fixtures that every part's tests share. They use the real models, through the user's own model cache."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kg_builder

SAMPLES = Path(__file__).parent.parent / "samples" / "courses"


@pytest.fixture(scope="session")
def samples():
    return SAMPLES


@pytest.fixture(scope="session")
def english(tmp_path_factory):
    """The genetics sample. Shared, so never correct it."""
    return kg_builder.build(SAMPLES / "genetics-en", output=tmp_path_factory.mktemp("en") / "course.kg")


@pytest.fixture(scope="session")
def chinese(tmp_path_factory):
    """The 数据结构 sample. Shared, so never correct it."""
    return kg_builder.build(SAMPLES / "data-structures-zh", output=tmp_path_factory.mktemp("zh") / "course.kg")


@pytest.fixture
def own_english(english, tmp_path):
    """A copy of the genetics sample that the test may change."""
    return kg_builder.open_course(shutil.copy(english.file, tmp_path / "course.kg"))


@pytest.fixture(scope="session")
def kg():
    """Runs the real command, and gives its CompletedProcess."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "kg_builder", *map(str, arguments)]
        return subprocess.run(command, **{"capture_output": True, "encoding": "utf-8", "timeout": 600, **options})

    return run
