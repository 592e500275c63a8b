"""`train tagger` and `evaluate tagger`."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from extractors.tagger.settings import SHIPPED, TaggerSettings
from kg_builder.cli.console import plain, progress_bars, show, show_json


def train_tagger(
    data: Annotated[list[Path], typer.Argument(help="JSONL spans, IOB columns, [[marked]] lines, or book folders.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write the model to.")],
    encoder: Annotated[str, typer.Option(help="A BERT-family encoder, by name or folder.")] = TaggerSettings.encoder,
    layers: Annotated[int, typer.Option(min=1, help="How many of its layers to use.")] = TaggerSettings.layers,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the data.")] = 5,
) -> None:
    """Train a tagger for `build --tagger`. Run the same command again to resume.

    \b
    kg-builder train tagger spans.jsonl -o my-tagger
    """
    from extractors.tagger.examples import read_examples

    examples = [example for path in data for example in read_examples(path)]
    from extractors.tagger import training  # slow to load, so after the data is known to be good

    if Path(encoder).is_dir():
        encoder = str(Path(encoder).resolve())
    with progress_bars() as progress:
        training.train_tagger(examples, output, TaggerSettings(encoder, layers), epochs, progress)
    show(plain(f"Wrote {output}. Use it with `kg-builder build --tagger`."))


def evaluate_tagger(
    data: Annotated[Path, typer.Argument(help="Labelled text, in any format that `train tagger` takes.")],
    model: Annotated[Path, typer.Option(help="A model from `train tagger`.", show_default="the shipped one")] = SHIPPED,
    predictions: Annotated[Path | None, typer.Option(help="Write the predicted spans here, as JSONL.")] = None,
) -> None:
    """Print a tagger's exact-boundary span F1."""
    from extractors.tagger.examples import read_examples, span_f1
    from extractors.tagger.tagger import Tagger

    examples = read_examples(data)
    tagged = Tagger(model).tag([example.text for example in examples])
    predicted = [[(span.start, span.end) for span in spans] for spans in tagged]
    if predictions:
        rows = [{"text": example.text, "spans": spans} for example, spans in zip(examples, predicted, strict=True)]
        predictions.write_bytes(msgspec.json.Encoder().encode_lines(rows))
    show_json({"rows": len(examples), "span_f1": round(span_f1(examples, predicted), 4)})
