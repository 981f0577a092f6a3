import dataclasses
import datetime
import json
import re
from pathlib import Path

import pytest
from seasons import season, with_records

import t2tlib
from t2tlib.domains.basketball.schema import make_game
from t2tlib.domains.basketball.story.schedule import with_schedule

[GAME] = season("W")
CASES = Path(__file__).parents[3] / "fixtures/cases/schedules"


def next_games(path, game=GAME):
    [game] = with_schedule([game], t2tlib.load_schedule(path))
    columns = "NEXT_CITY", "NEXT_NAME", "NEXT_DAY", "NEXT_PLACE"
    return [tuple(team[column] for column in columns) for team in with_records(game).rows[-2:]]


@pytest.mark.parametrize("separator", ",;\t")
def test_each_teams_first_later_fixture(tmp_path, separator):
    lines = [
        "Date,Away team,Home",
        "2025-01-13,Herons,GULLS",
        "2025-01-06,Gulls,Owls",
        "",
        "2025-01-10,Owls,Terns",
        "2025-01-08,Owls,Rooks",
    ]
    (path := tmp_path / "fixtures.csv").write_text("\r\n".join(lines).replace(",", separator), "utf-8-sig")
    assert next_games(path) == [(None, "Rooks", "Wednesday", "away"), (None, "Herons", "January 13", "home")]


def test_games_are_a_schedule_with_or_without_their_box_scores(tmp_path):
    t2tlib.save_games(season("WWW"), path := tmp_path / "games.json")
    expected = [(None, "Gulls", "Wednesday", "home"), (None, "Owls", "Wednesday", "away")]
    assert next_games(path) == expected
    entries = [
        {key: game[key] for key in ("day", "home_name", "vis_name")} for game in json.loads(path.read_text())
    ]
    path.write_text(json.dumps(entries))
    assert next_games(path) == next_games(tmp_path) == expected
    (path := tmp_path / "box.csv").write_text(
        "player,date,team,home,PTS\nA B,2025-01-08,Owls,yes,3\nC D,2025-01-08,Gulls,no,2"
    )
    assert next_games(path) == expected


