"""What a table of box scores does not establish, no game holds and no text says."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import t2tlib
from t2tlib import InputError, load_games, save_games
from t2tlib.data.game import UNDATED
from t2tlib.data.splits import Splits
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.schema import with_derived_records
from t2tlib.generation.prompts import prompt
from t2tlib.generation.template import write_template
from t2tlib.io.dates import is_in_utc
from t2tlib.metrics.checks import check_all

pytestmark = pytest.mark.filterwarnings(
    "error::UserWarning", "ignore:.*(the games have no wins and losses|no streak or average reaches)"
)

CASES = Path(__file__).parents[3] / "fixtures/cases/games"
WHOLE = (38, 36, 33, 30, 26, 22, 18, 15, 12, 10)  # an NBA team's minutes
IN_COLLEGE = (35, 33, 30, 28, 24, 20, 18, 12)


def teams(game, *columns):
    return [tuple(team[f"TEAM-{column}"] for column in columns) for team in game.table("teams").rows]


def table(minutes=WHOLE, theirs=None, names=("Owls", "Gulls"), **cells):
    """Each host scores 9, and each visitor 8."""
    return pd.DataFrame(
        {"player": f"Remy {home}{chr(97 + n)}", "date": "2031-01-20", "team": name, "home": home}
        | {"MIN": played, "PTS": 8 + home, **cells}
        for name, home, own in zip(names, (1, 0), (minutes, theirs or minutes), strict=True)
        for n, played in enumerate(own)
    )


def past(games, row):
    return [earlier["PTS"] for _, earlier in Timelines(games).before(row, games[-1].date, 5)]


def verdicts(text, game, history=()):
    [check] = check_all([text], [game], history)
    return {finding.verdict for finding in check.findings}


@pytest.fixture(scope="module")
def story():
    model = t2tlib.load_model()
    return lambda game, history=(): model.describe(game, history=history).text


def test_a_city_alone_makes_no_nba_team(story):
    [game] = load_games(CASES / "college-cities.csv")
    assert teams(game, "CITY", "NAME") == [(None, "Memphis"), (None, "Charlotte")]
    assert " ".join(write_template(game)).startswith("Memphis defeated Charlotte 80 - 71 .")
    assert verdicts(story(game), game) == {"supported"}
    assert "contradicted" in verdicts("The Grizzlies defeated the Hornets 80-71.", game)


@pytest.mark.parametrize(
    ("names", "minutes", "cells", "title"),
    [
        (("Utah", "Miami"), WHOLE, {}, "Miami at Utah"),
        (("Utah", "Miami"), WHOLE, {"game id": "0023000007"}, "Heat at Jazz"),
        (("Utah", "Miami Heat"), WHOLE, {}, "Heat at Jazz"),
        (("MIA", "HOU"), IN_COLLEGE, {}, "HOU at MIA"),
        (("MIA", "HOU"), WHOLE, {}, "Rockets at Heat"),
        (("MIA", "Duke"), [None] * 6, {}, "Duke at MIA"),
    ],
)
def test_the_nba_needs_proof(names, minutes, cells, title):
    assert load_games(table(minutes, names=names, **cells))[0].title == title


@pytest.mark.parametrize(("minutes", "city"), [(WHOLE, "Atlanta"), (IN_COLLEGE, None), ([None] * 6, None)])
def test_a_nickname_gets_its_city_only_in_a_game_of_the_nbas_length(minutes, city):
    assert teams(load_games(table(minutes, names=("Hawks", "Kings")))[0], "CITY")[0] == (city,)


def test_a_player_gets_his_own_past_also_after_saving(tmp_path, story):
    games = load_games(CASES / "namesake-history.csv") + load_games(CASES / "tonight.csv")
    save_games(games, tmp_path / "saved.json")
    for read in (games, load_games(tmp_path / "saved.json")):
        assert past(read, read[-1].rows[0]) == ["7"]
        assert past(read, "R. Oak") == []
    assert "31 points" not in story(games[-1], games[:-1])
    assert "31" not in prompt(games[-1], Timelines(games)).text.replace("2031", "")


def test_a_namesakes_past_is_nobody_elses(story):
    games = load_games(CASES / "two-remy-oaks.csv")
    assert past(games, games[1].rows[0]) == []
    assert "Monday" not in story(games[1], games)


def test_ids_of_two_sources_are_not_compared():
    earlier = table(date="2031-01-18").assign(athlete_id=range(20))
    games = load_games(earlier) + load_games(table().assign(PLAYER_ID=range(50, 70)))
    assert past(games, games[1].rows[0]) == ["9"]


def test_team_mates_of_one_name_stay_two_players():
    frame = table().assign(player_id=range(20)).replace("Remy 1b", "Remy 1a")
    frame.loc[1, "PTS"] = 3
    games = load_games(pd.concat([frame.assign(date="2031-01-19"), frame]))
    assert teams(games[1], "PTS") == [("84",), ("80",)]
    assert [past(games, row) for row in games[1].rows[:2]] == [["9"], ["3"]]


def test_ids_do_not_change_the_fingerprint_by_which_runs_resume():
    plain, with_ids = (Splits(load_games(frame), []) for frame in (table(), table().assign(player_id=7)))
    assert plain.fingerprint() == with_ids.fingerprint()


def test_a_neutral_location_outranks_the_home_column():
    [game] = load_games(CASES / "neutral.csv")
    assert (game.hosted, game.title) == (False, "Owls and Gulls")
    for cell in ({"venue": "Neutral"}, {"Loc": "N"}, {"neutral_court": "Y"}, {"is_neutral_site": 1}):
        assert not load_games(table(**cell))[0].hosted
    assert load_games(table(venue="Owl Arena"))[0].hosted
    assert load_games(table(neutral="N"))[0].hosted


def test_n_beside_away_is_a_neutral_court():
    own = table(opp="Gulls", **{"opp pts": 70})[:10]
    frame = pd.concat([own.assign(home="A"), own.assign(home="N", date="2031-01-22")])
    assert [game.hosted for game in load_games(frame)] == [True, False]


def test_starters_alone_give_no_score_and_no_winner(story):
    with pytest.warns(UserWarning, match="the score is unknown.*165 and 165 minutes"):
        [game] = load_games(CASES / "starters-only.csv")
    assert teams(game, "PTS", "REB") == [(None, None)] * 2
    with pytest.warns(UserWarning, match="the template wrote this summary"):
        assert story(game).startswith("The Owls hosted the Gulls. Remy Oak scored 24 points")
    assert verdicts("The Owls won 80-71.", game) == {"not checkable"}


@pytest.mark.parametrize(
    "frame",
    [
        table(WHOLE[:5]),  # about the 160 minutes of a school game, in which nobody plays 38
        table(WHOLE[:7], names=("Dallas Mavericks", "Phoenix Suns")),
        table(WHOLE[:7], WHOLE[:9]),
        table([None] * 5, starter=1),
        table([None] * 4),
    ],
)
def test_other_partial_rosters(frame):
    with pytest.warns(UserWarning, match="the score is unknown"):
        assert teams(load_games(frame)[0], "PTS") == [(None,), (None,)]


@pytest.mark.parametrize("minutes", [(32, 30, 28, 25, 24, 21), IN_COLLEGE, (*WHOLE[:-1], 7), (*WHOLE, 3)])
def test_whole_rosters_of_any_league_give_the_score(minutes):
    [game] = load_games(table(minutes))
    assert (teams(game, "PTS"), game.overtime) == ([(str(n * len(minutes)),) for n in (9, 8)], False)


def test_a_table_of_the_best_players_has_no_score_where_minutes_add_up_by_chance():
    frames = [table((*IN_COLLEGE, 25 if day == 5 else 10), date=f"2031-01-0{day}") for day in range(1, 6)]
    assert load_games(frames[-1])[0].overtime
    with pytest.warns(UserWarning, match="the score is unknown"):
        last = load_games(pd.concat(frames))[-1]
    assert (teams(last, "PTS"), last.overtime) == ([(None,), (None,)], False)


def test_no_games_are_paired_by_guess():
    with pytest.raises(InputError, match=r"who met whom is unclear; add a column 'opponent' or 'game id'"):
        load_games(CASES / "sorted-by-team.csv")
    with pytest.raises(InputError, match="the same result as Gulls, so they did not meet"):
        load_games(table(result="W"))


def test_a_date_in_utc_gives_no_day(story, tmp_path):
    with pytest.warns(UserWarning, match="dates are in UTC"):
        [game] = load_games(CASES / "utc.csv")
    assert "day" not in story(game) + prompt(game).text
    assert with_derived_records(game).rows[-1]["WEEKDAY"] is None
    assert "contradicted" not in verdicts("The Owls beat the Gulls on Monday.", game)
    save_games([game], tmp_path / "saved.json")
    assert load_games(tmp_path / "saved.json") == [game]
    with pytest.warns(UserWarning, match="dates are in UTC"):
        assert not load_games(table(date="2031-01-21T01:00Z"))[0].has_day
    with pytest.warns(UserWarning, match="dates are in UTC"):
        frame = table().rename(columns={"date": "Tip-off (GMT)"})
        assert not load_games(frame, columns={"date": "Tip-off (GMT)"})[0].has_day


def test_nor_does_it_give_the_day_of_an_earlier_or_a_later_game():
    frames = (table(date=f"2031-01-2{day}T01:00Z").replace({"PTS": {9: 4 * day**2}}) for day in (2, 3, 4))
    with pytest.warns(UserWarning, match="dates are in UTC"):
        games = load_games(pd.concat(frames))
    with pytest.warns(UserWarning, match="the schedule has no next game"):
        summary = t2tlib.load_model().describe(games[1], games, schedule=games)
    assert "day" not in summary.text and "January" not in summary.text


def test_cells_that_say_utc():
    ends = ["Z", ":00.000Z", ":00+00:00", " UTC", " PM GMT", "", ":00-05:00", " PM PST", ":00+01:00"]
    assert [end for end in ends if is_in_utc(f"2031-01-21 01:00{end}")] == ends[:5]


def test_overtime_is_seen_in_the_minutes(story, tmp_path):
    [game] = load_games(CASES / "overtime.csv")
    assert "120-117 in overtime" in story(game)
    assert verdicts("The Owls beat the Gulls 120-117 in overtime.", game) == {"supported"}
    save_games([game], tmp_path / "saved.json")
    assert load_games(tmp_path / "saved.json") == [game]


@pytest.mark.parametrize(
    ("frame", "went_on"),
    [
        (table((*IN_COLLEGE, 25)), True),
        (table((*IN_COLLEGE, 23)), True),
        (table((*WHOLE, 25, 25)), True),
        (table(OT="2OT"), True),
        (table(gameStatusText="Final/OT"), True),
        (table(gameStatusText="Final", OT=0), False),
        (table((*IN_COLLEGE, 25), Q1=20, Q2=20, Q3=20, Q4=12), False),
    ],
)
def test_other_signs_of_overtime(frame, went_on):
    assert load_games(frame)[0].overtime == went_on


@pytest.mark.parametrize("read", [Path, pd.read_csv])
def test_seconds_after_a_dot(read):
    [game] = load_games(read(CASES / "minutes-dot-seconds.csv"))
    assert [row["MIN"] for row in game.tables[0].rows] == ["38", "41", "41", "39", "41"]


def test_decimal_minutes_that_add_up_stay_decimals():
    [game] = load_games(table((37.4, 38.3, 39.3, 30.5, 30.5, 24)))
    assert [row["MIN"] for row in game.rows[:3]] == ["37", "38", "39"]


@pytest.mark.parametrize("name", ["v3", "v3/box.csv"])
def test_nba_apis_v3_summary(name):
    [game] = load_games(CASES / name)
    assert (game.title, f"{game.date:%A}", game.has_day) == ("Gulls at Owls", "Monday", True)
    assert teams(game, "PTS", "WINS", "LOSSES", "PTS_QTR1", "PTS_QTR4") == [
        ("80", "12", "4", "20", "20"),
        ("71", "6", "10", "19", "17"),
    ]


def test_a_game_under_way_has_no_winner_yet(tmp_path):
    games = shutil.copytree(CASES / "v3", tmp_path / "v3") / "games.csv"
    games.write_text(games.read_text().replace("3,Final", "2,Q4 5:12"))
    with pytest.raises(InputError, match=r"games\.csv: line 2, cell B2: the game is not over"):
        load_games(games.parent)


def test_wins_and_losses_from_before_the_game_are_not_stated():
    def season(*records):
        """The Owls win, lose and win. The Gulls' record is not given."""
        frames = [table(date=f"2031-01-2{day}") for day in (1, 2, 3)]
        frames[1]["PTS"] = 17 - frames[1]["PTS"]
        for frame, record in zip(frames, records, strict=True):
            frame.loc[frame["team"] == "Owls", "record"] = record
        return [teams(game, "WINS", "LOSSES")[0] for game in load_games(pd.concat(frames))]

    assert season("6-3", "6-4", "7-4") == [("6", "3"), ("6", "4"), ("7", "4")]
    with pytest.warns(UserWarning, match="do not count the game of their row"):
        assert season("5-3", "6-3", "6-4") == [(None, None)] * 3


