"""No claim about a last game, a streak or a season reaches across what the history cannot rule out."""

import datetime
import random
import re
from pathlib import Path

import pytest
from seasons import FIRST_DAY, drawn, everything_said, season, with_records

import t2tlib
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.domain import Basketball
from t2tlib.domains.basketball.schema import make_game, with_rich_records, with_streaks

CASES = Path(__file__).parents[3] / "fixtures/cases/games"
AS_THE_LAST = "coming off|game off a|bounce - back"


def game(day, other, record=None, theirs=None, won=True, star="Remy Oak", unlisted=0):
    """The Owls at home, `day` days into the year. A record is such as "3-1"."""
    teams = [
        {"TEAM-NAME": name, "TEAM-PTS": str(score)}
        | (dict(zip(("TEAM-WINS", "TEAM-LOSSES"), own.split("-"), strict=True)) if own else {})
        for name, score, own in (("Owls", 25 + unlisted, record), (other, 21 if won else 40, theirs))
    ]
    players = (
        [{"PLAYER_NAME": name, "PTS": scored}]
        for name, scored in ((star, "25"), (f"Ivo {other}on", teams[1]["TEAM-PTS"]))
    )
    return make_game(FIRST_DAY + datetime.timedelta(day), *teams, *players)


SERIES = [
    *(game(2 * n, "Hares", f"{50 + n}-28", f"30-{48 + n}") for n in range(5)),
    *(game(10 + 2 * n, "Gulls", f"{n}-0", f"0-{n}") for n in (1, 2, 3)),
    game(18, "Gulls", "3-1", "1-3", won=False),
]
"""With the series' own wins and losses, as RotoWire's JSON has them."""


def last_rows(*games):
    """Of the last game: the Owls' player, the other player, the Owls and the other team."""
    return with_records(games[-1], games).rows


def test_one_teams_own_games_tell_nothing_of_an_opponents_last_game(t2t):
    games = t2tlib.load_games(CASES / "owls-own-games.csv")
    said = everything_said(games[-1], games)
    assert "January" not in said
    assert "Oak had scored 21 points on Saturday" in said
    assert "had lost to the Newts on Saturday" in said
    status, text, _ = t2t("generate", CASES / "owls-own-games.csv")
    assert (status, re.findall("coming off|January|Elm had scored", text)) == (0, [])


def test_a_recent_meeting_is_not_an_opponents_last_game_either():
    oak, elm, owls, gulls = last_rows(game(0, "Gulls"), game(2, "Hares"), game(4, "Gulls"))
    assert (oak["LAST_DAY"], owls["LAST_OPPONENT"]) == ("Wednesday", "Hares")
    assert (elm["LAST_PTS"], gulls["LAST_OPPONENT"]) == (None, None)


def test_scattered_games_have_no_last_game():
    oak, _, owls, _ = last_rows(game(0, "Newts"), game(9, "Hares"), game(19, "Gulls"))
    assert (oak["LAST_PTS"], owls["LAST_OPPONENT"]) == (None, None)


@pytest.mark.parametrize(
    ("rest", "records", "is_proved"), [(1, (), True), (3, (), False), (3, ("20-5", "21-5"), True)]
)
def test_only_records_or_the_day_before_prove_that_a_game_was_the_last(rest, records, is_proved):
    games = [game(0, "Hares", *records[:1]), game(rest, "Gulls", *records[1:])]
    said = everything_said(games[-1], games)
    assert "25 points on Monday" in said
    assert bool(re.search(AS_THE_LAST, said)) == is_proved


def test_a_series_is_not_told_as_a_season(t2t):
    for history in (SERIES, SERIES[-4:], ()):
        assert not re.search(r"3 - 1\b|1 - 3\b|streak|season", everything_said(SERIES[-1], history))
    assert "coming off a win over the Gulls" in everything_said(SERIES[-1], SERIES)
    assert not re.search("straight games|in a row", everything_said(SERIES[-2], SERIES))
    *_, last_of_the_season, _, _, _, last = t2t("generate", CASES / "series.csv")[1].splitlines()
    assert "(54-28)" in last_of_the_season
    assert not re.search(r"\b3-1\b|streak", last)


def test_the_plus_model_reads_no_streak_from_the_start_of_a_series():
    told = with_streaks(with_rich_records(SERIES[-2]), Timelines(SERIES, with_rich_records))
    assert [team["STREAK"] for team in told.rows[-2:]] == [None, None]


