"""The pointer network that writes NCP's plans and fills DEL's slots, and the cells that it is taught."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from t2tlib.data.batches import Texts
from t2tlib.model.attention import MASKED
from t2tlib.model.baselines.sequences import pick, recur


class Copies(NamedTuple):
    """The copied words of each text, in order, padded to the most that any text has (at least one)."""

    places: Tensor  # game copy: the position in the text
    cells: Tensor  # game copy: row * columns + column
    real: Tensor  # game copy


def find_places(copied: Tensor) -> tuple[Tensor, Tensor]:
    """From which words are copies (game word) to `Copies.places` and `Copies.real`."""
    most = max(1, int(copied.sum(1).max()))
    places = (~copied).to(torch.uint8).argsort(dim=1, stable=True)[:, :most]
    return places, copied.gather(1, places)


def find_copies(texts: Texts) -> Copies:
    """A word with several sources takes the first after the previous copy's, as in "2 - 2 FT"."""
    sources = texts.sources.flatten(2)
    places, real = find_places(sources.any(-1))
    size = sources.shape[-1]
    order, cells = torch.arange(size, device=sources.device), [torch.full_like(places[:, :1], -1)]
    for possible in pick(sources, places).unbind(1):
        steps_on = (order - cells[-1] - 1) % size
        cells.append(steps_on.masked_fill(~possible, size).argmin(1, keepdim=True))
    return Copies(places, torch.cat(cells[1:], 1) * real, real)


class Pointer(nn.Module):
    """An LSTM reads a cue and the record that it chose last, and scores every record. A record loses a
    learned amount for each time that it was chosen, without which greedy choices run in circles."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(2 * width, width, batch_first=True)
        self.query = nn.Linear(2 * width, width, bias=False)
        self.wear = nn.Linear(width, 1)

    def forward(self, cells: Tensor, allowed: Tensor, cues: Tensor, chosen: Tensor) -> tuple[Tensor, Tensor]:
        """The log-chances (game step cell) and the states (game step width) along known choices (game step).
        `cells` is (game cell width), `allowed` (game step cell) and `cues` (game step width)."""
        last = F.pad(pick(cells, chosen), (0, 0, 1, -1))
        states = recur(self.lstm, torch.cat([cues, last], -1))
        now = states.new_zeros(*chosen.shape, cells.shape[1]).scatter_(2, chosen.unsqueeze(2), 1)
        scores = self._scores(cells, allowed, cues, states) - self._wear(cells) * (now.cumsum(1) - now)
        return scores.log_softmax(-1), states

    @torch.no_grad()
    def choose(self, cells: Tensor, allowed: Tensor, cues: Tensor) -> Tensor:
        """The likeliest cell at each step (game step)."""
        last, state, chosen = torch.zeros_like(cues[:, :1]), None, []
        wear = self._wear(cells)
        worn = torch.zeros_like(wear)
        for step, cue in enumerate(cues.split(1, 1)):
            output, state = self.lstm(torch.cat([cue, last], -1), state)
            best = (self._scores(cells, allowed[:, step, None], cue, output) - worn).argmax(-1)
            worn.scatter_add_(2, best.unsqueeze(2), wear.gather(2, best.unsqueeze(2)))
            last = pick(cells, best)
            chosen.append(best)
        return torch.cat(chosen, 1)

    def _scores(self, cells: Tensor, allowed: Tensor, cues: Tensor, states: Tensor) -> Tensor:
        scores: Tensor = self.query(torch.cat([cues, states], -1)) @ cells.mT
        return scores.masked_fill(~allowed, MASKED)

    def _wear(self, cells: Tensor) -> Tensor:
        return F.softplus(self.wear(cells)).mT


def pointed_at(chances: Tensor, copies: Copies) -> Tensor:
    """The log-chances of the copies' own cells (game copy), and 0 for padding."""
    return chances.gather(2, copies.cells.unsqueeze(2)).squeeze(2).masked_fill(~copies.real, 0)
