"""One row's earlier games: a chart of one column, above all of them with their weights."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from t2tlib.errors import InputError, unknown
from t2tlib.generation.summary import Summary
from t2tlib.inspection.attribution import Attribution
from t2tlib.inspection.past import Past, Place
from t2tlib.widgets.labels import EMPTY, find_cell, find_row, find_word, heading
from t2tlib.widgets.readings import METHODS, shown_game
from t2tlib.widgets.theme import ACCENT, DIMENSION_COLOURS, INK, LINE, RIVAL, Chart, themed_figure

_TIME = DIMENSION_COLOURS["time"]


def time_figure(
    summary: Summary,
    row: str | int,
    column: str | int | None = None,
    position: int | None = None,
    method: str = "attention",
    attribution: Attribution | None = None,
) -> Chart:
    """If the token at `position` is part of a claim about the past, the cells that decide it are outlined.

    The colour is the time attention, or what `method` attributes to that token. An `attribution` of the token
    saves working one out."""
    past, game = Past(summary), shown_game(summary)
    i = find_row(game, row)
    j = past.first_column(i) if column is None else find_cell(game, i, column)[1]
    if not past.timelines[i]:
        raise InputError(f"no earlier game of {game.rows[i].entity} is known")
    claim = None if position is None else past.claim_at(find_word(summary.tokens, position))
    deciding = {place for place in past.deciding(claim) if place.row == i} if claim else set()
    weights, meaning = _weights(past, i, position, method, attribution)
    tonight, line, columns = game.rows[i], past.timelines[i], past.columns(i)
    names = tonight.columns
    lines = [
        (ago + 1, then.date, then.title, names[c], values[c], weights[c, ago], (i, c, ago) in deciding)
        for ago, (then, values) in enumerate(line)
        for c in columns
    ]
    numbers = pd.DataFrame(lines, columns=["games_ago", "date", "game", "column", "value", method, "decides"])
    heights = [2.2, 0.22 * len(line) + 0.4]
    with themed_figure(max(0.42 * len(columns) + 3, 8), sum(heights) + 1, numbers) as figure:
        chart, table = figure.subplots(2, height_ratios=heights)
        _draw_chart(chart, past, i, j, deciding)
        _draw_table(table, past, i, weights, deciding, signed=method != "attention")
        decided = f". Outlined: what decides “{claim.about}” ({claim.verdict})" if claim and deciding else ""
        figure.suptitle(f"The earlier games of {tonight.entity}: {game}")
        figure.supxlabel(f"{meaning}{decided}", size=9)
    return figure


def _weights(
    past: Past, row: int, position: int | None, method: str, attribution: Attribution | None
) -> tuple[NDArray[np.float32], str]:
    """(column games_ago), NaN where the model read nothing, and what they are."""
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    trace, width, window = past.summary.trace, len(past.rows[row].columns), past.window(row)
    weights = np.full((width, len(past.timelines[row])), np.nan, np.float32)
    if trace is None or trace.time_attention is None:
        return weights, "This system has no time attention"
    if method == "attention":
        weights[:, :window] = trace.time_attention[row, :width, :window]
        return weights, "Colour: each cell's attention over its earlier games"
    if position is None:
        raise InputError(f"{method} is about one word; give its position")
    measured = (attribution or past.summary.attribution(position)).past
    assert measured is not None
    weights[:, :window] = getattr(measured, method)[row, :width, :window]
    return weights, f"Colour: {METHODS[method].lower()}, for (purple) or against (orange) “{measured.word}”"


def _draw_chart(axes: Axes, past: Past, i: int, j: int, deciding: set[Place]) -> None:
    trace, line = past.summary.trace, past.timelines[i]
    values = [past.rows[i].values[j], *(played.values[j] for played in line)]
    sizes = pd.to_numeric(pd.Series(values), errors="coerce").fillna(0)
    colours = [ACCENT, *(_TIME if ago < past.window(i) else LINE for ago in range(len(line)))]
    edges = [INK if (i, j, ago) in deciding else "none" for ago in range(-1, len(line))]
    bars = axes.bar(range(0, -len(values), -1), sizes, color=colours, edgecolor=edges, linewidth=1.6)
    axes.bar_label(bars, [value or EMPTY for value in values], size=8, padding=2)
    labels = ["tonight", *(f"{played.game.date:%m-%d}" for played in line)]
    if trace and trace.time_attention:
        for ago in range(past.window(i)):
            labels[ago + 1] += f"\n{trace.time_attention[i, j, ago]:.0%}"
    axes.set_xticks(range(0, -len(values), -1), labels, size=8, rotation=90 * (len(values) > 18))
    axes.set(ylabel=heading(past.rows[i].columns[j]), xlabel="date, and attention")
    axes.margins(y=0.15)


def _draw_table(
    axes: Axes, past: Past, i: int, weights: NDArray[np.float32], deciding: set[Place], signed: bool
) -> None:
    line, columns, most = past.timelines[i], past.columns(i), np.abs(np.nan_to_num(weights)).max() or 1
    shades = LinearSegmentedColormap.from_list("", [RIVAL, "white", ACCENT] if signed else ["white", _TIME])
    scale = {"vmin": -most, "vmax": most} if signed else {"vmin": 0, "vmax": 1}
    mesh = axes.pcolormesh(weights[columns].T, cmap=shades, alpha=0.7, **scale)
    for ago, played in enumerate(line):
        for x, column in enumerate(columns):
            axes.text(x + 0.5, ago + 0.55, played.values[column] or EMPTY, size=7, ha="center", va="center")
            if (i, column, ago) in deciding:
                axes.add_patch(Rectangle((x, ago), 1, 1, fill=False, edgecolor=INK, linewidth=1.6))
    axes.set_xticks(
        np.arange(len(columns)) + 0.5, [heading(past.rows[i].columns[c]) for c in columns], size=7
    )
    axes.set_yticks(np.arange(len(line)) + 0.5, [played.game.label for played in line], size=7)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    if past.window(i):
        axes.figure.colorbar(mesh, ax=axes, label="nats" if signed else "attention", pad=0.01)
