"""The papers' tests, Krippendorff's alpha and 95% intervals. A figure that the data cannot give is None."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

Values = NDArray[np.float64]
Level = Literal["nominal", "ordinal", "interval"]
Codes = NDArray[np.int64]
Interval = tuple[float | None, float | None]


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
    result = stats.chi2_contingency(table, correction=False)
    return ChiSquared(float(result.statistic), int(result.dof), float(result.pvalue))


def krippendorff_alpha(units: ArrayLike, values: ArrayLike, level: Level) -> float | None:
    """Agreement among the `values` given to each unit. Units with a single value say nothing about it.

    The package `krippendorff` gives the same, in memory of units times distinct values squared: gigabytes for
    a slider from 0 to 100.
    """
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


@dataclass(frozen=True)
class Sample:
    """Values, with the number of the rater and the item behind each."""

    values: Values
    raters: Codes
    items: Codes


def mean_interval(sample: Sample, minus: Sample | None = None) -> Interval:
    """For the mean of `sample`, or its difference from that of `minus`, over new raters and new items alike.

    Answers from one rater, or about one item, are not independent, so an interval over the bare answers is
    too narrow. The variance is the jackknife's over raters, plus that over items, less that over the cells
    which both count. The degrees of freedom are Satterthwaite's.
    """
    signed = [(1, sample)] if minus is None else [(1, sample), (-1, minus)]
    spread = _spread(signed)
    if spread is None:
        return None, None
    centre = sum(sign * part.values.mean() for sign, part in signed)
    reach = spread[1] * np.sqrt(spread[0])
    return float(centre - reach), float(centre + reach)


def percent_interval(sample: Sample) -> Interval:
    """Wilson's interval for values of 0 and 100, at the number of independent answers that they are worth."""
    spread = _spread([(1, sample)])
    if spread is None:
        return None, None
    (variance, t), mean, size = spread, sample.values.mean(), float(len(sample.values))
    if variance > 0:
        size = min(size, mean * (100 - mean) / variance)
    centre = mean + 50 * t**2 / size
    reach = t * np.sqrt(mean * (100 - mean) / size + (50 * t / size) ** 2)
    return float((centre - reach) / (1 + t**2 / size)), float((centre + reach) / (1 + t**2 / size))


def _spread(signed: list[tuple[int, Sample]]) -> tuple[float, float] | None:
    """The variance of the signed sum of means, and the quantile of t to go with it."""
    width = 1 + max(part.items.max() for _, part in signed)
    by_rater = _jackknife(signed, [part.raters for _, part in signed])
    by_item = _jackknife(signed, [part.items for _, part in signed])
    by_cell = _jackknife(signed, [part.raters * width + part.items for _, part in signed])
    if by_item is None or by_cell is None:
        return None
    terms = [by_item] if by_rater is None else [by_rater, by_item]  # with one rater, only items vary
    total = sum(variance for variance, _ in terms)
    if total < 1e-24:
        return 0.0, float(stats.t.ppf(0.975, min(df for _, df in terms)))
    # Chance can make the subtraction overshoot; neither source alone may be undercut.
    variance = max(total - by_cell[0] * (len(terms) - 1), *(variance for variance, _ in terms))
    df = variance**2 / sum(each**2 / df for each, df in terms)
    return variance, float(stats.t.ppf(0.975, max(df, min(df for _, df in terms))))


def _jackknife(signed: list[tuple[int, Sample]], codes: list[Codes]) -> tuple[float, int] | None:
    """Leaves out each cluster in turn. None if one of them holds a whole sample."""
    clusters, inverse = np.unique(np.concatenate(codes), return_inverse=True)
    count = len(clusters)
    shifts = np.zeros(count)
    for (sign, part), cluster in zip(signed, np.split(inverse, [len(codes[0])]), strict=False):
        left = len(cluster) - np.bincount(cluster, minlength=count)
        if not left.all():
            return None
        shifts += sign * np.bincount(cluster, part.values - part.values.mean(), count) / left
    return float((count - 1) / count * (shifts**2).sum()), count - 1
