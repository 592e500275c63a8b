"""Trains the prior on concept maps: rows of `english|中文|prerequisite,prerequisite`, a file a subject."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor

from extractors.prior.model import PriorModel
from extractors.prior.prior import PriorSettings, name_features
from kg_core.compiled import Vocabulary
from kg_core.text import read_text
from kg_core.training import fit, save_model

_EPOCHS = 80
_DIRECT_WEIGHT = 4.0  # a direct prerequisite counts for more than one far up the chain


@dataclass(frozen=True)
class _Map:
    names: Tensor  # language, concept, feature
    direct: Tensor  # [a, b] is true if a is a direct prerequisite of b
    before: Tensor  # the same, through any chain


def _read_map(path: Path, vocabulary: Vocabulary) -> _Map:
    rows = [line.split("|") for line in read_text(path).splitlines() if line.strip()]
    place = {english: index for index, (english, _, _) in reversed(list(enumerate(rows)))}
    direct = torch.zeros(len(rows), len(rows), dtype=torch.bool)
    before = direct.clone()
    for target, (_, _, needs) in enumerate(rows):
        sources = [place[name.strip()] for name in needs.split(",") if name.strip()]
        direct[sources, target] = True
        before[:, target] = direct[:, target] | before[:, sources].any(1)
    names = [torch.from_numpy(name_features([row[language] for row in rows], vocabulary)) for language in (0, 1)]
    return _Map(torch.stack(names), direct, before)


def train_prior(maps: Sequence[Path], folder: Path) -> None:
    torch.manual_seed(0)
    settings, shuffle = PriorSettings(), random.Random(0)
    vocabulary = Vocabulary(settings.encoder)
    subjects = [_read_map(path, vocabulary) for path in maps]
    model = PriorModel(settings, subjects[0].names.shape[2])

    def loss_of(subject: _Map) -> Tensor:
        size = len(subject.direct)
        needed, needing = model(subject.names[torch.randint(2, (size,)), torch.arange(size)])
        weight = (1 + (_DIRECT_WEIGHT - 1) * (subject.direct | subject.direct.T)).fill_diagonal_(0)
        return torch.nn.functional.binary_cross_entropy_with_logits(needed @ needing.T, subject.before.float(), weight)

    epochs = [shuffle.sample(subjects, len(subjects)) for _ in range(_EPOCHS)]
    fit(model, epochs, loss_of, folder, run=maps, learning_rate=2e-3)
    save_model(model, asdict(settings), folder)
