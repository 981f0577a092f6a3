"""Layer 1: each record seen along its row, its column and its timeline (section 3.1).

Each encoder returns the new representations (game row column width) and its attention weights.
"""

import torch
from torch import Tensor, nn

from t2tlib.data.batches import Records
from t2tlib.data.vocabulary import PAD
from t2tlib.model.attention import NeighbourAttention, ScoringMLP, masked_softmax, pairs, weighted_sum


class Merge(nn.Module):
    """`tanh(W [record; context])`, the last step of each dimension."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(2 * width, width, bias=False)

    def forward(self, cells: Tensor, context: Tensor) -> Tensor:
        return torch.tanh(self.project(torch.cat([cells, context], -1)))


class RowDimension(nn.Module):
    """A record among the other records of its player or team (equation 2)."""

    def __init__(self, width: int, attention_width: int = 0) -> None:
        super().__init__()
        self.attention = NeighbourAttention(width, attention_width)
        self.merge = Merge(width)

    def forward(self, cells: Tensor, earlier: Tensor, records: Records) -> tuple[Tensor, Tensor]:
        context, weights = self.attention(cells, pairs(records.real_cells))
        return self.merge(cells, context), weights  # game row column other_column


class ColumnDimension(nn.Module):
    """A record among the records of the same type in its own table (equation 3)."""

    def __init__(self, width: int, attention_width: int = 0) -> None:
        super().__init__()
        self.attention = NeighbourAttention(width, attention_width)
        self.merge = Merge(width)

    def forward(self, cells: Tensor, earlier: Tensor, records: Records) -> tuple[Tensor, Tensor]:
        together = records.same_table.unsqueeze(1) & pairs(records.real_cells.mT)
        context, weights = self.attention(cells.transpose(1, 2).contiguous(), together)
        return self.merge(cells, context.transpose(1, 2)), weights.transpose(
            1, 2
        )  # game row column other_row


class TimeDimension(nn.Module):
    """A record against the same entity's records of that type in its last games (equations 4 and 5)."""

    def __init__(
        self,
        width: int,
        score_width: int,
        window: int,
        positions: bool,
        dropout: float = 0.0,
        rows_first: bool = False,
    ) -> None:
        super().__init__()
        self.positions = nn.Embedding(1 + window, width) if positions else None
        self.dropout = nn.Dropout(dropout)
        self.score = ScoringMLP(width, score_width)
        self.merge = Merge(width)
        self.rows = RowsBeforeTime(width, window) if rows_first else None

    def forward(self, cells: Tensor, earlier: Tensor, records: Records) -> tuple[Tensor, Tensor]:
        today = cells
        if self.positions is not None:
            today = self.dropout(cells + self.positions.weight[0])
            earlier = self.dropout(earlier + self.positions.weight[1:])
        weights = masked_softmax(self.score(today, earlier), records.values[..., 1:] != PAD)
        context = weighted_sum(weights, earlier)
        if self.rows is not None:
            context = context + self.rows(cells, earlier, records)
        return self.merge(cells, context), weights  # game row column games_ago


class RowsBeforeTime(nn.Module):
    """Not in the paper. A double-double in an earlier game is a fact about two timelines, which an average
    along each cannot hold. So each game's row is pooled first, and every game keeps a slot of its own."""

    def __init__(self, width: int, window: int) -> None:
        super().__init__()
        self.line = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width), nn.ReLU())
        self.lines = nn.Linear((1 + window) * width, width)
        self.slots = nn.Linear(window * width, width)

    def forward(self, cells: Tensor, earlier: Tensor, records: Records) -> Tensor:
        real = (records.values != PAD).unsqueeze(-1)  # game row column date 1
        earlier = earlier * real[..., 1:, :]
        sums = torch.cat([(cells * real[..., 0, :]).sum(2, keepdim=True), earlier.sum(2)], 2)
        lines = self.line(sums / real.sum(2).clamp(min=1))  # game row date width
        return torch.relu(self.slots(earlier.flatten(-2)) + self.lines(lines.flatten(-2)).unsqueeze(2))
