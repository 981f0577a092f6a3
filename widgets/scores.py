"""Figures of systems' scores: a panel for each metric, and in it a line for each system."""

import math
from typing import Any

import pandas as pd

from t2tlib.metrics.comparison import Comparison
from t2tlib.metrics.evaluation import QUALITY
from t2tlib.widgets.theme import INK, SERIES_COLOURS, Chart, themed_figure

_LABELS = {key: f"{label} (%)" for key, label in QUALITY.items()}
_LABELS |= {"bleu": "BLEU", "rg_count": "RG count (right facts a summary)"}


def score_figure(comparison: Comparison) -> Chart:
    """A panel for each metric, with each system's score and its 95% interval."""
    systems = list(comparison.scores.index)
    keys = [key for key in QUALITY if key != "cs_f1" and comparison.scores[key].notna().any()]
    columns = min(3, len(keys))
    rows = len(keys) // columns
    with themed_figure(9, rows * (0.9 + 0.32 * len(systems))) as figure:
        panels = figure.subplots(rows, columns, sharey=True, squeeze=False).flatten()
        for axes, key in zip(panels, keys, strict=True):
            for place, (score, low, high) in enumerate(comparison.intervals.xs(key, level="metric").values):
                [bar] = axes.plot([low, high], [place, place], linewidth=2)
                axes.plot(score, place, "o", color=bar.get_color(), markersize=4)
                axes.annotate(f"{score:.1f}", (high, place), (5, -3), textcoords="offset points", size=8)
            axes.margins(x=0.18)
            if key != "rg_count":  # the margin leaves room for the labels, but no percentage lies there
                low, high = axes.get_xlim()
                axes.set_xticks([tick for tick in axes.get_xticks() if max(low, 0) <= tick <= min(high, 100)])
            axes.set(xlabel=_LABELS[key], ylim=(len(systems) - 0.5, -0.5))
            axes.set_yticks(range(len(systems)), systems)
    return figure


def sweep_figure(points: pd.DataFrame, title: str) -> Chart:
    """A sweep's scores beside the published ones, with a row of panels for each split.

    `points` has `games`, `variant`, `system`, `metric`, `paper`, `ours`, its `margin`, and a list of `seeds`.
    """
    metrics = [key for key in ("rg_precision", "cs_f1", "co", "bleu") if key in set(points.metric)]
    blocks = points.groupby("games", sort=False)
    heights, marks = (blocks.variant.nunique() + 0.6).tolist(), dict[str, Any]()
    with themed_figure(10, 1.2 + 0.25 * sum(heights) + 0.3 * len(heights), points) as figure:
        panels = figure.subplots(
            len(heights), len(metrics), sharex="col", sharey="row", squeeze=False, height_ratios=heights
        )
        for row, (games, block) in zip(panels, blocks, strict=True):
            row[0].set_title(f"{games} games".capitalize(), loc="left", size=10)
            systems = block.drop_duplicates("variant").system
            for axes, metric in zip(row, metrics, strict=True):
                own = block.assign(place=block.variant.factorize()[0])[block.metric == metric]
                seeds = own[own.seeds.map(len) > 1].explode("seeds")
                bars, ours = own.margin.replace(math.inf, 0), SERIES_COLOURS[0]
                drawn = {
                    "ours, with its 95% interval": axes.errorbar(
                        own.ours, own.place, None, bars, "o", c=ours
                    ),
                    "one seed": axes.plot(seeds.seeds, seeds.place, "|", ms=9, c=INK),
                    "the paper": axes.plot(
                        own.paper, own.place, "D", ms=4, mfc="none", c=SERIES_COLOURS[1], zorder=3
                    ),
                }
                marks |= {
                    name: line[0] for name, line in drawn.items() if pd.notna(line[0].get_xdata()).any()
                }
                axes.set_yticks(range(len(systems)), systems)
                axes.set(xlabel=_LABELS[metric], ylim=(len(systems) - 0.2, -0.8))
                axes.grid(axis="y", color="0.92")
                axes.label_outer()
        figure.legend(marks.values(), marks, loc="outside upper center", ncols=3, title=title or None)
    return figure
