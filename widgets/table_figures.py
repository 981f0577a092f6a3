"""Figures of one word or one cell."""

import numpy as np
import pandas as pd

from t2tlib.errors import InputError
from t2tlib.generation.summary import Summary
from t2tlib.inspection.attribution import METHODS, Attribution
from t2tlib.inspection.cells import cell_frame, shown_game, trace_of
from t2tlib.inspection.rules import grounds
from t2tlib.model.trace import Trace
from t2tlib.widgets.board import Board, Word
from t2tlib.widgets.labels import EMPTY, cell_label, find_cell, find_word, heading
from t2tlib.widgets.text_figures import mark_keys, marked_words, word_frame
from t2tlib.widgets.theme import ACCENT, BETA, INK, MUTED, RIVAL, Chart, dimension_colours, themed_figure


def word_figure(summary: Summary, position: int) -> Chart:
    """The text, and the tables coloured by the attention of the token at `position` (equation 9).
    For a guided token, it has the rule and the cells that make its sentence true."""
    position, trace, game = find_word(summary.tokens, position), summary.trace, shown_game(summary)
    words, names = marked_words(summary), ("alpha", "beta", "gamma")
    words[position].boxed = True
    title = f"Why “{summary.tokens[position]}”: {game}"
    rivals = ", ".join(f"“{word}” {p:.0%}" for word, p in trace.alternatives[position]) if trace else ""
    if trace and trace.guided[position] and (rule := trace.rule_at(position)):
        cells, preferred = grounds(summary, rule), trace.overruled[position]
        page = Board(title, cell_frame(game).loc[cells].assign(rule=rule.entry).reset_index(drop=True))
        page.prose(words)
        left = f"{rivals}; the network preferred “{preferred.word}”" if preferred else "no other word"
        page.line(f"The rule “{rule.entry}”, on {game.rows[rule.row].entity}, allowed {left}.", 9, MUTED)
        page.tables(game, boxed=cells)
        page.legend([(Word("cell", boxed=True), "makes the sentence true"), *mark_keys(summary)])
        return page.close()
    weights = {name: part[position] for name in names if (part := getattr(trace, name, None))}
    numbers = cell_frame(game, **weights).drop(columns="table").reset_index(drop=True)
    page = Board(title, numbers if trace else word_frame(summary))
    page.prose(words)
    if trace:
        among = f"of the {trace.choices[position]} allowed words" if trace.rules else "words"
        switch = f"Chance of copying {trace.copy[position]:.0%}. " if trace.copy else ""
        page.line(f"{switch}Likeliest {among}: {rivals}", 9, MUTED)
    page.tables(game, weights.get("alpha"), weights.get("beta"))
    row_key = [(Word("50%", fill=(BETA, 0.19)), "β, a row's share")] * ("beta" in weights)
    page.legend(row_key + mark_keys(summary), "α, a cell's attention" if trace else "")
    return page.close()


def cell_figure(summary: Summary, row: str | int, column: str | int) -> Chart:
    """The text, coloured by the attention that each word gave one cell, unless the word is guided."""
    trace = trace_of(summary).reasons()
    cell = find_cell(trace.game, row, column)
    alpha, words = trace.alpha[:, *cell], marked_words(summary, INK)
    for word, weight, source in zip(words, alpha, trace.sources, strict=False):
        word.fill, word.boxed = (ACCENT, np.nan_to_num(weight)), np.isnan(weight) and source == cell
    numbers = pd.DataFrame({"position": range(len(words)), "word": summary.tokens, "alpha": alpha})
    page = Board(f"Words that used {cell_label(trace.game, *cell)}: {trace.game}", numbers)
    page.prose(words)
    page.tables(trace.game, boxed=[cell])
    by_rule = [(Word("word", boxed=True, italic=True), "a rule copied it")] * bool(trace.rules)
    page.legend(mark_keys(summary)[1:] + by_rule, "α that the word gave the cell")
    return page.close()


