"""The figure of the paper's two claims about its fusion gate."""

import pandas as pd

from t2tlib.inspection.gate_claims import CLAIMS, at_equal_value
from t2tlib.inspection.means import mean_over_games
from t2tlib.widgets.interval_figure import footnote
from t2tlib.widgets.theme import DIMENSION_COLOURS, LINE, Chart, column_figure

_AXES = {"column": "distance from the rest of its column", "time": "distance from its last games"}
_BINS = 10


def gate_figure(cells: pd.DataFrame) -> Chart:
    """From `numeric_cells`: each weight against its distance, in tenths of the cells. The paper expects both
    lines to rise."""
    tenths = {}
    for dimension in (name for name in CLAIMS if name in cells):
        within = at_equal_value(cells, dimension).sort_values("distance")
        tenth = within["distance"].rank(method="first", pct=True).mul(_BINS).clip(upper=_BINS - 1) // 1
        means = mean_over_games(within.assign(tenth=tenth), ["tenth"], "cells", is_signed=True)
        tenths[dimension] = means.set_index("tenth").assign(distance=within["distance"].groupby(tenth).mean())
    with column_figure(1.6 * len(tenths) + 0.4, pd.concat(tenths, names=["dimension"])) as figure:
        panels = figure.subplots(len(tenths), sharey=True, squeeze=False)[:, 0]
        for axes, (dimension, means) in zip(panels, tenths.items(), strict=True):
            colour = DIMENSION_COLOURS[dimension]
            axes.axhline(0, color=LINE, lw=0.5)
            axes.vlines(means["distance"], means["low"], means["high"], colour, lw=0.8)
            axes.plot(means["distance"], means["weight"], "o-", color=colour, ms=2.6, lw=0.8)
            axes.set(xlabel=f"{_AXES[dimension]} (sd)", ylabel=f"{dimension} weight (points)")
        note = "Against the mean of the cells with the same record type and value"
        footnote(figure, f"{note}, in tenths of {len(cells):,} cells. Bars are 95% intervals.")
    return figure
