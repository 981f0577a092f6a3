"""The main job on the simulated league, through the same notebooks that users run."""

import sys
from collections.abc import Mapping
from pathlib import Path

from t2tlib.domains.basketball.league import simulated_splits
from t2tlib.generation.loading import load_model
from t2tlib.io.files import PathLike, write_atomically
from t2tlib.io.output_folder import OutputFolder
from t2tlib.lab.batch import run_notebook
from t2tlib.runs.locking import sole_writer
from t2tlib.runs.run import Run
from t2tlib.widgets.front_page import front_page

_SHOWN = 4
# In a minute the time encoder learns nothing of the past. With a record for its streak, a team's run is told.
_RECIPE = {
    "rich_records": True,
    "optimizer": "muon",
    "learning_rate": 0.01,
    "person_dropout": 1,
    "group_dropout": 1,
    "fusion_width": 1,
}


def run_demo(out: PathLike, settings: str = "") -> Path:
    """Trains, evaluates and inspects, and returns the page that leads to it all. A second call resumes."""
    with (
        sole_writer(Path(out) / ".demo.lock", "demo"),
        OutputFolder(out, "front-page", "index.html", b"<h1>t2tlib demo</h1>").writing(["index.html"]),
    ):
        return _make_pages(out, settings)


def _recipe(run: Run) -> str:
    """A run that was started on the plain preset resumes on it."""
    if run.manifest_file.exists() and not vars(run.config()).items() & _RECIPE.items():
        return ""
    return " ".join(f"{name}={str(value).lower()}" for name, value in _RECIPE.items())


def _make_pages(out: PathLike, settings: str) -> Path:
    model = str(Path(out) / "run")
    stages: Mapping[str, Mapping[str, str]] = {
        "train": {"settings": f"{_recipe(Run(model))} {settings}"},
        "evaluate": {"model": model},
        "inspect": {"model": model},
    }
    for number, (notebook, parameters) in enumerate(stages.items(), 1):
        print(f"[{number}/{len(stages)}] running the {notebook} notebook", file=sys.stderr)
        run_notebook(notebook, parameters, out)
    league = simulated_splits()
    summaries = load_model(model).describe_all(league.test[:_SHOWN], league.games, guard=True)
    index = Path(out) / "index.html"
    write_atomically(index, front_page(summaries))
    return index
