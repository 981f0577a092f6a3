"""Figures of a trace: the fusion weights and the dual attention."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.colors import Colormap

from t2tlib.errors import InputError, unknown
from t2tlib.model.trace import Trace, Weights
from t2tlib.widgets.labels import EMPTY, find_row, heading
from t2tlib.widgets.theme import ATTENTION_COLOURS, Chart, dimension_colours, themed_figure

_LINE = 0.17  # inches per labelled row
_SYMBOLS = {"alpha": "α", "gamma": "γ"}


def _fusion(trace: Trace) -> Weights:
    if trace.fusion is None:
        raise InputError("this model has no fusion gate, so there are no fusion weights to draw")
    return trace.fusion


def _heatmap(
    axes: Axes, frame: pd.DataFrame, colours: Colormap | str, label: str | None, every: int = 1
) -> None:
    """`every` so many columns has a label. seaborn's heatmap would draw the whole figure for each panel."""
    mesh = axes.pcolormesh(frame.to_numpy(), cmap=colours, vmin=0, vmax=1)
    axes.set_xticks(np.arange(frame.shape[1])[::every] + 0.5, frame.columns[::every], rotation=90)
    axes.set_yticks(np.arange(len(frame)) + 0.5, frame.index)
    axes.invert_yaxis()
    axes.tick_params(labelsize=8, length=0)
    axes.spines[:].set_visible(False)
    if label:
        axes.figure.colorbar(mesh, ax=axes, label=label, aspect=30, pad=0.01).outline.set_visible(False)


def fusion_heatmaps(trace: Trace) -> Chart:
    """Each cell's weight for each dimension (equation 6): the tables, once per dimension."""
    fusion, tables = _fusion(trace), trace.game.tables
    heights = [len(table.rows) for table in tables]
    width = max(4.2, 0.14 * max(len(table.columns) for table in tables)) * len(trace.dimensions) + 1
    with themed_figure(width, _LINE * sum(heights) + 4, fusion.to_frame()) as figure:
        grid = figure.subplots(len(tables), len(trace.dimensions), height_ratios=heights, squeeze=False)
        for view, dimension in enumerate(trace.dimensions):
            colours = sns.light_palette(dimension_colours(trace.dimensions)[dimension], as_cmap=True)
            panels = grid[:, view]
            for axes, table, weights in zip(
                panels, tables, np.split(fusion.values, np.cumsum(heights)), strict=False
            ):
                names = [row.entity for row in table.rows], list(map(heading, table.columns))
                _heatmap(axes, pd.DataFrame(weights[:, : len(table.columns), view], *names), colours, None)
                axes.set_ylabel("" if view else table.name)
                axes.tick_params(labelleft=not view)
            figure.colorbar(
                panels[0].collections[0], ax=panels, location="top", label=f"{dimension} weight", aspect=30
            )
        figure.suptitle(f"Fusion weights: {trace.game}")
    return figure


def stacked_fusion(axes: Axes, means: pd.DataFrame) -> None:
    """A bar for each `column` of the frame, divided among the dimensions by `weight`."""
    colours = dimension_colours(means["dimension"])
    sns.histplot(
        means, x="column", weights="weight", hue="dimension", palette=colours, multiple="stack",
        shrink=0.85, alpha=1, linewidth=0, ax=axes,
    )  # fmt: skip
    axes.set(xlabel="record type", ylabel="mean weight")
    axes.tick_params(axis="x", rotation=90, labelsize=8)
    axes.margins(x=0.01, y=0)
    sns.move_legend(axes, "upper left", bbox_to_anchor=(1, 1), frameon=False)


def fusion_by_column(trace: Trace) -> Chart:
    """The mean fusion weights of each record type."""
    types = _fusion(trace).to_frame().groupby(["column", "dimension"], sort=False)
    means = types["weight"].mean().reset_index()
    with themed_figure(12, 3.6, means) as figure:
        axes = figure.subplots()
        stacked_fusion(axes, means)
        axes.set_title(f"Fusion weights by record type: {trace.game}")
    return figure


