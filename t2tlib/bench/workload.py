"""Games of RotoWire's size, stretched from the simulated league. Speed depends on sizes alone."""

import dataclasses
import datetime
import itertools
from dataclasses import dataclass
from typing import Any

from t2tlib.config import Config, make_config
from t2tlib.data.game import Game, Row, Table
from t2tlib.data.splits import Splits
from t2tlib.domains.basketball.league import simulated_splits
from t2tlib.domains.basketball.schema import BASKETBALL
from t2tlib.training.corpus import Corpus

_EARLIER = 24


@dataclass(frozen=True)
class Workload:
    games: int = 32
    players: int = 13
    """Per team."""
    words: int = 340
    """Per summary."""
    vocabulary: int = 5000
    """Words that the decoder can generate, beyond the league's own."""
    seconds: float = 4
    """The least that a round of training lasts. One step of a narrow model is too short to time."""

    def stretched_games(self) -> list[Game]:
        """Four rounds that serve as history, then the workload's games."""
        return [self._stretch(game) for game in simulated_splits().games[: _EARLIER + self.games]]

    def seasons(self, size: int) -> list[Game]:
        """Those games, played again year after year."""
        games = self.stretched_games()
        years = (datetime.timedelta(weeks=52 * (place // len(games))) for place in range(size))
        return [dataclasses.replace(g, date=g.date + y) for g, y in zip(itertools.cycle(games), years)]

    def config(self, settings: dict[str, Any] | None, system: str = "full") -> Config:
        """The paper's in float32, held to texts of this length."""
        fixed = {"precision": "float32", "min_length": self.words, "max_length": self.words}
        return make_config("paper", system, fixed | (settings or {}))

    def corpus(self, config: Config) -> Corpus:
        """Its first `games` games are the workload."""
        games = self.stretched_games()
        filler = tuple(f"word{number}" for number in range(self.vocabulary)) * config.min_count
        train = [*games[_EARLIER:], dataclasses.replace(games[0], summary=filler)]
        return Corpus(Splits(train, games[1:2], history=games[:_EARLIER]), BASKETBALL, config)

    def _stretch(self, game: Game) -> Game:
        def filled(table: Table) -> Table:
            rows = (
                Row(row.entity + "x" * (place // len(table.rows)), row.feature, row.columns, row.values)
                for place, row in zip(range(self.players), itertools.cycle(table.rows))
            )
            return Table(table.name, table.columns, tuple(rows))

        # The rest is filled with generated words, since a real summary copies only some of its own.
        words = itertools.chain(game.summary * 2, itertools.cycle(("and", "the", "game", ".")))
        tables = (*map(filled, game.tables[:2]), game.tables[2])
        return dataclasses.replace(game, tables=tables, summary=tuple(itertools.islice(words, self.words)))
