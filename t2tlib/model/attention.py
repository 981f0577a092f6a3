"""The attention that the encoders share."""

import torch
from torch import Tensor, nn

MASKED = -1e9
"""The score of what must get no weight. It is finite, so that a softmax over nothing gives no NaN."""


def masked_softmax(scores: Tensor, allowed: Tensor) -> Tensor:
    """Softmax over the allowed entries of the last axis; all zeros where none is allowed."""
    return scores.masked_fill(~allowed, MASKED).softmax(-1) * allowed


class NeighbourAttention(nn.Module):
    """Each item attends to the other items of its group, by the bilinear score of equation 2.

    With `attention_width`, the items are scored through a projection to that width."""

    def __init__(self, width: int, attention_width: int = 0) -> None:
        super().__init__()
        self.narrow = (
            nn.Sequential(nn.Linear(width, attention_width), nn.ELU(0.1))
            if attention_width
            else nn.Identity()
        )
        self.bilinear = nn.Linear(attention_width or width, attention_width or width, bias=False)

    def forward(self, items: Tensor, together: Tensor) -> tuple[Tensor, Tensor]:
        """(* item width) and which pairs belong together (* item item), to contexts and weights."""
        itself = torch.eye(items.shape[-2], dtype=torch.bool, device=items.device)
        scored = self.narrow(items)
        weights = masked_softmax(self.bilinear(scored) @ scored.mT, together & ~itself)
        return weights @ items, weights


class ScoringMLP(nn.Module):
    """The one-layer MLP that scores in equations 4 and 6: `v . tanh(W [query; key] + b)`."""

    def __init__(self, width: int, score_width: int) -> None:
        super().__init__()
        self.query = nn.Linear(width, score_width)
        self.key = nn.Linear(width, score_width, bias=False)
        self.score = nn.Linear(score_width, 1, bias=False)

    def forward(self, query: Tensor, keys: Tensor) -> Tensor:
        """(* width) and (* key width) to (* key)."""
        scores: Tensor = self.score(torch.tanh(self.query(query).unsqueeze(-2) + self.key(keys)))
        return scores.squeeze(-1)


def pairs(real: Tensor) -> Tensor:
    """Which pairs of items are both real: (* item) to (* item item)."""
    return real.unsqueeze(-1) & real.unsqueeze(-2)


def weighted_sum(weights: Tensor, items: Tensor) -> Tensor:
    """(* item) and (* item width) to (* width)."""
    return (weights.unsqueeze(-2) @ items).squeeze(-2)
