"""The saved inspector, which has no kernel."""

import dataclasses
import re
from pathlib import Path

import hand
import numpy as np
import pandas as pd
import pytest
import torch
from playwright.sync_api import expect
from samples import invented_game, small_config, small_splits, untrained

import t2tlib
from t2tlib import Intervention
from t2tlib.config.registry import names
from t2tlib.course.lesson import Lesson
from t2tlib.decoding.refusals import Refusal
from t2tlib.domains.basketball.schema import BASKETBALL
from t2tlib.generation.neural import NeuralModel
from t2tlib.inspection.cells import cell_read, departures
from t2tlib.model.network import make_network
from t2tlib.training.corpus import Corpus
from t2tlib.widgets.inspector import VIEWS, Inspector

POINTS = "td[data-row='0'][data-column='4']"


def shown(page, card):
    return page.locator(".card").nth(card).locator(".meter b").all_inner_texts()


def percent(*weights):
    return [f"{round(float(weight) * 100)}%" for weight in weights]


def open_view(page, view):
    page.locator(f"[data-key='tab:{view}']").dispatch_event("click")
    return page.locator(".inspector").inner_text()


def test_a_word_shows_the_traces_numbers(show, summary):
    page, trace = show(summary), summary.trace
    page.hover("[data-word='3']")
    row = trace.beta[3].argmax()
    assert shown(page, 0)[:1] == percent(trace.copy[3])
    assert shown(page, 1) == percent(*(chance for _, chance in trace.alternatives[3]))
    best = [shown(page, card)[0] for card in (2, 3, 4)]
    assert best == percent(trace.beta[3].max(), trace.gamma[3, row].max(), trace.alpha[3].max())
    assert [text or "0%" for text in page.locator("th.beta").all_inner_texts()] == percent(*trace.beta[3])

    page.get_by_role("button", name="Reference").click()
    page.hover("[data-word='3']")
    assert shown(page, 0)[:1] == percent(summary.read(summary.game.summary).trace.copy[3])


def test_what_a_pointer_only_crosses_does_not_stay_selected(show, page, summary):
    page.clock.install(time=0)
    show(summary).clock.pause_at(3600)
    hand.move(page.locator("[data-word='1']"))
    page.clock.run_for(1000)
    hand.move(page.locator(POINTS))
    expect(page.locator("td.selected")).to_have_count(1)
    hand.move(page.get_by_role("button", name="CSV"))
    expect(page.locator(".selected")).to_have_attribute("data-word", "1")


def test_a_cell_shows_its_row_column_and_time_weights(show, summary):
    page, trace = show(summary), summary.trace
    page.click(POINTS)
    assert shown(page, 0) == percent(*trace.fusion[0, 4])
    assert shown(page, 1)[:1] == percent(trace.row_attention[0, 4].max())
    assert shown(page, 2)[:1] == percent(trace.column_attention[0, 4].max())
    assert shown(page, 3) == percent(*trace.time_attention[0, 4])
    date, last = trace.earlier[0][0]
    expect(page.locator(".card").nth(3)).to_contain_text(f"{date}: {last['PTS']}")
    open_view(page, "fusion")
    page.get_by_role("button", name="Weights").click()
    assert shown(page, 0) == percent(*trace.fusion[0, 4])
    assert shown(page, 4) == percent(trace.row_gate[0].mean())

    row, column = np.unravel_index(trace.alpha.values.max(0).argmax(), trace.alpha.shape[1:])
    open_view(page, "words")
    page.click(f"td[data-row='{row}'][data-column='{column}']")
    assert shown(page, 4)[:1] == percent(trace.alpha.values.max())


def test_fusion_opens_on_the_cells_that_are_unlike_their_columns(show, summary):
    changed = summary.what_if(Intervention(cells={(0, "PTS"): None}))
    page, moved = show(Inspector(changed, "fusion")), departures(changed.trace)
    row, column, view = np.unravel_index(moved.argmax(), moved.shape)
    assert shown(page, 0)[0] == f"{changed.trace.dimensions[view]} +{round(moved.max() * 100)}"
    page.locator(".card").first.get_by_role("button").first.click()
    expect(page.locator(f"td.named.selected[data-row='{row}'][data-column='{column}']")).to_have_count(1)
    painted = page.locator("td[style*=background]")
    assert painted.count() < page.locator("td").count() / 4
    page.get_by_role("button", name="Weights").click()
    assert painted.count() == page.locator("td:not(.none)").count() < page.locator("td").count()


def test_the_heatmap_folds_idle_rows_and_goes_by_sentence(show):
    read = Lesson().summary.read("The team won . It was close .")
    page, beta = show(Inspector(read, "heatmap", word=5)), np.rint(read.trace.beta[:] * 100)
    kept = [row.entity for row, most in zip(read.game.rows, beta.max(0), strict=True) if most >= 10]
    expect(page.locator(".map-rows button")).to_have_text([*kept, re.compile("rows? under 10%")])
    page.get_by_role("button", name="All rows").click()
    expect(page.locator(".map-rows button")).to_have_count(len(read.game.rows))
    page.get_by_role("button", name="Sentences").click()
    expect(page.locator(".map-words span")).to_have_text(["The team won .", "It was close ."])
    row, _ = cell_read(read.trace, 5)
    assert page.get_attribute(".spot", "data-weight") == f"{int(beta[4:, row].mean() + 0.5)}%"


