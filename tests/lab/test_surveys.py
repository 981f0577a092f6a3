import nbformat
import pandas as pd

from t2tlib.lab.batch import run_notebook


def test_the_notebook_saves_the_figures_that_a_model_has(tmp_path, capsys):
    executed = run_notebook("survey", {"model": "cc", "limit": 2}, tmp_path, as_page=False)
    notebook = nbformat.read(executed, 4)
    saved = {file.name for file in tmp_path.glob("*-*.*")}
    assert len(saved) == 8 and saved < set(notebook.metadata.t2t.writes)
    assert set(pd.read_csv(tmp_path / "attention-by-rank.csv")["games"]) <= {1, 2}
    streams = [out for cell in notebook.cells for out in cell.get("outputs", ()) if "text" in out]
    assert "No figure: the cc system has no fusion gate" in str(streams)
    assert {out.name for out in streams} == {"stdout"}  # progress is not painted as an error
    said = capsys.readouterr().err
    assert "writing: 100%" in said and said.endswith("]\n") and "No figure" not in said
