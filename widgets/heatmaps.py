"""Figures of a trace: the fusion weights and the dual attention."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib import colormaps
from matplotlib.axes import Axes

from t2tlib.data.text import counted, detokenise, sentence_spans
from t2tlib.errors import InputError, unknown
from t2tlib.generation.editing import find_row
from t2tlib.inspection.cells import by_dimension, departures, fusion_frames, standing_out
from t2tlib.model.trace import Trace, Weights
from t2tlib.widgets.labels import EMPTY, cell_label, heading, type_label
from t2tlib.widgets.theme import ATTENTION_COLOURS, LINE, MUTED, Chart, dimension_colours, themed_figure

_LINE = 0.17  # inches per labelled row
_PAGE = 7.2, 9.5  # inches within the margins of A4 or Letter
_WORDS = 60  # that fit across it
_NOTICED = 0.1  # as in panels/heatmap.js
_SYMBOLS = {"alpha": "α", "gamma": "γ"}


def _fusion(trace: Trace) -> Weights:
    if trace.fusion is None:
        raise InputError("this model has no fusion gate, so there are no fusion weights to draw")
    return trace.fusion


def heatmap(axes: Axes, frame: pd.DataFrame, label: str = "", size: int = 8, **style: Any) -> None:
    """seaborn's heatmap would draw the whole figure for each panel."""
    usual: dict[str, Any] = {"cmap": ATTENTION_COLOURS, "vmin": 0, "vmax": 1}
    mesh = axes.pcolormesh(frame.to_numpy(), **usual | style)
    every = 1 if frame.shape[1] <= _WORDS else frame.shape[1] // 24  # so many columns have one label
    axes.set_xticks(np.arange(frame.shape[1])[::every] + 0.5, frame.columns[::every], rotation=90)
    axes.set_yticks(np.arange(len(frame)) + 0.5, frame.index)
    axes.set(ylim=(len(frame), 0), xlabel=frame.columns.name, ylabel=frame.index.name, frame_on=False)
    axes.tick_params(labelsize=size, length=0)
    if label:
        axes.figure.colorbar(mesh, ax=axes, label=label, aspect=30, pad=0.01).outline.set_visible(False)


def fusion_heatmaps(trace: Trace, relative: bool = False) -> Chart:
    """Each filled cell's weight for each dimension (equation 6): the tables, once per dimension. If
    `relative`, the colour is how far the weight departs from the mean of its record type in this game."""
    game, fusion = trace.game, _fusion(trace)
    fusion = replace(fusion, values=departures(trace)) if relative else fusion
    numbers = fusion.to_frame().rename(columns={"weight": "departure"} if relative else {})
    heights, most = [len(table.rows) for table in game.tables], abs(fusion[:]).max() if relative else 1
    width = max(4.2, 0.14 * max(len(table.columns) for table in game.tables)) * len(trace.dimensions) + 1
    with themed_figure(width, _LINE * sum(heights) + 4.5, numbers) as figure:
        grid = figure.subplots(len(heights), len(trace.dimensions), height_ratios=heights, squeeze=False)
        for view, (dimension, colour) in enumerate(dimension_colours(trace.dimensions).items()):
            parts = np.split(fusion[..., view], np.cumsum(heights))
            shades = sns.blend_palette([MUTED] * relative + ["white", colour], as_cmap=True)
            for axes, table, weights in zip(grid[:, view], game.tables, parts, strict=False):
                filled = table.to_frame().rename(columns=heading).notna()
                frame = (filled * weights[:, : len(table.columns)]).where(filled)
                heatmap(axes, frame.rename_axis(None), cmap=shades, vmin=-most * relative, vmax=most)
                axes.tick_params(labelleft=not view)
            label = f"{dimension} weight{', less the mean of its column' * relative}"
            figure.colorbar(axes.collections[0], ax=grid[:, view], location="top", label=label, aspect=30)
        figure.suptitle(f"Fusion weights: {game}")
        if relative:
            named = "; ".join(cell_label(game, *cell) for cell in standing_out(trace))
            figure.supxlabel(f"Furthest from the usual: {named or 'none'}", size=10)
    return figure


def fusion_by_column(trace: Trace) -> Chart:
    """The mean fusion weights of each record type, over its filled cells."""
    cells, weights = fusion_frames(trace.game, _fusion(trace), trace.dimensions)
    filled = weights.set_axis(pd.Index(cells["type"], name="column"))[cells["value"].notna().to_numpy()]
    groups = by_dimension(filled).groupby(["column", "dimension"], sort=False)["weight"]
    means, colours = (
        groups.agg(weight="mean", cells="size").reset_index(),
        dimension_colours(trace.dimensions),
    )
    stacked = {"multiple": "stack", "shrink": 0.85, "alpha": 1, "linewidth": 0, "palette": colours}
    with themed_figure(10, 3.6, means) as figure:
        axes, names = figure.subplots(), means["column"].map(type_label)
        sns.histplot(means, x=names, weights="weight", hue="dimension", ax=axes, **stacked)
        axes.set(xlabel="record type", ylabel="mean weight", xmargin=0.01, ymargin=0)
        axes.tick_params(axis="x", rotation=90, labelsize=8)
        sns.move_legend(axes, "upper left", bbox_to_anchor=(1, 1), frameon=False)
        figure.suptitle(f"Fusion weights by record type: {trace.game}")
    return figure