def test_the_keyboard_carries_one_selection_through_the_views(show, summary):
    page, trace = show(Inspector(summary, word=3)), summary.trace
    page.click("[data-word='2']")
    page.hover(POINTS)  # pinned, so this changes nothing
    page.keyboard.press("ArrowRight")
    expect(page.locator(".selected")).to_have_attribute("data-word", "3")

    page.focus("[role=tab][aria-selected=true]")
    for _ in range(VIEWS.index("heatmap")):
        page.keyboard.press("ArrowRight")
    page.focus(".map")
    for _ in trace.game.rows:
        page.keyboard.press("ArrowUp")
    assert [page.get_attribute(".spot", "data-weight")] == percent(trace.beta[3, 0])
    page.keyboard.press("Enter")
    expect(page.locator(".cell-label")).to_have_count(len(trace.game.rows[0].columns))
    page.get_by_role("button", name="γ").click()
    page.focus(".map")
    for key in ["ArrowUp"] * len(trace.game.rows[0].columns) + ["ArrowDown"] * 5:
        page.keyboard.press(key)
    assert [page.get_attribute(".spot", "data-weight")] == percent(trace.gamma[3, 0, 4])

    open_view(page, "beam")
    node = next(node for node in summary.beam.window(3, 4) if node.fate == "chosen")
    assert shown(page, 0) == percent(node.chance)
    page.focus(".beam")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".card").first).not_to_contain_text("part of the final text")

    open_view(page, "attribution")
    attribution = summary.attribution(3)
    gradients = attribution.integrated_gradients.values.ravel()
    leading = float(shown(page, 1)[0].replace("−", "-"))
    assert leading == pytest.approx(gradients[np.abs(gradients).argmax()], abs=0.006)
    expect(page.locator(".card").last).to_contain_text(f"{attribution.agreement[0].spearman:.2f}")

    open_view(page, "words")
    page.click(POINTS)
    page.keyboard.press("ArrowDown")
    expect(page.locator("td.selected")).to_have_attribute("data-row", "1")


def test_a_saved_page_shows_a_difference_and_says_what_needs_a_kernel(show, summary):
    changed = summary.what_if(Intervention(cells={(0, "PTS"): 77}, prefix="Nobody saw it"))
    page = show(changed)
    assert page.locator(".word.added").all_inner_texts()[:2] == ["Nobody", "saw"]
    expect(page.locator("td.edited")).to_have_text("77")
    page.click(POINTS)
    expect(page.locator(".editor")).to_contain_text("needs a running kernel")
    expect(page.locator(".saving")).to_contain_text("needs a kernel")
    page.get_by_role("button", name="Silence").first.click()
    expect(page.locator(".status")).to_contain_text("needs a running kernel")


def test_wrong_facts_are_underlined_and_point_at_their_evidence(show, summary):
    player = summary.game.rows[0]
    page = show(summary.read(f"{player.entity} scored {player.number('PTS') + 50} points ."))
    expect(page.locator(".word.wrong")).to_have_text(str(player.number("PTS") + 50))
    page.hover(".word.wrong")
    expect(page.locator(".verdict")).to_contain_text(player["PTS"])
    expect(page.locator("td.evidence")).to_have_attribute("data-column", "4")


def test_refused_words_stand_where_the_guard_stepped_in(show, summary):
    refusal = Refusal(2, "12", "He had 12 points.", "Ivo Elm: points", "9", "number")
    page = show(t2tlib.Summary(summary.game, ["He", "had", "9", "points", "."], refusals=[refusal]))
    expect(page.locator("del.refused:has(+ [data-word='2'])")).to_have_text("12")
    expect(page.locator(".guard-verdict")).to_contain_text("(Ivo Elm: points: 9) in “He had 12 points.”")


def test_the_command_guards_and_compares(t2t, page, games_file, demo, tmp_path):
    flags = "--model", demo / "run", "--guard", "--beside", "template", "--out", tmp_path / "both.html"
    assert t2t("inspect", games_file, *flags)[0] == 0
    page.goto((tmp_path / "both.html").as_uri())
    expect(page.locator(".side h4")).to_contain_text(["full, guarded", "template"])


def test_two_models_meet_at_a_cell(show, summary, games):
    flat = untrained("cc", derived_records=True)[1].describe(games[23], games)
    page = show(Inspector(summary, beside=flat))
    assert [text.strip() for text in page.locator(".text").all_inner_texts()] == [summary.text, flat.text]
    page.hover("[data-other-word='1']")
    alpha = np.rint(flat.trace.alpha[1] * 100)
    row, column = flat.trace.sources[1] or np.unravel_index(alpha.argmax(), alpha.shape)
    expect(page.locator(f"td.linked[data-row='{row}'][data-column='{column}']")).to_have_count(1)
    with pytest.raises(t2tlib.InputError, match="need one game"):
        Inspector(summary, beside=flat.model.describe(games[0]))


