"""Puts together the game that a reader has found, whatever the file's format."""

import datetime
import sys
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from t2tlib.data.game import UNDATED, Game, Row, Table
from t2tlib.data.names import split_name
from t2tlib.domains.basketball.schema import (
    HOME,
    HOME_PLAYERS,
    PLAYER_COLUMNS,
    TEAM_COLUMNS,
    TEAMS,
    VISITING,
    VISITING_PLAYERS,
    Cells,
)

STARTER = "S"
"""The `START_POSITION` of a starter whose position the file does not give."""

Player = tuple[str | None, ...]
"""The name, the id, the `START_POSITION`, and then the `PLAYER_STATISTICS`."""


class Squad(NamedTuple):
    team: Cells
    players: Iterable[Player]


_name_parts = lru_cache(maxsize=1 << 16)(split_name)


def assemble(
    date: datetime.date,
    home: Squad,
    visitors: Squad,
    references: Sequence[Sequence[str]] = (),
    *,
    simulated: bool = False,
    hosted: bool = True,
    game_id: str = "",
    turn: int = 0,
    in_utc: bool = False,
    overtime: bool = False,
) -> Game:
    """If the game is not `hosted`, `home` is merely the side that comes first."""
    summary = next(filter(None, references), ())
    others = dict.fromkeys(tuple(other) for other in references if other and other != summary)
    teams = _team(HOME, home.team), _team(VISITING, visitors.team)
    tables = (
        _table(HOME_PLAYERS, HOME, home.players),
        _table(VISITING_PLAYERS, VISITING, visitors.players),
        Table(TEAMS, TEAM_COLUMNS, teams),
    )
    first, second = (team.entity for team in teams)
    title = f"{second} at {first}" if hosted else f"{first} and {second}"
    if date == UNDATED and game_id:
        title += f", game {game_id}"
    tokens = tuple(map(sys.intern, summary))
    return Game(
        title,
        date,
        tables,
        tokens,
        simulated,
        hosted=hosted,
        id=game_id,
        turn=turn,
        other_references=tuple(others),
        in_utc=in_utc,
        overtime=overtime,
    )


def _team(side: str, cells: Cells) -> Row:
    return Row(str(cells["TEAM-NAME"]), side, TEAM_COLUMNS, tuple(map(cells.get, TEAM_COLUMNS)))


def _table(name: str, side: str, players: Iterable[Player]) -> Table:
    rows = [
        Row(str(one[0]), side, PLAYER_COLUMNS, _name_parts(one[0]) + one[2:], one[1] or "") for one in players
    ]
    return Table(name, PLAYER_COLUMNS, tuple(rows))
