"""A third level of attention, over a cell's dates. Equation 9 becomes beta * gamma * delta, so that an
earlier figure is copied and not guessed."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from t2tlib.data.batches import Records
from t2tlib.model.attention import MASKED
from t2tlib.model.baselines.sequences import pick
from t2tlib.model.encoder import Encoding


class DateAttention(nn.Module):
    """An earlier date scores by its record and its place in the window. Tonight's score is 0."""

    def __init__(self, width: int, state_width: int, window: int) -> None:
        super().__init__()
        self.positions = nn.Embedding(window, width)
        self.query = nn.Linear(state_width, width)
        self.echo = nn.Linear(width, state_width, bias=False)

    def begin(self, encoding: Encoding, records: Records) -> tuple[Tensor, Tensor]:
        """The keys (game games_ago cell width), and a bias (game games_ago cell) that leaves only numbers."""
        assert encoding.earlier is not None
        keys = (encoding.earlier + self.positions.weight).movedim(3, 1).flatten(2, 3)
        bias = records.magnitudes[..., 1:].isnan().movedim(3, 1).flatten(2) * keys.new_full((), MASKED)
        return keys.contiguous(), bias.contiguous()  # or each step of a search would copy them

    def forward(self, states: Tensor, keys: Tensor, bias: Tensor) -> Tensor:
        """From (game query width) to the logarithm of delta (game query date cell)."""
        queries = self.query(states) * keys.shape[-1] ** -0.5
        scores = torch.baddbmm(bias.flatten(1).unsqueeze(1), queries, keys.flatten(1, 2).mT)
        return F.pad(scores.unflatten(-1, bias.shape[1:]), (0, 0, 1, 0)).log_softmax(2)

    def loss(self, states: Tensor, keys: Tensor, bias: Tensor, cells: Tensor, games_ago: Tensor) -> Tensor:
        """`-log delta` (game word) at each word's own cell and date. The other cells are not scored."""
        own = (pick(part.movedim(1, 2).flatten(2), cells) for part in (keys, bias))
        own_keys, own_bias = (part.view(cells.numel(), keys.shape[1], 1, -1) for part in own)
        log_delta = self(states.flatten(0, 1).unsqueeze(1), own_keys, own_bias.squeeze(3))
        return F.nll_loss(log_delta.flatten(1), games_ago.flatten(), reduction="none").view_as(cells)

    def read(self, keys: Tensor, cells: Tensor) -> Tensor:
        """What the decoder learns of the earlier records that it has copied. `cells` (game any) are
        numbered as in `Previous`."""
        places = cells - keys.shape[2]
        echo: Tensor = self.echo(pick(keys.flatten(1, 2), places.clamp(min=0)))
        return echo * (places >= 0).unsqueeze(-1)