def test_no_system_reads_a_series_as_a_season():
    frame = pd.read_csv(CASES / "series.csv")
    games = load_games(frame)
    assert [teams(game, "WINS")[0][0] for game in games] == ["50", "51", "52", "53", "54", *[None] * 4]
    assert " ".join(write_template(games[-1])).startswith("The Gulls defeated the Owls 80 - 71 .")
    assert load_games(frame[frame["date"] >= "2031-04-20"]) == games[5:]
    assert teams(load_games(frame[frame["date"] == "2031-04-20"])[0], "WINS") == [("1",), ("0",)]


@pytest.mark.parametrize(
    ("records", "kept"),
    [
        ({"03-01": "25-5", "03-09": "1-0", "04-01": "9-3", "11-01": "1-0"}, [True, False, False, True]),
        ({"10-10": "3-2", "10-20": "1-0"}, [True, True]),
        ({"01-10": "30-9", "01-12": "21-9"}, [True, True]),
    ],
)
def test_a_tournaments_record_is_left_out_but_not_that_of_a_new_season(records, kept):
    frame = pd.concat(table(date=f"2031-{day}", record=record) for day, record in records.items())
    frame.loc[frame["team"] == "Gulls", "record"] = None
    assert [teams(game, "WINS")[0] != (None,) for game in load_games(frame)] == kept


