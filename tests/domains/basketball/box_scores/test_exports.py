"""Box scores in the layouts of real sources, with invented names and figures."""

import csv
import dataclasses
import datetime
import json
import warnings
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from t2tlib import InputError, load_games, load_history, save_games
from t2tlib.data.game import UNDATED
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.box_scores.headings import ALL_HEADINGS
from t2tlib.domains.basketball.franchises import takes_article
from t2tlib.domains.selection import select_games
from t2tlib.generation.prompts import prompt
from t2tlib.generation.template import write_template
from t2tlib.io.sheets import csv_text
from t2tlib.metrics.checks import check_all

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

CASES = Path(__file__).parent / "exports"


def teams(game, *columns):
    return [tuple(team[f"TEAM-{column}"] for column in columns) for team in game.table("teams").rows]


def text(game):
    return " ".join(write_template(game))


def five(name, points, **cells):
    """A team's rows. Its score is five times `points`."""
    return [{name: f"Remy {points}{letter}", **cells, "PTS": points} for letter in "abcde"]


@pytest.fixture
def write(tmp_path):
    def write(rows, name="box.csv"):
        with (tmp_path / name).open("w", newline="") as file:
            writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
            writer.writeheader()
            writer.writerows(rows)
        return tmp_path / name

    return write


def plain(date="2031-01-20", points=(20, 18), **cells):
    return [
        *five("player", points[0], date=date, team="Owls", home=1, **cells),
        *five("player", points[1], date=date, team="Gulls", home=0, **cells),
    ]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("team-name-and-matchup.csv", [(None, "Atlanta Herons", "71"), (None, "Chicago Gales", "80")]),
        ("seconds-60.csv", [(None, "Night Owls", "80"), (None, "Gulls", "71")]),
        ("wehoop.csv", [("Eastmoor", "Gales", "80"), ("Westvale", "Herons", "71")]),
        ("v3-position.csv", [(None, "Night Owls", "80"), (None, "Gulls", "71")]),
        ("winner-loser-columns.csv", [(None, "OWL", "80"), (None, "GUL", "71")]),
        ("sportsett.jsonl", [("Eastmoor", "Owls", "80"), ("Westvale", "Gulls", "71")]),
        ("totals-row.csv", [(None, "Owls", "81"), (None, "Gulls", "75")]),
    ],
)
def test_each_layout_gives_its_game(name, expected):
    [game] = load_games(CASES / name)
    assert teams(game, "CITY", "NAME", "PTS") == expected


def test_the_players_of_those_layouts():
    [clock], [hoop], [v3], [sett] = (
        load_games(CASES / name)
        for name in ("seconds-60.csv", "wehoop.csv", "v3-position.csv", "sportsett.jsonl")
    )
    assert {row["MIN"] for table in clock.tables[:2] for row in table.rows} == {"40"}
    assert (hoop.rows[0]["FG3M"], hoop.rows[0]["FG3A"], hoop.rows[0]["START_POSITION"]) == ("2", "5", "S")
    assert [(row["START_POSITION"], row["PTS"]) for row in v3.tables[1].rows[4:]] == [
        ("F", "9"),
        (None, "0"),
        (None, None),
    ]
    assert (sett.references, sett.rows[0]["REB"]) == ((("The", "Owls", "won", "."),), "4")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("one-player-log.csv", r"the table has no column 'player'\. "),
        ("double.csv", "needs a column 'game id'"),
        ("side-case.json", "Remy Oak has SIDE 'VIS'"),
    ],
)
def test_refusals_name_their_cause(name, message):
    with pytest.raises(InputError, match=message):
        load_games(CASES / name)


def test_a_missing_player_is_seen_in_the_minutes():
    with pytest.warns(UserWarning, match="the score is unknown.*have 195 and 240 minutes"):
        [game] = load_games(CASES / "player-missing.csv")
    assert teams(game, "PTS") == [("80",), (None,)]


def test_a_doubleheader_is_two_games_in_order(write, tmp_path):
    games = load_games(CASES / "doubleheader.csv")
    assert len({game.key for game in games}) == 6
    first, second, next_day = games[3:]
    timelines = Timelines(games)
    assert [date.day for date, _ in timelines.before("Owls", next_day.date, 3)] == [20, 20, 18]
    assert timelines.before("Owls", second.date, 1, second.turn)[0][1] is first.tables[2].rows[0]
    save_games(games, tmp_path / "games.json")
    assert load_games(tmp_path / "games.json") == games

    late, early = plain(game_id=10), plain(points=(9, 8), game_id=9)
    assert [game.turn for game in load_games(write(late + early, "all.csv"))] == [1, 0]
    assert select_games(write(late), tmp_path / "all.csv")[0][0].turn == 1
    timed = plain("2031-01-20 07:00 PM", game_id=1) + plain("2031-01-20 11:30 AM", (9, 8), game_id=2)
    assert [game.turn for game in load_games(write(timed))] == [1, 0]


