"""The tagger's network: a transformer encoder feeds a BiLSTM, whose scores feed a CRF."""

import torch
from torch import Tensor, nn
from torchcrf import CRF

from extractors.tagger.settings import TAGS, TaggerSettings
from extractors.tagger.units import CHARACTER_BUCKETS, FORMS, WORD_ROLES
from kg_core.encoder import load_encoder
from kg_core.layers import Bidirectional

_FEATURE_WIDTH = 32


class TaggerModel(nn.Module):
    def __init__(self, settings: TaggerSettings) -> None:
        super().__init__()
        adapted = settings.layers if settings.rank else 0
        self.encoder = load_encoder(settings.encoder, settings.layers, adapted, settings.rank)
        self.features = nn.ModuleList(
            nn.Embedding(size, _FEATURE_WIDTH) for size in (CHARACTER_BUCKETS, FORMS, WORD_ROLES)
        )
        for table in self.features.parameters():
            nn.init.normal_(table, std=0.1)
        self.dropout = nn.Dropout(0.2)
        self.project = nn.Linear(2 * self.encoder.width, 2 * settings.hidden)
        self.lstm = Bidirectional(2 * settings.hidden + 3 * _FEATURE_WIDTH, settings.hidden)
        self.scores = nn.Linear(2 * settings.hidden, len(TAGS))
        self.crf = CRF(len(TAGS), batch_first=True)

    def train(self, mode: bool = True) -> "TaggerModel":
        super().train(mode)
        self.encoder.eval()  # its dropout would take half of the training time on a CPU
        return self

    def forward(self, pieces: Tensor, piece_mask: Tensor, features: Tensor, unit_mask: Tensor) -> Tensor:
        """Each unit's score for each tag."""
        states = self.encoder(pieces, piece_mask)[-1]
        row_starts = torch.arange(states.shape[0], device=states.device)[:, None, None] * states.shape[1]
        ends = states.flatten(0, 1)[row_starts + features[:, :, :2]].flatten(2)
        embedded = [table(features[:, :, 2 + column]) for column, table in enumerate(self.features)]
        units = torch.cat([self.project(self.dropout(ends)), *embedded], -1)
        scores: Tensor = self.scores(self.dropout(self.lstm(units, unit_mask)))
        return scores

    def loss(self, scores: Tensor, tags: Tensor, known: Tensor, mask: Tensor) -> Tensor:
        """The negative log-likelihood of the tags. Where some are not `known`, of all sequences that fit the rest."""
        scores, mask = scores.float(), mask.bool()
        likelihood: Tensor = self.crf(scores, tags, mask)
        if not known[mask].all():
            # The tags' own score cancels out, which leaves the ratio of the two partition functions.
            ruled_out = known[:, :, None].bool() & ~nn.functional.one_hot(tags, len(TAGS)).bool()
            likelihood = likelihood - self.crf(scores.masked_fill(ruled_out, -1e4), tags, mask)
        return -likelihood / mask.sum()
