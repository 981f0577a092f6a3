"""The three tables of a box score, and the schema that tells the rest of the library about them."""

import dataclasses
import datetime
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import Any

from t2tlib.data.game import UNDATED, Game, Row, Table
from t2tlib.data.names import split_name
from t2tlib.data.schema import Schema
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.gaps import known_games, may_be_series, played, unbroken
from t2tlib.domains.basketball.wording import WORDING
from t2tlib.errors import InputError

HOME, VISITING = "home", "visiting"
HOME_PLAYERS, VISITING_PLAYERS, TEAMS = "home players", "visiting players", "teams"

PLAYER_STATISTICS = (
    *("MIN", "PTS", "FGM", "FGA", "FG_PCT", "FG3M", "FG3A", "FG3_PCT", "FTM", "FTA", "FT_PCT"),
    *("OREB", "DREB", "REB", "AST", "TO", "STL", "BLK", "PF"),
)
PLAYER_COLUMNS = ("FIRST_NAME", "SURNAME", "START_POSITION", *PLAYER_STATISTICS)
PLAYER_CELLS = ("PLAYER_NAME", "PLAYER_ID", "START_POSITION", *PLAYER_STATISTICS)
STARTER = "S"
"""The `START_POSITION` of a starter whose position the file does not give."""
TEAM_STATISTICS = tuple(
    f"TEAM-{name}"
    for name in (
        *("WINS", "LOSSES", "PTS", "PTS_QTR1", "PTS_QTR2", "PTS_QTR3", "PTS_QTR4"),
        *("FG_PCT", "FG3_PCT", "FT_PCT", "REB", "AST", "TOV"),
    )
)
TEAM_COLUMNS = ("TEAM-CITY", "TEAM-NAME", *TEAM_STATISTICS)
DERIVED_COLUMNS = ("RESULT", "WEEKDAY")
RICH_COLUMNS = ("MARGIN", "FIRST_HALF", "SECOND_HALF", "BENCH_PTS", "STREAK")
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

LEAST_SEASON = 10  # games; neither a play-off series nor a pre-season has as many

_LONGEST_STREAK = 40
_MISSED = 10  # games that a player may have sat out between two of his own
_ALIASES = {
    "76ers": ("Sixers",),
    "Cavaliers": ("Cavs",),
    "Mavericks": ("Mavs",),
    "Timberwolves": ("Wolves", "T-Wolves", "T'Wolves"),
    "Trail Blazers": ("Blazers", "Trailblazers"),
    "Pelicans": ("Pels",),
    "Philadelphia": ("Philly",),
    "Oklahoma City": ("OKC",),
    "Los Angeles": ("LA",),
}
_UNITS = {
    ("PTS", "TEAM-PTS", *(f"TEAM-PTS_QTR{quarter}" for quarter in range(1, 5))): "point points",
    ("REB", "OREB", "DREB", "TEAM-REB"): "rebound rebounds board boards",
    ("OREB",): "offensive",
    ("AST", "TEAM-AST"): "assist assists dimes helpers",
    ("STL",): "steal steals",
    ("BLK",): "block blocks blocked",
    ("TO", "TEAM-TOV"): "turnover turnovers",
    ("MIN",): "minute minutes",
    ("FG_PCT", "FG3_PCT", "FT_PCT", "TEAM-FG_PCT", "TEAM-FG3_PCT", "TEAM-FT_PCT"): "percent %",
    (): "game games straight consecutive contests outings days seasons seconds pointer pointers players "
    "starters quarters teams different",
}
_PHRASES = {
    **{"PTS": "{} points", "REB": "{} rebounds", "AST": "{} assists", "MIN": "{} minutes"},
    **{"FGM": "{} FGM", "FGA": "{} FGA", "STL": "{} steals", "BLK": "{} blocks", "FG3M": "{} threes"},
    **{
        "FG3A": "{} 3PA",
        "FTM": "{} FTM",
        "FTA": "{} FTA",
        "TO": "{} turnovers",
        "START_POSITION": "starter {}",
    },
    **{"PF": "{} fouls", "OREB": "{} OREB", "DREB": "{} DREB"},
    **{"FG_PCT": "{}% FG", "FG3_PCT": "{}% 3P", "FT_PCT": "{}% FT"},
    **{"TEAM-PTS": "{} points", "TEAM-WINS": "{} wins", "TEAM-LOSSES": "{} losses"},
    **{"TEAM-REB": "{} rebounds", "TEAM-AST": "{} assists", "TEAM-TOV": "{} turnovers"},
    **{"TEAM-FG_PCT": "{}% FG", "TEAM-FG3_PCT": "{}% 3P", "TEAM-FT_PCT": "{}% FT"},
    **{f"TEAM-PTS_QTR{quarter}": f"{{}} in Q{quarter}" for quarter in range(1, 5)},
}

