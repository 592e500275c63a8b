"""Ti-Reader in PyTorch, and the encoder's pass that comes before it."""

import torch
import transformers
from torch import Tensor, nn

from kg_core.encoder import Encoder, load_encoder, load_pretrained
from kg_core.errors import ModelError
from qa.reader import stages
from qa.reader.inputs import WORD_BUCKETS
from qa.reader.settings import ReaderSettings


class Skimmer(nn.Module):
    """The encoder as it was published: its relevance logit, the states that reading goes on from, and late states."""

    def __init__(self, name: str, shared: int) -> None:
        super().__init__()
        config = load_pretrained(name, transformers.AutoConfig)
        ranks = config.num_labels == 1 and "ForSequenceClassification" in str(config.architectures)
        loader = transformers.AutoModelForSequenceClassification if ranks else transformers.AutoModel
        model = load_pretrained(name, loader, attn_implementation="eager")
        self.encoder, self.shared = Encoder(model), shared
        # BERT pools before its classifier; RoBERTa's classifier pools for itself.
        self.rank = nn.Sequential(model.base_model.pooler or nn.Identity(), model.classifier) if ranks else None

    def forward(self, pieces: Tensor, mask: Tensor, types: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        states = self.encoder(pieces, mask, types)
        relevance = self.rank(states[-1]) if self.rank else states[-1][:, 0, :1] * 0
        # A reranker's last layers serve its one score, and say less about each word.
        return relevance[:, 0], states[self.shared], states[len(states) * 5 // 6]


class TiReader(nn.Module):
    """The encoder's adapted layers, if there is an encoder, and the five stages."""

    def __init__(self, settings: ReaderSettings) -> None:
        super().__init__()
        self.settings, width, without = settings, settings.width, settings.without
        self.encoder = None
        if settings.encoder:
            depth = settings.shared + settings.adapted
            self.encoder = load_encoder(settings.encoder, depth, settings.adapted, settings.rank)
            if len(self.encoder.layers) < depth:
                raise ModelError(
                    f"{settings.encoder} has {len(self.encoder.layers)} layers, and the reader asks for {depth}. "
                    "Lower --shared or --adapted."
                )
        else:
            self.word_table = nn.Embedding(WORD_BUCKETS, stages.UNIT_WIDTH)
            nn.init.normal_(self.word_table.weight, std=0.1)
        self.units = None if "units" in without else stages.UnitEmbedding()
        self.highway = stages.Highway(self.encoder.width if self.encoder else stages.UNIT_WIDTH, width)
        self.word_attention = None if "word-attention" in without else stages.WordAttention(width)
        self.reread = None if "reread" in without else stages.RereadAttention(width)
        self.self_attention = None if "self-attention" in without else stages.SelfAttention(width)
        self.pointer = stages.Pointer(width)
        self.dropout = nn.Dropout(0 if self.encoder else 0.3)  # tables learnt from nothing overfit at once

    def train(self, mode: bool = True) -> "TiReader":
        super().train(mode)
        if self.encoder:
            self.encoder.eval()  # its dropout costs a third of the time, and short runs do not overfit
        return self

    def shared_states(self, pieces: Tensor, mask: Tensor, types: Tensor) -> Tensor:
        """What a `Skimmer` hands on, without the layers that only ranking needs."""
        assert self.encoder
        states = self.encoder.embeddings(inputs_embeds=pieces, token_type_ids=types)
        if torch.is_autocast_enabled(device := states.device.type):
            states = states.to(torch.get_autocast_dtype(device))
        return _through(self.encoder.layers[: self.settings.shared], states, mask)

    def forward(
        self,
        question: Tensor,
        question_mask: Tensor,
        question_places: Tensor,
        question_clues: Tensor,
        passage: Tensor,
        passage_mask: Tensor,
        passage_places: Tensor,
        passage_clues: Tensor,
        spellings: Tensor,
        spelling_mask: Tensor,
        word_ids: Tensor,
        sentences: Tensor,
        states: Tensor | None = None,
        mask: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:
        """A logit for each span of words, by start and end, and a log-probability for each sentence."""
        if self.encoder:
            assert states is not None and mask is not None
            states = _through(self.encoder.layers[self.settings.shared :], states, mask)
            asked, told = _word_vectors(states, question_places), _word_vectors(states, passage_places)
        else:
            asked, told = self.word_table(word_ids)[question], self.word_table(word_ids)[passage]
        blank = word_ids[:, None].float().expand(-1, stages.UNIT_WIDTH) * 0
        units = self.units(spellings, spelling_mask) if self.units else blank
        asked = self.dropout(self.highway(self.dropout(asked), units[question], question_clues))
        told = self.dropout(self.highway(self.dropout(told), units[passage], passage_clues))
        if self.word_attention:
            asked, told = self.word_attention(asked, question_mask, told, passage_mask)
        if self.reread:
            told, scores = self.reread(units[question], asked, question_mask, told, sentences)
        else:
            scores = stages.masked(sentences.sum(-1) * 0, sentences.sum(-1)).log_softmax(-1)
        if self.self_attention:
            told = self.self_attention(self.dropout(told), passage_mask)
        return self.pointer(asked, question_mask, told, passage_mask), scores


def _through(layers: nn.ModuleList, states: Tensor, mask: Tensor) -> Tensor:
    padding = (1 - mask[:, None, None, :].to(states.dtype)) * stages.NEVER
    for layer in layers:
        states = layer(states, padding)
    return states


def _word_vectors(states: Tensor, places: Tensor) -> Tensor:
    """The mean of each word's first and last pieces. A piece that crosses two words serves both."""
    rows = torch.arange(states.shape[0], device=states.device)[:, None, None] * states.shape[1]
    return nn.functional.embedding(rows + places, states.flatten(0, 1)).mean(2)
