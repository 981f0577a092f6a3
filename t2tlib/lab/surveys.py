"""What the `survey` notebook calls."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from t2tlib.data.game import Game
from t2tlib.data.text import counted
from t2tlib.errors import InputError
from t2tlib.generation.loading import load_model
from t2tlib.inspection.survey import Survey, survey
from t2tlib.io.files import PathLike, write_atomically
from t2tlib.widgets.theme import Chart


def survey_runs(
    runs: Iterable[str], games: Sequence[Game], history: Sequence[Game], device: str
) -> dict[str, Survey]:
    """By the names of their systems, or as they were given where those are the same."""
    models = {run: load_model(run, device) for run in runs}
    are_distinct = len({model.name for model in models.values()}) == len(models)
    surveys = {
        model.name if are_distinct else run: survey(model, games, history, progress=True)
        for run, model in models.items()
    }
    for name, surveyed in surveys.items():  # here, a model that cannot write fails the notebook
        print(f"{name} wrote about {counted(len(surveyed.summaries), 'game')}.")
    return surveys


def figure_saver(out: PathLike) -> Callable[..., Chart | None]:
    """A function that draws a figure and saves it under a name, or says why these models have none."""

    def show(name: str, draw: Callable[..., Chart], *arguments: Any) -> Chart | None:
        files = {form: Path(out, f"{name}.{form}") for form in ("pdf", "csv")}
        try:
            figure = draw(*arguments)
        except InputError as error:
            print(f"No figure: {error}.")
            for file in files.values():  # or another model's would pass for this one's
                file.unlink(missing_ok=True)
            return None
        for form, file in files.items():
            write_atomically(file, figure.content(form))
        return figure

    return show
