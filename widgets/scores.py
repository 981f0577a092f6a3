"""The figure of a comparison between systems."""

from itertools import cycle

from matplotlib.figure import Figure

from t2tlib.metrics.comparison import Comparison
from t2tlib.metrics.evaluation import QUALITY
from t2tlib.widgets.theme import SERIES_COLOURS, themed_figure

_PANELS = ("bleu", "rg_precision", "rg_count", "cs_precision", "cs_recall", "co")


def score_figure(comparison: Comparison) -> Figure:
    """A panel for each metric, with each system's score and its 95% interval."""
    systems = list(comparison.scores.index)
    keys = [key for key in _PANELS if comparison.scores[key].notna().any()]
    columns = min(3, len(keys))
    rows = len(keys) // columns
    with themed_figure(9, rows * (0.9 + 0.32 * len(systems))) as figure:
        panels = figure.subplots(rows, columns, sharey=True, squeeze=False).flatten()
        for axes, key in zip(panels, keys, strict=True):
            values = comparison.intervals.xs(key, level="metric").to_numpy()
            for place, ((score, low, high), colour) in enumerate(zip(values, cycle(SERIES_COLOURS))):
                axes.plot([low, high], [place, place], color=colour, linewidth=2)
                axes.plot(score, place, "o", color=colour, markersize=4)
                axes.annotate(
                    f"{score:.1f}",
                    (high, place),
                    xytext=(5, 0),
                    textcoords="offset points",
                    va="center",
                    size=8,
                )
            axes.margins(x=0.18)
            if key != "rg_count":  # the margin leaves room for the labels, but no percentage lies there
                low, high = axes.get_xlim()
                axes.set_xticks([tick for tick in axes.get_xticks() if max(low, 0) <= tick <= min(high, 100)])
            unit = "" if key == "bleu" else " (right facts a summary)" if key == "rg_count" else " (%)"
            axes.set_xlabel(f"{QUALITY[key]}{unit}")
            axes.set_yticks(range(len(systems)), systems)
            axes.set_ylim(len(systems) - 0.5, -0.5)
    return figure
