"""Each entity's earlier records (section 2.2). Timelines give out rows only, never any text."""

import dataclasses
import datetime
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable

from t2tlib.config.registry import default_domain
from t2tlib.data.game import Game, Row, are_namesakes
from t2tlib.data.names import entity_key

Appearance = tuple[datetime.date, Row]
_When = tuple[datetime.date, int]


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
    """A game listed twice counts once, and a game that a player sat out not at all.

    `prepare` adds columns to a game, and is called only for the games that are asked for.
    """

    def __init__(self, games: Iterable[Game], prepare: Callable[[Game], Game] | None = None) -> None:
        self._games, self._prepare = list(games), prepare
        self._rows: dict[int, tuple[Row, ...]] = {}
        by_time: dict[tuple[str, str], dict[_When, tuple[int, int]]] = defaultdict(dict)
        self._ids: dict[str, set[str]] = defaultdict(set)
        for place, game in enumerate(self._games):
            when, took_part = game.when, (game.domain or default_domain()).took_part
            for index, row in enumerate(game.rows):
                if took_part(row):
                    name = entity_key(row.entity)
                    by_time[name, ""].setdefault(when, (place, index))
                    if row.id:
                        by_time[name, row.id].setdefault(when, (place, index))
                        self._ids[name].add(row.id)
        self._timelines = {entity: sorted(rows.items()) for entity, rows in by_time.items()}

    def before(self, entity: Row | str, date: datetime.date, window: int, turn: int = 0) -> list[Appearance]:
        """The entity's last `window` appearances strictly before `date`, the latest first.

        With a game's `turn`, the earlier games of that same date count too. Where ids show that several
        entities have the name, a row gets the appearances with its own id, and a bare name gets none.
        """
        name, own = (entity, "") if isinstance(entity, str) else (entity.entity, entity.id)
        name = entity_key(name)
        ids = [one for one in self._ids.get(name, ()) if self._timelines[name, one][0][0] < (date, turn)]
        is_shared = bool(ids) and are_namesakes([own, *ids])
        if is_shared and not own:
            return []
        timeline = self._timelines.get((name, own if is_shared else ""), [])
        end = bisect_left(timeline, (date, turn), key=lambda entry: entry[0])
        return [(day, self._row(*at)) for (day, _), at in reversed(timeline[max(0, end - window) : end])]

    def _row(self, place: int, index: int) -> Row:
        if place not in self._rows:
            game = self._games[place]
            self._rows[place] = (self._prepare(game) if self._prepare else game).rows
        return self._rows[place][index]
