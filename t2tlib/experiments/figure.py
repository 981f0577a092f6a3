"""The figure of a sweep's report: its scores beside the published ones."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matplotlib.figure import Figure

from t2tlib.metrics.evaluation import QUALITY
from t2tlib.widgets.theme import SERIES_COLOURS, themed_figure

PANELS = ("rg_precision", "cs_f1", "co", "bleu")
_OURS, _PUBLISHED = SERIES_COLOURS[:2]


class Point(NamedTuple):
    """One system on one metric."""

    seeds: Sequence[float]  # empty if it has not been run
    margin: float
    published: float | None


def sweep_figure(blocks: Mapping[str, Sequence[tuple[str, Mapping[str, Point]]]], title: str) -> Figure:
    """A row of panels for each block, which lists its systems' labels, each with its points by metric."""
    metrics = [m for m in PANELS if any(m in points for block in blocks.values() for _, points in block)]
    heights = [len(block) + 0.6 for block in blocks.values()]
    with themed_figure(10, 1.2 + 0.25 * sum(heights) + 0.3 * len(blocks)) as figure:
        panels = figure.subplots(
            len(blocks), len(metrics), sharex="col", sharey="row", squeeze=False, height_ratios=heights
        )
        marks = {}
        for row, (heading, block) in zip(panels, blocks.items(), strict=True):
            row[0].set_title(heading, loc="left", size=10)
            for axes, metric in zip(row, metrics, strict=True):
                for place, (_, points) in enumerate(block):
                    seeds, margin, published = points.get(metric, Point((), 0, None))
                    if seeds:
                        bar = margin if math.isfinite(margin) else 0
                        marks["ours, with its 95% interval"] = axes.errorbar(
                            sum(seeds) / len(seeds), place, xerr=bar, fmt="o", ms=4, c=_OURS
                        )[0]
                    if len(seeds) > 1:
                        [marks["one seed"]] = axes.plot(seeds, [place] * len(seeds), "|", ms=9, c="black")
                    if published is not None:
                        [marks["the paper"]] = axes.plot(
                            published, place, "D", ms=4, mfc="none", c=_PUBLISHED
                        )
                axes.set_yticks(range(len(block)), [label for label, _ in block])
                axes.set_ylim(len(block) - 0.2, -0.8)
                axes.grid(axis="y", color="0.92")
        for axes, metric in zip(panels[-1], metrics, strict=True):
            axes.set_xlabel(QUALITY[metric] + ("" if metric == "bleu" else " (%)"))
        figure.legend(
            marks.values(), marks, loc="outside upper center", ncols=3, frameon=False, title=title or None
        )
    return figure
