"""The docs' examples run, their links lead somewhere, and they leave no command out."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.main import get_command

import kg_builder
from kg_builder.cli import app

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("training/**/*.md")])


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)
    assert found
    return found


@pytest.fixture
def clone(tmp_path, samples, monkeypatch):
    shutil.copytree(samples, tmp_path / "samples" / "courses")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_tutorial_runs(clone, kg):
    for line in "".join(blocks("docs/tutorial.md", "sh")).splitlines():
        done = kg(*shlex.split(line)[1:])
        assert done.returncode == 0, (line, done.stderr)
    assert (clone / "course.html").is_file()


def test_the_api_examples_run(clone, capsys):
    exec("\n".join(blocks("docs/api.md", "python")), {})
    assert "three" in capsys.readouterr().out.splitlines()[-1]


def test_the_example_corrections_all_apply(own_english):
    own_english.file.with_suffix(".corrections.txt").write_text(blocks("docs/corrections.md", "corrections")[0])
    course = kg_builder.open_course(own_english.file)
    assert (len(course.corrections), course.problems) == (9, ())


def commands(group, prefix="kg-builder"):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def test_every_command_and_every_option_of_build_is_documented():
    found = dict(commands(get_command(app)))
    options = [name for option in found["kg-builder build"].params for name in option.opts if name.startswith("--")]
    assert [name for name in [*found, *options] if f"`{name}" not in text_of("docs/commands.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", text_of(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []
