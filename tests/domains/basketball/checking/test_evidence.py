"""What a table lacks makes a claim uncheckable. It never makes a true claim false, or a false one true."""

import dataclasses
import random

import pytest
from samples import invented_game, with_rows

from t2tlib.data.game import Table
from t2tlib.data.text import detokenise
from t2tlib.domains.basketball.audit import audit
from t2tlib.generation.template import write_template
from t2tlib.metrics.checks import check_all
from t2tlib.metrics.evaluation import evaluate


def without(game, is_gone):
    """`game` with None in the figures for which `is_gone(column)` holds."""

    def blanked(row):
        cells = zip(row.columns[2:], row.values[2:], strict=True)
        values = (*row.values[:2], *(None if is_gone(column) else value for column, value in cells))
        return dataclasses.replace(row, values=values)

    tables = (Table(table.name, table.columns, tuple(map(blanked, table.rows))) for table in game.tables)
    return dataclasses.replace(game, tables=tuple(tables))


def verdicts(text, game):
    return {finding.verdict for finding in check_all([text], [game])[0].findings}


@pytest.mark.parametrize("share", [0.1, 0.5])
def test_true_summaries_stay_free_of_errors(league, share):
    rng = random.Random(0)
    games = [
        without(game, lambda column: column != "START_POSITION" and rng.random() < share)
        for game in league.test[:24]
    ]
    references = [" ".join(game.summary) for game in games]
    whole = check_all(references, league.test[:24])
    for before, after in zip(whole, check_all(references, games), strict=True):
        assert {error.start for error in after.errors} <= {error.start for error in before.errors}
    assert not [problem for problem in audit({"games": games}) if "are unknown" not in problem.detail]

    written = [detokenise(write_template(game)) for game in games]
    assert not any("None" in text for text in written)
    assert not any(check.errors for check in check_all(written, games))
    assert evaluate(written, games).scores["rg_precision"] == 100


@pytest.mark.parametrize(
    ("text", "gone"),
    [
        ("Remy Oak had a double-double.", "REB"),
        ("Remy Oak was the only player in double figures.", "PTS"),
        ("Remy Oak had 10 rebounds.", "REB"),
        ("The Night Owls defeated the Gulls.", "TEAM-PTS"),
        ("Remy Oak led the Night Owls in rebounds.", "REB"),
    ],
)
def test_a_claim_that_turns_on_a_missing_cell(text, gone):
    game = invented_game({"Remy Oak": {"PTS": 101, "REB": 10}}, {"Ivo Elm": {"PTS": 99}})
    assert verdicts(text, game) == {"supported"}
    found = verdicts(text, without(game, gone.__eq__))
    assert "not checkable" in found
    assert "contradicted" not in found


def test_a_partial_roster_can_refute_a_lead_but_not_prove_it():
    game = invented_game({"Remy Oak": {"PTS": 30}, "Ash Pine": {"PTS": 20}}, {"Ivo Elm": {"PTS": 9}})
    assert "not checkable" in verdicts("Remy Oak led all scorers.", game)
    assert "contradicted" in verdicts("Ash Pine led all scorers.", game)
    assert verdicts("The Night Owls had 9 steals.", game) == {"not checkable"}
    assert verdicts("Ivo Elm scored 9 points.", with_rows(game, [0, 1], [])) == {"not checkable"}


def test_an_average_that_may_reach_past_the_known_games():
    games = [
        invented_game({"Remy Oak": {"PTS": points}}, {"Ivo Elm": {"PTS": 9}}, day=day)
        for day, points in enumerate((5, 30, 30, 5), 1)
    ]
    text = "Remy Oak has averaged 40 points over his last three games."
    for history, verdict in ((games, "contradicted"), (games[1:], "not checkable")):
        assert [finding.verdict for finding in check_all([text], games[-1:], history)[0].findings] == [
            verdict
        ]
