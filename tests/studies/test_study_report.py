import json

import nbformat

from t2tlib import studies
from t2tlib.studies.simulation import simulate_response
from t2tlib.widgets.study_report import Report

AWKWARD = ["=1+1", "<b>R&D</b>", "[a_b] 50% $x^$ \\ {~} #1", "x|y\nz"]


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


def test_the_notebook_collects_what_came_back(t2t, best_worst, tmp_path):
    best_worst.save(tmp_path / "study.json")
    simulate_response(best_worst, "r2", seed=7).save(tmp_path / "back/r2.json")
    given = ("-p", "study", tmp_path / "study.json", "-p", "returned", tmp_path / "back")
    assert t2t("run", "study", *given, "--out", tmp_path / "out")[0] == 0
    assert "2 of 3 raters sent nothing: r1, r3." in (tmp_path / "out/report/index.html").read_text()


def test_the_notebook_spares_the_report_that_it_compares_with(t2t, best_worst, tmp_path):
    best_worst.save(tmp_path / "study.json")
    earlier = studies.analyse(studies.simulate_answers(best_worst, seed=7))
    findings = tmp_path / "report/findings.json"
    Report(earlier).save(findings.parent, studies.Findings.of(earlier, "earlier"))
    before = findings.read_bytes()
    given = ("-p", "study", tmp_path / "study.json", "-p", "against", findings.parent)
    status, _, error = t2t("run", "study", *given, "--out", tmp_path)
    assert (status, findings.read_bytes()) == (2, before)
    assert "would be overwritten" in error