def system_model(system, **settings):
    if system == "template":
        return t2tlib.load_model("template")
    corpus = Corpus(small_splits(), BASKETBALL, small_config(system, heads=2, **settings))
    torch.manual_seed(0)
    return NeuralModel(make_network(corpus.config, corpus.vocabulary), corpus.vocabulary, corpus.schema)


LACKS = {
    "template": ["follows fixed rules"],
    "cc": ["attends to all cells at once", "no fusion gate", "no row gate", "no column encoder"],
    "lstm": ["row encoder has no attention weights"],
}


def test_every_system_opens_in_every_view_and_says_what_it_lacks(show, games):
    cases = [(system, {}, LACKS.get(system, [])) for system in names("system") if ":" not in system]
    cases += [
        ("full", {"time": False}, ["no time encoder"]),
        ("full", {"fusion_gate": False}, ["no fusion gate"]),
    ]
    for system, settings, lacks in cases:
        page = show(system_model(system, **settings).describe(games[23], games, beam=2, max_length=6))
        said = " ".join(open_view(page, view) for view in VIEWS)
        assert [phrase for phrase in lacks if phrase not in said] == [], system
        assert not any(slip in said for slip in ("undefined", "NaN", "null")), system


def test_another_domain_opens_with_its_missing_cells(show):
    stored = Path(__file__).parents[1] / "domains" / "tabular" / "format-1"
    model = t2tlib.load_model(stored / "run")
    days = t2tlib.load_games(stored / "data" / "train.csv", model.domain)
    first = days[-1].rows[0]
    summary = model.describe(days[-1], days, Intervention(cells={(0, first.columns[1]): None}))
    page = show(Inspector(summary, "words"))
    expect(page.locator("td[data-row='0'][data-column='1']")).to_have_text("–")
    expect(page.locator("td[data-row='0'][data-column='0']")).to_have_text(first.entity)
    said = " ".join(open_view(page, view) for view in VIEWS)
    assert f"{len(summary.check.errors)} wrong" in said
    assert "Fact guard" not in said


def test_a_text_by_rule_shows_the_cells_behind_each_claim(show):
    frame = pd.DataFrame(
        {"shop": ["Ash", "Elm"] * 2, "year": [2020, 2020, 2021, 2021], "sales": [5, 7, 9, 6]}
    )
    games = t2tlib.load_games(frame, entity="shop", date="year")
    summary = t2tlib.load_model("template").read(games[1], "Elm's sales fell to 6.", games)
    page = show(Inspector(summary, "words", summary.tokens.index("6")))
    expect(page.locator(".supported-verdict")).to_have_text("Supported: Elm: sales.")
    tinted = page.locator("td[data-row][style*='accent']")
    expect(tinted).to_have_text(["6"])
    open_view(page, "time")
    expect(page.locator("span.date")).to_have_text(["2020", "tonight"])


def test_an_empty_text_opens(show, summary):
    page = show(t2tlib.Summary(dataclasses.replace(summary.game, summary=()), []))
    assert "This text is empty" in " ".join(open_view(page, view) for view in VIEWS)


def test_a_name_stays_text_with_and_without_scripts(show):
    name = "</script><b>"
    game = invented_game({f"Remy {name}": {"PTS": 9}}, {"Ivo Elm": {}}, summary=f"Remy {name} won .")
    summary = untrained()[1].describe(game)
    page = show(Inspector(summary, cell=(0, "SURNAME")))
    expect(page.locator("td[data-row='0'][data-column='1']")).to_have_text(name)
    assert all(name in open_view(page, view) for view in ("fusion", "heatmap", "attribution", "compare"))
    assert name not in summary.inspector().to_html()
    assert "&lt;/script&gt;&lt;b&gt;" in summary.inspector().static_html()


def test_it_fits_a_notebook_on_a_laptop_in_both_themes(show, league):
    page = show(system_model("plus").describe(league.test[0], beam=2, max_length=6))
    page.set_viewport_size({"width": 980, "height": 768})
    for view in VIEWS:
        open_view(page, view)
        too_wide = "all => all.filter((node) => node.scrollWidth > node.clientWidth).length"
        assert page.locator("html, .box, .detail").evaluate_all(too_wide) == 0, view
    ink = "getComputedStyle(document.querySelector('.inspector')).color"
    light = page.evaluate(ink)
    page.evaluate("document.body.dataset.jpThemeLight = 'false'")
    assert (light, page.evaluate(ink)) == ("rgb(28, 30, 33)", "rgb(232, 234, 237)")


def test_a_full_real_game_stays_under_a_megabyte(shared):
    game = t2tlib.load_games(shared / "rotowire" / "test.json")[0]
    summary = t2tlib.load_model().describe(game, beam=2)
    assert len(Inspector(summary, "beam").to_html().encode()) < 1_000_000
