"""The figure of the paper's two claims about its fusion gate."""

import pandas as pd

from t2tlib.inspection.gate_claims import CLAIMS, at_equal_value
from t2tlib.widgets.theme import DIMENSION_COLOURS, LINE, Chart, themed_figure

_AXES = {"column": "distance from the rest of its column", "time": "distance from its last games"}
_BINS = 10


def gate_figure(cells: pd.DataFrame) -> Chart:
    """From `numeric_cells`: each weight against its distance, in tenths of the cells. The paper expects both
    lines to rise."""
    tenths = {}
    for dimension in (name for name in CLAIMS if name in cells):
        within = at_equal_value(cells, dimension)[["distance", "weight"]]
        tenth = within["distance"].rank(method="first", pct=True).mul(_BINS).clip(upper=_BINS - 1) // 1
        tenths[dimension] = within.groupby(tenth.rename("tenth")).mean()
    with themed_figure(9, 3.6, pd.concat(tenths, names=["dimension"])) as figure:
        panels = figure.subplots(1, len(tenths), sharey=True, squeeze=False)[0]
        for axes, (dimension, means) in zip(panels, tenths.items(), strict=True):
            axes.axhline(0, color=LINE)
            axes.plot(means["distance"], means["weight"], "o-", color=DIMENSION_COLOURS[dimension])
            axes.set(xlabel=f"{_AXES[dimension]} (sd)", ylabel=f"{dimension} weight (points)")
        figure.suptitle("Against the mean of the cells with the same record type and value", size=11)
    return figure
