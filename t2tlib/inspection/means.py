"""Means over many games, with their intervals and counts."""

from collections.abc import Sequence

import pandas as pd
from scipy.special import stdtrit

from t2tlib.metrics.resampling import LEVEL


def mean_over_games(
    lines: pd.DataFrame, by: Sequence[str], unit: str, is_signed: bool = False
) -> pd.DataFrame:
    """For each group of `lines`, in the order in which they first come: the mean `weight`, its interval from
    `low` to `high`, how many lines have a weight (under the name `unit`), and of how many `games` they are.

    One game's lines are not independent, so the error is clustered by `game`. One game gives no interval.
    An interval ends at 0 and 1, unless the weights are differences."""
    ordered = lines.astype({key: pd.CategoricalDtype(lines[key].unique()) for key in by} | {"weight": float})
    games = ordered.dropna(subset="weight").groupby([*by, "game"], observed=True)["weight"]
    sums = games.agg(["sum", "size"])
    groups = sums.groupby(list(by), observed=True)
    whole, count, clusters = groups.transform("sum"), groups["size"].sum(), groups.size()
    residuals = sums["sum"] - sums["size"] * whole["sum"] / whole["size"]
    freedom = (clusters - 1).where(clusters > 1)
    variance = (residuals**2).groupby(list(by), observed=True).sum() * clusters / freedom / count**2
    mean, margin = groups["sum"].sum() / count, stdtrit(freedom, (1 + LEVEL) / 2) * variance**0.5
    low, high = (end if is_signed else end.clip(0, 1) for end in (mean - margin, mean + margin))
    means = {"weight": mean, "low": low, "high": high, unit: count, "games": clusters}
    return pd.DataFrame(means).reset_index().astype({key: lines[key].dtype for key in by})
