"""The cells behind a summary."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from t2tlib.data.domain import domain_of
from t2tlib.data.game import Cell, Game
from t2tlib.errors import InputError
from t2tlib.generation.summary import Summary
from t2tlib.model.trace import Trace

_NAMED = 5


def shown_game(summary: Summary) -> Game:
    """The game as the model read it, so with any derived columns."""
    return summary.trace.game if summary.trace else summary.game


def trace_of(summary: Summary) -> Trace:
    if summary.trace is None:
        raise InputError(f"{summary.game}: this system follows fixed rules, so it has no weights to draw")
    return summary.trace


def cell_read(trace: Trace, position: int) -> Cell:
    """The cell that a token copied, or else attended to most. If it is guided, its row's first cell."""
    if not trace.sources[position] and trace.guided[position] and (rule := trace.rule_at(position)):
        return rule.row, 0
    alpha = trace.alpha[position]
    row, column = trace.sources[position] or divmod(alpha.argmax(), alpha.shape[1])
    return int(row), int(column)


def cell_frame(game: Game, **arrays: ArrayLike) -> pd.DataFrame:
    """A line per cell, indexed by its place, with its entry in each array: (row) or (row column)."""
    rows = [(table.name, row) for table in game.tables for row in table.rows]
    lines = [
        (i, j, table, row.entity, column, row.values[j])
        for i, (table, row) in enumerate(rows)
        for j, column in enumerate(row.columns)
    ]
    cells = pd.DataFrame(lines, columns=["i", "j", "table", "row", "column", "value"])
    for name, array in arrays.items():
        cells[name] = np.asarray(array)[(cells["i"], cells["j"])[: np.ndim(array)]]
    return cells.set_index(["i", "j"])


def fusion_frames(
    game: Game, fusion: ArrayLike, dimensions: Sequence[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Both have a line per cell: its record `type` and its row's `role`, and its weight for each dimension.
    They are apart because a plug-in may give its dimension any name."""
    roles = [domain_of(game).role(table, row) for table in game.tables for row in table.rows]
    cells = cell_frame(game, role=roles).rename(columns={"row": "entity", "column": "type"})
    weights = np.asarray(fusion)[*np.transpose(cells.index.tolist())]
    return cells, pd.DataFrame(weights, cells.index, list(dimensions))


def by_dimension(weights: pd.DataFrame) -> pd.DataFrame:
    """From a column for each dimension to a line for each, with the index's levels and the `weight`."""
    lines: pd.Series = pd.concat({name: weights[name] for name in weights.columns}, names=["dimension"])
    return lines.reset_index(name="weight")


def departures(trace: Trace) -> NDArray[np.float32]:
    """(row column dimension): a cell's fusion weights, less the mean of the game's filled cells of its record
    type. An empty cell has zeros."""
    cells, weights = fusion_frames(trace.game, np.asarray(trace.fusion), trace.dimensions)
    weights, found = weights[cells["value"].notna()], np.zeros_like(trace.fusion, np.float32)
    found[*np.transpose(weights.index.tolist())] = weights - weights.groupby(cells["type"]).transform("mean")
    return found


def standing_out(trace: Trace) -> list[Cell]:
    """The cells in which a weight is furthest above the usual, with at most one of each record type."""
    cells = cell_frame(trace.game, gain=departures(trace).max(2)).sort_values("gain", ascending=False)
    return list(cells[cells["gain"] >= 0.005].drop_duplicates("column").index[:_NAMED])
