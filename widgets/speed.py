"""The figure of a benchmark."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from t2tlib.widgets.theme import themed_figure


def rate_bars(report: Mapping[str, Any]) -> Figure:
    """A panel for each unit: the median rates, with whiskers from the slowest round to the fastest."""
    by_unit = pd.DataFrame.from_dict(report["rates"], orient="index").groupby("unit", sort=False)
    heights = by_unit.size().tolist()
    with themed_figure(7, 0.3 * sum(heights) + 0.7 * len(heights)) as figure:
        panels = figure.subplots(len(heights), height_ratios=heights)
        for axes, (unit, rates) in zip(panels, by_unit, strict=True):
            whiskers = [rates["median"] - rates["low"], rates["high"] - rates["median"]]
            axes.barh(rates.index, rates["median"], xerr=whiskers)
            axes.set_xlabel(str(unit))
            axes.invert_yaxis()
    return figure
