"""The games that a model was shown beside the ones it writes about, indexed once for all questions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from t2tlib.data.checker import FactChecker
from t2tlib.data.domain import Domain, domain_of
from t2tlib.data.game import Game, Row
from t2tlib.data.names import entity_key
from t2tlib.data.timeline import Timelines
from t2tlib.errors import InputError

if TYPE_CHECKING:
    from t2tlib.data.examples import Tensoriser


class History:
    """`subjects` are the games to write about. They are each other's history too."""

    def __init__(self, subjects: Iterable[Game], others: Iterable[Game] | None = None) -> None:
        self.subjects = list(subjects)
        self.games = [*(others or ()), *self.subjects]
        for game in self.games:
            if not isinstance(game, Game):
                raise InputError(
                    f"expected games as t2tlib.load_games returns them, found {type(game).__name__}"
                )
        self._timelines: dict[Tensoriser, Timelines] = {}
        self._checkers: dict[Domain, Callable[[Game], FactChecker]] = {}
        self._templates: dict[Domain, Callable[[Game], list[str]]] = {}

    def of(self, rows: Iterable[Row]) -> list[Game]:
        """The games in which any of these rows' entities took part, in the order given."""
        keys = {entity_key(row.entity) for row in rows}
        return [self.games[place] for place in sorted({place for key in keys for place in self._places[key]})]

    def timelines(self, tensoriser: Tensoriser) -> Timelines:
        """Of everybody in the subjects."""
        if tensoriser not in self._timelines:
            relevant = self.of(row for game in self.subjects for row in game.rows)
            self._timelines[tensoriser] = tensoriser.timelines(relevant)
        return self._timelines[tensoriser]

    def before(self, game: Game) -> list[Game]:
        """The strictly earlier games of its entities, each once, the oldest first."""
        earlier = {past.key: past for past in self.of(game.rows) if past.when < game.when}
        return [earlier[key] for key in sorted(earlier)]

    def checker(self, game: Game) -> FactChecker:
        """It knows all the games, later ones too."""
        if (domain := domain_of(game)) not in self._checkers:
            self._checkers[domain] = domain.checkers(self.games)
        return self._checkers[domain](game)

    def template(self, game: Game) -> list[str]:
        """The tokens that the game's domain writes by rule."""
        if (domain := domain_of(game)) not in self._templates:
            self._templates[domain] = domain.templates(self.games)
        return self._templates[domain](game)

    @cached_property
    def kinds(self) -> list[Game]:
        """A game of each domain that there is among them."""
        return list({id(game.domain): game for game in reversed(self.games)}.values())

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, game in enumerate(self.games):
            for row in game.rows:
                places[entity_key(row.entity)].append(place)
        return places
