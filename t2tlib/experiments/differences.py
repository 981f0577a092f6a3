"""Intervals that count both the choice of games and the luck of the seed. docs/reproduction.md has the rule.

A run is scored again with each group of games left out in turn (the grouped jackknife). Runs on the same
games share the groups, so those few scores are all that a paired comparison needs.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.stats import t as student

from t2tlib.data.game import Game

GROUPS = 40
LEVEL = 0.95


def group_numbers(games: Sequence[Game]) -> list[int]:
    """Each game's group. Two write-ups of one game fall into the same."""
    numbers = {key: place % GROUPS for place, key in enumerate(sorted({game.key for game in games}))}
    return [numbers[game.key] for game in games]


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
        """Half the interval's width, by Welch and Satterthwaite; infinite if a source is unknown."""
        if not all(part.freedom for part in self.parts):
            return math.inf
        total = sum(part.value for part in self.parts)
        if not total:
            return 0.0
        freedom = total**2 / sum(part.value**2 / part.freedom for part in self.parts)
        return float(student.ppf((1 + level) / 2, freedom)) * math.sqrt(total)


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
