"""95% intervals that hold for new raters and new items alike.

Answers from one rater, or about one item, are not independent, so an interval over the bare answers is too
narrow. The variance here is the jackknife's over raters, plus that over items, less that over the cells which
both count. The degrees of freedom are Satterthwaite's.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from t2tlib.studies.statistics import Values

Codes = NDArray[np.int64]
Interval = tuple[float, float] | tuple[None, None]


@dataclass(frozen=True)
class Sample:
    """Values, with the number of the rater and the item behind each."""

    values: Values
    raters: Codes
    items: Codes


def mean_interval(sample: Sample, minus: Sample | None = None) -> Interval:
    """For the mean of `sample`, or for its difference from that of `minus`."""
    signed = [(1, sample)] if minus is None else [(1, sample), (-1, minus)]
    spread = _spread(signed)
    if spread is None:
        return None, None
    centre = sum(sign * part.values.mean() for sign, part in signed)
    reach = spread[1] * np.sqrt(spread[0])
    return float(centre - reach), float(centre + reach)


def share_interval(sample: Sample) -> Interval:
    """Wilson's interval for a share of ones, at the number of independent answers that they are worth."""
    spread = _spread([(1, sample)])
    if spread is None:
        return None, None
    (variance, t), share, size = spread, sample.values.mean(), float(len(sample.values))
    if variance > 0:
        size = min(size, share * (1 - share) / variance)
    centre = share + t**2 / (2 * size)
    reach = t * np.sqrt(share * (1 - share) / size + t**2 / (4 * size**2))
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
