"""A team's games before and after a given one, as far as it can be shown that none is missing."""

from __future__ import annotations

import datetime
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from t2tlib.data.game import Game, Row
from t2tlib.domains.basketball.gaps import longest_rest
from t2tlib.domains.basketball.schema import TEAMS

LONGEST_BREAK = 45
"""Days. A longer gap is the summer."""


class Fixture(NamedTuple):
    """A game as one of its teams saw it."""

    game: Game
    team: Row
    opponent: Row

    @property
    def number(self) -> int | None:
        """Which game of the team's season this is, by its record."""
        wins, losses = self.team.number("TEAM-WINS"), self.team.number("TEAM-LOSSES")
        return None if wins is None or losses is None else wins + losses

    @property
    def has_score(self) -> bool:
        return self.team["TEAM-PTS"] is not None and self.opponent["TEAM-PTS"] is not None

    @property
    def won(self) -> bool:
        return (self.team.number("TEAM-PTS") or 0) > (self.opponent.number("TEAM-PTS") or 0)

    def leads_to(self, later: Fixture, usual_rest: int = 1) -> bool:
        """Whether `later` is the very next game. A set of games may have gaps, so order is no proof."""
        days = (later.game.date - self.game.date).days
        if not (self.number and later.number):
            return days <= max(usual_rest, 1)
        return days <= 1 or (later.number == self.number + 1 and days <= LONGEST_BREAK)


def fixtures(game: Game) -> tuple[Fixture, Fixture]:
    home, visitors = game.table(TEAMS).rows
    return Fixture(game, home, visitors), Fixture(game, visitors, home)


class Schedule:
    """An index of games by team and date. Build it once and share it between checkers."""

    def __init__(self, games: Iterable[Game] = ()) -> None:
        by_team: dict[str, list[Fixture]] = defaultdict(list)
        for game in sorted({game.key: game for game in games}.values(), key=lambda game: game.when):
            for fixture in fixtures(game):
                by_team[fixture.team.entity].append(fixture)
        self._by_team = dict(by_team)
        self.cities = {team: played[-1].team["TEAM-CITY"] for team, played in by_team.items()}

    def following(self, tonight: Fixture) -> Fixture | None:
        played = self._by_team.get(tonight.team.entity, [])
        index = bisect_right(played, tonight.game.when, key=lambda fixture: fixture.game.when)
        return played[index] if index < len(played) and tonight.leads_to(played[index]) else None

    def before(self, tonight: Fixture) -> list[Fixture]:
        """All the team's known games before tonight's, latest first."""
        played = self._by_team.get(tonight.team.entity, [])
        return played[: bisect_left(played, tonight.game.when, key=lambda one: one.game.when)][::-1]

    def since(self, day: datetime.date, tonight: Fixture) -> Iterator[Fixture]:
        """Every team's known games from `day` until the one before tonight's."""
        played = chain.from_iterable(self._by_team.values())
        return (fixture for fixture in played if day <= fixture.game.date < tonight.game.date)

    def season(self, tonight: Fixture) -> list[Fixture]:
        """Tonight's game and the known ones before it in the same season, latest first. It may have gaps."""
        known = [tonight]
        for fixture in self.before(tonight):
            if known[-1].number == 1 or (known[-1].game.date - fixture.game.date).days > LONGEST_BREAK:
                break
            known.append(fixture)
        return known

    def run(self, tonight: Fixture) -> list[Fixture]:
        """The start of `season` that has no gap."""
        season = self.season(tonight)
        rest = longest_rest([fixture.game.date for fixture in season])
        gaps = (
            index for index in range(1, len(season)) if not season[index].leads_to(season[index - 1], rest)
        )
        return season[: next(gaps, len(season))]
