"""The `kg-builder` command: a thin layer over the API."""

import gc
import io
import sys

import typer

from kg_builder.cli import (
    asking,
    building,
    correcting,
    exporting,
    neo4j_commands,
    reader_models,
    reading_out,
    serving,
    tagger_model,
)
from kg_builder.cli.console import plain, show_messages
from kg_core.errors import KgBuilderError


def _group(description: str) -> typer.Typer:
    return typer.Typer(
        help=description,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


app = _group("Turn a course's slides and textbook into a prerequisite graph that answers questions. Try `demo`.")
app.command()(building.demo)
app.command()(building.build)
app.command()(building.outline)
app.command()(reading_out.concepts)
app.command()(reading_out.path)
app.command()(asking.ask)
app.command()(reading_out.report)
app.command()(correcting.correct)
app.command()(exporting.export)
app.command()(serving.serve)

neo4j = _group("Browse a course in Neo4j, or load it into your own server.")
for command in (neo4j_commands.browse, neo4j_commands.push, neo4j_commands.remove):
    neo4j.command()(command)
neo4j.command("list")(neo4j_commands.list_courses)
neo4j.command()(neo4j_commands.queries)
neo4j.command()(neo4j_commands.style)
app.add_typer(neo4j, name="neo4j")

train, evaluate = _group("Train a model."), _group("Score a model on labelled data.")
train.command("tagger")(tagger_model.train_tagger)
train.command("reader")(reader_models.train_reader)
train.command("memory")(reader_models.train_memory)
evaluate.command("tagger")(tagger_model.evaluate_tagger)
evaluate.command("reader")(reader_models.evaluate_reader)
evaluate.command("memory")(reader_models.evaluate_memory)
app.add_typer(train, name="train")
app.add_typer(evaluate, name="evaluate")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a GBK terminal has no •
    show_messages()
    gc.set_threshold(200_000)  # a build makes millions of small objects, and hardly any cycles
    try:
        app(prog_name="kg-builder")
    except KgBuilderError as error:
        sys.exit(f"Error: {plain(error)}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {plain(place)}{error.strerror or error}. Check the path, its permissions and the free space.")