def row_gate_heatmap(trace: Trace) -> Chart:
    """How far the gate of the row-level encoder lets each unit of each row through (section 3.3)."""
    if trace.row_gate is None:
        raise InputError("this model has no row-level encoder, so there is no row gate to draw")
    gate = pd.DataFrame(trace.row_gate.values, [row.entity for row in trace.game.rows])
    with themed_figure(10, _LINE * len(gate) + 1.2, trace.row_gate.to_frame()) as figure:
        axes = figure.subplots()
        heatmap(axes, gate, "gate: 0 is shut, 1 is open", cmap="Greys")
        axes.set(xlabel="unit", ylabel="row", title=f"Row gate: {trace.game}")
    return figure


def attention_heatmaps(trace: Trace, start: int = 0, stop: int = _WORDS) -> Chart:
    """Where the tokens from `start` to `stop` looked (equation 9): at which row, and at which record type.

    More tokens than fit across a page go by sentence. Lines to which none of them gave a tenth of its
    attention are folded into one. The numbers have every word of the text and every line. A guided
    word is grey, has no numbers, and does not count in its sentence."""
    trace = trace.reasons()
    cells = [(column, i, j) for i, row in enumerate(trace.game.rows) for j, column in enumerate(row.columns)]
    by_cell = pd.DataFrame([trace.alpha[:, i, j] for _, i, j in cells], [column for column, _, _ in cells])
    types = by_cell.groupby(level=0, sort=False).sum(min_count=1)
    lower = _folded(types.rename(type_label).iloc[:, start:stop]).rename_axis("record type")
    return _attention(trace, lower, "α summed over the rows", types.add_prefix("alpha: ", 0))


def row_heatmap(
    trace: Trace, row: str | int, start: int = 0, stop: int = _WORDS, weights: str = "alpha"
) -> Chart:
    """The rows of `attention_heatmaps` with one of them opened: the `weights`, alpha or gamma, that each
    token gave each of its cells."""
    trace, line = trace.reasons(), trace.game.rows[place := find_row(trace.game, row)]
    if weights not in (known := [name for name in _SYMBOLS if getattr(trace, name) is not None]):
        raise unknown("weights", weights, known)
    cells = pd.DataFrame(getattr(trace, weights)[:, place, : len(line.columns)].T, line.columns)
    named = cells.rename(lambda column: f"{heading(column)} {line[column] or EMPTY}").rename_axis(line.entity)
    numbers = cells.add_prefix(f"{weights}: {line.entity}, ", 0)
    return _attention(trace, named.iloc[:, start:stop], _SYMBOLS[weights], numbers)


def _folded(lines: pd.DataFrame) -> pd.DataFrame:
    is_kept = lines.max(axis=1).to_numpy() >= _NOTICED
    rest = lines[~is_kept].sum(min_count=1).to_frame(counted(sum(~is_kept), "other")).T
    return lines if is_kept.all() else pd.concat([lines[is_kept], rest])


def _attention(trace: Trace, lower: pd.DataFrame, label: str, exact: pd.DataFrame) -> Chart:
    """The rows above `lower`, whose columns are the positions to draw. `exact` has its numbers for all."""
    if not (words := [trace.tokens[int(position)] for position in lower.columns]):
        raise InputError(f"the summary has {len(trace.tokens)} tokens, and none from that start to that stop")
    rows = pd.DataFrame(trace.alpha[:].sum(2).T, [row.entity for row in trace.game.rows])
    numbers = pd.concat([rows.add_prefix("beta: " if trace.beta else "alpha: ", 0), exact]).T
    numbers.index = pd.MultiIndex.from_tuples(enumerate(trace.tokens), names=["position", "word"])
    maps, unit = [_folded(rows[lower.columns]).rename_axis("row"), lower], "word"
    if len(words) <= _WORDS:
        dated = zip(words, (trace.games_ago[int(position)] for position in lower.columns), strict=True)
        words = [f"{word} ({ago} ago)" if ago else word for word, ago in dated]
    else:
        spans, unit = sentence_spans(words), "sentence, as the mean of its words"
        maps = [pd.concat([lines.iloc[:, span].mean(axis=1) for span in spans], axis=1) for lines in maps]
        words = [detokenise(words[span][:3]) for span in spans]
    if trace.rules:
        unit += (
            "; grey where a rule chose, or overruled the network"
            if unit == "word"
            else " that the network chose"
        )
    heights, shades = list(map(len, maps)), colormaps[ATTENTION_COLOURS].with_extremes(bad=LINE)
    with themed_figure(_PAGE[0], min(0.14 * sum(heights) + 2, _PAGE[1]), numbers) as figure:
        above, below = figure.subplots(2, sharex=True, height_ratios=heights)
        heatmap(above, maps[0], "β" if trace.beta else "α summed over the row", 7, cmap=shades)
        heatmap(below, maps[1].set_axis(pd.Index(words, name=unit), axis=1), label, 6, cmap=shades, vmax=None)
        figure.suptitle(f"{'Dual' if trace.beta else 'Flat'} attention: {trace.game}", size=10)
    return figure
