"""Places a name twice, as something needed and as something that needs, so that a dot product scores a pair."""

import torch
from torch import Tensor, nn

from extractors.prior.prior import PriorSettings


class PriorModel(nn.Module):
    def __init__(self, settings: PriorSettings, width: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.LayerNorm(width),
            nn.Dropout(0.2),
            nn.Linear(width, settings.hidden),
            nn.GELU(),
            nn.Dropout(0.2),
            nn.Linear(settings.hidden, 2 * settings.size),
        )

    def forward(self, names: Tensor) -> tuple[Tensor, Tensor]:
        """Each name's vector as a prerequisite, and as what needs one."""
        needed, needing = self.layers(names).chunk(2, -1)
        one = torch.ones_like(needed[:, :1])  # lets each side add a bias of its own: how basic, and how advanced
        return torch.cat([needed, one], -1), torch.cat([one, needing], -1)
