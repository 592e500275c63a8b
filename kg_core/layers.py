"""PyTorch layers that more than one model uses."""

import torch
from torch import Tensor, nn


class Bidirectional(nn.Module):
    """A BiLSTM or BiGRU over padded rows. It mirrors each row instead of packing, which is faster and compiles."""

    def __init__(self, inputs: int, hidden: int, cell: type[nn.LSTM] | type[nn.GRU] = nn.LSTM) -> None:
        super().__init__()
        self.ahead, self.back = cell(inputs, hidden, batch_first=True), cell(inputs, hidden, batch_first=True)

    def forward(self, rows: Tensor, mask: Tensor) -> Tensor:
        """Both directions side by side, `2 * hidden` wide. `mask` is 1 up to each row's end."""
        steps = torch.arange(rows.shape[1], device=rows.device)[None]
        lengths = mask.long().sum(1, keepdim=True)
        starts = torch.arange(rows.shape[0], device=rows.device)[:, None] * rows.shape[1]
        mirror = starts + torch.where(steps < lengths, lengths - 1 - steps, steps)
        back = self.back(rows.flatten(0, 1)[mirror])[0].flatten(0, 1)[mirror]
        return torch.cat([self.ahead(rows)[0], back], -1)
