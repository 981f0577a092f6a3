"""Each entity's earlier records (section 2.2). Timelines hold tables only, never any text."""

import dataclasses
import datetime
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from t2tlib.data.domain import domain_of
from t2tlib.data.game import Game, Row
from t2tlib.data.names import entity_key

Appearance = tuple[datetime.date, Row]


def in_turn(games: Iterable[Game], history: Iterable[Game]) -> list[Game]:
    """`games` with the turns that their ids have in `history`, which may hold all of a doubleheader."""
    turns = {(game.date, game.title, game.id): game.turn for game in history if game.turn and game.id}
    return [
        dataclasses.replace(game, turn=turn)
        if (turn := turns.get((game.date, game.title, game.id)))
        else game
        for game in games
    ]


class Timelines:
    """A game listed twice counts once, and a game that a player sat out not at all."""

    def __init__(self, games: Iterable[Game]) -> None:
        by_time: dict[str, dict[tuple[datetime.date, int], Row]] = defaultdict(dict)
        for game in games:
            when = game.when
            for row in filter(domain_of(game).took_part, game.rows):
                by_time[entity_key(row.entity)].setdefault(when, row)
        self._timelines = {entity: sorted(rows.items()) for entity, rows in by_time.items()}

    def before(self, entity: str, date: datetime.date, window: int, turn: int = 0) -> list[Appearance]:
        """The entity's last `window` appearances strictly before `date`, the latest first.

        With a game's `turn`, the earlier games of that same date count too.
        """
        timeline = self._timelines.get(entity_key(entity), [])
        end = bisect_left(timeline, (date, turn), key=lambda entry: entry[0])
        return [(day, row) for (day, _), row in reversed(timeline[max(0, end - window) : end])]