def test_a_home_away_flag():
    assert load_games(CASES / "livestats.csv")[0].title == "Gulls at Owls"


def test_short_headings_are_read_where_they_hold_counts():
    player = load_games(CASES / "short-headings.csv")[0].rows[0]
    assert [player[column] for column in ("OREB", "DREB", "REB", "AST", "STL")] == [*"13432"]
    player = load_games(table(ST=1, DEF=108.5, OR="Portland"))[0].rows[0]
    assert [player[column] for column in ("OREB", "DREB", "STL")] == [None] * 3


def test_a_subfolder_for_each_team(tmp_path):
    [game] = load_games(CASES / "team-folders")
    assert teams(game, "NAME", "PTS") == [("Owls", "80"), ("Gulls", "71")]
    shutil.copytree(CASES / "team-folders", tmp_path / "old")
    shutil.copy(CASES / "utc.csv", tmp_path / "old")
    shutil.copy(CASES / "overtime.csv", tmp_path)
    assert load_games(tmp_path) == load_games(CASES / "overtime.csv")


def test_one_days_file_needs_no_date(tmp_path):
    with pytest.warns(UserWarning, match="there is no column 'date'"):
        [game] = load_games(CASES / "2031_01_24_one-day.csv")
    assert (game.date, game.title, teams(game, "PTS")) == (UNDATED, "Gulls at Owls", [("80",), ("71",)])
    for day in ("first", "second"):
        shutil.copy(CASES / "2031_01_24_one-day.csv", tmp_path / f"{day}.csv")
    with pytest.warns(UserWarning, match="there is no column 'date'"):
        assert [game.id for game in load_games(tmp_path)] == ["first", "second"]


def test_a_seasons_rows_or_totals_still_need_dates():
    with pytest.raises(InputError, match="in a table without dates, needs a column 'game id'"):
        load_games(pd.concat([table(), table(IN_COLLEGE)]).drop(columns="date"))
    with pytest.raises(InputError, match="has no column 'date'"):
        load_games(table().drop(columns=["date", "home"]))
