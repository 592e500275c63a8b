"""Runs a trained memory. Once it is compiled, this never imports PyTorch."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from kg_core.compiled import CompiledModel, Traceable
from kg_core.errors import ModelError
from kg_core.weights import model_digest, read_settings
from qa.memory.facts import CLUES, Facts, fact_inputs, facts_of
from qa.memory.settings import SHIPPED, MemorySettings
from qa.reader import Reading


class Memory:
    """Chooses the sentences that an answer rests on. One memory may serve many threads."""

    def __init__(self, folder: Path = SHIPPED) -> None:
        self.settings, self._folder = read_settings(folder, MemorySettings), folder
        if not self.settings.encoder:
            raise ModelError(f"{folder}: this memory was trained on bAbI. Name one that was trained on reading sets.")
        key = model_digest(folder, Path(__file__).with_name("network.py"))
        self._model = CompiledModel(key, self._define, int8=False, threads=1)

    def support(self, readings: Sequence[Reading]) -> list[tuple[float, ...]]:
        """For each of one question's readings, a gate from 0 to 1 for each of its `sentences`.

        A gate above one half says "cite this". The first pass must choose a sentence, so gates cannot say that there
        is no answer. Where the reader's encoder is not this memory's, they are the reader's own sentence scores.
        """
        if not readings or readings[0].skim.encoder != self.settings.encoder:
            return readers_choice(readings)
        passes = np.exp(self._model(**fact_inputs([facts_of(readings)]))[0][0, :, 1:])
        gates = iter((1 - np.prod(1 - passes, axis=0)).tolist())
        return [tuple(islice(gates, len(reading.sentences))) for reading in readings]

    def _define(self) -> Traceable:
        import torch

        from kg_core.training import load_weights
        from qa.memory.network import SupportMemory

        network, width = SupportMemory(self.settings), self.settings.inputs
        load_weights(network, self._folder)
        rows = [Facts(*(np.zeros((n, columns), np.float32) for columns in (width, width, CLUES))) for n in (2, 3)]
        return network, {name: torch.tensor(value) for name, value in fact_inputs(rows).items()}


def readers_choice(readings: Sequence[Reading]) -> list[tuple[float, ...]]:
    """Gates without a memory: each sentence's score, times its passage's share of the odds of an answer."""
    logits = np.array([reading.has_answer for reading in readings])
    shares = np.exp(logits - np.logaddexp.reduce(logits))
    return [
        tuple(float(share * sentence.score) for sentence in reading.sentences)
        for reading, share in zip(readings, shares, strict=True)
    ]
