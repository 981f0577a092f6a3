"""How many raters and items it takes to tell two systems apart, when every rater sees both on every item."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import stats

from t2tlib.errors import InputError
from t2tlib.studies.answers import Answers
from t2tlib.studies.study import check_known
from t2tlib.studies.tables import Table


@dataclass(frozen=True)
class Spread:
    """What moves the difference between two systems' scores, as standard deviations in points."""

    raters: float
    """How much raters differ in which system they favour."""
    items: float
    """How much items differ in which system they suit."""
    noise: float

    def __post_init__(self) -> None:
        parts = (self.raters, self.items, self.noise)
        if not all(0 <= part < 1e12 for part in parts) or not any(parts):
            raise InputError("deviations cannot be negative, and at least one must be above zero")

    @classmethod
    def assumed(cls, sd: float) -> Self:
        """A guess from the deviation of single ratings.

        Of their variance, 10% is taken to be raters' taste in systems, 20% the text and 40% noise. The rest,
        such as a rater's severity, cancels in a difference.
        """
        return cls(*(sd * math.sqrt(2 * share) for share in (0.1, 0.2, 0.4)))

    @classmethod
    def from_pilot(cls, answers: Answers, criterion: str, first: str, second: str) -> Self:
        """By the method of moments, which allows for gaps in the design."""
        rows = answers.frame.query("status == 'ok' and kind in ('scale', 'count', 'spans')")
        check_known("rated or counted criterion", [criterion], set(rows["criterion"]))
        rows = rows[rows["criterion"] == criterion]
        means = rows.pivot_table("value", ["rater", "item"], "system")
        check_known("system", [first, second], means.columns)
        gaps = (means[first] - means[second]).dropna()
        by_rater, by_item, n = gaps.groupby(level="rater"), gaps.groupby(level="item"), len(gaps)
        if min(by_rater.ngroups, by_item.ngroups) < 2 or n <= max(by_rater.ngroups, by_item.ngroups):
            raise InputError(
                f"{answers.source}: a pilot needs several raters who scored both {first!r} and {second!r} "
                "on several of the same items"
            )
        # Each row is what the three variances add to a sum of squares: within raters, within items, overall.
        free_r, free_i = n - by_rater.ngroups, n - by_item.ngroups
        overall = [n - (groups.size() ** 2).sum() / n for groups in (by_rater, by_item)]
        weights = [[0, free_r, free_r], [free_i, 0, free_i], [*overall, n - 1]]
        centres = (by_rater.transform("mean"), by_item.transform("mean"), gaps.mean())
        squares = [((gaps - centre) ** 2).sum() for centre in centres]
        variances = np.linalg.lstsq(np.array(weights, dtype=float), np.array(squares), rcond=None)[0]
        return cls(*np.sqrt(variances.clip(0)).tolist())


def power(difference: float, spread: Spread, raters: int, items: int) -> float:
    """The chance that the 95% interval of a true `difference` leaves out zero."""
    if min(raters, items) < 2:
        raise InputError(f"power needs at least two raters and two items, not {raters} and {items}")
    if not math.isfinite(difference):
        raise InputError(f"the difference must be a number, not {difference}")
    noise = spread.noise**2 / (raters * items)
    by_rater, by_item = spread.raters**2 / raters + noise, spread.items**2 / items + noise
    variance = by_rater + by_item - noise
    df = max(variance**2 / (by_rater**2 / (raters - 1) + by_item**2 / (items - 1)), min(raters, items) - 1)
    limit, shift = stats.t.ppf(0.975, df), min(abs(difference) / math.sqrt(variance), 1000)
    return float(stats.nct.sf(limit, df, shift) + stats.nct.sf(limit, df, -shift))


def raters_needed(difference: float, spread: Spread, items: int, target: float = 0.8) -> int | None:
    """None if a thousand raters fall short, which means that there are too few items."""
    return next((n for n in range(2, 1001) if power(difference, spread, n, items) >= target), None)


def power_table(
    difference: float,
    spread: Spread,
    raters: Sequence[int] = (3, 5, 10, 20, 40),
    items: Sequence[int] = (5, 10, 30, 100),
) -> Table:
    rows = [
        {"Raters": people, **{f"{n} items": power(difference, spread, people, n) for n in items}}
        for people in raters
    ]
    return Table("power", f"Power for a difference of {difference:g}", pd.DataFrame(rows))
