"""The same games under invented names, to see whether a model depends on the real ones."""

import dataclasses
import itertools
import random
from collections import defaultdict
from collections.abc import Iterable

from t2tlib.data.game import Game, Row
from t2tlib.data.names import entity_key
from t2tlib.domains.basketball.schema import TEAMS, require_basketball

_SYLLABLES = [
    start + vowel for start in ("br", "dr", "gl", "kv", "pl", "sk", "thr", "vr", "zh") for vowel in "aeiou"
]


def renamed(games: Iterable[Game], seed: int = 0) -> list[Game]:
    """Every player, team and city has one new name throughout. Teams that share a city still do, and a
    missing first name or city stays missing. Summaries are left out."""
    stems = ["".join(parts).capitalize() for parts in itertools.product(_SYLLABLES, repeat=3)]
    random.Random(seed).shuffle(stems)
    new: dict[tuple[str, str], str] = defaultdict(stems.pop)

    def rename(row: Row, is_team: bool) -> Row:
        key, first = entity_key(row.entity), row.values[0]
        first = first and new[first if is_team else key, "first"] + "n"
        second = new[key, "second"] + ("s" if is_team else "k")
        entity = f"{first} {second}" if first and not is_team else second
        return dataclasses.replace(row, entity=entity, values=(first, second, *row.values[2:]))

    def of(game: Game) -> Game:
        require_basketball(game, "renaming")
        tables = tuple(
            dataclasses.replace(table, rows=tuple(rename(row, table.name == TEAMS) for row in table.rows))
            for table in game.tables
        )
        home, visitors = tables[-1].rows
        return dataclasses.replace(
            game, title=f"{visitors.entity} at {home.entity}", tables=tables, summary=()
        )

    return list(map(of, games))
