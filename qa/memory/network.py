"""DMN+ in PyTorch. One episodic memory serves both uses: choosing sentences to cite, and answering bAbI."""

import torch
from torch import Tensor, nn

from kg_core.layers import Bidirectional
from qa.memory.facts import CLUES, position_weights
from qa.memory.settings import MemorySettings
from qa.reader.stages import masked

DROPOUT = 0.1


class AttentionGru(nn.Module):
    """A GRU whose update gate is the attention: `h_i = g_i h~_i + (1 - g_i) h_(i-1)`.

    It runs as an ordinary GRU, which is fast and compiles. The logit of `1 - g` comes in as one more input,
    wired straight to the update gate, and nothing else is wired to that gate.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.of_fact = nn.Parameter(torch.empty(2, width, width))  # for the reset gate, and for the candidate
        self.of_state = nn.Parameter(torch.empty(2, width, width))
        self.bias = nn.Parameter(torch.zeros(2 * width))
        for weight in (*self.of_fact, *self.of_state):
            nn.init.xavier_uniform_(weight.data)

    def forward(self, facts: Tensor, log_gates: Tensor) -> Tensor:
        """The last state."""
        keep = torch.log(1 + 1e-6 - log_gates.exp()) - log_gates
        nothing, (reset_bias, candidate_bias) = torch.zeros_like(self.of_fact[0]), self.bias.chunk(2)
        wire = torch.cat([nothing[0], nothing[0] + 1, nothing[0]])[:, None]
        bias = torch.cat([reset_bias, nothing[0], candidate_bias])
        weights = [
            torch.cat([torch.cat([self.of_fact[0], nothing, self.of_fact[1]]), wire], 1),
            torch.cat([self.of_state[0], nothing, self.of_state[1]]),
            bias,
            torch.zeros_like(bias),
        ]
        inputs, start = torch.cat([facts, keep[..., None]], -1), torch.zeros_like(facts[None, :, 0])
        return torch.gru(inputs, start, weights, True, 1, 0.0, self.training, False, True)[1][0]


class EpisodicMemory(nn.Module):
    """The question's GRU, the fusion layer, and the passes over the facts."""

    def __init__(self, width: int, passes: int) -> None:
        super().__init__()
        self.question = nn.GRU(width, width, batch_first=True)
        self.fusion = Bidirectional(width, width, nn.GRU)
        self.gate = nn.Sequential(nn.Linear(4 * width, width), nn.Tanh(), nn.Linear(width, 1))
        self.episode = AttentionGru(width)
        self.updates = nn.ModuleList(nn.Linear(3 * width, width) for _ in range(passes))
        self.dropout = nn.Dropout(DROPOUT)
        for weight in self.parameters():
            if weight.dim() == 2:
                nn.init.xavier_uniform_(weight)

    def forward(self, words: Tensor, word_mask: Tensor, facts: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """`[q ; m_T]`, and the logarithm of each pass's gates."""
        is_last = word_mask - torch.cat([word_mask[:, 1:], word_mask[:, :1] * 0], 1)
        question = (self.question(words)[0] * is_last[..., None]).sum(1)
        ahead, back = self.fusion(self.dropout(facts), mask).chunk(2, -1)
        facts, memory, gates = ahead + back, question, []
        q = question[:, None]
        for update in self.updates:
            m = memory[:, None]
            z = torch.cat([facts * q, facts * m, (facts - q).abs(), (facts - m).abs()], -1)
            gates.append(masked(self.gate(z)[..., 0], mask).log_softmax(-1))
            context = self.episode(facts, gates[-1])
            memory = update(torch.cat([memory, context, question], -1)).relu()
        return torch.cat([question, memory], -1), torch.stack(gates, 1)


class SupportMemory(nn.Module):
    """Gates over a course's sentences. Fact 0 is a learnt blank, where a pass rests when it needs nothing more."""

    def __init__(self, settings: MemorySettings) -> None:
        super().__init__()
        self.of_question, self.of_sentence = (nn.Linear(settings.inputs, settings.width) for _ in range(2))
        self.of_clues = nn.Linear(CLUES, settings.width)
        self.blank = nn.Parameter(torch.zeros(settings.width))
        self.dropout = nn.Dropout(0.2)
        self.memory = EpisodicMemory(settings.width, settings.passes)

    def forward(
        self, question: Tensor, question_mask: Tensor, sentences: Tensor, clues: Tensor, mask: Tensor
    ) -> Tensor:
        facts = self.of_sentence(self.dropout(sentences)) + self.of_clues(clues)
        facts = torch.cat([facts[:, :1] * 0 + self.blank, facts], 1)
        words = self.of_question(self.dropout(question))
        gates: Tensor = self.memory(words, question_mask, facts, torch.cat([mask[:, :1], mask], 1))[1]
        return gates


class BabiMemory(nn.Module):
    """The paper's own model: word vectors learnt from nothing, and a softmax over answers. Word 0 is padding."""

    def __init__(self, settings: MemorySettings) -> None:
        super().__init__()
        self.table = nn.Embedding(len(settings.words) + 1, settings.width)
        nn.init.uniform_(self.table.weight, -(3**0.5), 3**0.5)
        self.memory = EpisodicMemory(settings.width, settings.passes)
        self.answer = nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(2 * settings.width, len(settings.answers)))

    def forward(self, question: Tensor, sentences: Tensor, story: Tensor) -> Tensor:
        """`story` points into the batch's distinct `sentences`, of which the first is empty."""
        longest, width = sentences.shape[1], self.table.embedding_dim
        weights = torch.zeros(longest + 1, longest, width, device=sentences.device)
        for words in range(1, longest + 1):
            weights[words, :words] = torch.from_numpy(position_weights(words, width))
        encoded = (self.table(sentences) * weights[(sentences > 0).sum(1)]).sum(1)
        facts = nn.functional.embedding(story, encoded)
        logits: Tensor = self.answer(self.memory(self.table(question), (question > 0).long(), facts, story > 0)[0])
        return logits
