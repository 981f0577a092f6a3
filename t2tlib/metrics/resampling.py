"""Intervals and paired tests for corpus scores.

Every score is a function of counts summed over games, so a resample is just a weighted sum.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.float64]
"""[game, count]"""
Scorer = Callable[[NDArray[np.float64]], NDArray[np.float64]]
"""From summed counts [sample, count] to scores [sample, score]."""

LEVEL = 0.95


def bootstrap(counts: Counts, score: Scorer, resamples: int, seed: int) -> NDArray[np.float64]:
    """Scores [resample, score] on games drawn with replacement. A seed fixes the games drawn."""
    games = len(counts)
    weights = np.random.default_rng(seed).multinomial(games, np.full(games, 1 / games), size=resamples)
    return score(weights @ counts)


def interval(samples: NDArray[np.float64]) -> NDArray[np.float64]:
    """The percentile interval, as [low or high, score]."""
    return np.asarray(np.quantile(samples, [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0), dtype=np.float64)


def paired_p(first: Counts, second: Counts, score: Scorer, resamples: int, seed: int) -> NDArray[np.float64]:
    """Two-sided p for each score, by approximate randomisation: the systems swap texts on random games."""
    swaps = np.random.default_rng(seed).integers(0, 2, size=(resamples + 1, len(first)))
    swaps[0] = 0  # the observed assignment counts as one of the draws, so p is never 0
    moved = swaps @ (second - first)
    gaps = np.abs(score(first.sum(0) + moved) - score(second.sum(0) - moved))
    return np.where(np.isnan(gaps[0]), np.nan, (gaps >= gaps[0] - 1e-9).mean(0))
