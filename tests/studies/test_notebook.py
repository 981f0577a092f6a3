"""The form and the `study` notebook in a real JupyterLab."""

import dataclasses

import hand
import pytest
from playwright.sync_api import expect

from t2tlib import studies
from t2tlib.studies.forms import Response
from t2tlib.widgets.rating import RatingForm

FORM = """
from t2tlib import studies
from t2tlib.widgets.rating import RatingForm
RatingForm(studies.Study.load("errors.json"), "r1", "marked")
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).locator("visible=true")


def test_keys_stay_in_the_form_and_without_a_kernel_it_takes_no_answer(tab, errors):
    errors.save(tab.server.folder / "errors.json")
    tab.run(FORM, "# another cell")
    page, cells = tab.page, tab.sources()
    hand.click(button(page, "Start"))
    assert hand.is_in_view(page.locator(".t2t-rating .text"))
    page.keyboard.type("xdd")
    hand.click(page.locator("[data-word='3']"))
    page.keyboard.type("x1dd")  # in the notebook, "1" would make the cell a heading
    expect(page.locator(".t2t-rating [role=status]")).to_have_text("Saved")
    assert tab.sources() == cells
    assert Response.load(tab.server.folder / "marked/r1.json").answers == {
        "1.A.errors": "3-4 number\nunfinished"
    }

    tab.restart_kernel()
    expect(page.get_by_text("Run this cell again")).to_be_visible()
    expect(page.locator(".panels")).to_have_attribute("inert", "")

    tab.come_back_tomorrow()
    expect(page.get_by_text("The answers so far are in r1.json")).to_be_visible()
    hand.click(button(page, "Start"))
    expect(page.locator(".t2t-rating .text")).to_contain_text("The rain held off")
    expect(page.locator(".panels")).to_have_attribute("inert", "")
    expect(page.get_by_text("Error displaying widget").locator("visible=true")).to_have_count(0)


def test_a_click_in_the_example_leaves_nothing_for_a_real_study(tab):
    (path,) = tab.server.folder.rglob("study.ipynb")
    tab.open(path.relative_to(tab.server.folder).as_posix())
    tab.page.evaluate("window.jupyterapp.shell.currentWidget.content.activeCellIndex = 9")
    tab.command("notebook:run-all-above")
    hand.click(button(tab.page, "Start"))
    hand.click(tab.page.locator(".scale label").first)
    expect(tab.page.locator(".t2t-rating [role=status]")).to_have_text("Saved in this browser")
    assert not list(path.parent.rglob("r01.json"))


def test_a_dry_runs_answers_make_way_for_the_real_ones(best_worst, tmp_path):
    RatingForm(best_worst, "r1", tmp_path)._handle_custom_msg({"answers": {"1.AB.coherence": "A"}}, [])
    with pytest.warns(UserWarning, match="held the answers of a dry run"):
        real = RatingForm(dataclasses.replace(best_worst, simulated=False, seed=1), "r1", tmp_path)
    (aside,) = (tmp_path / "dry-runs").iterdir()
    assert (real.saved["answers"], Response.load(aside).answers) == ({}, {"1.AB.coherence": "A"})


def test_the_study_tells_who_sent_nothing_if_the_answers_do_not(t2t, best_worst, tmp_path):
    studies.simulate_answers(best_worst).save(tmp_path / "answers.csv")
    dataclasses.replace(best_worst, raters=(*best_worst.raters, "r4")).save(tmp_path / "study.json")
    out = t2t("study", "analyse", tmp_path / "answers.csv", "--study", tmp_path / "study.json")[1]
    assert "1 of 4 raters sent nothing: r4." in out
