import inspect
import re
import shutil
import sys
from html import escape
from unittest.mock import Mock

import nbformat
import numpy as np
import pandas as pd
import pytest
from in_process import execute
from language_models import skipped_without_the_hub
from playwright.sync_api import expect

import t2tlib
from t2tlib.course import lesson as lesson_module
from t2tlib.course.dials import NOTICE, Dials
from t2tlib.course.exercise import Verdict
from t2tlib.course.lesson import SHIPPED, Lesson, cached_run, course_config
from t2tlib.course.listing import source
from t2tlib.course.tables import agreement_table
from t2tlib.course.writing import HOT, form_figure
from t2tlib.lab.export import export_html
from t2tlib.lab.workspace import packaged_notebooks
from t2tlib.model.fusion import FusionGate
from t2tlib.widgets.table_figures import attribution_figure
from t2tlib.widgets.theme import Chart

LESSONS = [name for name in packaged_notebooks() if name.startswith("lessons/")]
CLAIMS = {}


def claims_of(name):
    """Registers a check of what a lesson's prose says about its outputs."""
    return lambda check: CLAIMS.setdefault(f"lessons/{name}", check)


@claims_of("1-records")
def the_window_holds_only_earlier_games(v, charts):
    timeline = v["timeline"](window=10).to_frame()
    window = timeline[timeline["part"] == "in the window"]
    assert len(window) == 10 and window["date"].max() < v["game"].date < timeline["date"].max()
    shown = re.findall(r"<td>(\d+)<", v["box_score"](v["game"]).data)
    assert {token for token in v["game"].summary if token.isdecimal()} <= set(shown)
    assert charts[0].min().min() == 0 < charts[0].std().max()


@claims_of("2-copying")
def an_edited_number_is_copied(v, charts):
    assert charts[0]["copy"][v["lesson"].points_at] > 0.9
    assert "41" in " ".join(v["rewrite"]().to_frame()["after"])


@claims_of("3-dimensions")
def a_change_reaches_along_its_cross(v, charts):
    tonight, earlier, trained = (
        set(chart.stack().loc[lambda moved: moved > 0].index) for chart in charts[:3]
    )
    star, table = v["star"], charts[0].loc["row"]
    cross = {("row", star, column) for column in table} | {("column", row, "PTS") for row in table.index}
    assert trained <= tonight == cross | {("time", star, "PTS")}
    assert earlier == {("time", star, "PTS")}
    assert any(f"averaged at least {HOT} points" in " ".join(game.summary) for game in v["lesson"].history)

    form, difference = charts[3:]
    assert (
        form.query("points < @HOT")["chance"].max() < 0.1 < 0.8 < form.query("points > @HOT")["chance"].min()
    )
    assert "He had averaged" in " ".join(difference["after"]) and "He had" not in " ".join(
        difference["before"]
    )
    he = v["hot"].attribution(v["hot"].tokens.index("He")).past.to_frame()
    leading = he.nlargest(3, "integrated_gradients")
    assert set(zip(leading["row"], leading["column"], strict=True)) == {(star, "PTS")}


@claims_of("4-fusion")
def the_weights_add_up_and_silence_costs(v, charts):
    table = v["silence_table"](v["lesson"], games=1)
    assert table["its mean weight"].sum() == pytest.approx(1, abs=0.01)
    assert table["loss per token"].max() > table["loss per token"]["nothing"] > 0
    timeless = v["without"]().to_frame()
    assert "averaged" in " ".join(timeless["before"]) and "averaged" not in " ".join(timeless["after"])


@claims_of("5-dual-attention")
def the_row_holds_still_and_a_pin_moves_it(v, charts):
    lesson, table = v["lesson"], v["attention_table"](v["summary"], v["sentence"])
    assert np.allclose(table["β"] * table["γ"], table["α"], atol=0.02)
    assert set(table["row"][[lesson.name_at, lesson.points_at]]) == {lesson.star.entity}
    assert lesson.rival.entity in " ".join(v["pinned"]().to_frame()["after"])


