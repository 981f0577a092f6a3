import dataclasses
import datetime

import pytest
from samples import invented_game

from t2tlib import InputError, load_history, save_games
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS, make_game


def game(day, name="TJ Marrick"):
    return invented_game({name: {"PTS": day}}, {"Ivo Ashwick": {}}, day=day)


def earlier_points(games, day, window=3):
    appearances = Timelines(games).before("TJ Marrick", datetime.date(2024, 1, day), window)
    return [row.number("PTS") for _, row in appearances]


def test_history_is_strictly_earlier_latest_first_and_counts_a_game_once():
    games = [game(day) for day in (9, 2, 5, 5, 12, 7)] + [game(8, "T.J. Marrick")]
    assert earlier_points(games, 9) == [8, 7, 5]
    assert earlier_points(games, 9, window=9) == [8, 7, 5, 2]
    assert earlier_points(games, 2) == []


def test_the_first_game_of_a_doubleheader_is_history_to_the_second_only():
    first, second = game(5), dataclasses.replace(game(6), date=game(5).date, turn=1)
    assert first.when < second.when and first.key != second.key
    assert str(second) == "Gulls at Night Owls, game 2, 2024-01-05 (simulated)"
    timelines = Timelines([second, first, game(2)])
    for tonight, points in ((first, ["2"]), (second, ["5", "2"]), (game(9), ["6", "5", "2"])):
        earlier = timelines.before("TJ Marrick", tonight.date, 3, tonight.turn)
        assert [row["PTS"] for _, row in earlier] == points


def test_a_game_sat_out_is_no_appearance():
    absent = {"PLAYER_NAME": "TJ Marrick", **dict.fromkeys(PLAYER_STATISTICS)}
    sat_out = make_game(datetime.date(2024, 1, 4), {"TEAM-NAME": "A"}, {"TEAM-NAME": "B"}, [absent], [])
    assert earlier_points([game(3), sat_out], 9) == [3]


def test_history_is_a_file_or_a_folder(tmp_path):
    with pytest.raises(InputError, match="holds no"):
        load_history(tmp_path)
    save_games([game(1)], tmp_path / "a.json")
    save_games([game(2)], tmp_path / "b.json")
    (tmp_path / "README.md").write_text("not games")
    assert load_history(tmp_path) == [game(1), game(2)]
    assert load_history(tmp_path / "b.json") == [game(2)]
