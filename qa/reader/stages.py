"""Ti-Reader's five stages. Each adds to what it was given, so that any can be left out for an ablation."""

import torch
from torch import Tensor, nn

from kg_core.layers import Bidirectional
from qa.reader.inputs import CLUES, UNIT_BUCKETS

NEVER = -1e4
UNIT_WIDTH = 32


def masked(scores: Tensor, mask: Tensor) -> Tensor:
    return scores.float().masked_fill(mask == 0, NEVER)


def attend(scores: Tensor, values: Tensor, mask: Tensor) -> Tensor:
    """For each row of `scores`, the mean of `values` under its softmax."""
    return masked(scores, mask[:, None]).softmax(-1) @ values


def mean(rows: Tensor, mask: Tensor) -> Tensor:
    return (rows * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


class UnitEmbedding(nn.Module):
    """Stage 1, first half: a BiLSTM over a word's characters or syllables."""

    def __init__(self) -> None:
        super().__init__()
        self.table = nn.Embedding(UNIT_BUCKETS, UNIT_WIDTH)
        nn.init.normal_(self.table.weight, std=0.3)
        self.lstm = Bidirectional(UNIT_WIDTH, UNIT_WIDTH // 2)

    def forward(self, spellings: Tensor, mask: Tensor) -> Tensor:
        return mean(self.lstm(self.table(spellings), mask), mask)


class Highway(nn.Module):
    """Stage 1, second half: joins a word's vector, its units' vector and its match clues through two highway layers."""

    def __init__(self, word_width: int, width: int) -> None:
        super().__init__()
        self.join = nn.Linear(word_width + UNIT_WIDTH, width)
        self.clues = nn.Linear(CLUES, width, bias=False)
        self.layers = nn.ModuleList(nn.Linear(width, 2 * width) for _ in range(2))

    def forward(self, words: Tensor, units: Tensor, clues: Tensor) -> Tensor:
        rows: Tensor = self.join(torch.cat([words, units], -1)) + self.clues(clues)
        for layer in self.layers:
            change, gate = layer(rows).chunk(2, -1)
            rows = rows + torch.sigmoid(gate - 1) * (change.relu() - rows)
        return rows


class WordAttention(nn.Module):
    """Stage 2: `S_ij = vᵀ tanh(W_q Q_i + W_p P_j)`, and a BiLSTM over `[A_j ; P_j]`."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.of_question, self.of_passage = nn.Linear(width, width // 4), nn.Linear(width, width // 4, bias=False)
        self.v = nn.Linear(width // 4, 1, bias=False)
        self.lstm = Bidirectional(2 * width, width // 2)

    def forward(self, question: Tensor, asked: Tensor, passage: Tensor, told: Tensor) -> tuple[Tensor, Tensor]:
        """The question and the passage, each having seen the other. `asked` and `told` are their masks."""
        scores = self.v(torch.tanh(self.of_question(question)[:, None] + self.of_passage(passage)[:, :, None]))[..., 0]
        read = self.lstm(torch.cat([attend(scores, question, asked), passage], -1), told)
        return question + attend(scores.transpose(1, 2), passage, told), passage + read


class RereadAttention(nn.Module):
    """Stage 3: `y_i = BiLSTM(y_(i-1), [s_i ; w_i])` reads the question again, and sentences are scored against it."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.lstm = Bidirectional(UNIT_WIDTH + width, width // 2)
        self.query, self.match = nn.Linear(width, width), nn.Linear(3 * width, width)
        self.sentence = nn.Sequential(nn.Linear(2 * width, width), nn.Tanh())
        self.score = nn.Linear(width, 1)

    def forward(
        self, units: Tensor, question: Tensor, asked: Tensor, passage: Tensor, sentences: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The passage, and each sentence's log-probability. `sentences` is 1 where a sentence holds a word."""
        reread = self.lstm(torch.cat([units, question], -1), asked)
        found = attend(self.query(passage) @ reread.transpose(1, 2) * reread.shape[-1] ** -0.5, reread, asked)
        matched = self.match(torch.cat([passage, found, passage * found], -1)).relu()
        sizes = sentences.sum(-1)
        pooled = sentences.float() @ matched / sizes.clamp(min=1)[..., None]
        summary = self.sentence(torch.cat([pooled, pooled * mean(reread, asked)[:, None]], -1))
        scores = masked(self.score(summary)[..., 0], sizes).log_softmax(-1)
        return passage + matched + sentences.float().transpose(1, 2) @ (scores.exp()[..., None] * summary), scores


class SelfAttention(nn.Module):
    """Stage 4: each word gathers clues from the whole passage, and a gated BiLSTM reads them."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.query, self.gate = nn.Linear(width, width), nn.Linear(2 * width, width)
        self.lstm = Bidirectional(2 * width, width // 2)

    def forward(self, passage: Tensor, told: Tensor) -> Tensor:
        rows = self.norm(passage)
        far = attend(self.query(rows) @ rows.transpose(1, 2) * rows.shape[-1] ** -0.5, rows, told)
        far = far * self.gate(torch.cat([rows, far], -1)).sigmoid()
        return torch.add(passage, self.lstm(torch.cat([rows, far], -1), told))


class Pointer(nn.Module):
    """Stage 5: a logit for each pair of start and end, against a logit of 0 for "no answer here"."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.ends = nn.Linear(width, 2)
        self.opening, self.closing = nn.Linear(width, 16), nn.Linear(width, 16)
        self.length = nn.Linear(width, 1)  # "why" wants more words than "when"
        self.nothing = nn.Linear(2 * width, 1)

    def forward(self, question: Tensor, asked: Tensor, passage: Tensor, told: Tensor) -> Tensor:
        rows, gist = self.norm(passage), mean(question, asked)
        steps = torch.arange(rows.shape[1], device=rows.device)
        lengths = steps[None] - steps[:, None]
        ends = self.ends(rows).float()
        spans = ends[:, :, None, 0] + ends[:, None, :, 1] + self.opening(rows) @ self.closing(rows).transpose(1, 2) / 8
        spans = spans + (self.length(gist)[..., None].float() - 1) * lengths.clamp(min=0).float().log1p()
        # The offset evens the odds at the start of training, when a passage's many spans all score alike.
        spans = spans - self.nothing(torch.cat([gist, mean(rows, told)], -1))[..., None].float() - 4
        return masked(spans, (lengths >= 0).long() * told[:, None])
