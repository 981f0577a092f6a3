"""The inspector with one more view: many games, any of which opens in the others."""

import json
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from t2tlib.errors import InputError
from t2tlib.inspection.survey import Survey, fusion_over_training
from t2tlib.io.files import PathLike
from t2tlib.runs.run import Run
from t2tlib.widgets.inspector import VIEWS, Inspector, Text, opening
from t2tlib.widgets.labels import type_label

if TYPE_CHECKING:
    from t2tlib.widgets.theme import Chart


class CorpusView(Inspector):
    """`run` is the model's folder, whose log holds the fusion weights over training."""

    views = (*VIEWS, "corpus")

    def __init__(self, survey: Survey, run: PathLike | Run | None = None) -> None:
        self.survey, self.run, self.index = survey, run, 0
        self._left: dict[int, dict[str, Text]] = {}  # the other games that have what-ifs
        self._tables = {
            "games": _records(survey.to_frame),
            "types": _records(survey.fusion),
            "roles": _records(survey.fusion_by_role),
            "training": _records(lambda: fusion_over_training(self._run())),
        }
        super().__init__(survey.summaries[0], "corpus")

    def figures(self) -> dict[str, Callable[..., "Chart"]]:
        from t2tlib.widgets import corpus_figures

        return super().figures() | {
            "games": lambda: corpus_figures.errors_by_game(self.survey),
            "types": lambda: corpus_figures.fusion_by_type(self.survey),
            "roles": lambda: corpus_figures.fusion_by_role(self.survey),
            "training": lambda: corpus_figures.training_fusion(self._run()),
        }

    def _run(self) -> PathLike | Run:
        if self.run is None:
            raise InputError("pass the model's run to CorpusView to see its fusion weights over training")
        return self.run

    def _data(self) -> dict[str, Any]:
        changed = [*self._left, *[self.index] * self.is_changed]
        opened = {"open": self.index, "changed": changed, "word": opening(self.texts["written"], "words")}
        return super()._data() | {"corpus": self._tables | opened}

    def _serve(self, request: Mapping[str, Any]) -> dict[str, str | None] | None:
        if "open" not in request:
            return super()._serve(request)
        if self.is_changed:
            self._left[self.index] = self.texts
        self.index = request["open"]
        summary = self.survey.summaries[self.index]
        self.baseline, self.texts = summary, self._left.pop(self.index, {}) or {"written": Text(summary)}
        return None


def _records(table: Callable[[], pd.DataFrame]) -> dict[str, Any]:
    """The table's lines, or why this model has none."""
    try:
        frame = table()
    except InputError as error:
        return {"lacking": str(error)}
    if "column" in frame:
        frame = frame.assign(label=frame["column"].map(type_label))
    lines = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return {"lines": json.loads(json.dumps(lines, default=str))}
