"""Scores that a notebook leaves in its executed copy, in scrapbook's format, and the table of a batch."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import display

from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, read_json
from t2tlib.lab.parameters import declared_parameters

_SCRAP = "application/scrapbook.scrap.json+json"


def glue(name: str, data: Any) -> None:
    """Shows `data` and stores it in the cell's output. It must be JSON, so a dict's NaN is left out."""
    if isinstance(data, dict):
        data = {key: v for key, v in data.items() if not isinstance(v, float) or math.isfinite(v)}
    scrap = {"name": name, "data": data, "encoder": "json", "version": 1}
    metadata = {"scrapbook": {"name": name, "data": True, "display": False}}
    display({_SCRAP: scrap, "text/plain": f"{name}: {data}"}, metadata=metadata, raw=True)


def scraps_of(notebook: Mapping[str, Any]) -> dict[str, Any]:
    outputs = (output.get("data", {}) for cell in notebook["cells"] for output in cell.get("outputs", ()))
    return {data[_SCRAP]["name"]: data[_SCRAP]["data"] for data in outputs if _SCRAP in data}


def gather(folder: PathLike) -> pd.DataFrame:
    """A line for each notebook that papermill executed in or below `folder`: whether it `finished`, its
    parameters, and what it glued. A nested value gets a dotted name, as in `scores.bleu`."""
    lines = {}
    for file in sorted(Path(folder).rglob("*.ipynb")):
        notebook = read_json(file)
        if (run := notebook["metadata"].get("papermill")) and ".ipynb_checkpoints" not in file.parts:
            line = {"finished": bool(run.get("end_time")) and not run.get("exception")}
            line |= declared_parameters(notebook) | run.get("parameters", {}) | scraps_of(notebook)
            lines[file.relative_to(folder).as_posix()] = line
    if not lines:
        raise InputError(f"{folder}: holds no notebook that papermill executed")
    return pd.json_normalize(list(lines.values())).set_axis(pd.Index(lines, name="notebook"))
