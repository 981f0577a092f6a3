"""Means with their intervals and counts, in one column of a paper."""

from collections.abc import Mapping
from itertools import cycle
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from t2tlib.widgets.theme import INK, MUTED, SERIES_COLOURS, Chart, column_figure

_MARKS = [("o", True), ("D", False), ("s", True), ("^", False), ("v", True), ("o", False)]  # shape, is filled
_FEW = 15  # lines that leave room for each series to stand apart


def merged(orders: list[list[str]]) -> list[str]:
    """All the labels, each after the one that it follows in its own list."""
    labels: list[str] = []
    for order in orders:
        place = next((labels.index(label) for label in order if label in labels), len(labels))
        for label in order:
            if label not in labels:
                labels.insert(place, label)
            place = labels.index(label) + 1
    return labels


def footnote(figure: Chart, text: str) -> None:
    figure.supxlabel(fill(text, 66), size=6, color=MUTED)


def interval_figure(
    means: pd.DataFrame, numbers: pd.DataFrame, note: str, colours: Mapping[str, str] | None = None
) -> Chart:
    """`means` has a `weight`, `low`, `high`, `count` and `unit` for each `series` and `line`. Each `panel`
    stands beside the last, and each `block` below it. `colours` are the panels'; else each series has one."""
    series, panels = list(means["series"].unique()), list(means["panel"].unique())
    blocks = {
        title: (block, merged([list(own.unique()) for _, own in block.groupby("series", sort=False)["line"]]))
        for title, block in means.groupby("block", sort=False)
    }
    heights = [len(lines) for _, lines in blocks.values()]
    is_apart = sum(heights) <= _FEW
    styles: dict[str, dict[str, Any]] = {
        name: {"marker": shape, "ms": 2.6, "mew": 0.6, "ls": "", "color": colour}
        | ({} if full else {"mfc": "none"})
        for name, (shape, full), colour in zip(series, cycle(_MARKS), cycle(SERIES_COLOURS), strict=False)
    }
    step = 0.05 + 0.09 * len(series) if is_apart else 0.115  # inches a line
    with column_figure(step * sum(heights) + 0.25 * len(heights) + 0.85, numbers) as figure:
        grid = figure.subplots(len(blocks), len(panels), sharex="col", squeeze=False, height_ratios=heights)
        for row, (title, (block, lines)) in zip(grid, blocks.items(), strict=True):
            for axes, panel in zip(row, panels, strict=True):
                for place, name in enumerate(series):
                    own = block[(block["panel"] == panel) & (block["series"] == name)]
                    shift = (place - (len(series) - 1) / 2) * (0.7 if is_apart else 0.4) / len(series)
                    style = styles[name] | ({"color": colours[panel]} if colours else {})
                    y = own["line"].map(lines.index).to_numpy(float) + shift
                    axes.hlines(y, 100 * own["low"], 100 * own["high"], style["color"], lw=0.8)
                    axes.plot(100 * own["weight"], y, clip_on=False, in_layout=False, **style)
                axes.set_yticks(range(len(lines)), lines)
                axes.set(ylim=(len(lines) - 0.4, -0.6), xlabel=panel if axes in grid[-1] else "")
                axes.tick_params(axis="y", length=0, pad=4, labelleft=axes is row[0])
                axes.grid(axis="y", color="0.92", lw=0.5)
            row[0].set_title(str(title), loc="left", pad=3)
            _counts(row[-1], block, lines, "\n" if is_apart else " / ")
        for axes, panel in zip(grid[-1], panels, strict=True):
            own = means if colours else means[means["panel"] == panel]
            axes.set_xlim(0, min(100, 108 * np.nanmax(own[["weight", "high"]]) + 1))
            axes.locator_params(axis="x", nbins=2 if len(panels) > 2 else 4)
        if len(series) > 1:
            ink: dict[str, Any] = {"color": INK} if colours else {}
            marks = [Line2D([], [], **style | ink) for style in styles.values()]
            figure.legend(marks, series, loc="outside upper center", ncols=3, frameon=False, handletextpad=0)
        footnote(figure, note)
    return figure


def _counts(axes: Axes, block: pd.DataFrame, lines: list[str], between: str) -> None:
    """To the right of the panel: a count for each series, or one where they agree."""
    table = block.pivot_table("count", "line", "series", "max", sort=False).loc[lines]
    texts = [[f"{count:,.0f}" if count > 0 else "–" for count in counts] for counts in table.to_numpy()]
    if between != "\n":
        texts = [list(dict.fromkeys(text for text in line if text != "–")) for line in texts]
    style: dict[str, Any] = {"textcoords": "offset points", "size": 6, "color": MUTED}
    for place, line in enumerate(texts):
        text = between.join(line if len(set(line)) > 1 else line[:1])
        axes.annotate(text, (1, place), (4, 0), ("axes fraction", "data"), va="center", **style)
    axes.annotate(block["unit"].iloc[0], (1, 1), (4, 3), "axes fraction", **style)
