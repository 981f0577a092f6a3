"""The main job on the simulated league, through the same notebooks that users run."""

import sys
from collections.abc import Mapping
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from t2tlib.data.text import detokenise
from t2tlib.domains.basketball.league import simulated_splits
from t2tlib.generation.loading import load_model
from t2tlib.io.files import PathLike, read_json, write_atomically
from t2tlib.io.output_folder import OutputFolder
from t2tlib.lab.batch import run_notebook
from t2tlib.lab.scraps import scraps_of
from t2tlib.runs.locking import sole_writer
from t2tlib.widgets.view import asset, page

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


def run_demo(out: PathLike, settings: Mapping[str, Any]) -> Path:
    """Trains, evaluates and inspects, and returns the page that leads to it all. A second call resumes."""
    index, folder = (
        Path(out, "index.html"),
        OutputFolder(out, "front-page", "index.html", b"t2tlib demo</h1>"),
    )
    with sole_writer(Path(out, ".demo.lock"), "demo"), folder.writing([index.name]):
        parameters: dict[str, Any] = {"settings": {**_RECIPE, **settings}}
        for number, notebook in enumerate(("train", "evaluate", "inspect"), 1):
            print(f"[{number}/3] running the {notebook} notebook", file=sys.stderr)
            run_notebook(notebook, parameters, out)
            parameters = {"model": scraps_of(read_json(Path(out, "train.ipynb")))["run"]}
        write_atomically(index, _front_page(parameters["model"]))
    return index


def _front_page(model: str) -> str:
    """The first summary in the inspector, and the others beside their references."""
    league = simulated_splits()
    first, *others = load_model(model).describe_all(league.test[:_SHOWN], league.games, guard=True)
    rows = "".join(
        f"<tr><th>{escape(summary.game.title)}</th><td>{escape(summary.text)}</td>"
        f"<td>{escape(detokenise(summary.game.summary))}</td></tr>"
        for summary in others
    )
    body = Template(asset("front_page.html"))
    return page("t2tlib demo", body.substitute(inspector=first.inspector().complete().to_html(), rows=rows))
