"""Fixtures of invented games. The players are made up; the teams are real, so their arenas are known."""

import datetime

import pytest

from t2tlib.domains.basketball.rotowire import save_games
from t2tlib.domains.basketball.schema import make_game

FRIDAY = datetime.date(2016, 11, 11)
COLUMNS = ("MIN", "FGM", "FGA", "FG3M", "FG3A", "FTM", "FTA", "REB", "AST", "STL", "BLK", "TO")
CITIES = {"76ers": "Philadelphia", "Cavaliers": "Cleveland", "Bulls": "Chicago", "Heat": "Miami"}
HOSTS = (
    ("Anton Marsh", "G", 36, 11, 19, 4, 9, 4, 5, 12, 5, 2, 1, 3),  # 30 points
    ("T.J. Okoro", "G", 33, 9, 15, 2, 6, 2, 2, 3, 11, 1, 0, 2),  # 22
    ("Luc de Vries", "F", 30, 7, 12, 0, 1, 4, 6, 8, 2, 0, 3, 1),  # 18
    ("Omar Bell", "F", 28, 5, 9, 1, 2, 0, 0, 6, 1, 0, 0, 0),  # 11
    ("Ivo Kade-Ross", "C", 25, 4, 7, 0, 0, 0, 2, 9, 0, 0, 2, 1),  # 8
    ("Nico Stone Jr.", None, 22, 6, 11, 3, 5, 0, 0, 2, 4, 1, 0, 2),  # 15
    ("Pavel Lund", None, 14, 3, 6, 0, 2, 0, 0, 4, 0, 0, 0, 1),  # 6
    ("Remy Foss", None),
)
VISITORS = (
    ("Dario Quinn", "G", 38, 12, 25, 3, 8, 7, 8, 5, 7, 3, 0, 4),  # 34
    ("Eli Bell", "G", 31, 8, 16, 2, 5, 2, 3, 4, 6, 0, 0, 3),  # 20
    ("Hugo Tamm", "F", 29, 7, 13, 0, 0, 3, 4, 13, 1, 1, 2, 2),  # 17
    ("Jonas Reyes", "F", 27, 4, 10, 1, 4, 0, 0, 7, 2, 0, 0, 1),  # 9
    ("Karl Weir", "C", 20, 3, 5, 0, 0, 1, 2, 6, 1, 0, 1, 0),  # 7
    ("Milo Szabo", None, 24, 6, 14, 2, 7, 0, 0, 3, 3, 2, 0, 2),  # 14
)


def _player(name, position, *figures):
    cells = dict(zip(COLUMNS, figures, strict=False))
    if cells:
        cells["PTS"] = 2 * cells["FGM"] + cells["FG3M"] + cells["FTM"]
        cells["FG_PCT"] = round(100 * cells["FGM"] / cells["FGA"])
    return {"PLAYER_NAME": name, "START_POSITION": position, **{k: str(v) for k, v in cells.items()}}


def _team(name, record, quarters, figures):
    columns = ("WINS", "LOSSES", "PTS", *(f"PTS_QTR{n}" for n in (1, 2, 3, 4)))
    columns += ("FG_PCT", "FG3_PCT", "FT_PCT", "REB", "AST", "TOV")
    values = (*record, sum(quarters), *quarters, *figures)
    cells = {f"TEAM-{column}": str(value) for column, value in zip(columns, values, strict=True)}
    return {"TEAM-NAME": name, "TEAM-CITY": CITIES[name], **cells}


def _game(days=0, record=(3, 1), opponent="Cavaliers", at_home=True, won=True, summary="", hosts=HOSTS):
    ours = _team("76ers", record, (30, 22, 33, 25 if won else 5), (57, 40, 67, 44, 23, 10))
    theirs = _team(opponent, (2, 2), (24, 31, 20, 26), (48, 33, 76, 38, 20, 12))
    sides = [(ours, [_player(*row) for row in hosts]), (theirs, [_player(*row) for row in VISITORS])]
    (home, home_players), (away, away_players) = sides if at_home else sides[::-1]
    date = FRIDAY + datetime.timedelta(days)
    return make_game(date, home, away, home_players, away_players, summary.split())


@pytest.fixture(scope="session")
def invent():
    """Makes a game of the 76ers, by default the one of `game`."""
    return _game


@pytest.fixture(scope="session")
def game():
    """The 76ers (3-1) beat the visiting Cavaliers (2-2) 110-101 on a Friday."""
    return _game(
        summary="The 76ers beat the Cavaliers 110 - 101 . Anton Marsh had 30 points and 12 rebounds ."
    )


@pytest.fixture(scope="session")
def history():
    """The 76ers' three earlier games, a loss and then two wins, and their next, on Monday in Miami."""

    def marsh(shots, rebounds):
        return (("Anton Marsh", "G", 30, shots, 20, 0, 0, 0, 0, rebounds, 6, 0, 0, 0),)

    return [
        _game(-7, (0, 1), "Bulls", at_home=False, won=False, hosts=marsh(5, 4)),
        _game(-5, (1, 1), "Heat", hosts=marsh(6, 3)),
        _game(-2, (2, 1), "Bulls", at_home=False, hosts=marsh(12, 10)),
        _game(3, (4, 1), "Heat", at_home=False),
    ]


@pytest.fixture
def saved(tmp_path):
    """Writes games or lines of text to a file, and returns its path."""

    def save(name, items):
        path = tmp_path / name
        if name.endswith(".json"):
            save_games(items, path)
        else:
            path.write_text("".join(f"{line}\n" for line in items), encoding="utf-8")
        return path

    return save
