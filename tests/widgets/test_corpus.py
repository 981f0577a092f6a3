import pytest
from playwright.sync_api import expect
from samples import untrained

from t2tlib import InputError
from t2tlib.inspection.survey import survey
from t2tlib.widgets.corpus import CorpusView


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_the_corpus_sorts_its_games_and_opens_one(live, summary, games):
    surveyed = survey(summary.model, games[20:24], games)
    view = CorpusView(surveyed)
    page, frame = live(view), surveyed.to_frame()
    assert list(map(int, page.locator("td.errors").all_inner_texts())) == sorted(
        frame["errors"], reverse=True
    )
    press(page, "No.")
    press(page, "No.")
    assert page.locator("td.index").all_inner_texts() == ["3", "2", "1", "0"]

    press(page, "Record types")
    weights = surveyed.fusion().query("column == 'PTS'")
    bars = page.locator(".type:has([title='PTS']) .stack span").evaluate_all(
        "all => all.map(bar => bar.title)"
    )
    assert bars == [
        f"{m.dimension} {m.weight:.0%} ({100 * m.low:.1f} to {100 * m.high:.1f}), over {m.cells} cells"
        for m in weights.itertuples()
    ]
    expect(page.locator(".type [title='FG3_PCT']")).to_have_text("3P%")
    press(page, "Starters and bench")
    expect(page.locator(".type.head").first).to_contain_text("Starter")
    press(page, "Over training")
    expect(page.locator(".notice")).to_contain_text("Pass the model's run")

    page.get_by_role("tab", name="Words").click()
    press(page, "Reference")
    page.click("[data-word='2']")
    page.get_by_role("tab", name="Corpus").click()
    press(page, "Games")
    page.locator("td.game button").first.click()
    expect(page.locator(".view-words .word")).to_have_text(surveyed.summaries[3].tokens)
    assert view.summary is surveyed.summaries[3]
    page.hover("[data-word='4']")  # the last game's pin is gone
    expect(page.locator(".selected")).to_have_attribute("data-word", "4")


def test_the_corpus_of_a_model_without_fusion_says_so(games):
    view = CorpusView(survey(untrained("cc")[1], games[:2]))
    assert "no fusion gate" in view.data["corpus"]["types"]["lacking"]
    with pytest.raises(InputError, match="no fusion gate"):
        view.figure("roles")
