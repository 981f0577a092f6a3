"""No claim about a last game, a streak or a season reaches across what the history cannot rule out."""

import random
import re
from pathlib import Path

import pytest
from seasons import drawn, everything_said, meeting, season, transfer, with_records

import t2tlib
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.domain import Basketball
from t2tlib.domains.basketball.schema import make_game, unbroken_games, with_rich_records, with_streaks

CASES = Path(__file__).parents[3] / "fixtures/cases/games"
AS_THE_LAST = "coming off|game off a|bounce - back"


SERIES = [
    *(meeting(2 * n, "Hares", f"{50 + n}-28", f"30-{48 + n}") for n in range(5)),
    *(meeting(10 + 2 * n, "Gulls", f"{n}-0", f"0-{n}") for n in (1, 2, 3)),
    meeting(18, "Gulls", "3-1", "1-3", won=False),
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
    oak, elm, owls, gulls = last_rows(meeting(0, "Gulls"), meeting(2, "Hares"), meeting(4, "Gulls"))
    assert (oak["LAST_DAY"], owls["LAST_OPPONENT"]) == ("Wednesday", "Hares")
    assert (elm["LAST_PTS"], gulls["LAST_OPPONENT"]) == (None, None)


def test_scattered_games_have_no_last_game():
    oak, _, owls, _ = last_rows(meeting(0, "Newts"), meeting(9, "Hares"), meeting(19, "Gulls"))
    assert (oak["LAST_PTS"], owls["LAST_OPPONENT"]) == (None, None)


@pytest.mark.parametrize(
    ("rest", "records", "is_proved"), [(1, (), True), (3, (), False), (3, ("20-5", "21-5"), True)]
)
def test_only_records_or_the_day_before_prove_that_a_game_was_the_last(rest, records, is_proved):
    games = [meeting(0, "Hares", *records[:1]), meeting(rest, "Gulls", *records[1:])]
    said = everything_said(games[-1], games)
    assert "25 points on Monday" in said
    assert bool(re.search(AS_THE_LAST, said)) == is_proved


def test_a_series_is_not_told_as_a_season(t2t):
    for history in (SERIES, SERIES[-4:], ()):
        assert not re.search(r"\( [13] - [13] \)|streak|season", everything_said(SERIES[-1], history))
    assert not re.search("straight games|in a row", everything_said(SERIES[-2], SERIES))
    *_, last_of_the_season, _, _, _, last = t2t("generate", CASES / "series.csv")[1].splitlines()
    assert "(54-28)" in last_of_the_season
    assert not re.search(r"\(3-1\)|streak", last)
    assert "series deficit to 3-1" in last


def test_the_plus_model_reads_no_streak_from_the_start_of_a_series():
    told = with_streaks(with_rich_records(SERIES[-2]), Timelines(SERIES, with_rich_records))
    assert [team["STREAK"] for team in told.rows[-2:]] == [None, None]


def test_a_streak_within_a_series_is_known():
    *_, owls, _ = last_rows(*season("LWWW"))
    assert (owls["STREAK"], owls["TEAM-WINS"]) == ("3", None)


def test_two_rounds_whose_records_fit_by_chance_are_not_joined():
    *_, owls, _ = last_rows(meeting(0, "Hares", "1-0", "0-1"), meeting(15, "Gulls", "2-0", "0-2"))
    assert (owls["TEAM-WINS"], owls["STREAK"], owls["LAST_OPPONENT"]) == (None, None, None)


def test_the_first_weeks_of_a_season_are_no_series():
    *_, owls, gulls = last_rows(meeting(0, "Hares", "1-0", "0-1"), meeting(2, "Gulls", "2-0", "0-2"))
    assert (owls["TEAM-WINS"], gulls["TEAM-LOSSES"], owls["STREAK"]) == ("2", "2", "2")


def test_an_opener_has_its_record_and_nothing_of_the_season_before():
    before = meeting(0, "Hares", "50-31"), meeting(2, "Gulls", "51-31")
    oak, _, owls, _ = last_rows(*before, meeting(190, "Gulls", "1-0", "0-1"))
    assert (owls["TEAM-WINS"], owls["MET_PTS"], oak["LAST_PTS"]) == ("1", None, None)


def test_records_of_two_seasons_that_fit_by_chance_are_not_joined():
    games = [meeting(day, "Gulls", f"{wins}-5") for day, wins in ((0, 10), (2, 11), (365, 12))]
    oak, _, owls, _ = last_rows(*games)
    assert (oak["FORM_PTS"], owls["MET_PTS"]) == (None, None)


@pytest.mark.parametrize(("before", "wins"), [("25-5", None), ("3-0", "2")])
def test_a_tournaments_own_record_starts_no_streak(before, wins):
    """After a whole season it is not the season's record either."""
    games = meeting(0, "Newts", before), meeting(5, "Hares", "1-0", "0-1"), meeting(7, "Gulls", "2-0", "1-1")
    *_, owls, _ = last_rows(*games)
    assert (owls["STREAK"], owls["TEAM-WINS"], owls["LAST_OPPONENT"]) == (None, wins, "Hares")


def test_a_pre_season_does_not_cost_the_seasons_figures():
    games = [meeting(10 + 2 * wins, "Gulls", f"{wins}-0") for wins in range(1, 11)]
    oak, _, owls, _ = last_rows(meeting(0, "Newts", "3-2"), *games)
    assert (oak["SEASON_PTS"], owls["STREAK"]) == ("25", "10")


@pytest.mark.parametrize(("unlisted", "last_day"), [(0, "Monday"), (30, None)])
def test_a_player_may_be_among_those_whom_a_table_leaves_out(unlisted, last_day):
    between = meeting(2, "Hares", "21-5", star="Tal Birch", unlisted=unlisted)
    oak, *_ = last_rows(meeting(0, "Newts", "20-5"), between, meeting(4, "Gulls", "22-5"))
    assert oak["LAST_DAY"] == last_day


def test_a_game_for_another_team_is_not_known_to_be_a_players_last():
    oak, *_ = last_rows(*transfer())
    assert (oak["LAST_PTS"], oak["NEWCOMER"]) == (None, "yes")


def test_the_checker_agrees_about_a_last_game_without_records():
    games = [meeting(0, "Hares", won=False), meeting(3, "Newts"), meeting(6, "Gulls", won=False)]
    for tonight in games[1:]:
        check, told = Basketball().checkers(games)(tonight).check, set()
        for seed in range(50):
            tokens = drawn(with_records(tonight, games), random.Random(seed), 0)
            if found := re.findall("had defeated|had lost to", " ".join(tokens)):
                told |= set(found)
                assert list(check(tokens).errors) == []
        assert told


def unrecorded(days, results=None):
    """The Owls against two teams in turn, without wins and losses."""
    results = results or "L" + "W" * len(days)
    return [meeting(day, ("Hares", "Newts")[n % 2], won=results[n] == "W") for n, day in enumerate(days)]


@pytest.mark.parametrize(
    ("days", "streak", "form"),
    [
        (range(0, 24, 2), "11", "5"),
        (range(0, 84, 7), "11", "5"),
        ([*range(0, 18, 2), 22, 24, 26], None, "3"),  # a long rest may hide a game
        ([*range(0, 63, 7), 70, 77, 84], None, "3"),
        ([0, 2, 9, 11, 13, 21, 23, 25, 27, 29, 31], None, None),  # a sample has gaps that do not show
        (range(0, 120, 10), None, None),
    ],
)
def test_without_records_the_rests_show_the_gaps(days, streak, form):
    games = unrecorded(days)
    oak, _, owls, _ = last_rows(*games)
    assert (owls["STREAK"], oak["FORM_GAMES"]) == (streak, form)
    window = unbroken_games(games[-1], Timelines(games), 4)[0]
    assert window == int(form or 1) - 1
    check = Basketball().checkers(games)(games[-1]).check("The Owls have won 11 straight games.")
    assert {finding.verdict for finding in check.findings if finding.earlier} == {
        "supported" if streak else "not checkable"
    }


@pytest.mark.parametrize(
    ("games", "causes"),
    [
        (unrecorded(range(0, 24, 2)), ["no wins and losses"]),
        (unrecorded([*range(0, 18, 2), 22]), ["no wins and losses", "a long rest"]),
        ([meeting(0, "Hares", "20-5"), meeting(4, "Gulls", "22-5")], ["lacks a game"]),
        (season("WLWLWLWLWL"), []),
        (unrecorded([0]), []),
    ],
)
def test_the_user_is_told_what_was_left_out_and_why(games, causes, recwarn):
    t2tlib.load_model().describe(games[-1], games, length=40)
    said = [str(warning.message) for warning in recwarn]
    assert len(said) == len(causes)
    assert all(
        cause in one and one.startswith(str(games[-1])) for cause, one in zip(causes, said, strict=True)
    )


def played_at(hosts, results):
    """A season, and then games against the Gulls, who are the hosts where `hosts` has an A."""
    games = unrecorded(range(0, 24, 2))
    for number, (host, result) in enumerate(zip(hosts, results, strict=True)):
        one = meeting(26 + 2 * number, "Gulls", won=result == "W")
        owls, gulls = (dict(zip(row.columns, row.values, strict=True)) for row in one.rows[-2:])
        players = ([{"PLAYER_NAME": row.entity, "PTS": row["PTS"]}] for row in one.rows[1::-1])
        games.append(one if host == "H" else make_game(one.date, gulls, owls, *players))
    return games


@pytest.mark.parametrize(
    ("games", "story"),
    [
        (SERIES, "to cut the series deficit to 3 - 1"),
        (SERIES[:-1], "to make it 3 - 0 in the series"),
        (SERIES[:6], "to take a 1 - 0 series lead"),
        (played_at("HHAA", "WLLW"), "to even the series at 2 - 2"),
        (played_at("AAHH", "WWWW"), "to win the series 4 - 0"),
        (played_at("HHHA", "WWWW"), None),  # the first of these may have ended the season
        (played_at("HH", "WW"), None),
        ([meeting(0, "Newts", "25-5"), meeting(5, "Hares", "1-0", "0-1")], None),  # a knock-out game
    ],
)
def test_a_series_leads_the_report_only_where_it_is_sure(games, story):
    said = everything_said(games[-1], games)
    assert story in said.partition(" . ")[0] if story else "series" not in said
    assert not Basketball().checkers(games)(games[-1]).check(said.partition(" . ")[0]).errors


def test_a_player_who_comes_back_is_no_newcomer():
    *before, elsewhere, tonight = transfer()
    assert last_rows(*before, tonight)[0]["NEWCOMER"] is None
    assert last_rows(meeting(0, "Hares", "20-5"), before[1], elsewhere, tonight)[0]["NEWCOMER"] is None
    sentence = "It was Oak's first game since joining the Owls."
    for games, verdict in ((transfer(), "supported"), (season("WLW"), "contradicted")):
        assert Basketball().checkers(games)(games[-1]).check(sentence).findings[0].verdict == verdict
