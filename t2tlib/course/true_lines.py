"""Lines whose every figure has one known cell, by which to ask any model where it reads."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from t2tlib.data.game import Cell, Game, Row
from t2tlib.data.text import tokenise
from t2tlib.domains.basketball.schema import BASKETBALL, filled, points
from t2tlib.generation.summary import Summary
from t2tlib.inspection.cells import trace_of
from t2tlib.pretrained.trace import SHARES, attention_shares, dated_attention
from t2tlib.widgets.theme import ACCENT, DIMENSION_COLOURS, LINE, Chart, themed_figure

_KEPT = ("PTS", "REB", "AST", "MIN", "TEAM-PTS", *BASKETBALL.name_columns)
_STATED = {"PTS": "points ,", "REB": "rebounds and", "AST": "assists ."}


def four_columns(game: Game, players: int | None = None) -> Game:
    """With the points, rebounds, assists and minutes of each side's first `players`, and the score."""

    def narrowed(row: Row) -> Row:
        return filled(row, {column: None for column in row.columns if column not in _KEPT})

    tables = (replace(table, rows=tuple(map(narrowed, table.rows[:players]))) for table in game.tables)
    return replace(game, tables=tuple(tables), summary=())


def true_lines(game: Game, players: int = 3) -> tuple[list[str], dict[int, Cell]]:
    """The tokens of a sentence on each of the top scorers, and the cell of each figure by its position."""
    tokens, right, rows = list[str](), {}, game.rows[:-2]
    for place in sorted(range(len(rows)), key=lambda place: -points(rows[place]))[:players]:
        tokens += [*tokenise(rows[place].entity), "had"]
        for column, after in _STATED.items():
            right[len(tokens)] = place, rows[place].columns.index(column)
            tokens += [str(rows[place][column]), *after.split()]
    return tokens, right


def found_by_attention(summary: Summary, right: Mapping[int, Cell]) -> list[bool]:
    """For each figure, whether its own cell has more attention than any other, of any date."""
    seen = dated_attention(trace_of(summary))
    return [np.unravel_index(seen[at].argmax(), seen.shape[1:]) == (*cell, 0) for at, cell in right.items()]


def shares_figure(summaries: Mapping[str, Summary], positions: Sequence[int]) -> Chart:
    """Where each model's attention went at these words of one text."""
    shares = {name: attention_shares(trace_of(own)).loc[list(positions)] for name, own in summaries.items()}
    colours = ACCENT, *DIMENSION_COLOURS.values(), LINE
    with themed_figure(
        9, 0.26 * len(positions) + 1.5, pd.concat(shares, names=["model"]).reset_index()
    ) as figure:
        panels = figure.subplots(1, len(shares), sharey=True, squeeze=False)[0]
        for axes, (name, own) in zip(panels, shares.items(), strict=True):
            words = [" ".join(summaries[name].tokens[at : at + 2]) for at in positions]
            own.set_axis(words).plot.barh(stacked=True, ax=axes, color=list(colours), legend=False, width=0.8)
            axes.set(title=name, xlim=(0, 1), ylim=(len(words) - 0.5, -0.5), xlabel="share of the attention")
        labels = "its cell", "its row", "its column", "its earlier games", "elsewhere"
        figure.legend(
            panels[0].containers[: len(SHARES)], labels, loc="outside upper center", ncols=len(SHARES)
        )
    return figure
