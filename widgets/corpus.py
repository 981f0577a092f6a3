"""The inspector with one more view: many games, any of which opens in the others."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from t2tlib.errors import InputError
from t2tlib.inspection.survey import Survey, fusion_over_training
from t2tlib.io.files import PathLike
from t2tlib.widgets.inspector import VIEWS, Inspector, _Text
from t2tlib.widgets.labels import heading
from t2tlib.widgets.readings import shown_game

if TYPE_CHECKING:
    import pandas as pd

    from t2tlib.generation.summary import Summary
    from t2tlib.runs.run import Run
    from t2tlib.widgets.theme import Chart


class CorpusView(Inspector):
    """`run` is the model's folder, whose log holds the fusion weights over training."""

    views = (*VIEWS, "corpus")

    def __init__(self, survey: Survey, run: PathLike | Run | None = None) -> None:
        if not survey.summaries:
            raise InputError("there are no games to show")
        self.survey, self.run, self.index = survey, run, 0
        self._left: dict[int, tuple[Summary, dict[str, _Text]]] = {}  # the other games that have what-ifs
        tables: dict[str, Callable[[], pd.DataFrame]] = {
            "games": survey.to_frame,
            "types": survey.fusion,
            "roles": survey.fusion_by_role,
            "training": lambda: fusion_over_training(self._run()),
        }
        self._tables = {name: _records(table) for name, table in tables.items()}
        super().__init__(survey.summaries[0], "corpus")

    def _run(self) -> PathLike | Run:
        if self.run is None:
            raise InputError("pass the model's run to CorpusView to see its fusion weights over training")
        return self.run

    def _data(self) -> dict[str, Any]:
        changed = [*self._left, *[self.index] * self.is_changed]
        return super()._data() | {"corpus": self._tables | {"open": self.index, "changed": changed}}

    def _serve(self, request: Mapping[str, Any]) -> dict[str, str | None] | None:
        if "open" not in request:
            return super()._serve(request)
        if self.is_changed:
            self._left[self.index] = self.baseline, self._texts
        self.index = request["open"]
        if self.index in self._left:
            self.baseline, self._texts = self._left.pop(self.index)
            self.game = shown_game(self.summary)
        else:
            self._open(self.survey.summaries[self.index])
        self.title = str(self.game)
        self.data = self._data()
        return None

    def _first_figure(self, view: str, focus: str) -> str:
        return "games" if view == "corpus" else super()._first_figure(view, focus)

    def _figures(self) -> dict[str, Callable[[], Chart]]:
        from t2tlib.widgets import corpus_figures

        return super()._figures() | {
            "games": partial(corpus_figures.errors_by_game, self.survey),
            "types": partial(corpus_figures.fusion_by_type, self.survey),
            "roles": partial(corpus_figures.fusion_by_role, self.survey),
            "training": lambda: corpus_figures.training_fusion(self._run()),
        }


def _records(table: Callable[[], pd.DataFrame]) -> dict[str, Any]:
    """The table's lines, or why this model has none."""
    try:
        frame = table()
    except InputError as error:
        return {"lacking": str(error)}
    if "column" in frame:
        frame = frame.assign(heading=frame["column"].map(heading))
    if "date" in frame:
        frame = frame.assign(date=frame["date"].map(str))
    return {"lines": json.loads(frame.to_json(orient="records", double_precision=4))}