def v2(game, *sides):
    return [
        row
        for number, code, city, points in sides
        for row in five(
            "PLAYER_NAME", points, GAME_ID=game, TEAM_ID=number, TEAM_ABBREVIATION=code, TEAM_CITY=city
        )
    ]


DETAILS = v2("0023000001", (1, "LAC", "LA", 20), (2, "PHX", "Phoenix", 18))


def test_details_take_date_hosts_and_score_from_their_games_file(write, tmp_path):
    listed = {"GAME_DATE_EST": "2031-01-20", "GAME_ID": 23000001, "HOME_TEAM_ID": 2, "VISITOR_TEAM_ID": 1}
    write([listed | {"PTS_home": 90.0, "PTS_away": 104.0}] * 2, "games.csv")
    [game] = load_games(write(DETAILS, "games_details.csv"))
    assert (str(game), teams(game, "PTS")) == ("Clippers at Suns, 2031-01-20", [("90",), ("104",)])
    assert load_games(tmp_path) == [game]
    unlisted = write(DETAILS + v2("7", (1, "LAC", "LA", 5), (2, "PHX", "Phoenix", 6)), "games_details.csv")
    with pytest.raises(InputError, match=r"line 12, cell B12: the date is missing, in game 7"):
        load_games(unlisted)


def test_a_log_of_teams_serves_as_the_games_file(write):
    log = [
        {"TEAM_ID": number, "GAME_ID": 23000001, "GAME_DATE": "2031-01-20", "MATCHUP": matchup, "PTS": points}
        for number, matchup, points in ((1, "LAC vs. PHX", 100), (2, "PHX @ LAC", 93))
    ]
    write(log, "games.csv")
    [game] = load_games(write(DETAILS))
    assert (game.title, teams(game, "PTS")) == ("Suns at Clippers", [("100",), ("93",)])


def test_ids_without_dates_or_hosts_are_read_and_claim_neither(write, tmp_path):
    with pytest.warns(UserWarning, match="there is no column 'date'"):
        games = load_games(write(DETAILS + [row | {"GAME_ID": 8} for row in DETAILS]))
    assert [(str(game), game.when, game.hosted) for game in games] == [
        (f"Clippers and Suns, game {number}", (UNDATED, 0), False) for number in (23000001, 8)
    ]
    save_games(games, tmp_path / "saved.json")
    assert load_games(tmp_path / "saved.json") == games


@pytest.mark.parametrize("venue", [{}, {"home": "neutral"}, {"home": "x", "neutral site": "TRUE"}])
def test_a_table_need_not_say_who_was_at_home(write, venue):
    rows = [{key: cell for key, cell in row.items() if key != "home"} | venue for row in plain()]
    [game] = load_games(write(rows))
    assert (game.hosted, game.title) == (False, "Owls and Gulls")
    [check] = check_all(["The Gulls hosted the Owls."], [game])
    assert {finding.verdict for finding in check.findings} == {"not checkable"}
    assert "home" not in prompt(game).text
    with pytest.warns(UserWarning, match="the score is unknown"):
        [game] = load_games(write([row | {"opp": "Gulls"} for row in rows[:5]]))
    assert text(game).startswith("The Owls played the Gulls .")


def test_matchups_on_a_neutral_court_and_written_once_for_both_teams(write):
    def rows(first, second):
        return [
            *five("player", 20, date="2031-01-20", team="MIA", MATCHUP=first),
            *five("player", 18, date="2031-01-20", team="WAS", MATCHUP=second),
        ]

    assert load_games(write(rows("WAS @ MIA", "WAS @ MIA")))[0].title == "Wizards at Heat"
    with pytest.warns(UserWarning, match="neither team is marked as the home team"):
        assert not load_games(write(rows("MIA @ WAS", "WAS @ MIA")))[0].hosted


def test_codes_of_another_league_do_not_become_nba_teams(write):
    [game] = load_games(
        write(
            [
                row | {"date": "2031-06-03"}
                for row in v2("1023100001", (1, "CHI", "Chicago", 9), (2, "ATL", "Atlanta", 8))
            ]
        )
    )
    assert game.title == "Chicago and Atlanta"
    cells = {"date": "2031-06-03", "TEAM_NAME": "Chicago Gales", "MATCHUP": "CHI @ ATL", "opp pts": 70}
    assert load_games(write(five("player", 9, **cells)))[0].title == "Chicago Gales at ATL"
    rows = [row | {"team": {"Owls": "Utah", "Gulls": "Eastmoor State"}[row["team"]]} for row in plain()]
    assert load_games(write(rows))[0].title == "Eastmoor State at Utah"


