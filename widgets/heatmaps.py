"""Figures of a trace: the fusion weights and the dual attention."""

from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from t2tlib.errors import InputError, unknown
from t2tlib.generation.editing import find_row
from t2tlib.inspection.cells import fusion_frame, mean_weights
from t2tlib.model.trace import Trace, Weights
from t2tlib.widgets.labels import EMPTY, heading
from t2tlib.widgets.theme import ATTENTION_COLOURS, Chart, dimension_colours, themed_figure

_LINE = 0.17  # inches per labelled row
_SYMBOLS = {"alpha": "α", "gamma": "γ"}


def _fusion(trace: Trace) -> Weights:
    if trace.fusion is None:
        raise InputError("this model has no fusion gate, so there are no fusion weights to draw")
    return trace.fusion


def heatmap(axes: Axes, frame: pd.DataFrame, label: str = "", every: int = 1, **style: Any) -> None:
    """`every` so many columns has a label. seaborn's heatmap would draw the whole figure for each panel."""
    style = {"cmap": ATTENTION_COLOURS, "vmin": 0, "vmax": 1} | style
    mesh = axes.pcolormesh(frame.to_numpy(), **style)
    axes.set_xticks(np.arange(frame.shape[1])[::every] + 0.5, frame.columns[::every], rotation=90)
    axes.set_yticks(np.arange(len(frame)) + 0.5, frame.index)
    axes.set(ylim=(len(frame), 0), xlabel=frame.columns.name, ylabel=frame.index.name, frame_on=False)
    axes.tick_params(labelsize=8, length=0)
    if label:
        axes.figure.colorbar(mesh, ax=axes, label=label, aspect=30, pad=0.01).outline.set_visible(False)


def fusion_heatmaps(trace: Trace) -> Chart:
    """Each cell's weight for each dimension (equation 6): the tables, once per dimension."""
    fusion, tables = _fusion(trace), trace.game.tables
    heights = [len(table.rows) for table in tables]
    width = max(4.2, 0.14 * max(len(table.columns) for table in tables)) * len(trace.dimensions) + 1
    with themed_figure(width, _LINE * sum(heights) + 4, fusion.to_frame()) as figure:
        grid = figure.subplots(len(tables), len(trace.dimensions), height_ratios=heights, squeeze=False)
        for view, (dimension, colour) in enumerate(dimension_colours(trace.dimensions).items()):
            panels, parts = grid[:, view], np.split(fusion[..., view], np.cumsum(heights))
            for axes, table, weights in zip(panels, tables, parts, strict=False):
                names = [row.entity for row in table.rows], list(map(heading, table.columns))
                frame = pd.DataFrame(weights[:, : len(table.columns)], *names)
                heatmap(
                    axes,
                    frame.rename_axis("" if view else table.name),
                    cmap=sns.light_palette(colour, as_cmap=True),
                )
                axes.tick_params(labelleft=not view)
            mesh = panels[0].collections[0]
            figure.colorbar(mesh, ax=panels, location="top", label=f"{dimension} weight", aspect=30)
        figure.suptitle(f"Fusion weights: {trace.game}")
    return figure


def fusion_bars(means: pd.DataFrame, title: str) -> Chart:
    """From `mean_weights`: a bar per record type, divided among the dimensions, and a panel per role."""
    colours = dimension_colours(means["dimension"])
    panels = list(means.groupby("role", sort=False)) if "role" in means else [("", means)]
    stacked = {"multiple": "stack", "shrink": 0.85, "alpha": 1, "linewidth": 0, "palette": colours}
    with themed_figure(12, 2.8 * len(panels) + 0.8, means) as figure:
        for place, (role, lines) in enumerate(panels, 1):
            axes = figure.add_subplot(len(panels), 1, place)
            sns.histplot(lines, x="column", weights="weight", hue="dimension", ax=axes, **stacked)
            axes.set(xlabel="record type", ylabel="mean weight", title=role, xmargin=0.01, ymargin=0)
            axes.tick_params(axis="x", rotation=90, labelsize=8)
            sns.move_legend(axes, "upper left", bbox_to_anchor=(1, 1), frameon=False)
        figure.suptitle(title)
    return figure


