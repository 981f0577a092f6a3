import re
from pathlib import Path

import pytest

import t2tlib

PAGE = Path(__file__).parents[2] / "docs" / "extending.md"


@pytest.fixture(autouse=True)
def examples(tmp_path, monkeypatch, league):
    """Works in a folder with the plug-ins of docs/extending.md, and a few games in data/."""
    for name, code in re.findall(r'```python title="(.*?)"\n(.*?)```', PAGE.read_text("utf-8"), re.S):
        (tmp_path / name).write_text(code)
    for name, games in (("train", league.train[:8]), ("valid", league.valid[:2]), ("test", league.test[:2])):
        t2tlib.save_games(games, tmp_path / "data" / f"{name}.json")
    monkeypatch.chdir(tmp_path)
