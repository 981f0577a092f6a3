import csv
import json

import nbformat
import pandas as pd
import pytest

from t2tlib import studies
from t2tlib.studies import Table
from t2tlib.widgets.study_report import Report

AWKWARD = ["=1+1", "<b>R&D</b>", "[a_b] 50% $x^$ \\ {~} #1", "x|y\nz"]


@pytest.fixture
def table():
    frame = pd.DataFrame(
        {"System": AWKWARD, "Score": [-1.005, -0.001, None, 2.0], "p": [0.0002, 0.5, 1, None]}
    )
    return Table("scores", "R&D", frame, {"p": "p"})


def test_latex(table):
    lines = table.to_latex().splitlines()
    assert lines[3] == r"\begin{tabular}{lrr}"
    assert lines[7:11] == [
        r"=1+1 & $-$1.00 & \textless{} 0.001 \\",
        r"\textless{}b\textgreater{}R\&D\textless{}/b\textgreater{} & 0.00 & 0.500 \\",
        r"{[}a\_b] 50\% \$x\textasciicircum{}\$ \textbackslash{} \{\textasciitilde{}\} \#1 &  & 1.000 \\",
        r"x\textbar{}y z & 2.00 &  \\",
    ]
    assert r"\caption{R\&D.}" in lines


def test_markdown_and_csv(table):
    assert "| &lt;b&gt;R&amp;D&lt;/b&gt; | 0.00 | 0.500 |" in (
        markdown := " ".join(table.to_markdown().split())
    )
    assert r"| x\|y z | 2.00 | |" in markdown
    assert list(csv.reader(table.to_csv().splitlines()))[1] == ["'=1+1", "-1.005", "0.0002"]


def test_the_report_shows_names_as_they_are_and_labels_every_simulated_table(page, tmp_path):
    study = studies.ratings_study({name: ["One.", "Two."] for name in AWKWARD[:3]}, raters=3)
    first, second = (studies.analyse(studies.simulate_answers(study, seed, careless=seed)) for seed in (0, 1))
    comparison = studies.compare([studies.Findings.of(first, "<i>"), studies.Findings.of(second, "$x^$")])
    page.goto(Report(second, comparison, "<u>Title").save(tmp_path).as_uri())
    assert page.locator("h1").inner_text() == "<u>Title"
    assert set(AWKWARD[:3]) <= set(page.locator("td").all_inner_texts())
    assert page.eval_on_selector_all("img", "all => all.map(image => image.naturalWidth > 0)") == [True] * 3
    tables = list((tmp_path / "tables").iterdir())
    assert {path.suffix for path in tables} == {".md", ".csv", ".tex"}
    assert all("Simulated" in path.read_text() for path in tables)
    assert all("Simulated" in path.read_text() for path in (tmp_path / "figures").glob("*.svg"))

    (tmp_path / "tables/mine.tex").write_text("kept")
    Report(first).save(tmp_path)
    assert not list(tmp_path.glob("tables/*exclusions*"))
    assert (tmp_path / "tables/mine.tex").exists()


def test_the_notebook(t2t, tmp_path):
    assert t2t("run", "study", "--out", tmp_path)[0] == 0
    cells = nbformat.read(tmp_path / "study.ipynb", 4).cells
    shown = [
        output["data"]["text/plain"]
        for cell in cells
        for output in cell.get("outputs", [])
        if "data" in output
    ]
    assert "Clarity, change in % 11.17 14.170 NO 11.66 on the unshifted scale" in " ".join(shown[-1].split())
    assert json.loads((tmp_path / "report/findings.json").read_text())["simulated"] is True
