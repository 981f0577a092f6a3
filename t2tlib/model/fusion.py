"""Layer 2: the record fusion gate (section 3.2)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from t2tlib.model.attention import ScoringMLP, masked_softmax, weighted_sum


class FusionGate(nn.Module):
    """Scores each view of a record against a blend of them all, and sums by score (equations 6, 7)."""

    def __init__(self, width: int, score_width: int, views: int) -> None:
        super().__init__()
        self.blend = nn.Linear(views * width, width)
        self.score = ScoringMLP(width, score_width)

    def forward(self, views: Tensor, mask: Sequence[bool] = ()) -> tuple[Tensor, Tensor]:
        """(* view width) to the fused records (* width) and the weights (* view)."""
        general = torch.tanh(self.blend(views.flatten(-2)))
        scores = self.score(general, views)
        weights = scores.softmax(-1) if all(mask) else masked_softmax(scores, scores.new_tensor(mask) > 0)
        return weighted_sum(weights, views), weights
