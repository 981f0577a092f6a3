"""Which cells a word depends on: by attention, by integrated gradients and by occlusion.

The two measured ones explain log P(word | the words before it). A cell is absent when its record is zero.
Tonight's cells are taken away with the past left whole, and the past's with tonight's left whole.
Under a phrasebook P is the share among the allowed words, so a word that a rule chose depends on no cell.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from torch import Tensor

from t2tlib.data.timeline import Appearance
from t2tlib.data.vocabulary import PAD
from t2tlib.decoding.constraints import step_of
from t2tlib.errors import InputError
from t2tlib.generation.replay import Replay
from t2tlib.inspection.cells import cell_frame
from t2tlib.model.trace import Trace, Weights

METHODS = {"attention": "Attention", "integrated_gradients": "Integrated gradients", "occlusion": "Occlusion"}
NEGLIGIBLE = 0.01  # nats: a cell that does less changes the word's chance by under 1%
_AT_ONCE = 16  # variants of the table in a batch
_TOP = 5
_ROWS_BY_GAME = 4  # the leading rows, whose earlier games are also occluded whole

LogChance = Callable[[Tensor], Tensor]
"""From ways of scaling the records, to the word's log chance under each."""
_Found = tuple[Weights, Weights, Weights, float, bool]


class Agreement(NamedTuple):
    first: str
    second: str
    spearman: float
    """The rank correlation of the magnitudes; NaN if either method ranks nothing."""
    overlap: float
    """The share of the five highest cells that both methods name."""
    shared: float
    """How much of their weight both put on the same cells, from 0 to 1. Unlike ranks, it is not swayed by the
    many cells that do next to nothing. It is NaN if either finds that no cell matters."""


@dataclass(frozen=True, eq=False, repr=False)
class _Measures:
    position: int
    word: str
    attention: Weights
    """Zeros where it is not the word's reason, as `Trace.guided` tells."""
    integrated_gradients: Weights
    occlusion: Weights
    """How much the log chance falls without the cell; NaN where that was not measured."""
    total: float
    """The log chance with all these cells, less that without them."""
    ruled: bool
    """Whether a rule chose the word. All three methods then give zeros."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.word!r} at token {self.position} of {self.attention.game}>"


@dataclass(frozen=True, eq=False, repr=False)
class PastAttribution(_Measures):
    """The three methods on the records of earlier games, each as (row column games_ago). The attention is the
    word's alpha on a cell, times the cell's time weight, times its attention to that game."""

    earlier: list[list[Appearance]]
    game_occlusion: Weights
    """(row games_ago): how much the log chance falls without that whole game; NaN where not measured."""

    def to_frame(self) -> pd.DataFrame:
        """A line per cell of an earlier game."""
        lines = [
            {"row": row.entity, "games_ago": k + 1, "date": date, "column": column, "value": row.values[j]}
            | {name: getattr(self, name)[i, j, k] for name in METHODS}
            | {"game_occlusion": self.game_occlusion[i, k]}
            for i, past in enumerate(self.earlier)
            for k, (date, row) in enumerate(past)
            for j, column in enumerate(row.columns)
        ]
        return pd.DataFrame(lines)


@dataclass(frozen=True, eq=False, repr=False)
class Attribution(_Measures):
    """The three methods on tonight's records, each as (row column)."""

    _measure_past: Callable[[], PastAttribution | None]

    @cached_property
    def past(self) -> PastAttribution | None:
        """What the earlier games did, measured when first asked for. None if the model read none."""
        return self._measure_past()

    @property
    def gap(self) -> float:
        """By how much the integrated gradients miss `total`. More steps make it smaller."""
        return float(self.integrated_gradients.values.sum()) - self.total

    @property
    def agreement(self) -> list[Agreement]:
        """Of each pair of methods, on the cells that all three have measured."""
        sizes, pairs = self.to_frame()[list(METHODS)].dropna().abs(), []
        ranks, shares = sizes.corr("spearman"), sizes / sizes.sum().where(sizes.max() >= NEGLIGIBLE)
        for a, b in combinations(METHODS, 2):
            common = sizes[a].nlargest(_TOP).index.isin(sizes[b].nlargest(_TOP).index)
            overlap = common.mean() if sizes[[a, b]].any().all() else math.nan
            pairs.append(Agreement(a, b, ranks[a][b], overlap, shares[[a, b]].to_numpy().min(1).sum()))
        return pairs

    def to_frame(self) -> pd.DataFrame:
        """A line per cell."""
        cells = cell_frame(self.attention.game, **{name: getattr(self, name) for name in METHODS})
        return cells.reset_index(drop=True)


def require_arguments(trace: Trace, position: int, steps: int, occlusions: int | None) -> None:
    _require_whole("position", position, 0, len(trace.tokens) - 1)
    _require_whole("steps", steps, 1, 4096)
    if occlusions is not None:
        _require_whole("occlusions", occlusions, 1, math.inf)