@claims_of("6-beam-search")
def the_verb_is_a_fork_and_one_beam_is_a_line(v, charts):
    assert {"beat", "defeated"} <= set(charts[0].query("chance > 0.2")["word"])
    assert v["search"](beam=1).to_frame()["step"].is_unique


@claims_of("7-measuring")
def each_measure_has_its_blind_spot(v, charts):
    scores = v["compare"](v["spoilt"], v["games"], relexicalised=False, resamples=1).scores.drop(
        columns="rg_count"
    )
    assert (scores.loc["other words"].drop("bleu") == 100).all()
    assert scores["bleu"]["other words"] < scores["bleu"]["wrong points"]
    assert (scores.loc["wrong winner"] > scores.loc["wrong points"]).all()
    assert scores["rg_precision"]["first sentence"] == 100 > 2 * scores["cs_recall"]["first sentence"]
    assert scores.loc["backwards"].drop("co").min() > 90 > 3 * scores["co"]["backwards"]
    checks = v["check_all"](v["spoilt"]["other words"], v["games"], v["lesson"].history)
    assert not any(check.errors for check in checks)
    assert list(v["check"]()["verdict"]) == ["supported", "contradicted"]


@claims_of("8-explanation")
def unattended_cells_decide_the_name(v, charts):
    trade = charts[-1]
    assert trade["attention"].max() < 0.1
    assert trade["chance"].iloc[-1] < trade["chance"].iloc[0] / 2


@claims_of("9-language-model")
def a_few_heads_find_the_cell_and_the_last_layer_does_not(v, charts):
    theirs, papers = (own.mean(numeric_only=True) for _, own in charts[0].groupby("model", sort=False))
    assert papers["time"] == 0 < theirs["time"] and papers["cell"] > theirs["cell"]
    assert theirs["column"] > theirs["row"] and papers["row"] > papers["column"]
    assert theirs["cell"] > 3 * v["look"](str(v["layers"][0])).numbers["cell"].mean()


def test_lesson_8_tells_agreement_from_trifles():
    lesson = Lesson()
    verb, number = agreement_table(lesson.summary, [lesson.points_at - 1, lesson.points_at]).to_numpy()
    assert list(verb[2:]) == ["none matters", "none matters", "", ""]
    assert set(number[1:4]) == {f"{lesson.star.entity}: PTS"}
    assert min(int(share.rstrip("%")) for share in number[4:]) > 10
    for axes in attribution_figure(lesson.summary.attribution(lesson.points_at - 1)).axes[1:]:
        assert max(abs(bar.get_width()) for bar in axes.patches) < 0.01 * np.ptp(axes.get_xlim())


@pytest.mark.parametrize("name", sorted({*LESSONS, *CLAIMS}))
def test_a_lesson_runs_and_shows_what_it_says(name):
    with skipped_without_the_hub():
        notebook, variables, values = execute(name)
    CLAIMS[name](variables, [v.numbers for v in values if isinstance(v, Chart)])

    [dials] = (value for value in values if isinstance(value, Dials))
    before, dial = dials.result.value, next(iter(dials.dials.values()))
    if hasattr(dial, "options"):
        dial.index = (dial.index + 1) % len(dial.options)
    else:
        dial.value += " He had 99 assists." if isinstance(dial.value, str) else 1
    assert dials.result.value != before and 'role="alert"' not in dials.result.value

    [verdict] = (value for value in values if isinstance(value, Verdict))
    exercise = variables["exercise"]
    stub = inspect.signature(variables[exercise.answer.__name__])
    assert verdict.status == "unsolved"
    assert list(stub.parameters) == list(inspect.signature(exercise.answer).parameters)
    exec(exercise.solution().data.split("````")[1].removeprefix("python"), variables)  # as if it were pasted
    assert exercise.check(variables[exercise.answer.__name__])

    page = export_html(notebook, name).partition("<body")[2]
    assert all(part in page for part in ('display="block"', "t2tlib/", "data:image/png", NOTICE, "<details>"))
    assert not re.search(r"\$|\\[a-z]{3}", re.sub(r'alttext="[^"]*"|(?s:<(script|style).*?</\1>)', "", page))


