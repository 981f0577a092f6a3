"""Games of RotoWire's size, stretched from the simulated league. Speed depends on sizes alone."""

import dataclasses
import itertools
from dataclasses import dataclass

from t2tlib.config import Config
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

    def stretched_games(self) -> list[Game]:
        """Four rounds that serve as history, then the workload's games."""
        return [self._stretch(game) for game in simulated_splits().games[: _EARLIER + self.games]]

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
