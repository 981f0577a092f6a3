"""Turns WeatherGov (Liang, Jordan and Klein 2009) into a data folder with a schema file.

It is read as dash-uvic/WeatherGovPlus has it: line n of NAME.src holds the records of line n of NAME.tgt.
"""

import re
import warnings
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path

from t2tlib.data.domain import SCHEMA_FILE
from t2tlib.data.text import detokenise
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, parse_lines, read_input, write_new_files
from t2tlib.io.sheets import csv_text

HELD_OUT = 200
"""Without a training part, so many of the test part's last forecasts validate, and the others train."""

_FIELDS = ("type", "time", "label", "min", "mean", "max", "mode")
_SEPARATOR = re.compile(r"\s*\[(?:X_)?SEP\]\s*")

_Forecast = list[list[str]]


def write_weathergov(source: PathLike, folder: PathLike) -> Path:
    """Writes `schema.toml`, `train.csv`, `valid.csv` and `test.csv`."""
    parts = {name: list(_forecasts(Path(source), name)) for name in ("valid", "test")}
    if (Path(source) / "train.src").exists():
        parts["train"] = list(_forecasts(Path(source), "train"))
    else:
        cut = len(parts["test"]) - min(HELD_OUT, len(parts["test"]) // 2)
        parts = {"train": parts["test"][:cut], "valid": parts["test"][cut:], "test": parts["valid"]}
        warnings.warn(
            f"{source} has no train.src, so its test part is split into {cut} forecasts to train on and "
            f"{len(parts['valid'])} to validate on, and its valid part is the test set",
            stacklevel=2,
        )
    contents = {SCHEMA_FILE: files(__package__).joinpath("weathergov.toml").read_text("utf-8")}
    for name, forecasts in parts.items():
        rows = (row for forecast in forecasts for row in forecast)
        contents[f"{name}.csv"] = csv_text([("forecast", "record", *_FIELDS, "text"), *rows])
    return write_new_files(folder, contents)


def _lines(path: Path) -> list[str]:
    text = "\n".join(parse_lines(read_input(path), path)).rstrip()
    return [line.strip().strip("'") for line in text.split("\n")]


def _forecasts(source: Path, name: str) -> Iterator[_Forecast]:
    """Each forecast's rows. The text stands on the first."""
    tables, texts = _lines(source / f"{name}.src"), _lines(source / f"{name}.tgt")
    if len(tables) != len(texts):
        raise InputError(f"{source}: {name}.src has {len(tables)} lines, and {name}.tgt {len(texts)}")
    for number, (line, text) in enumerate(zip(tables, texts, strict=True), 1):
        records = dict.fromkeys(_records(line, f"{source / name}.src: line {number}"))  # some come twice
        yield [
            [f"{name} {number}", f"{record[0]} {record[1]}", *record, "" if row else detokenise(text.split())]
            for row, record in enumerate(records)
        ]


def _records(line: str, place: str) -> Iterator[Sequence[str]]:
    records: list[dict[str, str]] = []
    for field in _SEPARATOR.split(line):
        name, bar, value = map(str.strip, field.partition("|"))
        if not bar or not (records or name == "type"):
            raise InputError(f"{place}: expected 'type | ...' and then 'name | value', found {field[:40]!r}")
        if name == "type":
            records.append({})
        records[-1][name] = value
    return (tuple(record.get(name, "") for name in _FIELDS) for record in records)