def test_colleges_that_share_a_nickname_stay_apart(write):
    def side(points, own, other, venue):
        names = {"team_name": "Wildcats", "opponent_team_name": "Wildcats"}
        places = {"team_location": own, "opponent_team_location": other, "home_away": venue}
        return five("athlete_display_name", points, game_date="2031-01-20", **names, **places)

    [game] = load_games(
        write(side(9, "Eastmoor", "Westvale", "home") + side(8, "Westvale", "Eastmoor", "away"))
    )
    assert game.title == "Westvale Wildcats at Eastmoor Wildcats"


def test_a_college_feed(write):
    times = {"game_datetime_utc": "2031-01-21T03:00Z", "game_datetime_pst": "2031-01-20 07:00 PM PST"}
    rows = [
        row | times | {"event_id": 4, "tpm": 2, "tpa": 5, "ast": "", "AST": 3, "TPM": "2.0"}
        for row in plain()
    ]
    rows = [{key: cell for key, cell in row.items() if key != "date"} for row in rows]
    rows += [
        rows[0]
        | {"player": "Ivo Elm", "did_not_play": True}
        | dict.fromkeys(("PTS", "tpm", "tpa", "AST", "TPM"), 0)
    ]
    [game] = load_games(write(rows))
    assert (game.date.day, game.rows[0]["FG3M"], game.rows[0]["AST"], game.rows[5]["PTS"]) == (
        20,
        "2",
        "3",
        None,
    )
    with pytest.warns(UserWarning, match="dates are in UTC"):
        assert load_games(write([row | {"game_datetime_pst": ""} for row in rows]))[0].date.day == 21


@pytest.mark.parametrize(
    ("others", "own", "points"), [("47.9", "0.0", None), ("48:00", "0:04", "0"), ("48", "0", "0")]
)
def test_zeros_without_time_on_court_are_no_figures(write, others, own, points):
    rows = plain(MP=others)
    [game] = load_games(write([*rows, rows[0] | {"player": "Ivo Elm", "MP": own, "PTS": 0}]))
    assert game.rows[5]["PTS"] == points


def test_a_row_that_sums_the_others_is_their_total_by_any_name(write):
    rows = plain()
    sums = [rows[0] | {"player": "Gesamt", "PTS": 100}, rows[5] | {"player": "Gesamt", "PTS": 90}]
    assert load_games(write(rows + sums)) == load_games(write(rows))
    [game] = load_games(write([*rows, sums[0] | {"player": "Ivo Elm"}]))  # he scored half of the points
    assert teams(game, "PTS") == [("200",), ("90",)]


def test_a_folder_is_one_table(write, tmp_path):
    first, second = plain("05/01/2031"), plain("20/01/2031", (9, 8))
    write(first[:5], "a-owls.csv")
    write(first[5:], "b-gulls.csv")
    write(second, "c.csv")
    write(second, "d-again.csv")
    write([row | {"team": f"Little {row['team']}"} for row in second], "e.csv")
    games = load_games(tmp_path)
    assert [(game.date, game.title, teams(game, "PTS")[1][0]) for game in games] == [
        (datetime.date(2031, 1, 5), "Gulls at Owls", "90"),
        (datetime.date(2031, 1, 20), "Gulls at Owls", "40"),
        (datetime.date(2031, 1, 20), "Little Gulls at Little Owls", "40"),
    ]
    assert load_history(tmp_path) == games


def test_an_unread_statistic_is_warned_of_and_can_be_named(write, t2t):
    path = write([row | {"Boards": index, "Age": 24, "jersey": index} for index, row in enumerate(plain())])
    with pytest.warns(UserWarning, match=r"looks like a statistic.*--column.*\('Boards'\)$"):
        load_games(path)
    assert load_games(path, columns={"rebounds": "boards"})[0].rows[3]["REB"] == "3"
    status, out, _ = t2t("audit", path, "--column", "REB=Boards")
    assert (status, "Boards  read as REB" in out, "Not read: Age, jersey" in out) == (0, True, True)
    [table] = json.loads(t2t("audit", path, "--column", "REB=Boards", "--json")[1])["headings"]
    assert table["columns"][5] == {"letter": "F", "text": "Boards", "read_as": "REB"}
    assert "did you mean 'Boards'" in t2t("generate", path, "--column", "REB=Bords")[2]
    assert "unknown column 'RBE'" in t2t("prompt", path, "--column", "RBE=Boards")[2]
    assert not load_games(path, columns={"REB": "Boards", "home": ""})[0].hosted