def fusion_by_column(trace: Trace) -> Chart:
    """The mean fusion weights of each record type, over its filled cells."""
    means = mean_weights(fusion_frame(trace.game, _fusion(trace), trace.dimensions), trace.dimensions)
    return fusion_bars(means, f"Fusion weights by record type: {trace.game}")


def row_gate_heatmap(trace: Trace) -> Chart:
    """How far the gate of the row-level encoder lets each unit of each row through (section 3.3)."""
    if trace.row_gate is None:
        raise InputError("this model has no row-level encoder, so there is no row gate to draw")
    gate = pd.DataFrame(trace.row_gate.values, [row.entity for row in trace.game.rows])
    with themed_figure(10, _LINE * len(gate) + 1.2, trace.row_gate.to_frame()) as figure:
        axes = figure.subplots()
        heatmap(axes, gate, "gate: 0 is shut, 1 is open", max(gate.shape[1] // 24, 1), cmap="Greys")
        axes.set(xlabel="unit", ylabel="row", title=f"Row gate: {trace.game}")
    return figure


def attention_heatmaps(trace: Trace, start: int = 0, stop: int = 70) -> Chart:
    """Where the tokens from `start` to `stop` looked (equation 9): at which row, and at which record type."""
    rows = trace.game.rows
    cells = [(column, i, j) for i, row in enumerate(rows) for j, column in enumerate(row.columns)]
    by_cell = pd.DataFrame([trace.alpha[:, i, j] for _, i, j in cells], [column for column, _, _ in cells])
    by_type = by_cell.groupby(level=0, sort=False).sum().rename_axis("record type")
    return _attention(trace, start, stop, by_type, "α summed over the rows")


def row_heatmap(
    trace: Trace, row: str | int, start: int = 0, stop: int = 70, weights: str = "alpha"
) -> Chart:
    """The rows of `attention_heatmaps` with one of them opened: the `weights`, alpha or gamma, that each
    token gave each of its cells."""
    line = trace.game.rows[place := find_row(trace.game, row)]
    if weights not in (known := [name for name in _SYMBOLS if getattr(trace, name) is not None]):
        raise unknown("weights", weights, known)
    labels = [f"{heading(column)} {line[column] or EMPTY}" for column in line.columns]
    cells = pd.DataFrame(getattr(trace, weights)[:, place, : len(labels)].T, labels)
    return _attention(trace, start, stop, cells.rename_axis(line.entity), _SYMBOLS[weights])


def _attention(trace: Trace, start: int, stop: int, lower: pd.DataFrame, label: str) -> Chart:
    """The rows above another map, which has a column for each token."""
    if not (words := trace.tokens[start:stop]):
        raise InputError(f"the summary has {len(trace.tokens)} tokens, and none from {start} to {stop}")
    upper = pd.DataFrame(trace.alpha[:].sum(2).T, [row.entity for row in trace.game.rows]).rename_axis("row")
    maps = [frame.iloc[:, start:stop] for frame in (upper, lower)]
    numbers = pd.concat(maps).T.rename_axis("position").assign(word=words).set_index("word", append=True)
    heights = list(map(len, maps))
    with themed_figure(_LINE * len(words) + 3, _LINE * sum(heights) + 2.4, numbers) as figure:
        above, below = figure.subplots(2, height_ratios=heights)
        heatmap(above, maps[0].set_axis(words, axis=1), "β" if trace.beta else "α summed over the row")
        heatmap(below, maps[1].set_axis(pd.Index(words, name="word written"), axis=1), label)
        above.set_title(f"{'Dual' if trace.beta else 'Flat'} attention: {trace.game}", loc="left")
    return figure