def row_gate_heatmap(trace: Trace) -> Chart:
    """How far the gate of the row-level encoder lets each unit of each row through (section 3.3)."""
    if trace.row_gate is None:
        raise InputError("this model has no row-level encoder, so there is no row gate to draw")
    gate = pd.DataFrame(trace.row_gate.values, [row.entity for row in trace.game.rows])
    with themed_figure(10, _LINE * len(gate) + 1.2, trace.row_gate.to_frame()) as figure:
        axes = figure.subplots()
        _heatmap(axes, gate, "Greys", "gate: 0 is shut, 1 is open", every=max(gate.shape[1] // 24, 1))
        axes.set(xlabel="unit", ylabel="row", title=f"Row gate: {trace.game}")
    return figure


def _words(trace: Trace, start: int, stop: int) -> list[str]:
    if not (words := trace.tokens[start:stop]):
        raise InputError(f"the summary has {len(trace.tokens)} tokens, and none from {start} to {stop}")
    return words


def _by_word(trace: Trace, start: int, stop: int, *maps: pd.DataFrame) -> pd.DataFrame:
    """Heatmaps as one frame, with a line per word and a column per line of a map."""
    places = range(len(trace.tokens))[start:stop]
    index = pd.MultiIndex.from_arrays([places, trace.tokens[start:stop]], names=["position", "word"])
    return pd.concat(maps).T.set_axis(index)


def _by_row(trace: Trace, start: int, stop: int) -> pd.DataFrame:
    """Equal to beta, if there is one."""
    entities = [row.entity for row in trace.game.rows]
    return pd.DataFrame(trace.alpha[start:stop].sum(2).T, entities, trace.tokens[start:stop])


def attention_heatmaps(trace: Trace, start: int = 0, stop: int = 70) -> Chart:
    """Where the tokens from `start` to `stop` looked (equation 9): at which row, and at which record type."""
    words = _words(trace, start, stop)
    alpha, rows = trace.alpha.values[start:stop], trace.game.rows
    by_row = _by_row(trace, start, stop)
    by_cell = [(column, alpha[:, i, j]) for i, row in enumerate(rows) for j, column in enumerate(row.columns)]
    by_column = pd.DataFrame([weights for _, weights in by_cell], [column for column, _ in by_cell], words)
    by_column = by_column.groupby(level=0, sort=False).sum()
    labels = ("α summed over the row", "α summed over the rows")
    if trace.beta is not None:
        labels = ("β", "γ, weighted by β and summed over the rows")
    heights = [len(by_row), len(by_column)]
    numbers = _by_word(trace, start, stop, by_row, by_column)
    with themed_figure(_LINE * len(words) + 3, 0.14 * sum(heights) + 2.4, numbers) as figure:
        panels = figure.subplots(2, height_ratios=heights)
        for axes, frame, label, name in zip(
            panels, (by_row, by_column), labels, ("row", "record type"), strict=True
        ):
            _heatmap(axes, frame, ATTENTION_COLOURS, label)
            axes.set_ylabel(name)
        panels[0].set_title(f"{'Flat' if trace.beta is None else 'Dual'} attention: {trace.game}", loc="left")
        panels[1].set_xlabel("word written")
    return figure


def row_heatmap(
    trace: Trace, row: str | int, start: int = 0, stop: int = 70, weights: str = "alpha"
) -> Chart:
    """The rows of `attention_heatmaps` with one of them opened: the `weights`, alpha or gamma, that each
    token gave each of its cells."""
    place, words = find_row(trace.game, row), _words(trace, start, stop)
    known = [name for name in _SYMBOLS if getattr(trace, name) is not None]
    if weights not in known:
        raise unknown("weights", weights, known)
    line = trace.game.rows[place]
    cells = pd.DataFrame(
        getattr(trace, weights)[start:stop, place, : len(line.columns)].T, line.columns, words
    )
    labels = [f"{heading(c)} {value or EMPTY}" for c, value in zip(line.columns, line.values, strict=True)]
    by_row = _by_row(trace, start, stop)
    heights, numbers = [len(by_row), len(cells)], _by_word(trace, start, stop, cells, by_row)
    with themed_figure(_LINE * len(words) + 3, _LINE * sum(heights) + 2.4, numbers) as figure:
        above, below = figure.subplots(2, height_ratios=heights)
        _heatmap(above, by_row, ATTENTION_COLOURS, "α summed over the row" if trace.beta is None else "β")
        _heatmap(below, cells.set_axis(labels), ATTENTION_COLOURS, _SYMBOLS[weights])
        above.set_title(str(trace.game), loc="left")
        below.set_title(f"{_SYMBOLS[weights]} of {line.entity}", loc="left")
        above.set(ylabel="row")
        below.set(xlabel="word written", ylabel="cell")
    return figure
