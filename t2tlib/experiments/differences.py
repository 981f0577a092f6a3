"""Intervals that count both the choice of games and the luck of the seed. docs/reproduction.md has the rule.

A run is scored again with each group of games left out in turn (the grouped jackknife). Runs on the same
games share the groups, so those few scores are all that a paired comparison needs.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import t as student

from t2tlib.data.game import Game

GROUPS = 40
LEVEL = 0.95
POWER = 0.8

Kept = NDArray[np.bool_]  # game


def leave_groups_out(
    games: Sequence[Game], score: Callable[[Kept], Mapping[str, float]]
) -> tuple[dict[str, float], dict[str, list[float]]]:
    """The scores on all games, and without each group. Two write-ups of one game fall into the same group.

    A metric that is NaN on all games is dropped. One that is NaN without a group keeps its whole score there.
    """
    numbers = {key: place % GROUPS for place, key in enumerate(sorted({game.key for game in games}))}
    groups = np.array([numbers[game.key] for game in games])
    whole = {key: value for key, value in score(np.ones(len(games), bool)).items() if math.isfinite(value)}
    parts = [score(groups != group) for group in np.unique(groups) if (groups != group).any()]
    return whole, {
        key: [part[key] if math.isfinite(part[key]) else value for part in parts]
        for key, value in whole.items()
    }


def ratio(numerators: NDArray[Any], denominators: NDArray[Any], kept: Kept) -> float:
    """Of the sums over the kept games."""
    below = denominators[kept].sum()
    return float(numerators[kept].sum() / below) if below else math.nan


class Variance(NamedTuple):
    value: float
    freedom: int


@dataclass(frozen=True)
class Sample:
    """One system's runs, on one metric."""

    scores: Sequence[float]  # seed
    left_out: Sequence[Sequence[float]]  # seed group
    trained: bool = True  # a system that is not trained has no seed to depend on

    @property
    def mean(self) -> float:
        return float(np.mean(self.scores))


@dataclass(frozen=True)
class Estimate:
    value: float
    parts: tuple[Variance, ...]
    """The independent sources of error. One without a degree of freedom is unknown."""

    def margin(self, level: float = LEVEL) -> float:
        """Half the interval's width; infinite if a source is unknown."""
        return self._quantile((1 + level) / 2)

    @property
    def detectable(self) -> float:
        """The smallest true value whose interval would lie above zero with the chance `POWER`."""
        return self.margin() + self._quantile(POWER)

    def text(self, sign: str = "", digits: int = 2) -> str:
        margin = self.margin()
        return f"{self.value:{sign}.{digits}f} ±{f'{margin:.{digits}f}' if math.isfinite(margin) else '?'}"

    def _quantile(self, share: float) -> float:
        """Of the error, with Welch and Satterthwaite's degrees of freedom."""
        if not all(part.freedom for part in self.parts):
            return math.inf
        total = sum(part.value for part in self.parts)
        if not total:
            return 0.0
        freedom = total**2 / sum(part.value**2 / part.freedom for part in self.parts)
        return float(student.ppf(share, freedom)) * math.sqrt(total)


def seed_variance(samples: Iterable[Sample]) -> Variance:
    """Of one run's score, pooled over the systems that have several seeds."""
    repeated = [sample for sample in samples if sample.trained and len(sample.scores) > 1]
    squares = sum((score - sample.mean) ** 2 for sample in repeated for score in sample.scores)
    freedom = sum(len(sample.scores) - 1 for sample in repeated)
    return Variance(squares / freedom if freedom else 0.0, freedom)


def estimate(sample: Sample, minus: Sample | None = None, seeds: Variance | None = None) -> Estimate:
    """A system's mean score, or its lead over another. Without `seeds` only the games count as chance."""
    value, left_out = sample.mean, np.mean(sample.left_out, axis=0)
    if minus is not None:
        value, left_out = value - minus.mean, left_out - np.mean(minus.left_out, axis=0)
    freedom = max(0, len(left_out) - 1)
    parts = [Variance(freedom * float(np.var(left_out)) if freedom else 0.0, freedom)]
    runs = sum(1 / len(each.scores) for each in (sample, minus) if each is not None and each.trained)
    if seeds is not None and runs:
        parts.append(Variance(runs * seeds.value, seeds.freedom))
    return Estimate(value, tuple(parts))
