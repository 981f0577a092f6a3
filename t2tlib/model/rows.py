"""Layer 3: the row-level encoder (section 3.3)."""

import torch
from torch import Tensor, nn

from t2tlib.model.attention import NeighbourAttention, pairs, weighted_sum


def masked_mean(items: Tensor, real: Tensor) -> Tensor:
    """The mean of the real items: (* item width) and (* item) to (* width)."""
    shares = real.to(items.dtype) / real.sum(-1, keepdim=True).clamp(min=1)
    return weighted_sum(shares, items)


class RowEncoder(nn.Module):
    """Pools a row's records (equation 8) and applies the content selection gate of Puduppully et al. 2019."""

    def __init__(self, width: int, attention_width: int = 0) -> None:
        super().__init__()
        self.attention = NeighbourAttention(width, attention_width)
        self.gate = nn.Linear(2 * width, width)

    def forward(self, cells: Tensor, real_cells: Tensor) -> tuple[Tensor, Tensor]:
        """(game row column width) to the gated rows and their gates, both (game row width)."""
        rows = masked_mean(cells, real_cells)
        context, _ = self.attention(rows, pairs(real_cells.any(-1)))
        gate = torch.sigmoid(self.gate(torch.cat([rows, context], -1)))
        return gate * rows, gate
