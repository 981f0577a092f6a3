import json

import pytest
from seasons import season, with_records

import t2tlib
from t2tlib.domains.basketball.schema import make_game
from t2tlib.domains.basketball.story.schedule import with_schedule

[GAME] = season("W")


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
        ("a.json", '[{"day": "01_08_25", "home_name": "Owls"}]', "game 0: expected a text under 'vis_name'"),
        ("a.json", '[{"day": "x", "home_name": "Owls", "vis_name": "Gulls"}]', "game 0: day: expected"),
    ],
)
def test_a_faulty_schedule_is_refused_with_its_place(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(t2tlib.InputError, match=message):
        t2tlib.load_schedule(tmp_path / name)