def test_the_audit_shows_the_headings_of_a_table_that_it_refuses(t2t):
    status, out, _ = t2t("audit", CASES / "one-player-log.csv")
    assert (status, "Not read: SEASON_ID" in out) == (2, True)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"PTS": "2O"}, r"cell F13: .* found '2O', in the game of Owls on 2031-01-22 \(game 2\)"),
        ({"date": "someday"}, "cell B13: 'someday' is not a date.*in game 2"),
        ({"team": ""}, "cell C13: the team is missing"),
        ({"player": ""}, "line 13: the player has no name"),
        ({"home": 0}, "line 13: the rows of Owls .* disagree about 'home'"),
        ({"player": "Remy 20a", "PTS": 1}, "line 13: Remy 20a is listed twice"),
        ({"team pts": "many"}, "cell G13: expected a whole number"),
    ],
)
def test_a_bad_cell_names_its_game_and_can_be_skipped(write, fault, message):
    days = [plain(f"2031-01-2{day}", game_id=day) for day in (1, 2, 3)]
    good = load_games(write(days[0] + days[2]))
    days[1][1] |= fault
    path = write([row for day in days for row in day])
    with pytest.raises(InputError, match=f"{message}.*--skip-bad"):
        load_games(path)
    with pytest.warns(UserWarning, match=f"left out: .*{message}") as caught:
        assert load_games(path, skip_bad=True) == good
    assert len(caught) == 1


def test_bad_games_of_json_can_be_skipped_but_not_all(tmp_path):
    good = (CASES / "sportsett.jsonl").read_text().strip()
    bad = good.replace('"24"', '"many"')
    (tmp_path / "games.jsonl").write_text(f"{bad}\n{good}")
    with pytest.warns(UserWarning, match="game 0: teams, home, box_score, player 0, PTS: expected a whole"):
        assert len(load_games(tmp_path / "games.jsonl", skip_bad=True)) == 1
    (tmp_path / "games.jsonl").write_text(bad)
    with pytest.raises(InputError, match="expected a whole"):
        load_games(tmp_path / "games.jsonl", skip_bad=True)


def test_further_references_are_kept_and_saved(tmp_path):
    entry = json.loads((CASES / "sportsett.jsonl").read_text()) | {"summaries": ["A win for the Owls."]}
    (tmp_path / "games.json").write_text(json.dumps([entry]))
    [game] = load_games(tmp_path / "games.json")
    assert len(game.references) == 2
    save_games([game], tmp_path / "saved.json")
    assert load_games(tmp_path / "saved.json") == [game] != [dataclasses.replace(game, other_references=())]


def test_the_template_names_both_sides_best_and_nobody_who_did_not_score(write):
    rows = plain(points=(20, 1))
    [game] = load_games(write([*rows, *(rows[0] | {"player": f"Ivo {name}"} for name in ("Elm", "Ash"))]))
    assert text(game).endswith("scored 20 points . Remy 1a scored 1 point .")
    [game] = load_games(write(plain(points=(20, 0))))
    assert text(game).startswith("The Owls defeated the Gulls 100 - 0 .")
    assert text(game).endswith("Remy 20e scored 20 points .")


def test_articles_of_club_names():
    with_one = ["Owls", "Riverside Ladies", "Chicago Sky", "Heat"]
    without = ["Oakfield", "St. Mary's", "OWLS", "Texas", "Real Madrid", "The Owls", "Saint Louis"]
    assert [name for name in with_one + without if takes_article(None, name)] == with_one


CELLS = [
    "",
    "N/A",
    "0",
    "1",
    "-1",
    "@",
    "N",
    "x",
    "Totals",
    "Owls",
    "OWL",
    "GUL @ OWL",
    "W 9-8",
    "DNP",
    "2031-01-21",
    ".",
]


@given(st.data(), st.sampled_from(sorted(CASES.glob("*.csv"))), st.booleans())
def test_any_change_gives_games_or_our_own_error(tmp_path_factory, data, case, skip_bad):
    rows = list(csv.reader(case.read_text().splitlines()))[:20]
    for _ in range(3):
        row = data.draw(st.sampled_from(rows))
        texts = ALL_HEADINGS if row is rows[0] else CELLS
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(st.sampled_from(texts))
    path = tmp_path_factory.getbasetemp() / "changed.csv"
    path.write_text(csv_text(rows))
    try:
        with warnings.catch_warnings(action="ignore"):
            assert text(load_games(path, skip_bad=skip_bad)[0])
    except InputError as error:
        assert str(error).startswith(str(path))
