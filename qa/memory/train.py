"""Trains the memory that chooses supporting sentences."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from kg_core.cache import digest
from kg_core.errors import ModelError
from kg_core.progress import Progress, silent
from kg_core.training import best_device, fit, save_model
from qa.memory.cases import Case
from qa.memory.facts import Facts, fact_inputs, facts_of
from qa.memory.network import SupportMemory
from qa.memory.settings import MemorySettings
from qa.reader import Reader

Lesson = tuple[Facts, list[int]]
BATCH = 32


def train(
    cases: Sequence[Case], reader: Reader, folder: Path, *, epochs: int, seed: int = 0, progress: Progress = silent
) -> None:
    """Reads every case once, then learns from the facts. The same call resumes a run that was cut short."""
    if not reader.settings.encoder:
        raise ModelError("The memory reads an encoder's states, and this reader has no encoder. Name another reader.")
    lessons = []
    for done, case in enumerate(cases, 1):
        readings = reader.read(case.question, case.passages)
        if support := case.supporting(readings):
            lessons.append((facts_of(readings), support))
        progress("Reading", done, len(cases))
    if not lessons:
        raise ModelError("No question has a supporting sentence to learn from. Name data with answers.")
    settings = MemorySettings(reader.settings.encoder, lessons[0][0].sentences.shape[1])
    learn(lessons, settings, folder, epochs, seed, (digest(cases), reader.settings), progress)


def learn(
    lessons: Sequence[Lesson],
    settings: MemorySettings,
    folder: Path,
    epochs: int,
    seed: int,
    run: object,
    progress: Progress,
) -> None:
    torch.manual_seed(seed)
    random, network = Random(seed), SupportMemory(settings).to(best_device())
    orders = [random.sample(lessons, len(lessons)) for _ in range(epochs)]
    fit(
        network,
        [[order[at : at + BATCH] for at in range(0, len(order), BATCH)] for order in orders],
        lambda batch: _loss(network, batch),
        folder,
        run=(run, settings, seed),
        learning_rate=2e-3,
        after_epoch=lambda epoch: save_model(network, asdict(settings), folder),
        progress=progress,
    )


def _loss(network: SupportMemory, batch: Sequence[Lesson]) -> Tensor:
    """The first pass should find a supporting sentence, and the passes together all of them and no other."""
    inputs = fact_inputs([facts for facts, _ in batch])
    tensors = {name: torch.as_tensor(value, device=best_device()) for name, value in inputs.items()}
    passes: Tensor = network(**tensors)[..., 1:]
    wanted = torch.zeros_like(passes[:, 0])
    for row, (_, support) in zip(wanted, batch, strict=True):
        row[support] = 1
    gates = (1 - (1 - passes.exp()).prod(1)).clamp(1e-5, 1 - 1e-5)
    first = passes[:, 0].masked_fill(wanted == 0, -torch.inf).logsumexp(1)
    return (torch.nn.functional.binary_cross_entropy(gates, wanted, reduction="sum") - first.sum()) / len(batch)