Cells = Mapping[str, str | int | None]
Player = Cells | tuple[str | None, ...]
"""By column or, which is quicker, in the order of `PLAYER_CELLS`."""

_name_parts = lru_cache(maxsize=1 << 16)(split_name)
_shared = cache(tuple)  # rows with equal columns keep one copy of them


def make_game(
    date: datetime.date,
    home: Cells,
    visitors: Cells,
    home_players: Iterable[Player],
    visiting_players: Iterable[Player],
    *references: Sequence[str],
    **marks: Any,
) -> Game:
    """`marks` are further fields of `Game`. If it is not `hosted`, `home` is merely the first side."""
    # A team is known by its name alone: two teams can share a city, and a city's spelling varies.
    first, second = (
        Row(str(cells["TEAM-NAME"]), side, TEAM_COLUMNS, _texts(cells, TEAM_COLUMNS))
        for side, cells in ((HOME, home), (VISITING, visitors))
    )
    tables = (
        Table(HOME_PLAYERS, PLAYER_COLUMNS, tuple(_player(HOME, one) for one in home_players)),
        Table(VISITING_PLAYERS, PLAYER_COLUMNS, tuple(_player(VISITING, one) for one in visiting_players)),
        Table(TEAMS, TEAM_COLUMNS, (first, second)),
    )
    title = ("{1} at {0}" if marks.get("hosted", True) else "{0} and {1}").format(first.entity, second.entity)
    if date == UNDATED and marks.get("id"):
        title += f", game {marks['id']}"
    summary, *others = dict.fromkeys(tuple(map(sys.intern, text)) for text in references if text) or [()]
    return Game(title, date, tables, summary, other_references=tuple(others), **marks)


def _texts(cells: Cells, columns: Sequence[str]) -> tuple[str | None, ...]:
    return tuple(None if cell is None else sys.intern(str(cell)) for cell in map(cells.get, columns))


def _player(side: str, player: Player) -> Row:
    cells = player if isinstance(player, tuple) else _texts(player, PLAYER_CELLS)
    return Row(str(cells[0]), side, PLAYER_COLUMNS, _name_parts(cells[0]) + cells[2:], cells[1] or "")


def filled(row: Row, cells: Cells, added: tuple[str, ...] = ()) -> Row:
    """The row with these cells, and with the columns `added`."""
    columns, values = row.columns + added, [*row.values, *[None] * len(added)]
    for column, cell in cells.items():
        values[columns.index(column)] = None if cell is None else str(cell)
    return Row(row.entity, row.feature, _shared(columns), tuple(values), row.id)


def with_cells(game: Game, name: str, cells: Iterable[Cells], added: tuple[str, ...] = ()) -> Game:
    """`game` with each row of the table `name` `filled`."""
    old = game.table(name)
    rows = tuple(filled(row, own, added) for row, own in zip(old.rows, cells, strict=True))
    new = Table(name, old.columns + added, rows)
    return dataclasses.replace(game, tables=tuple(new if table is old else table for table in game.tables))


def require_basketball(game: Game, what: str) -> None:
    """Refuses a game of another domain on behalf of `what`, such as "the audit"."""
    if game.domain:
        raise InputError(
            f"{game}: {what} knows basketball only, and does not apply to {game.domain.name} tables"
        )


def points(row: Row) -> int:
    """A player's or a team's points; 0 for a player who sat out."""
    return row.number("TEAM-PTS" if "TEAM-PTS" in row.columns else "PTS") or 0


def has_score(game: Game) -> bool:
    return all(team.number("TEAM-PTS") is not None for team in game.table(TEAMS).rows)


def standings(game: Game) -> tuple[Row, Row]:
    """The winning team's row, then the losing team's."""
    winner, loser = sorted(game.table(TEAMS).rows, key=points, reverse=True)
    return winner, loser


