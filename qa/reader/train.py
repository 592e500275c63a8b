"""Trains a reader."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor

from kg_core.batches import batches_by_length
from kg_core.cache import digest
from kg_core.compiled import Vocabulary
from kg_core.progress import Progress, log, silent
from kg_core.training import best_device, fit, load_weights, mixed_precision, save_model
from qa.reader.excerpts import Excerpt
from qa.reader.inputs import Pair, pair_of, word_inputs
from qa.reader.network import TiReader
from qa.reader.pieces import cut_into_pieces, encoder_inputs
from qa.reader.settings import ReaderSettings
from qa.reader.windows import size_of

BATCH_PIECES = 2000
SENTENCE_WEIGHT = 0.3


def train(
    draw: Callable[[Random], Iterable[Excerpt]],
    settings: ReaderSettings,
    folder: Path,
    *,
    epochs: int,
    learning_rate: float,
    start_from: Path | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> None:
    """`draw` gives one epoch's passages. The same call resumes a run that was cut short."""
    torch.manual_seed(seed)
    random = Random(seed)
    network = TiReader(settings)
    if start_from:
        load_weights(network, start_from)
    objective = Objective(network.to(best_device()))
    plan = [_batches(draw(random), objective.length, random) for _ in range(epochs)]

    def after_epoch(epoch: int) -> None:
        save_model(network, asdict(settings), folder)
        log.info("Epoch %d of %d: loss %.3f.", epoch, epochs, np.mean(objective.losses[-200:] or [np.nan]))

    run = (digest(plan), settings, learning_rate, start_from)
    fit(
        network,
        plan,
        objective,
        folder,
        run=run,
        learning_rate=learning_rate,
        after_epoch=after_epoch,
        progress=progress,
    )


def _batches(rows: Iterable[Excerpt], length: Callable[[Excerpt], int], random: Random) -> list[list[Excerpt]]:
    mixed = list(rows)
    random.shuffle(mixed)
    batches = batches_by_length(mixed, length, BATCH_PIECES)
    random.shuffle(batches)
    return batches


class Objective:
    """The negative log-likelihood of the right span, or of "no answer", and of the answer's sentence."""

    def __init__(self, network: TiReader) -> None:
        encoder = network.settings.encoder
        self.network, self.lexicon = network, frozenset(network.settings.lexicon)
        self.vocabulary = Vocabulary(encoder) if encoder else None
        self.losses: list[float] = []
        self._lengths: dict[Excerpt, int] = {}

    def length(self, row: Excerpt) -> int:
        if row not in self._lengths:
            self._lengths[row] = (
                len(self.vocabulary.tokenizer.encode(row.question, row.passage))
                if self.vocabulary
                else round(size_of(row.question + row.passage))
            )
        return self._lengths[row]

    def __call__(self, batch: Sequence[Excerpt]) -> Tensor:
        device, vocabulary = best_device(), self.vocabulary
        pieces = [cut_into_pieces(vocabulary, row.question, row.passage) if vocabulary else None for row in batch]
        pairs = [pair_of(row.question, row.passage, cut, self.lexicon) for row, cut in zip(batch, pieces, strict=True)]
        inputs = {name: torch.as_tensor(value, device=device) for name, value in word_inputs(pairs).items()}
        if vocabulary:
            lower = encoder_inputs(vocabulary, [cut for cut in pieces if cut])
            tensors = {name: torch.as_tensor(value, device=device) for name, value in lower.items()}
        with mixed_precision():
            if vocabulary:
                inputs |= {"states": self.network.shared_states(**tensors), "mask": tensors["mask"]}
            spans, sentences = self.network(**inputs)
        losses = torch.nn.functional.softplus(spans.flatten(1).logsumexp(1))
        found = [(at, *words) for at, row in enumerate(batch) if (words := _answer_words(row, pairs[at]))]
        loss = losses.sum()
        if found:
            rows, first, last, sentence = torch.tensor(found, device=device).T
            loss = loss - spans[rows, first, last].sum() - SENTENCE_WEIGHT * sentences[rows, sentence].sum()
        self.losses.append(loss.item() / len(batch))
        return loss / len(batch)


def _answer_words(row: Excerpt, pair: Pair) -> tuple[int, int, int] | None:
    """The answer's first and last words and its sentence, if the reader sees it."""
    start, end = row.span or (0, 0)
    words = [at for at, (first, last) in enumerate(pair.passage.spans) if first < end and start < last]
    return (words[0], words[-1], int(pair.sentence_of[words[0]])) if words else None
