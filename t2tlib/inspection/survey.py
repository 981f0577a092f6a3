"""A model over many games: how it fuses records, where it looks, and where it errs."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import chain
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd
import torch

from t2tlib.data.batches import collate_records
from t2tlib.data.domain import domain_of
from t2tlib.data.examples import Example
from t2tlib.data.findings import VERDICTS
from t2tlib.data.game import Game, Row
from t2tlib.data.text import figure
from t2tlib.errors import InputError, unknown
from t2tlib.generation.history import History
from t2tlib.generation.model import Model
from t2tlib.generation.neural import NeuralModel
from t2tlib.generation.summary import Summary
from t2tlib.inspection import attention
from t2tlib.inspection.cells import by_dimension, fusion_frames
from t2tlib.inspection.means import mean_over_games
from t2tlib.inspection.weights_frame import PARTS, weights_frame
from t2tlib.io.files import PathLike
from t2tlib.model.trace import Trace
from t2tlib.runs.run import Run

_GAMES_AT_ONCE = 8


class Survey:
    """Nothing is computed until it is asked for, and the fusion weights need no decoding. Each table of
    means has 95% intervals from `low` to `high`, and counts."""

    def __init__(self, model: Model, history: History, settings: dict[str, Any]) -> None:
        self.model, self.games, self._history, self._settings = model, history.subjects, history, settings
        self.dimensions = model.network.dimensions if isinstance(model, NeuralModel) else ()

    @cached_property
    def summaries(self) -> list[Summary]:
        return self.model.describe_all(self.games, self._history.games, **self._settings)

    def to_frame(self, part: str | None = None, least: float | None = None) -> pd.DataFrame:
        """A line per game, whose `index` is its place in `summaries`; or, with that place as `game`, a part
        of all traces: "words", "alternatives", or weights such as "beta". `least` leaves out the
        smaller weights, as `weights_frame` says."""
        if part is None:
            return pd.DataFrame(list(map(_line, self.summaries))).reset_index()
        if part == "words":
            return attention.words(self._digests)
        if part == "alternatives":
            return attention.stacked({number: trace.alternatives_frame() for number, trace in self._traces()})
        if part not in PARTS:
            raise unknown("part", part, ["words", "alternatives", *PARTS])
        return weights_frame(self._traces(), part, least)

    def fusion(self) -> pd.DataFrame:
        """The mean weight of each dimension by record type, over the filled cells."""
        return self._fusion()

    def fusion_by_role(self) -> pd.DataFrame:
        """As `fusion`, for each of the domain's roles apart, such as starters, bench and teams."""
        return self._fusion("role")

    def attention_by_kind(self) -> pd.DataFrame:
        """For each kind of word, the mean beta of the top row, and the mean gamma of that row's top cell."""
        return attention.by_kind(self._digests)

    def attention_by_rank(self, column: str | None = None) -> pd.DataFrame:
        """A row's mean beta over a text's copied and its generated words, by its rank in `column`."""
        return attention.by_rank(self._digests, self.ranking_column(column))

    def attention_by_type(self, by: str = "kind", column: str | None = None) -> pd.DataFrame:
        """Each record type's gamma, weighted by beta: `by` "kind" of word, or by "rank" in `column`."""
        if by not in ("kind", "rank"):
            raise unknown("grouping", by, ("kind", "rank"))
        if by == "kind":
            return attention.types_by_kind(self._digests)
        return attention.types_by_rank(self._digests, self.ranking_column(column))

    def attention_by_date(self) -> pd.DataFrame:
        """By `games_ago`: the time encoder's attention for a row, and the delta of a copied number's cell."""
        return attention.by_date(self._digests)

    def ranking_column(self, column: str | None = None) -> str:
        """`column`, or else the domain's own choice, or else the first that holds numbers."""
        rows = (row for game in self.games for row in game.rows)
        cells = dict.fromkeys(cell for row in rows for cell in zip(row.columns, row.values, strict=True))
        numeric = list(dict.fromkeys(name for name, value in cells if figure(value or "") is not None))
        if not numeric:
            raise InputError("the tables hold no numbers by which to rank their rows")
        if (column := column or domain_of(self.games[0]).ranked_by or numeric[0]) not in numeric:
            raise unknown("column of numbers", column, numeric)
        return column

    def _fusion(self, *by: str) -> pd.DataFrame:
        cells = self.cells.set_index(["game", *by, "type"]).rename_axis(["game", *by, "column"])
        weights = cells.iloc[:, -len(self.dimensions) :].set_axis(self.dimensions, axis=1)
        lines = by_dimension(weights.where(cells["value"].notna(), axis=0))
        return mean_over_games(lines, [*by, "column", "dimension"], "cells")

    def _traces(self) -> Iterator[tuple[int, Trace]]:
        """One at a time. A trace has some megabytes, so it is a copy of the summary that keeps it."""
        traces = ((number, copy(summary).trace) for number, summary in enumerate(self.summaries))
        found = ((number, trace) for number, trace in traces if trace is not None)
        if (first := next(found, None)) is None:
            raise InputError(f"no network wrote these texts of the {self.model.name} system")
        return chain([first], found)

    @cached_property
    def _digests(self) -> attention.Digests:
        return {number: attention.digest(trace) for number, trace in self._traces()}

    @cached_property
    @torch.no_grad()
    def cells(self) -> pd.DataFrame:
        """A line per cell of each game, with a column of fusion weights for each dimension. `number` is its
        value if that is a whole number, and `past` the mean of those in its history window."""
        model, frames = self.model, list[pd.DataFrame]()
        lacking = InputError(f"the {model.name} system has no fusion gate")
        if not isinstance(model, NeuralModel):
            raise lacking
        for start in range(0, len(self.games), _GAMES_AT_ONCE):
            examples = model.examples(self.games[start : start + _GAMES_AT_ONCE], self._history)
            weights = model.network.encoder(collate_records(examples).to(model.network.device)).weights
            if "fusion" not in weights:
                raise lacking
            for example, fusion in zip(examples, weights["fusion"].cpu().numpy(), strict=True):
                cells, own = fusion_frames(example.game, fusion, self.dimensions)
                cells = cells.assign(game=len(frames), **_numbers(example))
                frames.append(cells.merge(own, left_index=True, right_index=True, suffixes=("", "_weight")))
        return pd.concat(frames, ignore_index=True)


