import copy
import datetime
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from t2tlib import InputError, load_games, simulated_splits
from t2tlib.data.names import entity_key, split_name
from t2tlib.domains.basketball.rotowire import format_game, parse_game
from t2tlib.domains.basketball.schema import points

GAME = simulated_splits().test[0]


@pytest.fixture
def entry():
    return format_game(GAME)


def test_row_numbers_are_unordered_strings(entry):
    entry["box_score"] = {
        name: dict(sorted(rows.items(), reverse=True)) for name, rows in entry["box_score"].items()
    }
    assert parse_game(entry) == GAME


@pytest.mark.parametrize("has_positions", [True, False])
def test_teams_of_one_city_are_told_apart_by_row_order(entry, has_positions):
    entry["home_line"]["TEAM-CITY"] = entry["vis_line"]["TEAM-CITY"] = "Twin City"
    entry["box_score"]["TEAM_CITY"] = dict.fromkeys(entry["box_score"]["TEAM_CITY"], "Twin City")
    if not has_positions:
        del entry["box_score"]["START_POSITION"]
    assert [row.entity for row in parse_game(entry).rows] == [row.entity for row in GAME.rows]


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Elio Van Der Oak", ("Elio", "Van Der Oak")),
        ("Elio Marrick, Jr.", ("Elio", "Marrick")),
        ("Elio Marrick III", ("Elio", "Marrick")),
        ("Elio", (None, "Elio")),
    ],
)
def test_the_surname_is_whole(name, parts):
    assert split_name(name) == parts


def test_spellings_of_one_name_share_a_key():
    assert entity_key("T.J. Márrick Jr.") == entity_key("TJ Marrick") != entity_key("DJ Marrick")


def as_numbers(entry):
    for rows in entry["box_score"].values():
        rows |= {row: None if v == "N/A" else float(v) if v.isdigit() else v for row, v in rows.items()}
    return entry | {"day": str(GAME.date), "summary": " ".join(GAME.summary)}


@pytest.mark.parametrize(
    "save",
    [
        lambda e: json.dumps([e, e]).encode("utf-8-sig"),
        lambda e: json.dumps([e, e], indent=1).replace("\n", "\r\n").encode("utf-16"),
        lambda e: f"{json.dumps(e)}\n\n{json.dumps(e)}\n".encode(),
        lambda e: json.dumps([as_numbers(e)] * 2).encode(),
        lambda e: json.dumps([{key.upper(): value for key, value in e.items()}] * 2).encode(),
    ],
    ids=["byte-order mark", "windows", "lines", "numbers and nulls", "capitals"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(entry, save, tmp_path):
    (tmp_path / "games.json").write_bytes(save(entry))
    assert load_games(tmp_path / "games.json") == [GAME, GAME]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda e: e.pop("day"), "it has no 'day'"),
        (lambda e: e.update(day="13_45_24"), "day: expected MM_DD_YY"),
        (lambda e: e.update(box_score=[]), "box_score must be an object"),
        (lambda e: e.update(summary=[["nested"]]), "summary: expected"),
        (lambda e: e["home_line"].pop("TEAM-PTS"), "home_line has no TEAM-PTS"),
        (lambda e: e["box_score"].pop("PTS"), "no PTS column"),
        (lambda e: e["box_score"]["AST"].pop("3"), "row 3 is in only one of the columns PLAYER_NAME and AST"),
        (lambda e: e["box_score"]["REB"].update({"2": "many"}), "REB, row 2: expected a whole number"),
        (lambda e: e["box_score"]["TEAM_CITY"].update({"0": "Nowhere"}), "TEAM_CITY 'Nowhere'"),
    ],
)
def test_a_wrong_shape_names_the_file_the_game_and_the_cause(entry, spoil, message, tmp_path):
    spoil(entry)
    (tmp_path / "games.json").write_text(json.dumps([format_game(GAME), entry]))
    with pytest.raises(InputError, match=f"games.json: game 1: .*{message}"):
        load_games(tmp_path / "games.json")


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


@given(st.data(), JSON, st.integers(1, 3))
def test_any_change_gives_a_game_or_our_own_error(data, value, depth):
    entry = parent = copy.deepcopy(format_game(GAME))
    key = data.draw(st.sampled_from(sorted(parent)))
    while (depth := depth - 1) and isinstance(parent[key], dict):
        parent = parent[key]
        key = data.draw(st.sampled_from(sorted(parent)))
    parent[key] = value
    try:
        assert len(parse_game(entry).rows) == len(GAME.rows)
    except InputError as error:
        assert "\n" not in str(error)


def test_the_real_files(shared):
    train, valid, test = (load_games(shared / f"rotowire/{name}.json") for name in ("train", "valid", "test"))
    games = train + valid + test
    assert (len(games), len({game.key for game in games})) == (2464, 2167)
    assert {len(table.rows) for game in games for table in game.tables[:2]} <= set(range(11, 16))
    assert max(len(table.rows) for game in games for table in game.tables) == 15
    assert valid[185].date == datetime.date(2014, 10, 31)

    def adds_up(game):
        return [sum(map(points, t.rows)) for t in game.tables[:2]] == list(map(points, game.tables[2].rows))

    assert [game for game in games if not adds_up(game)] == [test[157]]
    surnames = {row["SURNAME"] for game in games for table in game.tables[:2] for row in table.rows}
    assert {"World Peace", "Mbah a Moute", "Nene"} <= surnames
    assert not {"World", "Mbah", "Jones,", None} & surnames
    assert len({row.entity for game in games for row in game.tables[2].rows}) == 30
