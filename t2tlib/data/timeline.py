"""Each entity's earlier records (section 2.2). Timelines hold tables only, never any text."""

import datetime
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from t2tlib.data.domain import domain_of
from t2tlib.data.game import Game, Row
from t2tlib.data.names import entity_key

Appearance = tuple[datetime.date, Row]


class Timelines:
    """A game listed twice counts once, and a game that a player sat out not at all."""

    def __init__(self, games: Iterable[Game]) -> None:
        by_date: dict[str, dict[datetime.date, Row]] = defaultdict(dict)
        for game in games:
            for row in filter(domain_of(game).took_part, game.rows):
                by_date[entity_key(row.entity)].setdefault(game.date, row)
        self._timelines = {entity: sorted(rows.items()) for entity, rows in by_date.items()}

    def before(self, entity: str, date: datetime.date, window: int) -> list[Appearance]:
        """The entity's last `window` appearances strictly before `date`, the latest first."""
        timeline = self._timelines.get(entity_key(entity), [])
        end = bisect_left(timeline, date, key=lambda appearance: appearance[0])
        return timeline[max(0, end - window) : end][::-1]
