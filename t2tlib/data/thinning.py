"""Training games with columns taken out, so that a model also copes with the tables that users bring."""

import dataclasses
import random

from t2tlib.data.game import Game, Table
from t2tlib.data.schema import Schema

_THINNED = 0.15  # share of the games


def thinned(game: Game, schema: Schema) -> Game:
    """Now and then, `game` without some of the columns that users' tables lack; the same ones every time."""
    chance = random.Random(str(game.key))
    if chance.random() >= _THINNED:
        return game
    groups = schema.wording.optional  # the earlier a group stands, the more often it goes
    gone = {
        column
        for place, group in enumerate(groups)
        if chance.random() < 0.8 / (1 + place / 2)
        for column in group
    }

    def thin(table: Table) -> Table:
        rows = (
            dataclasses.replace(row, values=tuple(None if c in gone else row[c] for c in row.columns))
            for row in table.rows
        )
        return dataclasses.replace(table, rows=tuple(rows))

    return dataclasses.replace(game, tables=tuple(map(thin, game.tables)))
