import re

import pandas as pd
import pytest
from playwright.sync_api import expect

import t2tlib
from t2tlib.domains.basketball.schema import points, standings


def test_the_summaries_are_about_the_right_game(demo, league):
    texts = (demo / "summaries.txt").read_text().splitlines()
    right = named = 0
    for text, game in zip(texts, league.test, strict=True):
        winner, loser = standings(game)
        right += bool(
            re.match(
                rf"The [\w ]+ {winner.entity} .* {loser.entity} .* {points(winner)} - {points(loser)} on",
                text,
            )
        )
        named += sum(row.entity in text for table in game.tables[:2] for row in table.rows)
    assert right >= 57
    assert named >= 3.5 * len(texts)
    scores = pd.read_csv(demo / "scores.csv", index_col=0)
    assert scores.loc["model", "bleu"] > 50 > scores.loc["template", "bleu"]


def test_the_summaries_tell_the_streaks_that_the_references_tell(demo, league):
    def streaks(texts):
        return {(i, told) for i, text in enumerate(texts) for told in re.findall(r"\w+ have now \w+", text)}

    told = streaks((demo / "summaries.txt").read_text().splitlines())
    true = streaks(" ".join(game.summary) for game in league.test)
    assert len(told & true) > 0.8 * len(told | true)
    assert "their last three games" in (demo / "index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "figures"), [("train", 1), ("evaluate", 1), ("inspect", 3)])
def test_an_exported_notebook_shows_its_figures_offline(demo, page, name, figures):
    page.goto((demo / "index.html").as_uri())
    page.click(f"a[href='{name}.html']")
    expect(page.locator(".jp-RenderedImage img")).to_have_count(figures)


@pytest.mark.parametrize("name", ["index", "inspect"])
def test_pointing_at_a_word_lights_up_the_cell_it_was_copied_from(demo, page, league, name):
    game = league.test[0]
    summary = t2tlib.load_model(demo / "run").describe(game, league.games)
    _, loser = standings(game)
    word = summary.tokens.index(loser["TEAM-PTS"])
    page.goto((demo / f"{name}.html").as_uri())
    inspector = page.locator(".inspector").first
    inspector.locator(f"[data-word='{word}']").hover()
    cell = inspector.locator(
        f"td[data-row='{game.rows.index(loser)}'][data-column='{loser.columns.index('TEAM-PTS')}']"
    )
    expect(inspector.locator("td.strong")).to_have_count(1)
    expect(cell).to_have_class(re.compile(r"\bstrong\b"))
    expect(cell).to_have_text(loser["TEAM-PTS"])
    expect(cell).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(inspector.locator(".badge")).to_have_text("simulated")
