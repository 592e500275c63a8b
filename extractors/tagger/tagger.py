"""Finds the spans that name concepts, with a trained tagger."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from extractors.tagger.settings import OUTSIDE, SHIPPED, Span, TaggerSettings
from extractors.tagger.units import chunk_spans, model_inputs, to_units
from extractors.tagger.viterbi import tagged_ranges, viterbi
from kg_core.batches import Array, batches_by_length
from kg_core.cache import digest
from kg_core.compiled import CompiledModel, Traceable, Vocabulary
from kg_core.hub import fingerprint
from kg_core.weights import WEIGHTS_FILE, model_digest, read_settings

_BATCH_PIECES = 1024
_SENTENCES_AT_ONCE = 4096  # bounds the memory that a long book takes


class Tagger:
    """A trained tagger. It loads nothing large until it first tags.

    `leniency` is taken off the score for "no concept", which finds more spans at the price of more wrong ones.
    """

    def __init__(self, folder: Path = SHIPPED, leniency: float = 0.0) -> None:
        self.folder, self.leniency = folder, leniency
        self.settings = read_settings(folder, TaggerSettings)
        weights = model_digest(folder, Path(__file__).with_name("model.py"))
        self.key = digest(weights, fingerprint(self.settings.encoder))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.settings.encoder)

    @cached_property
    def _network(self) -> CompiledModel:
        return CompiledModel(self.key, self._define)

    @cached_property
    def _transitions(self) -> list[Array]:
        weights = load_file(self.folder / WEIGHTS_FILE)
        return [weights[f"crf.{name}transitions"].astype("float32") for name in ("start_", "", "end_")]

    def _define(self) -> Traceable:
        import torch

        from extractors.tagger.model import TaggerModel
        from kg_core.training import load_weights

        model = TaggerModel(self.settings)
        load_weights(model, self.folder)
        example = model_inputs(to_units(["a binary tree", "二叉树的遍历"], self.vocabulary), self.vocabulary)
        return model, {name: torch.from_numpy(value) for name, value in example.items()}

    def tag(self, texts: Sequence[str]) -> list[list[Span]]:
        """The concept spans of each text, as character offsets. A sentence that repeats is tagged once."""
        chunks = [chunk_spans(text) for text in texts]
        sentences = list({text[a:b]: None for text, spans in zip(texts, chunks, strict=True) for a, b in spans})
        found: dict[str, list[Span]] = {}
        for at in range(0, len(sentences), _SENTENCES_AT_ONCE):
            found |= self._tag_sentences(sentences[at : at + _SENTENCES_AT_ONCE])
        return [
            [Span(a + start, a + end, sure) for a, b in spans for start, end, sure in found[text[a:b]]]
            for text, spans in zip(texts, chunks, strict=True)
        ]

    def _tag_sentences(self, sentences: list[str]) -> dict[str, list[Span]]:
        found = {}
        rows = zip(sentences, to_units(sentences, self.vocabulary), strict=True)
        for batch in batches_by_length(rows, lambda row: len(row[1].pieces), _BATCH_PIECES):
            inputs = model_inputs([units for _, units in batch], self.vocabulary)
            scores = self._network(**inputs)[0]
            scores[:, :, OUTSIDE] -= self.leniency
            paths = viterbi(scores, inputs["unit_mask"], *self._transitions)
            odds = np.exp(scores - scores.max(2, keepdims=True))
            chosen = np.take_along_axis(odds, paths[:, :, None], 2)[:, :, 0] / odds.sum(2)
            for (sentence, units), tags, sure in zip(batch, paths.tolist(), chosen.tolist(), strict=True):
                found[sentence] = [
                    Span(int(units.starts[first]), int(units.ends[last]), round(min(sure[first : last + 1]), 2))
                    for first, last in tagged_ranges(tags[: len(units.starts)])
                ]
        return found
