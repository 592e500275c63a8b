"""Runs a trained reader. Once its models are compiled, this never imports PyTorch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from kg_core.batches import Array, padded
from kg_core.cache import digest
from kg_core.compiled import CompiledModel, Traceable, Vocabulary
from kg_core.hub import fingerprint
from kg_core.weights import model_digest, read_settings
from qa.reader.inputs import Pair, pair_of, stacked, word_inputs
from qa.reader.pieces import cut_into_pieces, encoder_inputs
from qa.reader.reading import Reading, Sentence, Skim
from qa.reader.settings import SHIPPED, ReaderSettings
from qa.reader.spans import best_span

_SOURCES = [Path(__file__).with_name(name) for name in ("network.py", "stages.py")]
_EXAMPLES = [("Why is it so?", "It is. Nobody knows why."), ("Who?", "She did.")]


class Reader:
    """Ranks passages for a question and finds the answer in them. One reader may serve many threads.

    It sees the first 64 pieces of a question and the first 440 of a passage, so cut long texts up first.
    Each passage is run alone: that wastes nothing on padding, and its scores never depend on its neighbours.
    """

    def __init__(self, folder: Path = SHIPPED, *, threads: int = 0) -> None:
        self.settings = read_settings(folder, ReaderSettings)
        self._folder, self._lexicon = folder, frozenset(self.settings.lexicon)
        encoder = self.settings.encoder
        self._vocabulary = Vocabulary(encoder) if encoder else None
        identity = encoder and fingerprint(encoder)
        if encoder:
            key = (identity, self.settings.shared, digest(_SOURCES[0].read_bytes()))
            self._skimmer = CompiledModel(key, self._define_skimmer, threads=threads)
        self._reader = CompiledModel((identity, model_digest(folder, *_SOURCES)), self._define_reader, threads=threads)

    def read(self, question: str, passages: Sequence[str]) -> list[Reading]:
        """A reading of every passage, in order. To read only the best few, `skim` all and `study` those."""
        return self.study(self.skim(question, passages))

    def skim(self, question: str, passages: Sequence[str]) -> list[Skim]:
        """Each passage's relevance, in order, from one pass of the encoder."""
        return [self._skim(question, passage) for passage in passages]

    def study(self, skims: Sequence[Skim]) -> list[Reading]:
        """Goes on from where `skim` stopped, at about half its cost again."""
        return [self._study(skim) for skim in skims]

    def _skim(self, question: str, passage: str) -> Skim:
        if not self._vocabulary:
            return Skim(question, passage, 0.0)
        pieces = cut_into_pieces(self._vocabulary, question, passage)
        relevance, shared, late = self._skimmer(**encoder_inputs(self._vocabulary, [pieces]))
        return Skim(question, passage, float(relevance[0]), self.settings.encoder, pieces, shared[0], late[0])

    def _study(self, skim: Skim) -> Reading:
        pair = pair_of(skim.question, skim.passage, skim.pieces, self._lexicon)
        spans, scores = self._reader(**_reader_inputs([skim], [pair]))
        first, last, probability, has_answer = best_span(spans[0], pair.passage.folded)
        sentences = (Sentence(*span, float(p)) for span, p in zip(pair.sentences, np.exp(scores[0]), strict=True))
        words = pair.passage.spans
        return Reading(skim, words[first][0], words[last][1], probability, has_answer, tuple(sentences))

    def _define_skimmer(self) -> Traceable:
        import torch

        from qa.reader.network import Skimmer

        assert self._vocabulary and self.settings.encoder
        example = encoder_inputs(self._vocabulary, [cut_into_pieces(self._vocabulary, *texts) for texts in _EXAMPLES])
        return Skimmer(self.settings.encoder, self.settings.shared), {k: torch.tensor(v) for k, v in example.items()}

    def _define_reader(self) -> Traceable:
        import torch

        from kg_core.training import load_weights
        from qa.reader.network import TiReader

        network = TiReader(self.settings)
        load_weights(network, self._folder)
        skims = [self._skim(*texts) for texts in _EXAMPLES]
        example = _reader_inputs(skims, [pair_of(skim.question, skim.passage, skim.pieces, ()) for skim in skims])
        return network, {name: torch.tensor(value) for name, value in example.items()}


def _reader_inputs(skims: Sequence[Skim], pairs: Sequence[Pair]) -> dict[str, Array]:
    inputs = word_inputs(pairs)
    if states := [skim.shared_states for skim in skims if skim.shared_states is not None]:
        inputs |= {"states": stacked(states), "mask": padded([range(len(row)) for row in states])[1]}
    return inputs
