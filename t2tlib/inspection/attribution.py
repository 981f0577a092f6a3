"""Which cells a word depends on: by attention, by integrated gradients and by occlusion.

The two measured ones explain log P(word | the words before it). A cell is absent when its record is zero.
Tonight's cells are taken away with the past left whole, and the past's with tonight's left whole.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from t2tlib.data.timeline import Appearance
from t2tlib.data.vocabulary import PAD
from t2tlib.decoding.constraints import step_of
from t2tlib.errors import InputError
from t2tlib.generation.replay import Replay
from t2tlib.inspection.past import past_attention
from t2tlib.model.trace import Trace, Weights

if TYPE_CHECKING:
    import pandas as pd

METHODS = ("attention", "integrated_gradients", "occlusion")
_AT_ONCE = 16  # variants of the table in a batch
_TOP = 5
_ROWS_BY_GAME = 4  # the leading rows, whose earlier games are also occluded whole

LogChance = Callable[[Tensor], Tensor]
"""From ways of scaling the records, to the word's log chance under each."""


class Agreement(NamedTuple):
    first: str
    second: str
    spearman: float
    """The rank correlation of the magnitudes; NaN if either method ranks nothing."""
    overlap: float
    """The share of the five highest cells that both methods name."""


@dataclass(frozen=True, eq=False, repr=False)
class PastAttribution:
    """The same three methods on the records of earlier games, each as (row column games_ago)."""

    word: str
    earlier: list[list[Appearance]]
    attention: Weights
    """As `past_attention` gives it."""
    integrated_gradients: Weights
    occlusion: Weights
    game_occlusion: Weights
    """(row games_ago): how much the log chance falls without that whole game; NaN where not measured."""
    total: float
    """The log chance with the earlier games, less that without them."""

    def to_frame(self) -> pd.DataFrame:
        """A line per cell of an earlier game."""
        import pandas as pd

        lines = [
            (
                *(row.entity, k + 1, date, column, value),
                *(getattr(self, name)[i, j, k] for name in METHODS),
                self.game_occlusion[i, k],
            )
            for i, past in enumerate(self.earlier)
            for k, (date, row) in enumerate(past)
            for j, (column, value) in enumerate(zip(row.columns, row.values, strict=True))
        ]
        places = ["row", "games_ago", "date", "column", "value"]
        return pd.DataFrame(lines, columns=[*places, *METHODS, "game_occlusion"])

    def __repr__(self) -> str:
        return f"<Attribution of {self.word!r} to earlier games: {self.total:+.2f} nats in all>"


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
    _measure_past: Callable[[], PastAttribution] | None = None

    @cached_property
    def past(self) -> PastAttribution | None:
        """What the earlier games did, measured when first asked for. None if the model read none."""
        return self._measure_past() if self._measure_past else None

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

    def __repr__(self) -> str:
        return f"<Attribution of {self.word!r} at token {self.position} to {self.attention.game}>"


def attribute(replay: Replay, trace: Trace, position: int, steps: int, occlusions: int | None) -> Attribution:
    _require_whole("position", position, 0, len(trace.tokens) - 1)
    _require_whole("steps", steps, 1, 4096)
    if occlusions is not None:
        _require_whole("occlusions", occlusions, 1, math.inf)
    step, attention = step_of(replay.words, position), trace.alpha[position]
    log_chance, whole = partial(replay.log_chance, step), _all_present(replay, attention)
    gradients = _integrated_gradients(log_chance, whole, steps)
    cells = _in_turn(attention, np.abs(gradients), replay.records.real_cells[0].cpu().numpy())
    occlusion, total = _occlusion(log_chance, whole, cells[:occlusions])

    first, second, third = (_named(m, trace, "row", "column") for m in (attention, gradients, occlusion))
    has_past = trace.time_attention is not None and any(trace.earlier)
    past = partial(_attribute_past, replay, trace, position, steps, occlusions) if has_past else None
    return Attribution(position, replay.words[step], first, second, third, total, past)


def _attribute_past(
    replay: Replay, trace: Trace, position: int, steps: int, occlusions: int | None
) -> PastAttribution:
    step, attention = step_of(replay.words, position), past_attention(trace, position)
    log_chance, whole = partial(replay.log_chance_by_past, step), _all_present(replay, attention)
    gradients = _integrated_gradients(log_chance, whole, steps)
    real = (replay.records.values[0, ..., 1:] != PAD).cpu().numpy()
    occlusion, total = _occlusion(
        log_chance, whole, _in_turn(attention, np.abs(gradients), real)[:occlusions]
    )

    # One game's cells can stand in for each other, so that none is missed alone.
    rows = _in_turn(attention.sum((1, 2)), np.abs(gradients).sum((1, 2)), real.sum((1, 2)) > 0)
    window, rows = real.shape[-1], rows[: occlusions and _ROWS_BY_GAME]
    games = [row * window + ago for row in rows for ago in range(len(trace.earlier[row]))]
    by_game, _ = _occlusion(lambda kept: log_chance(kept.unsqueeze(2) * whole), whole[:, 0], games)

    axes = "row", "column", "games_ago"
    first, second, third = (_named(m, trace, *axes) for m in (attention, gradients, occlusion))
    by_game_named = _named(by_game, trace, "row", "games_ago")
    return PastAttribution(replay.words[step], trace.earlier, first, second, third, by_game_named, total)


def _all_present(replay: Replay, like: NDArray[Any]) -> Tensor:
    return next(replay.network.parameters()).new_ones(like.shape)


def _named(values: NDArray[Any], trace: Trace, *axes: str) -> Weights:
    return Weights(values.astype(np.float32), axes, trace.game, trace.alpha.labels)


@torch.enable_grad()
def _integrated_gradients(log_chance: LogChance, whole: Tensor, steps: int) -> NDArray[Any]:
    """Sundararajan et al. 2017, on the straight path from no record to all, by Gauss-Legendre quadrature."""
    nodes, weights = (
        whole.new_tensor(part / 2).view(-1, *[1] * whole.ndim)
        for part in np.polynomial.legendre.leggauss(steps)
    )
    total = torch.zeros_like(whole)
    for scales, shares in zip((nodes + 0.5).split(_AT_ONCE), weights.split(_AT_ONCE), strict=True):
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


def _in_turn(first: NDArray[Any], second: NDArray[Any], real: NDArray[np.bool_]) -> list[int]:
    """The real cells' flat indices: the highest by `first`, the highest by `second`, and so on down."""
    orders = np.stack([np.argsort(-sizes.ravel(), kind="stable") for sizes in (first, second)], 1)
    return [cell for cell in dict.fromkeys(orders.ravel().tolist()) if real.flat[cell]]


def _agreement(first: NDArray[Any], second: NDArray[Any]) -> tuple[float, float]:
    import pandas as pd  # scipy.stats would take a second to import

    correlation = pd.DataFrame(np.stack([first, second], 1)).corr("spearman").to_numpy()[0, 1]
    ours, theirs = (set(np.argsort(-sizes, kind="stable")[:_TOP]) for sizes in (first, second))
    return float(correlation), len(ours & theirs) / len(ours)


def _require_whole(name: str, value: object, least: int, most: float) -> None:
    if not isinstance(value, int | np.integer) or not least <= value <= most:
        span = f"from {least} up" if most == math.inf else f"from {least} to {most}"
        raise InputError(f"attribution, {name}: expected a whole number {span}, found {value!r}")
