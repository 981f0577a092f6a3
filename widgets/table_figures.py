"""Figures of one word or one cell."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from t2tlib.errors import InputError
from t2tlib.generation.summary import Summary
from t2tlib.model.trace import Trace
from t2tlib.widgets.board import Word, board
from t2tlib.widgets.labels import EMPTY, cell_label, find_cell, find_word, heading
from t2tlib.widgets.readings import METHODS, shown_game
from t2tlib.widgets.text_figures import mark_keys, marked_words, word_frame
from t2tlib.widgets.theme import ACCENT, BETA, INK, MUTED, RIVAL, Chart, dimension_colours, themed_figure

if TYPE_CHECKING:
    from t2tlib.inspection.attribution import Attribution


def word_figure(summary: Summary, position: int) -> Chart:
    """The text, and the tables coloured by the attention of the token at `position` (equation 9)."""
    position, trace, game = find_word(summary.tokens, position), summary.trace, shown_game(summary)
    words = marked_words(summary)
    words[position].boxed = True
    if trace is None:
        with board(str(game), word_frame(summary)) as page:
            page.prose(words)
            page.tables(game, lambda row, column: None)
            page.legend(keys=mark_keys(summary))
        return page.figure

    alpha, beta, gamma = trace.alpha[position], trace.beta, trace.gamma
    lines = [
        {"row": row.entity, "column": column, "value": value, "alpha": alpha[i, j]}
        | ({"beta": beta[position, i], "gamma": gamma[position, i, j]} if beta and gamma else {})
        for i, row in enumerate(game.rows)
        for j, (column, value) in enumerate(zip(row.columns, row.values, strict=True))
    ]
    rivals = ", ".join(f"“{word}” {chance:.0%}" for word, chance in trace.alternatives[position])
    with board(f"Why “{summary.tokens[position]}”: {game}", pd.DataFrame(lines)) as page:
        page.prose(words)
        page.line(f"Chance of copying {trace.copy[position]:.0%}. Likeliest words: {rivals}", 9, MUTED)
        page.tables(
            game, lambda i, j: (ACCENT, alpha[i, j]), lambda i: (BETA, beta[position, i]) if beta else None
        )
        row_key = [(Word("50%", fill=(BETA, 0.19)), "β, a row's share")] if beta else []
        page.legend([(ACCENT, "α, a cell's attention")], row_key + mark_keys(summary))
    return page.figure


def cell_figure(summary: Summary, row: str | int, column: str | int) -> Chart:
    """The text, coloured by the attention that each word gave one cell."""
    trace = summary.trace
    if trace is None:
        raise InputError("this system has no attention, so no word can be traced to a cell")
    cell = find_cell(trace.game, row, column)
    alpha, words = trace.alpha[:, *cell], marked_words(summary, INK)
    for word, weight in zip(words, alpha, strict=True):
        word.fill = ACCENT, weight
    numbers = pd.DataFrame({"position": range(len(words)), "word": summary.tokens, "alpha": alpha})
    with board(f"Words that used {cell_label(trace.game, *cell)}: {trace.game}", numbers) as page:
        page.prose(words)
        page.tables(trace.game, lambda i, j: None, boxed=cell)
        page.legend([(ACCENT, "α that the word gave the cell")], mark_keys(summary)[1:])
    return page.figure


def _neighbours(trace: Trace, i: int, j: int) -> pd.DataFrame:
    rows = trace.game.rows
    tables = [table for table in trace.game.tables for _ in table.rows]
    lines: list[tuple[str, str, str | None, float]] = []
    if trace.fusion:
        lines += [
            ("fusion", name, None, w) for name, w in zip(trace.dimensions, trace.fusion[i, j], strict=True)
        ]
    if trace.row_attention:
        mates = enumerate(zip(rows[i].columns, rows[i].values, trace.row_attention[i, j], strict=False))
        lines += [("row", heading(column), value or EMPTY, w) for k, (column, value, w) in mates if k != j]
    if trace.column_attention:
        lines += [
            ("column", row.entity, row.values[j] or EMPTY, trace.column_attention[i, j, k])
            for k, row in enumerate(rows)
            if k != i and tables[k] is tables[i]
        ]
    if trace.time_attention:
        past = zip(trace.earlier[i], trace.time_attention[i, j], strict=False)
        lines += [("time", str(date), row.values[j] or EMPTY, weight) for (date, row), weight in past]
    return pd.DataFrame(lines, columns=["part", "neighbour", "value", "weight"])


def neighbour_figure(trace: Trace, row: str | int, column: str | int) -> Chart:
    """How one cell was encoded: its fusion weights and its attention along each dimension (section 3)."""
    cell = find_cell(trace.game, row, column)
    numbers = _neighbours(trace, *cell)
    if numbers.empty:
        raise InputError("this model weighs no neighbours of this cell: no row, column or time attention")
    parts = numbers.groupby("part", sort=False)
    palette = dimension_colours((*trace.dimensions, "row", "column", "time"))
    longest = int(parts.size().max())
    with themed_figure(3.1 * parts.ngroups + 0.6, 0.2 * longest + 1.3, numbers) as figure:
        for axes, (part, lines) in zip(
            figure.subplots(1, parts.ngroups, squeeze=False)[0], parts, strict=True
        ):
            is_gate = part == "fusion"
            labels = lines["neighbour"] if is_gate else lines["neighbour"] + ": " + lines["value"]
            colours = lines["neighbour"].map(palette) if is_gate else palette[str(part)]
            bars = axes.barh(range(len(lines)), lines["weight"], color=colours, tick_label=labels)
            axes.bar_label(bars, fmt="{:.0%}", size=7, padding=2)
            axes.set(xlim=(0, 1.1), ylim=(longest - 0.4, -0.6))
            axes.set_xlabel("fusion weight" if is_gate else f"{part} attention")
            axes.tick_params(labelsize=8)
        figure.suptitle(f"{cell_label(trace.game, *cell)}: {trace.game}")
    return figure


def attribution_figure(attribution: Attribution, cells: int = 6) -> Chart:
    """The `cells` leading cells of each method, with all three methods' values and their agreement."""
    game = attribution.attention.game
    values = {name: getattr(attribution, name).values for name in METHODS}
    real = [(i, j) for i, row in enumerate(game.rows) for j in range(len(row.columns))]
    leading: dict[tuple[int, int], None] = {}
    for weights in values.values():
        sizes = {cell: abs(np.nan_to_num(weights[cell])) for cell in real}
        leading |= dict.fromkeys(sorted(sizes, key=sizes.__getitem__, reverse=True)[:cells])
    with themed_figure(11, 0.22 * len(leading) + 1.9, attribution.to_frame()) as figure:
        panels = figure.subplots(1, len(METHODS), sharey=True)
        for axes, (name, label) in zip(panels, METHODS.items(), strict=True):
            heights = np.array([values[name][cell] for cell in leading])
            axes.barh(range(len(leading)), heights, color=np.where(heights < 0, RIVAL, ACCENT))
            axes.axvline(0, color=MUTED, linewidth=0.8)
            axes.set_xlabel("α" if name == "attention" else "nats against (left) or for (right)")
            axes.set_title(label, size=10)
            axes.tick_params(labelsize=8)
        panels[0].set_yticks(range(len(leading)), [cell_label(game, *cell) for cell in leading])
        panels[0].invert_yaxis()
        pairs = (
            f"{METHODS[a.first]} and {METHODS[a.second]} {a.spearman:.2f}" for a in attribution.agreement
        )
        figure.suptitle(f"What made “{attribution.word}” likely: {game}")
        figure.supxlabel(f"Rank correlation: {'; '.join(pairs).lower()}", size=9, color=MUTED)
    return figure