def attribute(replay: Replay, trace: Trace, position: int, steps: int, occlusions: int | None) -> Attribution:
    require_arguments(trace, position, steps, occlusions)
    step, ruled = step_of(replay.words, position), bool(trace.ruled[position])
    alpha = trace.alpha[position] * (not trace.guided[position])
    word, ones = replay.words[step], next(replay.network.parameters()).new_ones

    def named(values: NDArray[Any], axes: tuple[str, ...] = ("row", "column", "games_ago")) -> Weights:
        return Weights(values.astype(np.float32), axes[: values.ndim], trace.game, trace.alpha.labels)

    def measure(chance: LogChance, seen: NDArray[Any], real: Tensor) -> _Found:
        if ruled:
            return named(seen), named(seen), named(seen), 0.0, ruled
        gradients = _integrated_gradients(chance, whole := ones(seen.shape), steps)
        occlusion, total = _occlusion(chance, whole, in_turn(seen, abs(gradients), real)[:occlusions])
        return named(seen), named(gradients), named(occlusion), total, ruled

    def past() -> PastAttribution | None:
        if trace.time_attention is None or not any(trace.earlier):
            return None
        views = trace.dimensions  # without a gate, they are averaged
        share = trace.fusion[..., views.index("time")] if trace.fusion else 1 / len(views)
        seen = (alpha * share)[..., None] * trace.time_attention[:]
        if trace.delta:  # an earlier record can also be copied
            seen = seen * trace.delta[position][..., :1] + alpha[..., None] * trace.delta[position][..., 1:]
        chance, whole = partial(replay.log_chance_by_past, step), ones(seen.shape)
        real = replay.records.values[0, ..., 1:] != PAD
        found = measure(chance, seen, real)
        # One game's cells can stand in for each other, so that none is missed alone.
        rows = in_turn(seen.sum((1, 2)), abs(found[1][:]).sum((1, 2)), real.flatten(1).any(1))
        rows, window = rows[: occlusions and _ROWS_BY_GAME], real.shape[-1]
        games = [row * window + ago for row in rows for ago in range(len(trace.earlier[row]))]
        by_game, _ = _occlusion(lambda kept: chance(kept.unsqueeze(2) * whole), whole[:, 0], games)
        return PastAttribution(position, word, *found, trace.earlier, named(by_game, ("row", "games_ago")))

    tonight = measure(partial(replay.log_chance, step), alpha, replay.records.real_cells[0])
    return Attribution(position, word, *tonight, past)


@torch.enable_grad()
def _integrated_gradients(
    log_chance: LogChance, whole: Tensor, steps: int, at_once: int = _AT_ONCE
) -> NDArray[Any]:
    """Sundararajan et al. 2017, on the straight path from no record to all, by Gauss-Legendre quadrature."""
    nodes, weights = (
        whole.new_tensor(part / 2).view(-1, *[1] * whole.ndim)
        for part in np.polynomial.legendre.leggauss(steps)
    )
    total = torch.zeros_like(whole)
    for scales, shares in zip((nodes + 0.5).split(at_once), weights.split(at_once), strict=True):
        presence = (scales * whole).requires_grad_()
        [slopes] = torch.autograd.grad(log_chance(presence).sum(), presence)
        total += (shares * slopes).sum(0)
    return total.cpu().numpy()


@torch.no_grad()
def _occlusion(log_chance: LogChance, whole: Tensor, cells: list[int]) -> tuple[NDArray[Any], float]:
    """What is lost without each of `cells`, which are flat indices, and without all records."""
    without = whole.expand(len(cells), *whole.shape).clone()
    without.flatten(1)[range(len(cells)), cells] = 0
    variants = torch.cat([torch.stack([whole, 0 * whole]), without])
    present, absent, *occluded = torch.cat(list(map(log_chance, variants.split(_AT_ONCE)))).tolist()
    lost = np.full(whole.shape, np.nan)
    lost.flat[cells] = present - np.array(occluded)
    return lost, present - absent


def in_turn(first: NDArray[Any], second: NDArray[Any], real: Tensor) -> list[int]:
    """The real cells' flat indices: the highest by `first`, the highest by `second`, and so on down."""
    orders = np.stack([np.argsort(-sizes.ravel(), kind="stable") for sizes in (first, second)], 1)
    is_real = real.flatten().tolist()
    return [cell for cell in dict.fromkeys(orders.ravel().tolist()) if is_real[cell]]


def _require_whole(name: str, value: object, least: int, most: float) -> None:
    if not isinstance(value, int | np.integer) or not least <= value <= most:
        span = f"from {least} up" if most == math.inf else f"from {least} to {most}"
        raise InputError(f"attribution, {name}: expected a whole number {span}, found {value!r}")
