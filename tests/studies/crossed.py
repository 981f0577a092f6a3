"""Simulated ratings with a known truth, for checking intervals and power."""

import numpy as np

from t2tlib.studies.statistics import Sample, mean_interval


def two_systems(rng, raters, items, difference=0.0):
    """Every rater scores both systems on every item. The variances are those of `Spread.assumed(1)`."""
    who, what = np.indices((raters, items))

    def draw(variance, *shape):
        return rng.normal(0, variance**0.5, shape)

    common = draw(0.2, raters, 1) + draw(0.1, 1, items)
    scores = [
        lift + common + draw(0.1, raters, 1) + draw(0.2, 1, items) + draw(0.4, raters, items)
        for lift in (difference, 0)
    ]
    return [Sample(each.ravel(), who.ravel(), what.ravel()) for each in scores]


def rates(raters, items, difference, trials):
    """How often the intervals hold the truth, and how often the difference is found."""
    rng = np.random.default_rng(0)
    hits = []
    for _ in range(trials):
        first, second = two_systems(rng, raters, items, difference)
        low, high = mean_interval(second)
        below, above = mean_interval(first, minus=second)
        naive = abs(second.values.mean()) <= 1.96 * second.values.std(ddof=1) / len(second.values) ** 0.5
        hits.append((low <= 0 <= high, naive, below <= difference <= above, below > 0 or above < 0))
    names = ("mean_covered", "mean_covered_if_independent", "difference_covered", "found")
    return dict(zip(names, np.mean(hits, axis=0).round(3).tolist(), strict=True))
