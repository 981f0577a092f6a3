"""Which cells a word depends on: by attention, by integrated gradients and by occlusion.

The two measured ones explain log P(word | the words before it). A cell is absent when its record is zero.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from t2tlib.decoding.constraints import step_of
from t2tlib.errors import InputError
from t2tlib.generation.replay import Replay
from t2tlib.model.trace import Trace, Weights

if TYPE_CHECKING:
    import pandas as pd

METHODS = ("attention", "integrated_gradients", "occlusion")
_AT_ONCE = 16  # variants of the table in a batch
_TOP = 5


class Agreement(NamedTuple):
    first: str
    second: str
    spearman: float
    """The rank correlation of the magnitudes; NaN if either method ranks nothing."""
    overlap: float
    """The share of the five highest cells that both methods name."""


@dataclass(frozen=True, eq=False, repr=False)
class Attribution:
    position: int
    word: str
    attention: Weights
    integrated_gradients: Weights
    occlusion: Weights
    """How much the log chance falls without the cell; NaN where that was not measured."""
    total: float
    """The log chance with the table, less that without it."""

    @property
    def gap(self) -> float:
        """By how much the integrated gradients miss `total`. More steps make it smaller."""
        return float(self.integrated_gradients.values.sum()) - self.total

    @property
    def agreement(self) -> list[Agreement]:
        """Of each pair of methods, on the cells that all three have measured."""
        measured = ~np.isnan(self.occlusion.values)
        sizes = {name: np.abs(getattr(self, name).values[measured]) for name in METHODS}
        return [Agreement(a, b, *_agreement(sizes[a], sizes[b])) for a, b in combinations(METHODS, 2)]

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        rows = [(table.name, row) for table in self.attention.game.tables for row in table.rows]
        lines = [
            (table, row.entity, column, row.values[j], *(getattr(self, name)[i, j] for name in METHODS))
            for i, (table, row) in enumerate(rows)
            for j, column in enumerate(row.columns)
        ]
        return pd.DataFrame(lines, columns=["table", "row", "column", "value", *METHODS])

    def agreement_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.agreement)

    def __repr__(self) -> str:
        return f"<Attribution of {self.word!r} at token {self.position} to {self.attention.game}>"


def attribute(replay: Replay, trace: Trace, position: int, steps: int, occlusions: int | None) -> Attribution:
    _require_whole("position", position, 0, len(trace.tokens) - 1)
    _require_whole("steps", steps, 1, 4096)
    step, real = step_of(replay.words, position), replay.records.real_cells[0]
    whole = torch.ones_like(real, dtype=next(replay.network.parameters()).dtype)
    gradients, attention = _integrated_gradients(replay, step, whole, steps), trace.alpha[position]

    cells = _in_turn(attention, np.abs(gradients), real.cpu().numpy())
    if occlusions is not None:
        _require_whole("occlusions", occlusions, 1, math.inf)
        cells = cells[:occlusions]
    without = whole.repeat(len(cells), 1, 1)
    without.flatten(1)[range(len(cells)), cells] = 0
    with torch.no_grad():
        variants = torch.cat([torch.stack([whole, 0 * whole]), without])
        present, absent, *occluded = torch.cat(
            [replay.log_chance(step, v) for v in variants.split(_AT_ONCE)]
        ).tolist()
    occlusion = np.full(attention.shape, np.nan)
    occlusion.flat[cells] = present - np.array(occluded)

    maps = (
        Weights(m.astype(np.float32), ("row", "column"), trace.game, {})
        for m in (attention, gradients, occlusion)
    )
    return Attribution(position, replay.words[step], next(maps), next(maps), next(maps), present - absent)


@torch.enable_grad()
def _integrated_gradients(replay: Replay, step: int, whole: Tensor, steps: int) -> NDArray[Any]:
    """Sundararajan et al. 2017, on the straight path from no record to all, by Gauss-Legendre quadrature."""
    nodes, weights = (
        whole.new_tensor(part / 2).view(-1, 1, 1) for part in np.polynomial.legendre.leggauss(steps)
    )
    total = torch.zeros_like(whole)
    for scales, shares in zip((nodes + 0.5).split(_AT_ONCE), weights.split(_AT_ONCE), strict=True):
        presence = (scales * whole).requires_grad_()
        [slopes] = torch.autograd.grad(replay.log_chance(step, presence).sum(), presence)
        total += (shares * slopes).sum(0)
    return total.cpu().numpy()


def _in_turn(first: NDArray[Any], second: NDArray[Any], real: NDArray[np.bool_]) -> list[int]:
    """The real cells' flat indices: the highest by `first`, the highest by `second`, and so on down."""
    orders = np.stack([np.argsort(-sizes.ravel(), kind="stable") for sizes in (first, second)], 1)
    return [cell for cell in dict.fromkeys(orders.ravel().tolist()) if real.flat[cell]]


def _agreement(first: NDArray[Any], second: NDArray[Any]) -> tuple[float, float]:
    from scipy.stats import spearmanr

    ranks_something = np.ptp(first) > 0 and np.ptp(second) > 0
    ours, theirs = (set(np.argsort(-sizes, kind="stable")[:_TOP]) for sizes in (first, second))
    return float(spearmanr(first, second)[0]) if ranks_something else math.nan, len(ours & theirs) / len(ours)


def _require_whole(name: str, value: object, least: int, most: float) -> None:
    if not isinstance(value, int | np.integer) or not least <= value <= most:
        span = f"from {least} up" if most == math.inf else f"from {least} to {most}"
        raise InputError(f"attribution, {name}: expected a whole number {span}, found {value!r}")
