"""Tests what section 3.2 of Gong et al. 2019 expects of the fusion gate.

A cell that stands out in its column should gain column weight, and one that is unlike its past should gain
time weight. A large value does both, and may get its weights just for being large. So only cells with the
same record type and the same value are compared.
"""

import numpy as np
import pandas as pd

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
    cells = survey.cells.dropna(subset="number", ignore_index=True)
    if cells.empty:
        raise InputError("the tables hold no whole numbers to compare")
    value = cells["number"]
    column = value.groupby([cells["game"], cells["table"], cells["type"]])
    others = (column.transform("sum") - value) / (column.transform("size") - 1)
    spread = value.groupby(cells["type"]).transform("std").replace(0, np.nan)
    numbers = cells[["game", "type"]].assign(value=value.astype(int))
    numbers["stands_out"] = abs(value - others) / spread
    numbers["unlike_past"] = abs(value - cells["past"]) / spread
    return numbers.join(100 * cells[list(survey.dimensions)])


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
