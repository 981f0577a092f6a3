"""A model over many games: how it fuses records, and where it errs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import pandas as pd
import torch

from t2tlib.data.batches import collate_records
from t2tlib.data.domain import domain_of
from t2tlib.data.examples import Example
from t2tlib.data.game import Game
from t2tlib.errors import InputError
from t2tlib.generation.history import History
from t2tlib.generation.model import Model
from t2tlib.generation.neural import NeuralModel
from t2tlib.generation.summary import Summary
from t2tlib.io.files import PathLike
from t2tlib.runs.run import Run

_GAMES_AT_ONCE = 8


class Survey:
    """Nothing is computed until it is asked for, and the fusion weights need no decoding."""

    def __init__(self, model: Model, history: History, progress: bool, settings: dict[str, Any]) -> None:
        self.model, self.games = model, history.subjects
        self._history, self._progress, self._settings = history, progress, settings

    @cached_property
    def summaries(self) -> list[Summary]:
        return self.model.describe_all(
            self.games, self._history.games, progress=self._progress, **self._settings
        )

    def to_frame(self) -> pd.DataFrame:
        """A line per game. `index` is its place in `summaries`."""
        return pd.DataFrame(
            [{"index": index, **_line(summary)} for index, summary in enumerate(self.summaries)]
        )

    def fusion(self) -> pd.DataFrame:
        """The mean weight of each dimension by record type, over the filled cells."""
        return self._mean_by("column")

    def fusion_by_role(self) -> pd.DataFrame:
        """As `fusion`, for each of the domain's roles apart, such as starters, bench and teams."""
        return self._mean_by("role", "column")

    def _mean_by(self, *keys: str) -> pd.DataFrame:
        groups = self._cells.groupby([*keys, "dimension"], sort=False)["weight"]
        return groups.agg(weight="mean", cells="size").reset_index()

    @property
    def dimensions(self) -> tuple[str, ...]:
        return self.model.network.dimensions if isinstance(self.model, NeuralModel) else ()

    @cached_property
    def _cells(self) -> pd.DataFrame:
        lines = [
            (role, column, dimension, weight)
            for example, fusion in self.fused()
            for role, column, weights in _filled_cells(example.game, fusion)
            for dimension, weight in zip(self.dimensions, weights, strict=True)
        ]
        return pd.DataFrame(lines, columns=["role", "column", "dimension", "weight"])

    @torch.no_grad()
    def fused(self) -> Iterator[tuple[Example, list[list[list[float]]]]]:
        """Each game as the network reads it, with its fusion weights (row column dimension)."""
        model, lacking = self.model, InputError(f"the {self.model.name} system has no fusion gate")
        if not isinstance(model, NeuralModel):
            raise lacking
        for start in range(0, len(self.games), _GAMES_AT_ONCE):
            examples = model.examples(self.games[start : start + _GAMES_AT_ONCE], self._history)
            weights = model.network.encoder(collate_records(examples).to(model.network.device)).weights
            if "fusion" not in weights:
                raise lacking
            yield from zip(examples, weights["fusion"].tolist(), strict=True)


def survey(
    model: Model,
    games: Sequence[Game],
    history: Iterable[Game] | None = None,
    *,
    progress: bool = False,
    **settings: Any,
) -> Survey:
    """The arguments are those of `Model.describe_all`."""
    return Survey(model, History(games, history), progress, settings)


def fusion_over_training(run: PathLike | Run) -> pd.DataFrame:
    """The mean weight of each dimension at each validation, from the run's log."""
    run = Run(run)
    log = run.log()
    lines = [
        (entry["epoch"], entry["step"], key.removeprefix("fusion_"), entry[key])
        for key in dict.fromkeys(key for entry in log for key in entry if key.startswith("fusion_"))
        for entry in log
        if key in entry
    ]
    if not lines:
        raise InputError(
            f"{run.folder}: the log holds no fusion weights; the model has no fusion gate, "
            "or was trained before they were logged"
        )
    return pd.DataFrame(lines, columns=["epoch", "step", "dimension", "weight"])


def _filled_cells(game: Game, fusion: list[list[list[float]]]) -> Iterator[tuple[str, str, list[float]]]:
    """Each one's role, column and weights, from `fusion` (row column dimension), which may be padded."""
    rows = ((table, row) for table in game.tables for row in table.rows)
    for (table, row), by_column in zip(rows, fusion, strict=False):
        for column, value, weights in zip(row.columns, row.values, by_column, strict=False):
            if value is not None:
                yield domain_of(game).role(table, row), column, weights


def _line(summary: Summary) -> dict[str, Any]:
    line = {"game": summary.game.title, "date": summary.game.date, "tokens": len(summary.tokens)}
    if (check := summary.check) is None:
        return line
    verdicts = {"supported": "supported", "errors": "contradicted", "unchecked": "not checkable"}
    counts = {
        name: sum(found.verdict == verdict for found in check.findings) for name, verdict in verdicts.items()
    }
    return line | counts | {"refusals": len(summary.refusals)}