def neighbour_figure(trace: Trace, row: str | int, column: str | int) -> Chart:
    """How one cell was encoded: its fusion weights and its attention along each dimension (section 3)."""
    (i, j), rows = find_cell(trace.game, row, column), trace.game.rows
    tables = [table.name for table in trace.game.tables for _ in table.rows]
    own, mates = rows[i], [k for k, table in enumerate(tables) if k != i and table == tables[i]]
    neighbours: dict[str, dict[int, tuple[str, str | None]]] = {  # by their places on the weights' last axis
        "fusion": {k: (name, None) for k, name in enumerate(trace.dimensions)},
        "row": {k: (heading(name), own[name] or EMPTY) for k, name in enumerate(own.columns) if k != j},
        "column": {k: (rows[k].entity, rows[k].values[j] or EMPTY) for k in mates},
        "time": {k: (str(date), then.values[j] or EMPTY) for k, (date, then) in enumerate(trace.earlier[i])},
    }
    weights = trace.fusion, trace.row_attention, trace.column_attention, trace.time_attention
    lines = [
        (part, *neighbour, weight[i, j, k])
        for part, weight in zip(neighbours, weights, strict=True)
        for k, neighbour in neighbours[part].items()
        if weight
    ]
    if not lines:
        raise InputError("this model weighs no neighbours of this cell: no row, column or time attention")
    numbers = pd.DataFrame(lines, columns=["part", "neighbour", "value", "weight"])
    parts, longest = numbers.groupby("part", sort=False), numbers["part"].value_counts().max()
    palette = dimension_colours((*trace.dimensions, "row", "column", "time"))
    with themed_figure(3.1 * parts.ngroups + 0.6, 0.2 * longest + 1.3, numbers) as figure:
        for place, (part, shown) in enumerate(parts, 1):
            axes, is_gate = figure.add_subplot(1, parts.ngroups, place), part == "fusion"
            labels = shown["neighbour"] if is_gate else shown["neighbour"] + ": " + shown["value"]
            colours = shown["neighbour"].map(palette) if is_gate else palette[str(part)]
            bars = axes.barh(range(len(shown)), shown["weight"], color=colours, tick_label=labels)
            axes.bar_label(bars, fmt="{:.0%}", size=7, padding=2)
            axes.set(xlim=(0, 1.1), ylim=(longest - 0.4, -0.6))
            axes.set_xlabel("fusion weight" if is_gate else f"{part} attention")
            axes.tick_params(labelsize=8)
        figure.suptitle(f"{cell_label(trace.game, i, j)}: {trace.game}")
    return figure


def attribution_figure(attribution: Attribution, cells: int = 6) -> Chart:
    """The `cells` leading cells of each method, with all three methods' values and their agreement."""
    game = attribution.attention.game
    if attribution.ruled:
        page = Board(f"What made “{attribution.word}” likely: {game}", attribution.to_frame())
        page.line("A rule allowed no other word, so the network's weights decided nothing.", 9, MUTED)
        return page.close()
    values = cell_frame(game, **{name: getattr(attribution, name) for name in METHODS})
    leading = list(dict.fromkeys(cell for m in METHODS for cell in values[m].abs().nlargest(cells).index))
    leading = [cell for cell in leading if values.loc[[cell], list(METHODS)].any(axis=None)] or leading
    with themed_figure(9.5, 0.22 * len(leading) + 1.9, attribution.to_frame()) as figure:
        panels = figure.subplots(1, len(METHODS), sharey=True)
        for axes, (name, label) in zip(panels, METHODS.items(), strict=True):
            heights = values.loc[leading, name]
            bars = axes.barh(range(len(leading)), heights, color=np.where(heights < 0, RIVAL, ACCENT))
            axes.bar_label(
                bars, fmt=lambda size: f"{size:.2f}" if abs(size) >= 0.005 else "", size=7, padding=2
            )
            axes.update_datalim([(1, 0)])  # a trifle must not fill the panel
            axes.margins(x=0.2)
            axes.set_xlabel("α" if name == "attention" else "nats, for or against")
            axes.set_title(label, size=10)
            axes.tick_params(labelsize=8)
        panels[0].set_yticks(range(len(leading)), [cell_label(game, *cell) for cell in leading])
        panels[0].invert_yaxis()
        known = [pair for pair in attribution.agreement if not np.isnan(pair.shared)]
        shared = "; ".join(f"{METHODS[a]} and {METHODS[b]} {part:.0%}".lower() for a, b, *_, part in known)
        verdict = f"Weight on the same cells: {shared}" if known else "No one cell matters to this word"
        figure.suptitle(f"What made “{attribution.word}” likely: {game}")
        figure.supxlabel(verdict, size=9, color=MUTED)
    return figure