def with_derived_records(game: Game) -> Game:
    """`game` with two more records for each team: whether it won, and the day of the week."""
    teams = game.table(TEAMS)
    if teams.columns != TEAM_COLUMNS:
        return game
    lowest, day = min(map(points, teams.rows)), WEEKDAYS[game.date.weekday()] if game.has_day else None
    results = [("W" if points(row) > lowest else "L") if has_score(game) else None for row in teams.rows]
    return with_cells(game, TEAMS, ({"RESULT": one, "WEEKDAY": day} for one in results), DERIVED_COLUMNS)


def total(values: Iterable[int | None]) -> int | None:
    """None unless all are known."""
    numbers = list(values)
    return None if None in numbers else sum(filter(None, numbers))


def with_rich_records(game: Game) -> Game:
    """`with_derived_records`, and each team's margin, halves and bench points. The streak is left empty."""
    game = with_derived_records(game)
    teams = game.table(TEAMS)
    if teams.columns != TEAM_COLUMNS + DERIVED_COLUMNS:
        return game
    margin = abs(points(teams.rows[0]) - points(teams.rows[1])) if has_score(game) else None
    cells = []
    for team, players in zip(teams.rows, game.tables, strict=False):
        quarters = [team.number(f"TEAM-PTS_QTR{quarter}") for quarter in range(1, 5)]
        bench = [points(player) for player in players.rows if not player["START_POSITION"]]
        is_whole = len(players.rows) - len(bench) == 5 and sum(map(points, players.rows)) == points(team)
        added = margin, total(quarters[:2]), total(quarters[2:]), sum(bench) if is_whole else None
        cells.append(dict(zip(RICH_COLUMNS, added, strict=False)))
    return with_cells(game, TEAMS, cells, RICH_COLUMNS)


def with_streaks(game: Game, timelines: Timelines) -> Game:
    """Fills in the length of each team's run of wins or losses, unless it reaches back to a gap."""

    def streak(team: Row) -> int | None:
        run = unbroken(game, known_games(game, team, timelines, _LONGEST_STREAK))
        length = len(list(takewhile(lambda past: past[1]["RESULT"] == team["RESULT"], run)))
        return length if length < len(run) or (length == played(team) and not may_be_series(game)) else None

    return with_cells(game, TEAMS, ({"STREAK": streak(team)} for team in game.table(TEAMS).rows))


def unbroken_games(game: Game, timelines: Timelines, most: int) -> list[int]:
    """For each row, how many of its last games lie after the latest gap in its team's."""
    *sides, teams = game.tables
    of_players, of_teams = [], []
    for side, team in zip(sides, teams.rows, strict=True):
        games = unbroken(game, known_games(game, team, timelines, most + _MISSED))
        run = [(day, row.feature) for day, row in games[1 : 1 + most + _MISSED]]
        of_teams.append(min(len(run), most))
        for player in side.rows:
            own = [(day, row.feature) for day, row in timelines.before(player, game.date, most, game.turn)]
            of_players.append(len(list(takewhile(run.__contains__, own))))
    return of_players + of_teams


_PLAIN = Schema(
    columns=PLAYER_COLUMNS + TEAM_COLUMNS + DERIVED_COLUMNS,
    features=(HOME, VISITING),
    person_columns=("FIRST_NAME", "SURNAME"),
    group_columns=("TEAM-CITY", "TEAM-NAME"),
    silent_columns=("START_POSITION", "RESULT"),
    occasion_columns=("WEEKDAY",),
    derive=with_derived_records,
    aliases={alias: name for name, aliases in _ALIASES.items() for alias in aliases},
    units={word: columns for columns, words in _UNITS.items() for word in words.split()},
    phrases=_PHRASES,
    unbroken=unbroken_games,
    wording=WORDING,
)
_RICH = dataclasses.replace(
    _PLAIN,
    columns=_PLAIN.columns + RICH_COLUMNS,
    derive=with_rich_records,
    recall=with_streaks,
    units=dict(_PLAIN.units)
    | dict.fromkeys(("point", "points"), (*_PLAIN.units["points"], *RICH_COLUMNS[:-1]))
    | dict.fromkeys(("game", "games", "straight", "consecutive"), ("STREAK",)),
)
BASKETBALL = dataclasses.replace(_PLAIN, richer=_RICH)
