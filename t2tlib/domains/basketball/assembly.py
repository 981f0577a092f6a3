"""Puts together the game that a reader has found, whatever the file's format."""

import dataclasses
import datetime
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from t2tlib.data.game import UNDATED, Game, Row, Table
from t2tlib.data.names import split_name
from t2tlib.domains.basketball import schema
from t2tlib.domains.basketball.schema import PLAYER_COLUMNS, Cells

STARTER = "S"
"""The `START_POSITION` of a starter whose position the file does not give."""

Player = tuple[str | None, ...]
"""The name, the `START_POSITION`, and then the `PLAYER_STATISTICS`."""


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
) -> Game:
    """If the game is not `hosted`, `home` is merely the side that comes first."""
    summary = next(filter(None, references), ())
    others = dict.fromkeys(tuple(other) for other in references if other and other != summary)
    game = schema.make_game(date, home.team, visitors.team, (), (), summary, simulated)
    tables = (
        _table(schema.HOME_PLAYERS, schema.HOME, home.players),
        _table(schema.VISITING_PLAYERS, schema.VISITING, visitors.players),
        game.table(schema.TEAMS),
    )
    title = game.title if hosted else " and ".join(team.entity for team in tables[2].rows)
    if date == UNDATED and game_id:
        title += f", game {game_id}"
    return dataclasses.replace(
        game, title=title, tables=tables, hosted=hosted, id=game_id, turn=turn, other_references=tuple(others)
    )


def _table(name: str, side: str, players: Iterable[Player]) -> Table:
    rows = [Row(str(one[0]), side, PLAYER_COLUMNS, _name_parts(one[0]) + one[1:]) for one in players]
    return Table(name, PLAYER_COLUMNS, tuple(rows))
