"""The main job on the simulated league, through the same notebooks that users run."""

import sys
from collections.abc import Mapping
from pathlib import Path

from t2tlib.domains.basketball.league import simulated_splits
from t2tlib.generation.loading import load_model
from t2tlib.io.files import PathLike, write_atomically
from t2tlib.lab.batch import run_notebook
from t2tlib.runs.locking import sole_writer
from t2tlib.widgets.front_page import front_page

_SHOWN = 4


def run_demo(out: PathLike, settings: str = "") -> Path:
    """Trains, evaluates and inspects, and returns the page that leads to it all. A second call resumes."""
    with sole_writer(Path(out) / ".demo.lock", "demo"):
        return _make_pages(out, settings)


def _make_pages(out: PathLike, settings: str) -> Path:
    model = str(Path(out) / "run")
    stages: Mapping[str, Mapping[str, str]] = {
        "train": {"settings": settings},
        "evaluate": {"model": model},
        "inspect": {"model": model},
    }
    for number, (notebook, parameters) in enumerate(stages.items(), 1):
        print(f"[{number}/{len(stages)}] running the {notebook} notebook", file=sys.stderr)
        run_notebook(notebook, parameters, out)
    league = simulated_splits()
    summaries = load_model(model).describe_all(league.test[:_SHOWN], league.games)
    index = Path(out) / "index.html"
    write_atomically(index, front_page(summaries))
    return index
