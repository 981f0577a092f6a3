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
    """Two-sided p for each score, by flipping at random the sign of each game's share of the difference.

    The shares are jackknife pseudo-values. Swapping the systems' texts instead would test whether they are
    alike in every way, and call a precision different merely because one system states more facts.
    """
    games = len(first)

    def difference(left_out: float) -> NDArray[np.float64]:
        return score(first.sum(0) - left_out * first) - score(second.sum(0) - left_out * second)

    whole = difference(0)
    shares = np.nan_to_num(games * whole - (games - 1) * difference(1))
    shares[(first == second).all(1)] = 0  # a game with equal counts speaks for neither system
    signs = np.random.default_rng(seed).choice([-1, 1], size=(resamples + 1, games))
    signs[0] = 1  # the observed signs count as one of the draws, so p is never 0
    gaps = np.abs(signs @ shares)
    return np.where(np.isnan(whole[0]), np.nan, (gaps >= gaps[0] - 1e-6).mean(0))
