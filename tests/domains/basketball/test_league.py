import re

from t2tlib import load_splits
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.league import simulate
from t2tlib.domains.basketball.schema import points, standings


def test_the_seed_decides_the_league():
    assert simulate(1, seed=4) == simulate(1, seed=4) != simulate(1, seed=5)


def test_tables_add_up_and_are_labelled(league):
    for game in league.games:
        assert "simulated" in str(game)
        for players, team in zip(game.tables, game.tables[2].rows, strict=False):
            quarters = sum(team.number(f"TEAM-PTS_QTR{quarter}") for quarter in range(1, 5))
            assert sum(map(points, players.rows)) == quarters == points(team)


def test_statements_about_history_are_true(league):
    timelines, checked = Timelines(league.games), 0
    for game in league.test:
        text = " ".join(game.summary)
        for name in re.findall(r"(\w+ \w+) (?:had|finished with) \d[^.]*\. He had averaged", text):
            total = sum(points(row) for _, row in timelines.before(name, game.date, 3))
            assert total >= 66
            checked += 1
        for team, verb in re.findall(r"The ([\w ]+) have now (\w+)", text):
            played = [other for other in league.games if other.date <= game.date and team in other.title]
            assert [standings(other)[0].entity == team for other in played[-3:]] == [verb == "won"] * 3
            checked += 1
    assert checked > 40


def test_it_is_written_as_a_data_folder_once(t2t, league, tmp_path):
    assert t2t("data", "simulate", "--out", tmp_path)[0] == 0
    assert load_splits(tmp_path).fingerprint() == league.fingerprint()
    status, _, error = t2t("data", "simulate", "--out", tmp_path)
    assert (status, "already exists" in error) == (2, True)