def survey(
    model: Model, games: Sequence[Game], history: Iterable[Game] | None = None, **settings: Any
) -> Survey:
    """The arguments are those of `Model.describe_all`."""
    if not games:
        raise InputError("there are no games to survey")
    return Survey(model, History(games, history), settings)


def fusion_over_training(run: PathLike | Run) -> pd.DataFrame:
    """The mean weight of each dimension at each validation, from the run's log."""
    run = Run(run)
    lines = [
        (entry["epoch"], entry["step"], key.removeprefix("fusion_"), weight)
        for entry in run.log()
        for key, weight in entry.items()
        if key.startswith("fusion_")
    ]
    if not lines:
        raise InputError(
            f"{run.folder}: the log holds no fusion weights; the model has no fusion gate, "
            "or was trained before they were logged"
        )
    return pd.DataFrame(lines, columns=["epoch", "step", "dimension", "weight"])


def _numbers(example: Example) -> dict[str, list[float]]:
    def mean(rows: Iterable[Row], column: str) -> float:
        numbers = [n for row in rows if column in row.columns and (n := row.number(column)) is not None]
        return fmean(numbers) if numbers else np.nan

    rows = list(zip(example.game.rows, example.earlier, strict=True))
    return {
        "number": [mean([row], column) for row, _ in rows for column in row.columns],
        "past": [mean((then for _, then in past), column) for row, past in rows for column in row.columns],
    }


def _line(summary: Summary) -> dict[str, Any]:
    line = {"game": summary.game.title, "date": summary.game.date, "tokens": len(summary.tokens)}
    if (check := summary.check) is None:
        return line
    counts = dict(zip(("supported", "errors", "unchecked"), map(check.count, VERDICTS), strict=True))
    return line | counts | {"refusals": len(summary.refusals)}
