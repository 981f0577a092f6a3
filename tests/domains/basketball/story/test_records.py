import dataclasses

import pytest
from seasons import season, with_records

from t2tlib.domains.basketball.schema import make_game
from t2tlib.domains.basketball.story.tonight import PAST_FIGURES

SCORED = [30, 8, 8, 8, 8, 8, 8, 9, 20, 22, 25, 31]
REBOUNDS = [12, 12, 3, 3, 3, 3, 3, 3, 3, 3, 10, 11]


def tonight(games, history=None):
    """Remy Oak's row and the Owls'."""
    rows = with_records(games[-1], games if history is None else history).rows
    return rows[0], rows[-2]


def test_a_players_form_and_season():
    oak, _ = tonight(season("WLWLWLWLWLWW", SCORED, REBOUNDS))
    expected = {
        "LAST_PTS": "25",
        "LAST_DAY": "Sunday",
        "FORM_GAMES": "5",
        "FORM_TOTAL": "107",
        "FORM_PTS": "21",
    }
    expected |= {
        "SEASON_PTS": "15",
        "HIGH_PTS": "30",
        "TWENTIES_RUN": "4",
        "DOUBLES_RUN": "2",
        "SEASON_DOUBLES": "3",
    }
    assert {column: oak[column] for column in expected} == expected


@pytest.mark.parametrize(
    ("results", "streak", "ended", "recent"),
    [("LWWW", "3", None, (None, None)), ("WWWWW", "5", None, (None, None)), ("WLLLW", "1", "3", (None, None)),
     ("LLWWLWWW", "3", None, ("5", "6"))],
)  # fmt: skip
def test_a_teams_results(results, streak, ended, recent):
    _, owls = tonight(season(results))
    assert (owls["STREAK"], owls["ENDED_STREAK"]) == (streak, ended)
    assert (owls["RECENT_COUNT"], owls["RECENT_GAMES"]) == recent


def test_the_last_meeting():
    *_, owls, gulls = with_records((games := season("WLW"))[-1], games).rows
    assert (owls["MET_PTS"], gulls["MET_PTS"], owls["MET_DAY"]) == ("80", "82", "Wednesday")


def test_a_gap_leaves_missing_whatever_reaches_across_it():
    games = season("LLLLLLLLWWWW", SCORED, REBOUNDS)
    oak, owls = tonight(games, games[:8] + games[9:])
    assert [oak[column] for column in ("FORM_GAMES", "DOUBLES_RUN")] == ["3", "2"]
    assert [oak[column] for column in ("SEASON_PTS", "HIGH_PTS", "TWENTIES_RUN")] == [None] * 3
    assert owls["STREAK"] is None


def test_a_few_games_without_wins_and_losses_give_only_a_dated_game():
    oak, owls = tonight(season("WWWW", records=False))
    assert [column for column in PAST_FIGURES if column in oak.columns and oak[column]] == ["LAST_PTS"]
    assert (owls["STREAK"], owls["LAST_OPPONENT"], owls["TEAM-LAST_DAY"]) == (None, "Gulls", "Friday")


def test_regular_games_without_wins_and_losses_give_all_but_the_season():
    oak, owls = tonight(season("WLWLWLWLLWWW", SCORED, REBOUNDS, records=False))
    assert [oak[column] for column in ("FORM_PTS", "TWENTIES_RUN", "DOUBLES_RUN")] == ["21", "4", "2"]
    assert (owls["STREAK"], oak["SEASON_PTS"], oak["HIGH_PTS"]) == ("3", None, None)


def test_a_streak_that_may_be_older_than_the_history_has_no_length():
    assert tonight(season("WWWWWW", records=False))[1]["STREAK"] is None


def test_later_games_change_no_record():
    games = season("WLWWWLWWLWWW", SCORED, REBOUNDS)
    assert with_records(games[6], games) == with_records(games[6], games[:6])


def test_a_late_arrival_has_no_season():
    games = season("W" * 24)
    stranger = season("W")[0].tables[1]
    games[:12] = [dataclasses.replace(g, tables=(stranger, *g.tables[1:])) for g in games[:12]]
    oak, _ = tonight(games)
    assert (oak["FORM_GAMES"], oak["SEASON_PTS"]) == ("5", None)


@pytest.mark.parametrize(
    ("own", "theirs", "course"),
    [
        ((20, 20, 20, 20, 90), (20, 20, 20, 20, 85), "overtime"),
        ((15, 15, 30, 30, 90), (22, 22, 20, 20, 84), "comeback"),
        ((30, 30, 20, 20, 100), (20, 20, 20, 20, 80), "rout"),
        ((20, 20, 20, 22, 82), (20, 20, 20, 20, 80), "close"),
        ((10, 10, 20, 20, 90), (22, 22, 20, 20, 84), None),  # quarters that do not add up tell nothing
    ],
)
def test_the_course_of_a_game(own, theirs, course):
    columns = [*(f"TEAM-PTS_QTR{n}" for n in range(1, 5)), "TEAM-PTS"]
    teams = [
        dict(zip(columns, map(str, f), strict=True)) | {"TEAM-NAME": n}
        for n, f in (("Owls", own), ("Gulls", theirs))
    ]
    players = ([{"PLAYER_NAME": name, "PTS": "9"}] for name in ("Remy Oak", "Ivo Elm"))
    game = make_game(season("W")[0].date, *teams, *players)
    assert with_records(game).rows[-2]["COURSE"] == course


def test_a_game_before_a_known_gap_is_not_the_last_game():
    games = season("WLWL")
    oak, owls = tonight(games, games[:2])
    assert [oak["LAST_PTS"], oak["LAST_DAY"], owls["LAST_RESULT"], owls["LAST_OPPONENT"]] == [None] * 4
