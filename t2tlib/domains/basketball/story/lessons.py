"""Training games as users may bring them: without a schedule, a history, some columns or most players."""

import dataclasses
import datetime
import random

from t2tlib.data.game import Game, Table
from t2tlib.data.schema import Schema
from t2tlib.data.support import thinned
from t2tlib.domains.basketball.schema import TEAM_STATISTICS, TEAMS, points
from t2tlib.domains.basketball.story.columns import filled

_UNSCHEDULED, _NO_HISTORY, _FEW_PLAYERS, _POINTS_ALONE, _TIED = (
    0.2,
    0.08,
    0.04,
    0.02,
    0.01,
)  # shares of the games
_LONG_AGO = datetime.timedelta(weeks=5200)  # before all history, and on the same weekday


def varied(game: Game, schema: Schema) -> Game:
    """Mostly `game` itself; the same every time."""
    chance = random.Random(f"lesson {game.key}")
    unscheduled, no_history, few, points_alone, tied = (
        chance.random() < share for share in (_UNSCHEDULED, _NO_HISTORY, _FEW_PLAYERS, _POINTS_ALONE, _TIED)
    )
    *sides, teams = thinned(game, schema).tables
    if few:
        size = chance.randint(1, 6)
        sides = [dataclasses.replace(s, rows=tuple(sorted(s.rows, key=points)[-size:])) for s in sides]
    if points_alone:
        *sides, teams = (_kept(table, (*schema.name_columns, "PTS", "TEAM-PTS")) for table in (*sides, teams))
    if tied:
        level = {**dict.fromkeys(TEAM_STATISTICS[:7]), "TEAM-PTS": max(map(points, teams.rows))}
        teams = Table(TEAMS, teams.columns, tuple(filled(team, level) for team in teams.rows))
    game = dataclasses.replace(game, tables=(*sides, teams))
    if no_history and game.date.year > 100:
        return dataclasses.replace(game, date=game.date - _LONG_AGO, upcoming=())
    return dataclasses.replace(game, upcoming=()) if unscheduled else game


def _kept(table: Table, columns: tuple[str, ...]) -> Table:
    gone = dict.fromkeys(column for column in table.columns if column not in columns)
    return dataclasses.replace(table, rows=tuple(filled(row, gone) for row in table.rows))
