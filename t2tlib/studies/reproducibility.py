"""How well a figure reproduces: CV*, the coefficient of variation corrected for small samples (Belz 2021)."""

import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass

from scipy import stats

from t2tlib.errors import InputError


@dataclass(frozen=True)
class Variation:
    cv_star: float
    mean: float
    """On the scale shifted to start at 0."""
    sd: float
    """The unbiased standard deviation."""
    ci_low: float
    """The 95% interval is that of `sd`, as in Mille et al. With few values it reaches below zero."""
    ci_high: float
    n: int

    def __str__(self) -> str:
        return (
            f"CV* {self.cv_star:.3f}, for a mean of {self.mean:.3f} on the scale from 0, an unbiased "
            f"deviation of {self.sd:.3f} with 95% interval ({self.ci_low:.3f}, {self.ci_high:.3f}), "
            f"and {self.n} values"
        )


def cv_star(values: Iterable[float], scale_min: float = 0, scale_max: float | None = None) -> Variation:
    """The variation among the same figure from two or more studies or runs. Lower reproduces better."""
    shifted = _shift(values, scale_min, scale_max)
    n = len(shifted)
    if n < 2:
        raise InputError(f"CV* needs at least two values, one from each study; got {n}")
    mean, deviation = statistics.fmean(shifted), statistics.stdev(shifted)
    if mean == 0:
        raise InputError(f"CV* is undefined: the mean is zero on the scale that starts at {scale_min:g}")
    c4 = math.sqrt(2 / (n - 1)) * math.exp(math.lgamma(n / 2) - math.lgamma((n - 1) / 2))
    unbiased = deviation / c4
    error = deviation * c4 / 2 * math.sqrt(2 / (n - 1))  # s² sqrt(2 / (n - 1)) / 2u, also where s is 0
    reach = float(stats.t.ppf(0.975, n - 1)) * error
    cv = 100 * (1 + 1 / (4 * n)) * unbiased / mean
    return Variation(cv, mean, unbiased, unbiased - reach, unbiased + reach, n)


def percent_change(original: float, repeated: float, scale_min: float = 0) -> float:
    """On the scale shifted to start at 0."""
    before, after = _shift((original, repeated), scale_min, None)
    if before == 0:
        raise InputError(f"a change in percent is undefined: {original:g} is the bottom of the scale")
    return 100 * (after - before) / before


def _shift(values: Iterable[float], low: float, high: float | None) -> list[float]:
    values = list(map(float, values))
    for value in (*values, low, high or 0):
        if not abs(value) < 1e100:
            raise InputError(f"{value} is not a usable number")
    for value in values:
        if value < low:
            zero = ", and the mean is zero" if math.fsum(values) == low * len(values) else ""
            raise InputError(f"{value:g} is off the scale, which starts at {low:g}{zero}; state its minimum")
        if high is not None and value > high:
            raise InputError(f"{value:g} is off the scale, which ends at {high:g}")
    return [value - low for value in values]
