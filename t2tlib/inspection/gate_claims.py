"""Tests what section 3.2 of Gong et al. 2019 expects of the fusion gate.

A cell that stands out in its column should gain column weight, and one that is unlike its past should gain
time weight. A large value does both, and may get its weights just for being large. So only cells with the
same record type and the same value are compared.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np
import pandas as pd

from t2tlib.data.examples import Example
from t2tlib.errors import InputError
from t2tlib.inspection.survey import Survey

CLAIMS = {"column": "stands_out", "time": "unlike_past"}
"""For each dimension, the distance with which its weight should grow."""
_ALIKE = ["type", "value"]


def numeric_cells(survey: Survey) -> pd.DataFrame:
    """A line per whole number in the tables, with its fusion weights in per cent.

    `stands_out` is its distance from the mean of its column's other cells, and `unlike_past` that from the
    mean of its history window. Both are in standard deviations of its record type.
    """
    lines = [
        line
        for index, (example, fusion) in enumerate(survey.fused())
        for line in _lines(index, example, fusion)
    ]
    if not lines:
        raise InputError("the tables hold no whole numbers to compare")
    cells = pd.DataFrame(lines, columns=["game", *_ALIKE, *CLAIMS.values(), *survey.dimensions])
    spread = cells.groupby("type")["value"].transform("std").replace(0, np.nan)
    return cells.assign(**{distance: cells[distance] / spread for distance in CLAIMS.values()})


def _lines(game: int, example: Example, fusion: list[list[list[float]]]) -> Iterator[tuple[object, ...]]:
    first = 0
    for table in example.game.tables:
        for place, column in enumerate(table.columns):
            values = [row.number(column) for row in table.rows]
            for index, value in enumerate(values):
                if value is not None:
                    others = values[:index] + values[index + 1 :]
                    past = [
                        r.number(column) for _, r in example.earlier[first + index] if column in r.columns
                    ]
                    weights = (100 * weight for weight in fusion[first + index][place])
                    yield game, column, value, _distance(value, others), _distance(value, past), *weights
        first += len(table.rows)


def _distance(value: int, others: Sequence[int | None]) -> float:
    known = [other for other in others if other is not None]
    return abs(value - fmean(known)) if known else np.nan


def at_equal_value(cells: pd.DataFrame, dimension: str) -> pd.DataFrame:
    """Each cell's `distance` and `weight`, less the means of the cells with its record type and value."""
    known = cells.dropna(subset=CLAIMS[dimension])
    pair = known[[CLAIMS[dimension], dimension]].set_axis(["distance", "weight"], axis=1)
    return (pair - pair.groupby([known[key] for key in _ALIKE]).transform("mean")).assign(game=known["game"])


def effects(cells: pd.DataFrame) -> pd.DataFrame:
    """A line per claim. `gain` is the points of weight per standard deviation of distance, at equal value,
    with a 95% interval that is clustered by game. `by_value` is the percentage of the weight's variance that
    record type and value explain, and `by_distance` the percentage that the distance adds."""
    from statsmodels.regression.linear_model import OLS

    lines = []
    for dimension in (name for name in CLAIMS if name in cells):
        within = at_equal_value(cells, dimension)
        if within["game"].nunique() < 2 or not within["distance"].any():
            continue
        fit = OLS(within["weight"], within[["distance"]]).fit(
            cov_type="cluster", cov_kwds={"groups": within["game"]}, use_t=True
        )
        total, left = cells.loc[within.index, dimension].var(), within["weight"].var()
        shares = 100 * (1 - left / total), 100 * fit.rsquared * left / total
        lines.append((dimension, len(within), fit.params.iloc[0], *fit.conf_int().iloc[0], *shares))
    columns = ["dimension", "cells", "gain", "low", "high", "by_value", "by_distance"]
    return pd.DataFrame(lines, columns=columns).set_index("dimension")
