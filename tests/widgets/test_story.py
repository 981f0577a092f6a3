"""The default model, whose tables hold records that are derived from the past."""

import re

import pytest
from playwright.sync_api import expect
from seasons import season

import t2tlib
from t2tlib import Intervention
from t2tlib.widgets.inspector import Inspector

GAMES = season("WWLWWW", [10, 12, 8, 10, 11, 34])
POINTS = GAMES[-1].rows[0].columns.index("PTS")


@pytest.fixture(scope="module")
def summary():
    return t2tlib.load_model().describe(GAMES[-1], GAMES)


def cell(page, summary, name):
    return page.locator(f"td[data-row='0'][data-column='{summary.trace.game.rows[0].columns.index(name)}']")


def test_a_copied_average_leads_to_its_games_and_not_to_empty_cells(show, summary):
    read = summary.read("Remy Oak is averaging 15 points over the last five games .")
    word = read.tokens.index("15")
    page = show(Inspector(read, word=word))
    beta = f"{round(float(read.trace.beta[word, 0]) * 100)}%"
    expect(page.locator("tr", has=cell(page, summary, "FORM_PTS")).locator(".beta")).to_have_text(beta)
    page.get_by_role("button", name="Decided by 4 earlier games").click()
    expect(page.locator("td.decides")).to_have_text(["34", "11", "10", "8", "12"])
    expect(page.locator(".card").last).to_contain_text("Copied from Form PTS 15")


def test_a_derived_column_is_explained(show, summary):
    page = show(Inspector(summary, "words", cell=(0, "FORM_GAMES")))
    expect(page.locator(".card").first).to_contain_text("How many games the Form columns cover")
    expect(page.locator("th", has_text="PTS last met")).to_have_attribute("title", re.compile("last met"))


def test_a_game_beyond_the_window_can_be_edited_and_the_average_follows(live, summary):
    inspector = Inspector(summary, "what-if")
    page = live(inspector)
    cell(page, summary, "FORM_PTS").click()
    expect(page.locator(".editor input")).to_have_count(1)
    page.keyboard.press("Escape")
    cell(page, summary, "PTS").click()
    page.locator(".editor").get_by_label(str(GAMES[1].date)).fill("22")
    page.keyboard.press("Enter")
    expect(cell(page, summary, "FORM_PTS")).to_have_text("17")
    assert summary.model.config.history < 4
    assert inspector.summary.intervention == Intervention(earlier={("Remy Oak", 4, "PTS"): "22"})


def test_a_word_of_a_rule_shows_the_rule_and_its_cells_and_no_attention(live, summary):
    trace = summary.trace
    word = next(at for at, source in enumerate(trace.sources) if trace.ruled[at] and source == (0, POINTS))
    inspector = Inspector(summary, word=word)
    page = live(inspector)
    expect(page.locator(".text .ruled")).to_have_count(trace.choices.count(1))
    for view in ("Attribution", "Heatmap", "Words"):
        page.get_by_role("tab", name=view).click()
        expect(page.locator(".chooser")).to_have_text("A rule chose it.")
        expect(page.locator(".card").nth(1)).to_contain_text(f"“{trace.rule_at(word).entry}”")
        expect(page.locator(".card").last).to_contain_text("PTS 34")
        expect(page.locator(".meter")).to_have_count(0)
    expect(page.locator(".beta", has_text="%")).to_have_count(0)
    for name in ("word", "attribution"):
        assert "PTS" in set(inspector.to_frame(name)["column"])
        assert "alpha" not in inspector.to_frame(name)
    for name in ("heatmap", "row-heatmap"):
        assert inspector.to_frame(name).isna().all(axis=1).tolist() == trace.guided.tolist()
    assert inspector.to_frame("cell")["alpha"].isna().tolist() == trace.guided.tolist()


def test_an_allowed_word_is_written_on_from_and_a_false_one_refused(live, summary):
    inspector = Inspector(summary)
    page, word = live(inspector), inspector.selection["word"]
    expect(page.locator(".chooser")).to_have_text(f"The network chose among {summary.trace.choices[word]}.")
    rival = page.locator(".card", has_text="Likeliest allowed words").get_by_role("button").first
    chosen = rival.inner_text().split()
    rival.click()
    expect(page.get_by_label("First words")).not_to_be_empty()
    assert inspector.summary.tokens[: word + len(chosen)] == summary.tokens[:word] + chosen
    page.get_by_label("First words").fill("Nobody won")
    page.keyboard.press("Enter")
    expect(page.locator(".status")).to_contain_text('not "Nobody"')


def test_a_struck_number_stands_apart_from_its_successor(show, summary):
    page = show(summary.what_if(Intervention(cells={("Gulls", "TEAM-PTS"): 79})))
    expect(page.locator(".text")).to_contain_text(re.compile(r"86- ?80 79"))
