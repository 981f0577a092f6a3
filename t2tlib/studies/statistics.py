"""The papers' tests, and Krippendorff's alpha. A figure that the data cannot give is None."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from t2tlib.errors import InputError

Values = NDArray[np.float64]
Level = Literal["nominal", "ordinal", "interval"]


@dataclass(frozen=True)
class Anova:
    f: float | None = None
    p: float | None = None
    df_between: int | None = None
    df_within: int | None = None


@dataclass(frozen=True)
class TTest:
    t: float
    df: int
    p: float


@dataclass(frozen=True)
class ChiSquared:
    statistic: float
    df: int
    p: float


def varies(values: Values) -> bool:
    """False also where only floating-point noise would make a variance positive."""
    return len(values) > 1 and bool(np.ptp(values) > 1e-12 * max(1, np.abs(values).max()))


def anova(groups: Sequence[Values]) -> Anova:
    if len(groups) < 2 or not any(map(varies, groups)):
        return Anova()
    result = stats.f_oneway(*groups)
    within = sum(map(len, groups)) - len(groups)
    return Anova(float(result.statistic), float(result.pvalue), len(groups) - 1, within)


def tukey(groups: Sequence[Values]) -> dict[tuple[int, int], float]:
    """Tukey and Kramer's p for each pair of groups, which all need two values."""
    if len(groups) < 2 or min(map(len, groups)) < 2 or not any(map(varies, groups)):
        return {}
    p = stats.tukey_hsd(*groups).pvalue
    return {pair: float(p[pair]) for pair in combinations(range(len(groups)), 2)}


def paired_t(first: Values, second: Values) -> TTest | None:
    """Two-tailed."""
    if not varies(first - second):
        return None
    result = stats.ttest_rel(first, second)
    return TTest(float(result.statistic), len(first) - 1, float(result.pvalue))


def pearson(first: Values, second: Values) -> float | None:
    return float(np.corrcoef(first, second)[0, 1]) if varies(first) and varies(second) else None


def chi_squared(table: ArrayLike) -> ChiSquared:
    """Pearson's test of a table of counts, without Yates's correction, as in Mille et al."""
    counts = np.asarray(table, dtype=float)
    if counts.ndim != 2 or min(counts.shape) < 2 or counts.min() < 0:
        raise InputError("chi-squared needs a table of counts with at least two rows and two columns")
    if not (counts.sum(0).all() and counts.sum(1).all()):
        raise InputError("chi-squared needs a count in every row and every column")
    result = stats.chi2_contingency(counts, correction=False)
    return ChiSquared(float(result.statistic), int(result.dof), float(result.pvalue))


def krippendorff_alpha(units: ArrayLike, values: ArrayLike, level: Level) -> float | None:
    """Agreement among the `values` given to each unit. Units with a single value say nothing about it."""
    _, unit, sizes = np.unique(np.asarray(units), return_inverse=True, return_counts=True)
    paired = sizes[unit] > 1
    _, unit, sizes = np.unique(unit[paired], return_inverse=True, return_counts=True)
    given = np.asarray(values)[paired]
    kinds, kind, totals = np.unique(given, return_inverse=True, return_counts=True)
    if len(kinds) < 2:
        return None
    # `within` and `overall` sum the distance over all ordered pairs, in a unit and in the whole.
    if level == "nominal":
        cells, counts = np.unique(unit * len(kinds) + kind, return_counts=True)
        within = sizes**2 - np.bincount(cells // len(kinds), counts**2)
        overall = len(given) ** 2 - (totals**2).sum()
    else:  # the ordinal distance is the interval distance between mid-ranks
        numbers = stats.rankdata(given) if level == "ordinal" else given.astype(float)
        deviations = numbers - (np.bincount(unit, numbers) / sizes)[unit]
        within = 2 * sizes * np.bincount(unit, deviations**2)
        overall = 2 * len(given) ** 2 * numbers.var()
    return float(1 - (len(given) - 1) * (within / (sizes - 1)).sum() / overall)
