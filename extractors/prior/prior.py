"""Gives each concept the vectors that say how likely it is to come before another, going by names alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from extractors.tagger.settings import DEFAULT_ENCODER
from kg_core.batches import Array, padded
from kg_core.compiled import CompiledModel, Traceable, Vocabulary
from kg_core.graph import Term
from kg_core.text import fold
from kg_core.weights import model_digest, read_settings

SHIPPED = Path(__file__).with_name("weights")
_NAMES_USED = 3


@dataclass(frozen=True)
class PriorSettings:
    encoder: str = DEFAULT_ENCODER
    hidden: int = 768
    size: int = 32


def name_features(names: Sequence[str], vocabulary: Vocabulary) -> Array:
    """The mean of each name's piece vectors, and its last piece's, which is the head of the name in both languages."""
    encodings = vocabulary.tokenizer.encode_batch([fold(name) for name in names], add_special_tokens=False)
    ids, mask = padded([encoding.ids[-12:] or [0] for encoding in encodings])
    pieces, lengths = vocabulary.vectors(ids) * mask[:, :, None], mask.sum(1)
    mean = pieces.sum(1) / np.sqrt(lengths)[:, None]
    return np.concatenate([mean, pieces[np.arange(len(ids)), lengths - 1]], 1).astype(np.float32)


def with_priors(terms: Sequence[Term], folder: Path = SHIPPED) -> list[Term]:
    """`terms`, each with the mean vectors of its first few names."""
    if not terms:
        return []
    settings = read_settings(folder, PriorSettings)
    names = [term.names[:_NAMES_USED] for term in terms]
    features = name_features([name for own in names for name in own], Vocabulary(settings.encoder))

    def define() -> Traceable:
        import torch

        from extractors.prior.model import PriorModel
        from kg_core.training import load_weights

        model = PriorModel(settings, features.shape[1])
        load_weights(model, folder)
        return model, {"names": torch.zeros(2, features.shape[1])}

    network = CompiledModel(model_digest(folder, Path(__file__).with_name("model.py")), define, int8=False, threads=1)
    counts = np.array([len(own) for own in names])
    needed, needing = (
        (np.add.reduceat(side, counts.cumsum() - counts).astype(float) / counts[:, None]).round(2).tolist()
        for side in network(names=features)
    )
    return [replace(term, needed=tuple(a), needing=tuple(b)) for term, a, b in zip(terms, needed, needing, strict=True)]
