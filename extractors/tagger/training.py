"""Trains a tagger."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch

from extractors.tagger.examples import Example
from extractors.tagger.model import TaggerModel
from extractors.tagger.settings import BEGIN, INSIDE, OUTSIDE, TaggerSettings
from extractors.tagger.units import Units, chunk_spans, model_inputs, to_units
from kg_core.batches import Array, batches_by_length, padded
from kg_core.compiled import Vocabulary
from kg_core.errors import KgBuilderError
from kg_core.progress import Progress, silent
from kg_core.training import best_device, fit, mixed_precision, save_model

_BATCH_PIECES = 1024
# Partial labels never say "no concept here", so a tagger fed mostly on them would tag everything.
_PARTIAL_SHARE = 0.3
_HIDDEN_PIECES = 0.08  # makes the tagger lean on context, as it must for a subject that it has not seen


@dataclass(frozen=True, slots=True)
class _Row:
    units: Units
    tags: Array
    known: Array


def _rows(examples: Sequence[Example], vocabulary: Vocabulary) -> list[_Row]:
    chunks = [(example, start, end) for example in examples for start, end in chunk_spans(example.text)]
    all_units = to_units([example.text[start:end] for example, start, end in chunks], vocabulary)
    rows = []
    for (example, offset, _), units in zip(chunks, all_units, strict=True):
        tags = np.full(len(units.starts), OUTSIDE)
        for start, end in example.spans:
            inside = np.flatnonzero((units.starts + offset < end) & (units.ends + offset > start))
            tags[inside] = INSIDE
            tags[inside[:1]] = BEGIN
        known = tags != OUTSIDE if example.partial else np.ones(len(tags), bool)
        if example.partial:  # a marked term ends where its mark does
            known[1:] |= known[:-1].copy()
        rows.append(_Row(units, tags, known))
    return rows


def _epoch(whole: list[_Row], partial: list[_Row], shuffle: random.Random) -> list[list[_Row]]:
    drawn = shuffle.sample(partial, min(len(partial), int(_PARTIAL_SHARE * len(whole))))
    rows = shuffle.sample(whole + drawn, len(whole) + len(drawn))
    batches = batches_by_length(rows, lambda row: len(row.units.pieces) // 4 * 4 + 4, _BATCH_PIECES)
    return shuffle.sample(batches, len(batches))


def train_tagger(
    examples: Sequence[Example], folder: Path, settings: TaggerSettings, epochs: int, progress: Progress = silent
) -> None:
    """Writes a tagger into `folder`. The same call resumes a run that was cut short."""
    if not any(example.spans and not example.partial for example in examples):
        raise KgBuilderError("The tagger needs some fully labelled text with spans, beside any that is partial.")
    torch.manual_seed(0)
    vocabulary, device, shuffle = Vocabulary(settings.encoder), best_device(), random.Random(0)
    whole, partial = (_rows([e for e in examples if e.partial == flag], vocabulary) for flag in (False, True))
    model = TaggerModel(settings).to(device)

    def loss_of(batch: list[_Row]) -> torch.Tensor:
        arrays = model_inputs([row.units for row in batch], vocabulary)
        inputs = {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}
        inputs["pieces"] *= torch.rand(*inputs["piece_mask"].shape, 1, device=device) > _HIDDEN_PIECES
        tags = torch.from_numpy(padded([row.tags for row in batch])[0]).to(device)
        known = torch.from_numpy(padded([row.known for row in batch])[0]).to(device)
        with mixed_precision():
            scores = model(**inputs)
        return model.loss(scores, tags, known, inputs["unit_mask"])

    schedule = [_epoch(whole, partial, shuffle) for _ in range(epochs)]
    fit(model, schedule, loss_of, folder, run=(examples, settings), learning_rate=2e-3, progress=progress)
    save_model(model, asdict(settings), folder)
