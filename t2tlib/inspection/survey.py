"""A model over many games: how it fuses records, and where it errs."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd
import torch

from t2tlib.data.batches import collate_records
from t2tlib.data.examples import Example
from t2tlib.data.findings import VERDICTS
from t2tlib.data.game import Game, Row
from t2tlib.errors import InputError
from t2tlib.generation.history import History
from t2tlib.generation.model import Model
from t2tlib.generation.neural import NeuralModel
from t2tlib.generation.summary import Summary
from t2tlib.inspection.cells import fusion_frame, mean_weights
from t2tlib.io.files import PathLike
from t2tlib.runs.run import Run

_GAMES_AT_ONCE = 8


class Survey:
    """Nothing is computed until it is asked for, and the fusion weights need no decoding."""

    def __init__(self, model: Model, history: History, settings: dict[str, Any]) -> None:
        self.model, self.games, self._history, self._settings = model, history.subjects, history, settings
        self.dimensions = model.network.dimensions if isinstance(model, NeuralModel) else ()

    @cached_property
    def summaries(self) -> list[Summary]:
        return self.model.describe_all(self.games, self._history.games, **self._settings)

    def to_frame(self) -> pd.DataFrame:
        """A line per game. `index` is its place in `summaries`."""
        return pd.DataFrame(list(map(_line, self.summaries))).reset_index()

    def fusion(self) -> pd.DataFrame:
        """The mean weight of each dimension by record type, over the filled cells."""
        return mean_weights(self.cells, self.dimensions)

    def fusion_by_role(self) -> pd.DataFrame:
        """As `fusion`, for each of the domain's roles apart, such as starters, bench and teams."""
        return mean_weights(self.cells, self.dimensions, "role")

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
                cells = fusion_frame(example.game, fusion, self.dimensions)
                frames.append(cells.assign(game=len(frames), **_numbers(example)))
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
