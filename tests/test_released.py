"""Every public name of release 020b396 keeps its import path and its arguments.

released-020b396.json lists that commit's modules, with each name's parameters: `=` marks a default, and a
leading `.` a keyword-only one. Never regenerate it.
"""

import importlib
import inspect
import json
import re
import subprocess
import sys
from functools import reduce
from pathlib import Path

import pytest

import t2tlib
from t2tlib import _aliases

ROOT = Path(__file__).parents[1]
RELEASED = json.loads((ROOT / "tests/released-020b396.json").read_text())


def accepts(function, parameters):
    """Whether the fullest call and the barest, by position and by keyword, bind as they used to."""
    signature = inspect.signature(function)
    named = [word for word in parameters.split() if word[0] != "*"]
    positional = [word.rstrip("=") for word in named if word[0] != "."]
    keywords = {word.strip(".="): 0 for word in named if word[0] == "."}
    bound = signature.bind(*positional, **keywords).arguments
    assert all(bound.get(name) == name for name in positional if name != "self")
    required = [word for word in named if word[-1] != "="]
    signature.bind(
        *(w for w in required if w == "self"), **{w.lstrip("."): 0 for w in required if w != "self"}
    )
    stars = {p.kind for p in signature.parameters.values()}
    assert "**" not in parameters or inspect.Parameter.VAR_KEYWORD in stars


def test_every_released_name_is_there_with_its_arguments():
    faults = []
    for path, names in RELEASED.items():
        module = importlib.import_module(path)
        for name, parameters in names.items():
            try:
                found = reduce(getattr, name.split("."), module)
                if parameters is not None:
                    accepts(found, parameters)
            except (AttributeError, TypeError, AssertionError) as error:
                faults.append(f"{path}:{name}: {error}")
    assert faults == []


PROGRAM = """
import pickle, t2tlib
games = t2tlib.data.league.simulated_splits().test
from t2tlib.metrics.checking.checker import Checker
from t2tlib.data.splits import *
from t2tlib.inspection.history import History
import t2tlib.files, t2tlib.io.files
assert t2tlib.files is t2tlib.io.files and t2tlib.files.__name__ == "t2tlib.io.files"
assert load_splits is t2tlib.load_splits
assert pickle.loads(b"ct2tlib.summary\\nSummary\\n.") is t2tlib.Summary
assert games[0].require_basketball("this") is None
assert Checker(games[0], History(games).schedule).check(games[0].summary).errors == ()
"""


def test_a_program_of_that_release_runs():
    subprocess.run([sys.executable, "-c", PROGRAM], check=True)
    command = [sys.executable, "-m", "t2tlib.metrics.calibration", "--help"]
    assert "rotowire/" in subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_released_attributes_keep_their_values(league):
    model = t2tlib.load_model()
    assert [holder.domain for holder in (league, league.test[0], league.schema, model)] == [None] * 4
    assert t2tlib.domain_of(league.test[0]).name == t2tlib.domain_of(model).name == "basketball"


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        importlib.import_module("t2tlib.metrics.checking.nothing")
    assert not hasattr(importlib.import_module("t2tlib.data.splits"), "nothing")


def test_the_project_itself_uses_no_old_path():
    old = re.compile(rf"t2tlib[./]({'|'.join(_aliases.MODULES)})\b")
    places = ("t2tlib/**/*.py", "widgets/*.py", "notebooks/**/*.ipynb", "docs/*.md")
    files = (file for place in places for file in ROOT.glob(place))
    assert [file.name for file in files if old.search(file.read_text("utf-8"))] == []
