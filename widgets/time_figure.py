"""One row's earlier games: a chart of one column, above all of them with their weights."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from t2tlib.errors import InputError, unknown
from t2tlib.generation.summary import Summary
from t2tlib.inspection.attribution import METHODS, Attribution
from t2tlib.inspection.cells import shown_game
from t2tlib.inspection.past import Past, Place
from t2tlib.widgets.heatmaps import heatmap
from t2tlib.widgets.labels import EMPTY, date_label, find_cell, find_word, heading
from t2tlib.widgets.theme import ACCENT, DIMENSION_COLOURS, INK, LINE, RIVAL, Chart, themed_figure

_TIME = DIMENSION_COLOURS["time"]
_CHARTED = 12  # earlier games with room for their dates; the table has them all


def time_figure(
    summary: Summary,
    row: str | int,
    column: str | int | None = None,
    position: int | None = None,
    method: str = "attention",
    attribute: Callable[[int], Attribution] | None = None,
) -> Chart:
    """If the token at `position` is part of a claim about the past, the cells that decide it are outlined.

    The colour is the time attention, or what `method` attributes to that token. `attribute` stands in for
    `summary.attribution`, to save working one out."""
    past, game, trace = Past(summary), shown_game(summary), summary.trace
    i, j = find_cell(game, row, column or 0)
    tonight, line, columns, window = game.rows[i], past.timelines[i], past.columns[i], past.windows[i]
    if not line:
        raise InputError(f"no earlier game of {tonight.entity} is known")
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    claim = None if position is None else past.claim_at(find_word(summary.tokens, position))
    deciding = {place for place in past.claims[claim] if place[0] == i} if claim else set()
    source, meaning = trace and trace.time_attention, "Colour: each cell's attention over its earlier games"
    colours, least, most = ["white", _TIME], 0.0, 1.0
    delta = None
    if trace and trace.delta and position is not None and (trace.games_ago[position] or not source):
        delta = trace.delta[position][..., 1:]
        source = replace(trace.delta, values=trace.alpha[position][..., None] * delta)
        meaning = f"Colour: α · δ of “{summary.tokens[position]}”, its attention to each earlier cell"
    if source and method != "attention":
        if position is None:
            raise InputError(f"{method} is about one word; give its position")
        source = getattr((attribute or summary.attribution)(position).past, method)
        meaning = f"Colour: {METHODS[method].lower()} in nats, for or against “{summary.tokens[position]}”"
        if trace and trace.ruled[position]:
            meaning = f"A rule chose “{summary.tokens[position]}”, so no earlier cell changed its chance"
        most = float(np.abs(np.nan_to_num(source[i])).max()) or 1
        colours, least = [RIVAL, "white", ACCENT], -most
    lines = [
        (k + 1, then.date, then.title, tonight.columns[c], values[c], weight, (i, c, k) in deciding)
        for k, (then, values) in enumerate(line)
        for c in columns
        for weight in [source[i, c, k] if source and k < window else np.nan]
    ]
    numbers = pd.DataFrame(lines, columns=["games_ago", "date", "game", "column", "value", method, "decides"])
    names = [played.game.label for played in line], [heading(tonight.columns[c]) for c in columns]
    weights, heights = numbers[method].to_numpy().reshape(len(line), -1), [2.2, 0.22 * len(line) + 0.8]
    with themed_figure(max(0.42 * len(columns) + 3, 8), sum(heights) + 1, numbers) as figure:
        chart, table = figure.subplots(2, height_ratios=heights)
        _draw_chart(chart, past, i, past.first_column(i) if column is None else j, deciding, delta)
        shades, label = sns.blend_palette(colours, as_cmap=True), METHODS[method].lower() if source else ""
        heatmap(table, pd.DataFrame(weights, *names), label, cmap=shades, vmin=least, vmax=most, alpha=0.7)
        for place, (*_, value, _, decides) in enumerate(lines):
            y, x = divmod(place, len(columns))
            table.text(x + 0.5, y + 0.55, value or EMPTY, size=7, ha="center", va="center")
            if decides:
                table.add_patch(Rectangle((x, y), 1, 1, fill=False, edgecolor=INK, linewidth=1.6))
        decided = f". Outlined: what decides “{claim.about}” ({claim.verdict})" if claim and deciding else ""
        figure.suptitle(f"The earlier games of {tonight.entity}: {game}")
        figure.supxlabel(f"{meaning if source else 'This system has no time attention'}{decided}", size=9)
    return figure


def _draw_chart(
    axes: Axes, past: Past, i: int, j: int, deciding: set[Place], delta: NDArray[Any] | None
) -> None:
    trace, line = past.summary.trace, past.timelines[i][:_CHARTED]
    values = [past.rows[i].values[j], *(played.values[j] for played in line)]
    sizes = pd.to_numeric(pd.Series(values), errors="coerce").fillna(0)
    colours = [ACCENT, *(_TIME if ago < past.windows[i] else LINE for ago in range(len(line)))]
    edges = [INK if (i, j, ago) in deciding else "none" for ago in range(-1, len(line))]
    bars = axes.bar(range(0, -len(values), -1), sizes, color=colours, edgecolor=edges, linewidth=1.6)
    axes.bar_label(bars, [value or EMPTY for value in values], size=8, padding=2)
    labels = ["tonight", *(re.sub(r"^\d{4}-(?=.{5}$)", "", date_label(game.date, game)) for game, _ in line)]
    if trace and trace.time_attention:
        for ago in range(min(past.windows[i], len(line))):
            labels[ago + 1] += f"\n{(trace.time_attention if delta is None else delta)[i, j, ago]:.0%}"
    axes.set_xticks(range(0, -len(values), -1), labels, size=8)
    axes.set(
        ylabel=heading(past.rows[i].columns[j]), xlabel=f"date, and {'attention' if delta is None else 'δ'}"
    )
    axes.margins(y=0.15)
