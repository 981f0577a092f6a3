import json
from dataclasses import replace

import pytest

from t2tlib import InputError
from t2tlib.data.timeline import Timelines
from t2tlib.generation.prompts import estimated_tokens, prompt


def test_every_cell_is_where_the_prompt_says(league):
    game = league.test[-1]
    made = prompt(game, Timelines(league.games))
    dated = [[row, *(then for _, then in past)] for row, past in zip(game.rows, made.earlier, strict=True)]
    cells = {
        (i, j, ago): value
        for i, rows in enumerate(dated)
        for ago, row in enumerate(rows)
        for j, value in enumerate(row.values)
        if value and (j > 1 or not ago)
    }
    assert {place: made.text[span.start : span.stop] for place, span in made.spans.items()} == cells
    assert not made.left_out and f"{game.rows[-2].entity} (home players)" in made.text
    assert made.text == prompt(replace(game, summary=()), Timelines(league.games[:-1])).text


@pytest.mark.parametrize("budget", [500, 1000, 2000, 4000])
def test_a_budget_is_kept_and_what_it_costs_is_said(league, budget):
    game = league.test[-1]
    made = prompt(game, Timelines(league.games), budget=budget)
    assert 0.8 * budget < estimated_tokens(made.text) <= budget
    assert all(row.entity in made.text for row in game.rows)
    kept = {game.rows[i].columns[j] for i, j, ago in made.spans if not ago}
    said = made.left_out.removeprefix("the columns ").partition(";")[0].split(", ") if budget < 4000 else []
    assert {"PTS", "TEAM-PTS"} <= kept
    assert {*said} == {column for row in game.rows for column in row.columns} - kept
    assert "earlier" in made.left_out


def test_no_row_is_ever_cut_off(league, t2t, games_file):
    with pytest.raises(InputError, match="and the prompt has room for 100"):
        prompt(league.test[0], budget=100)
    _, out, error = t2t("prompt", games_file, "--budget", 600)
    assert error.count("the prompt leaves out the columns") == 1 and "one of 12" in error
    assert all(json.loads(line)["left_out"] for line in out.splitlines())