def test_the_nbas_teams_go_by_codes_and_whole_names(tmp_path):
    teams = (
        {"TEAM-CITY": c, "TEAM-NAME": n, "TEAM-PTS": "9"}
        for c, n in (("Boston", "Celtics"), ("Utah", "Jazz"))
    )
    game = make_game(GAME.date, *teams, [{"PLAYER_NAME": "Remy Oak"}], [{"PLAYER_NAME": "Ivo Elm"}])
    (path := tmp_path / "fixtures.csv").write_text(
        "date,home,visitor\n2025-01-07,MIA,Boston Celtics\n2025-03-07,UTA,DAL"
    )
    assert next_games(path, game) == [("Miami", "Heat", "Tuesday", "away"), (None,) * 4]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "date,home\n2025-01-08,Owls", "a.csv: has no column 'visitor'"),
        ("a.csv", "date,home,visitor\nsoon,Owls,Gulls", "line 2, cell A2.*soon"),
        ("a.csv", "date,home,visitor\n2025-01-08,Owls,", "line 2, cell C2: expected a team"),
        ("a.csv", "date,home,visitor\n2025-01-08,Owls,Owls", "line 2: Owls cannot play themselves"),
        ("a.csv", "date,home,visitor\n2025-01-08T00:30Z,Owls,Gulls", "line 2, cell A2.*in UTC"),
        ("a.csv", "date,home,visitor\n2025-01-08 01:00:00+00:00,Owls,Gulls", "line 2, cell A2.*in UTC"),
        ("a.json", '[{"day": "01_08_25", "home_name": "Owls"}]', "game 0: expected a text under 'vis_name'"),
        ("a.json", '[{"day": "x", "home_name": "Owls", "vis_name": "Gulls"}]', "game 0: day: expected"),
    ],
)
def test_a_faulty_schedule_is_refused_with_its_place(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(t2tlib.InputError, match=message):
        t2tlib.load_schedule(tmp_path / name)


def next_opponents(tmp_path, *lines):
    """The Owls' and the Gulls', after their game on 6 January."""
    (path := tmp_path / "fixtures.csv").write_text("\n".join(lines))
    return [name for _, name, _, _ in next_games(path)]


def test_a_postponed_or_cancelled_game_is_not_announced(t2t):
    status, text, _ = t2t("generate", CASES / "game.csv", "--schedule", CASES / "postponed.csv")
    assert status == 0
    assert sorted(re.findall(r"the (Hares|Newts) on (\w+)", text)) == [
        ("Hares", "Saturday"),
        ("Newts", "Friday"),
    ]


def test_a_bye_is_passed_over_and_an_unknown_opponent_leaves_the_next_game_unsaid(t2t):
    status, text, _ = t2t("generate", CASES / "game.csv", "--schedule", CASES / "bye.csv")
    assert (status, re.findall("BYE|TBD|Hares|Newts on Friday", text)) == (0, ["Newts on Friday"])


@pytest.mark.filterwarnings("default:the schedule has no next game")
@pytest.mark.parametrize(
    ("name", "column"), [("renamed", "date=played_on"), ("own-schedule", "player=firstName")]
)
def test_a_file_of_games_is_its_own_schedule_with_the_same_columns(t2t, name, column):
    path = CASES / f"{name}.csv"
    assert t2t("generate", path, "--column", column, "--schedule", path)[0] == 0
    fixtures = t2tlib.load_schedule(path, columns=dict([column.split("=")]))
    assert (fixtures[0].date.day, fixtures[0].host.name) == (24, "Owls")


def test_a_column_may_be_named_for_the_schedule_alone(t2t, tmp_path):
    day = t2tlib.load_games(CASES / "game.csv")[0].date + datetime.timedelta(2)
    (path := tmp_path / "fixtures.csv").write_text(f"When,Hosts,Guests\n{day},Owls,Hares")
    words = "generate", CASES / "game.csv", "--schedule", path, "--column=date=When", "--column=home=Hosts"
    status, text, _ = t2t(*words, "--column=visitor=Guests")
    assert (status, f"Hares on {day:%A}" in text) == (0, True)
    assert "unknown heading 'Gests'" in t2t(*words, "--column=visitor=Gests")[2]


@pytest.mark.parametrize("heading", ["played_on", "date"])
def test_a_sheet_of_fixtures_may_have_the_users_heading_or_ours(tmp_path, heading):
    (path := tmp_path / "fixtures.csv").write_text(f"{heading},name,home,away\n2025-01-08,Cup,Owls,Hares")
    [fixture] = t2tlib.load_schedule(path, columns={"date": "played_on", "player": "firstName"})
    assert (fixture.date.day, fixture.visitor.name) == (8, "Hares")


@pytest.mark.parametrize(
    ("heading", "cell", "expected"),
    [
        *(("status", cell, "Newts") for cell in ("PPD", "STATUS_POSTPONED", "Canceled", "Postponed (snow)")),
        *(("status", cell, None) for cell in ("P", "Off", "Not played", "Uitgesteld")),
        *(("status", cell, "Hares") for cell in ("STATUS_SCHEDULED", "7:30 pm ET", "NS", "-")),
        ("score", "ppd.", "Newts"),
        ("isCancelled", "TRUE", "Newts"),
        ("isCancelled", "FALSE", "Hares"),
        *(("notes", cell, "Hares") for cell in ("Scheduled", "Postponed from 2 January", "Cancún", "TBD")),
        *(("notes", cell, None) for cell in ("If necessary", "Postponed to 9 January", "May be cancelled")),
        ("ifNecessary", "true", None),
    ],
)
def test_the_status_of_a_fixture(tmp_path, heading, cell, expected):
    lines = f"date,home,visitor,{heading}", f"2025-01-08,Owls,Hares,{cell}", "2025-01-10,Newts,Owls,"
    assert next_opponents(tmp_path, *lines)[0] == expected


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        *((f"2025-01-08,Owls,{name}", "Newts") for name in ("Bye", "(bye)", "OFF", "Open date")),
        *(
            (f"2025-01-08,Owls,{name}", None)
            for name in ("TBA", "T.B.C.", "Winner of game 3", "Semi-final 1 winner", "Newts/Hares", "?")
        ),
        *((f"2025-01-08,Owls,{name}", name) for name in ("Tbilisi", "Byers", "Bodø/Glimt", "1st Avenue")),
        ("TBD,Owls,Hares", "Newts"),
        ("2025-01-08,TBD,TBD", "Newts"),
        ("2025-01-08,BYE,", "Newts"),
    ],
)
def test_names_that_are_no_teams(tmp_path, row, expected):
    assert next_opponents(tmp_path, "date,home,visitor", row, "2025-01-10,Newts,Owls")[0] == expected


def test_a_neutral_fixture_has_no_host(tmp_path):
    (path := tmp_path / "fixtures.csv").write_text(
        "date,home,visitor,neutral_site\n2025-01-08,Owls,Hares,True"
    )
    assert next_games(path)[0] == (None, "Hares", "Wednesday", None)


def test_one_teams_schedule_does_not_hold_the_next_games_of_others(tmp_path):
    lines = "date,home,visitor", "2025-01-08,Owls,Hares", "2025-01-10,Newts,Owls", "2025-01-20,Gulls,Owls"
    assert next_opponents(tmp_path, *lines) == ["Hares", None]


def test_a_team_that_plays_again_today_has_no_later_game_announced(tmp_path):
    lines = (
        "2025-01-06,Owls,Gulls",
        "2025-01-06,Owls,Hares",
        "2025-01-08,Owls,Newts",
        "2025-01-08,Gulls,Terns",
    )
    assert next_opponents(tmp_path, "date,home,visitor", *lines) == [None, "Terns"]
    first, second = with_schedule([GAME, dataclasses.replace(GAME, turn=1)], season("WW"))
    assert (any(first.upcoming), all(second.upcoming)) == (False, True)


def test_games_whose_records_skip_one_do_not_hold_the_next(tmp_path):
    first, _, third = season("WWW")
    t2tlib.save_games([first, third], path := tmp_path / "games.json")
    assert next_games(path) == [(None,) * 4] * 2
    assert with_schedule([first], [first, third])[0].upcoming == (None, None)
