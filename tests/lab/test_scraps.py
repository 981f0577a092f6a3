import subprocess
import sys

import nbformat
import pytest
from samples import SMALL, small_splits

import t2tlib
from t2tlib.lab.scraps import gather
from t2tlib.lab.workspace import packaged_notebooks


def test_plain_papermill_logs_progress_and_its_batch_becomes_a_table(tmp_path):
    for name in ("train", "valid"):
        t2tlib.save_games(getattr(small_splits(), name), tmp_path / "data" / f"{name}.json")
    settings = " ".join(f"{key}={value}" for key, value in (SMALL | {"max_steps": 2}).items())
    words = "cc.ipynb", "--log-output", "-p", "system", "cc", "-p", "data", "data", "-p", "settings", settings
    command = [sys.executable, "-m", "papermill", packaged_notebooks()["train"], *words]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert "training:   0%" in log and "Passed unknown parameter" not in log

    failed = nbformat.read(tmp_path / "cc.ipynb", 4)
    del failed.cells[3:]
    failed.metadata.papermill.exception = True
    nbformat.write(failed, tmp_path / "data/failed.ipynb")
    nbformat.write(nbformat.v4.new_notebook(), tmp_path / "never-run.ipynb")
    table = gather(tmp_path)
    assert table.finished.to_dict() == {"cc.ipynb": True, "data/failed.ipynb": False}
    line, [entry] = table.loc["cc.ipynb"], t2tlib.Run(tmp_path / "out/run").log()
    assert (line.system, line.preset, line["scores.valid_loss"]) == ("cc", "", entry["valid_loss"])
    with pytest.raises(t2tlib.InputError, match="holds no notebook that papermill executed"):
        gather(tmp_path / "out")