def test_a_streak_within_a_series_is_known():
    *_, owls, _ = last_rows(*season("LWWW"))
    assert (owls["STREAK"], owls["TEAM-WINS"]) == ("3", None)


def test_two_rounds_whose_records_fit_by_chance_are_not_joined():
    *_, owls, _ = last_rows(game(0, "Hares", "1-0", "0-1"), game(15, "Gulls", "2-0", "0-2"))
    assert (owls["TEAM-WINS"], owls["STREAK"], owls["LAST_OPPONENT"]) == (None, None, None)


def test_the_first_weeks_of_a_season_are_no_series():
    *_, owls, gulls = last_rows(game(0, "Hares", "1-0", "0-1"), game(2, "Gulls", "2-0", "0-2"))
    assert (owls["TEAM-WINS"], gulls["TEAM-LOSSES"], owls["STREAK"]) == ("2", "2", "2")


def test_an_opener_has_its_record_and_nothing_of_the_season_before():
    before = game(0, "Hares", "50-31"), game(2, "Gulls", "51-31")
    oak, _, owls, _ = last_rows(*before, game(190, "Gulls", "1-0", "0-1"))
    assert (owls["TEAM-WINS"], owls["MET_PTS"], oak["LAST_PTS"]) == ("1", None, None)


def test_records_of_two_seasons_that_fit_by_chance_are_not_joined():
    games = [game(day, "Gulls", f"{wins}-5") for day, wins in ((0, 10), (2, 11), (365, 12))]
    oak, _, owls, _ = last_rows(*games)
    assert (oak["FORM_PTS"], owls["MET_PTS"]) == (None, None)


@pytest.mark.parametrize(("before", "wins"), [("25-5", None), ("3-0", "2")])
def test_a_tournaments_own_record_starts_no_streak(before, wins):
    """After a whole season it is not the season's record either."""
    games = game(0, "Newts", before), game(5, "Hares", "1-0", "0-1"), game(7, "Gulls", "2-0", "1-1")
    *_, owls, _ = last_rows(*games)
    assert (owls["STREAK"], owls["TEAM-WINS"], owls["LAST_OPPONENT"]) == (None, wins, "Hares")


def test_a_pre_season_does_not_cost_the_seasons_figures():
    games = [game(10 + 2 * wins, "Gulls", f"{wins}-0") for wins in range(1, 11)]
    oak, _, owls, _ = last_rows(game(0, "Newts", "3-2"), *games)
    assert (oak["SEASON_PTS"], owls["STREAK"]) == ("25", "10")


@pytest.mark.parametrize(("unlisted", "last_day"), [(0, "Monday"), (30, None)])
def test_a_player_may_be_among_those_whom_a_table_leaves_out(unlisted, last_day):
    between = game(2, "Hares", "21-5", star="Tal Birch", unlisted=unlisted)
    oak, *_ = last_rows(game(0, "Newts", "20-5"), between, game(4, "Gulls", "22-5"))
    assert oak["LAST_DAY"] == last_day


def test_a_game_for_another_team_is_not_known_to_be_a_players_last():
    own = [game(day, "Hares", record, star="Tal Birch") for day, record in ((0, "20-5"), (3, "21-5"))]
    teams = ({"TEAM-NAME": name, "TEAM-PTS": "9"} for name in ("Terns", "Rooks"))
    players = ([{"PLAYER_NAME": name, "PTS": "9"}] for name in ("Remy Oak", "Ada Reed"))
    elsewhere = make_game(FIRST_DAY + datetime.timedelta(1), *teams, *players)
    oak, *_ = last_rows(*own, elsewhere, game(5, "Gulls", "22-5"))
    assert oak["LAST_PTS"] is None


def test_the_checker_agrees_about_a_last_game_without_records():
    games = [game(0, "Hares", won=False), game(3, "Newts"), game(6, "Gulls")]
    for tonight in games[1:]:
        check, told = Basketball().checkers(games)(tonight).check, set()
        for seed in range(20):
            tokens = drawn(with_records(tonight, games), random.Random(seed), 0)
            told |= set(re.findall("had defeated|had lost to", " ".join(tokens)))
            assert list(check(tokens).errors) == []
        assert told
