"""The time view, and its figure."""

import numpy as np
import pytest
from playwright.sync_api import expect
from samples import untrained

import t2tlib
from t2tlib import InputError, Intervention
from t2tlib.course.lesson import Lesson
from t2tlib.data.timeline import Timelines
from t2tlib.inspection.past import Past
from t2tlib.widgets.claims import ClaimsView
from t2tlib.widgets.heatmaps import attention_heatmaps
from t2tlib.widgets.inspector import Inspector
from t2tlib.widgets.time_figure import time_figure

POINTS = 4


@pytest.fixture(scope="module")
def lesson():
    return Lesson()


@pytest.fixture(scope="module")
def claimed(lesson):
    """A claim that reaches back beyond the model's window, and beyond a usual timeline."""
    return lesson.summary.read(f"{lesson.star.entity} is averaging 99 points over his last 12 games .")


def earlier_points(lesson, games):
    return [
        row["PTS"] for _, row in Timelines(lesson.history).before(lesson.star.entity, lesson.game.date, games)
    ]


def test_a_word_shows_its_cells_earlier_games_with_their_attention(show, lesson):
    page, row = show(Inspector(lesson.summary, "time", word=0)), lesson.game.rows.index(lesson.star)
    page.hover(f"[data-word='{lesson.points_at}']")
    bars = page.locator(".timeline .value").all_inner_texts()
    assert bars[::-1] == [lesson.star["PTS"], *earlier_points(lesson, 8)]
    weights = [f"{weight:.0%}" for weight in lesson.trace.time_attention[row, POINTS]]
    assert page.locator(".timeline .read b").all_inner_texts()[::-1] == weights

    page.get_by_label("Row").select_option(label=lesson.rival.entity)
    expect(page.locator(".tonight .value")).to_have_text(lesson.rival["PTS"])
    page.focus(".time .box")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".tonight .value")).to_have_text(lesson.rival["FGM"])


def test_a_claim_outlines_the_games_that_decide_it(show, page, lesson, claimed, tmp_path):
    inspector = Inspector(claimed, word=claimed.tokens.index("99"))
    show(inspector).get_by_role("button", name="Decided by 11 earlier games").click()
    assert page.locator("td.decides").all_inner_texts() == [lesson.star["PTS"], *earlier_points(lesson, 11)]
    expect(page.locator(".game.decides")).to_have_count(12)
    expect(page.locator(".card").first).to_contain_text("contradicted")
    assert list(inspector.to_frame("time").query("decides")["value"]) == earlier_points(lesson, 11)
    page.hover("[data-word='0']")
    expect(page.locator("td.decides")).to_have_count(0)

    ClaimsView(claimed.check).save(tmp_path / "claims.html")
    page.goto((tmp_path / "claims.html").as_uri())
    page.hover(".text .contradicted")
    assert [text.split()[-1] for text in page.locator(".earlier").all_inner_texts()] == earlier_points(
        lesson, 11
    )


def test_a_long_claim_keeps_the_dates_and_the_attention(show, lesson):
    read = lesson.summary.read(f"{lesson.star.entity} is averaging 99 points over his last 18 games .")
    page = show(Inspector(read, "time"))
    expect(page.locator("td.decides")).to_have_count(18)
    expect(page.locator(".timeline .date:visible")).to_have_count(13)
    expect(page.locator(".timeline .read b:visible")).to_have_count(3)
    assert "0%" not in page.locator(".card").last.locator(".meter b").all_inner_texts()


def test_a_pronoun_leads_to_the_player_of_its_claim(lesson):
    before = lesson.summary.tokens[: lesson.sentence.stop]
    read = lesson.read([*before, "He had averaged at least 22 points in his previous three games ."])
    cells = {Past(read).cell_of(position) for position in range(len(before), len(before) + 3)}
    assert cells == {(lesson.game.rows.index(lesson.star), POINTS)}


def test_occlusion_finds_the_edited_games_behind_a_word_and_is_saved_as_shown(live, lesson):
    star = lesson.star.entity
    hot = lesson.summary.what_if(Intervention(earlier={(star, ago, "PTS"): 25 for ago in (1, 2, 3)}))
    inspector = Inspector(hot, "time", word=hot.tokens.index("He"))
    page = live(inspector)
    page.get_by_role("button", name="Occlusion").click()
    expect(page.locator(".card .meter").first).to_contain_text(f"PTS 25 · {lesson.star['SURNAME']}")
    assert page.locator(".time td.edited").all_inner_texts() == ["25"] * 3
    with page.expect_download():
        page.get_by_role("button", name="CSV").click()
    saved = inspector.to_frame().query("column == 'PTS'")["occlusion"]
    measured = inspector.shown.attribution(inspector.selection["word"]).past.occlusion[
        lesson.game.rows.index(lesson.star), POINTS
    ]
    np.testing.assert_array_equal(saved, [*measured, *[np.nan] * 5])


def test_the_games_show_without_a_time_encoder_and_their_absence_is_said(show, games):
    page = show(Inspector(t2tlib.load_model("template").describe(games[23], games), "time"))
    expect(page.locator(".timeline .value")).to_have_count(4)
    alone = Inspector(untrained()[1].describe(games[23]), "time")
    expect(show(alone).locator(".notice")).to_contain_text("No earlier game is known")
    with pytest.raises(InputError, match="no earlier game of"):
        alone.figure()


@pytest.fixture(scope="module")
def recalled(league):
    """A summary of `plus`, and the first of its words that was copied from an earlier game."""
    summaries = t2tlib.load_model("plus").describe_all(league.test[:4], league.games)
    return next((s, word) for s in summaries for word, ago in enumerate(s.trace.games_ago) if ago)


def test_a_copy_from_an_earlier_game_shows_its_date(show, recalled):
    summary, word = recalled
    (row, _), ago = summary.trace.sources[word], summary.trace.games_ago[word]
    page = show(Inspector(summary, "time"))
    expect(page.locator(".card", has_text="δ: which date")).to_contain_text(
        str(summary.trace.earlier[row][ago - 1][0])
    )
    shares = [int(text[:-1]) for text in page.locator(".timeline .game.read b").all_inner_texts()][::-1]
    assert shares.index(max(shares)) == ago - 1 and max(shares) > 50


def test_its_figures_and_its_attribution_point_at_that_date(recalled):
    summary, word = recalled
    (row, column), ago = summary.trace.sources[word], summary.trace.games_ago[word]
    numbers = time_figure(summary, row, column, word).numbers
    assert numbers.loc[numbers["attention"].idxmax(), "games_ago"] == ago
    labels = attention_heatmaps(summary.trace, word, word + 1).axes[1].get_xticklabels()
    assert [label.get_text() for label in labels] == [f"{summary.tokens[word]} ({ago} ago)"]
    attention = summary.attribution(word, steps=1, occlusions=1).past.attention.values
    assert np.unravel_index(attention.argmax(), attention.shape) == (row, column, ago - 1)