def test_a_lesson_runs_in_batch_and_its_page_works_offline(t2t, page, tmp_path):
    status, out, _ = t2t("run", "lessons/5-dual-attention", "--out", tmp_path)
    assert (status, out) == (0, f"{tmp_path / '5-dual-attention.html'}\n")
    page.goto((tmp_path / "5-dual-attention.html").as_uri())
    for shown in ("math[display=block]", ".inspector [data-word]", f"text={NOTICE}", "text=Not solved yet"):
        expect(page.locator(shown).first).to_be_visible()
    expect(page.locator("details pre")).to_be_hidden()
    page.click("text=Show a solution")
    expect(page.locator("details pre")).to_be_visible()


def test_a_listing_is_the_installed_source():
    listing, (lines, line) = source(FusionGate).data, inspect.getsourcelines(FusionGate)
    assert f"`t2tlib/model/fusion.py`, line {line}" in listing and "".join(lines) in listing


def test_dials_show_a_refusal_and_text_as_text():
    def show(name="<b>"):
        if name == "<i>":
            raise t2tlib.InputError(f"no player {name}")
        return pd.DataFrame({"name": [name]})

    dials = Dials(show)
    assert dials.still_html().count(escape("<b>")) == 2
    dials.dials["name"].value = "<i>"
    assert dials.result.value == '<p role="alert">no player &lt;i&gt;</p>'
    with pytest.raises(t2tlib.InputError, match="did you mean 'name'"):
        Dials(show, names=["a"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('"full"', '"cc"', "its system is cc"), ('"time": true', '"time": false', "time is off")],
)
def test_another_model_is_refused(tmp_path, old, new, message):
    (tmp_path / "run.json").write_text((SHIPPED / "run.json").read_text().replace(old, new))
    with pytest.raises(t2tlib.InputError, match=f"the paper's whole model on basketball, but {message}"):
        Lesson(tmp_path)


def test_the_shipped_model_is_its_recipes_and_the_papers_stands_in():
    assert Lesson().model.config == course_config()
    for model, verdict in (("", "follows"), ("full", "misses")):
        assert f"{verdict} the rule" in form_figure(Lesson(model), range(4, 41, 36)).get_suptitle()


def test_in_colab_the_first_cell_installs_the_package(monkeypatch):
    [cell] = {nbformat.read(packaged_notebooks()[name], 4).cells[1].source for name in LESSONS}
    colab, installed = Mock(), []
    colab.files.upload.return_value = {"t2tlib-1-py3-none-any.whl": b""}
    monkeypatch.setitem(sys.modules, "google.colab", colab)
    monkeypatch.setattr("subprocess.check_call", installed.append)
    exec(cell, {})
    assert installed == []
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    exec(cell, {})
    assert installed[-1][-2:] == ["--no-deps", "t2tlib-1-py3-none-any.whl"]
    assert colab.output.enable_custom_widget_manager.call_count == 2


def test_the_model_is_trained_once_for_each_seed(league, tmp_path, monkeypatch):
    monkeypatch.setattr(lesson_module, "user_cache_path", lambda name: tmp_path)
    splits = t2tlib.Splits(league.train[:8], league.valid[:2])
    config = t2tlib.make_config(settings={"epochs": 1, "width": 8})
    run = cached_run(splits, config)
    written = run.weights_file.stat().st_mtime_ns
    assert cached_run(splits, config).weights_file.stat().st_mtime_ns == written
    assert cached_run(splits, config.replace(seed=2)).folder != run.folder

    run.weights_file.write_bytes(b"damaged")
    with pytest.raises(t2tlib.InputError, match=re.escape(f"delete {run.folder} to train anew")):
        cached_run(splits, config)
    shutil.rmtree(tmp_path / "course")
    (tmp_path / "course").write_text("a file")
    with pytest.raises(t2tlib.InputError, match="cannot keep the lessons' model here"):
        cached_run(splits, config)
