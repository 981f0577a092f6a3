"""Each team's next fixture."""

import dataclasses
import datetime
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from t2tlib.data.game import Club, Fixture, Game
from t2tlib.domains.basketball import franchises
from t2tlib.domains.basketball.franchises import team_key
from t2tlib.domains.basketball.schema import TEAMS
from t2tlib.errors import InputError

_FURTHEST = datetime.timedelta(21)  # a later fixture may belong to the next season


def with_schedule(games: Sequence[Game], schedule: Iterable[Fixture | Game]) -> list[Game]:
    """The games, each with its teams' next fixtures. Of a game, only its date and its teams are read."""
    by_team: dict[str, list[Fixture]] = defaultdict(list)
    club = _naming(games)
    for fixture in sorted(dict.fromkeys(map(fixture_of, schedule)), key=lambda fixture: fixture.date):
        host, visitor = club(fixture.host, fixture.date), club(fixture.visitor, fixture.date)
        for side in (host, visitor):
            by_team[team_key(side.name)].append(fixture._replace(host=host, visitor=visitor))

    def upcoming(game: Game) -> tuple[Fixture | None, ...]:
        found = []
        for team in game.table(TEAMS).rows:
            own = by_team[team_key(team.entity)]
            later = own[bisect_right(own, game.date, key=lambda fixture: fixture.date) :]
            found.append(later[0] if later and later[0].date - game.date <= _FURTHEST else None)
        return tuple(found)

    return [dataclasses.replace(game, upcoming=upcoming(game)) for game in games]


def fixture_of(entry: Fixture | Game) -> Fixture:
    if isinstance(entry, Fixture):
        return entry
    if not isinstance(entry, Game):
        found = type(entry).__name__
        raise InputError(f"expected a schedule as t2tlib.load_schedule returns it, or games, found {found}")
    host, visitor = (Club(team["TEAM-CITY"], team.entity) for team in entry.table(TEAMS).rows)
    return Fixture(entry.date, host, visitor, entry.hosted)


def _naming(games: Sequence[Game]) -> Callable[[Club, datetime.date], Club]:
    """A schedule may call a team "Boston Celtics" or "BOS" where the games have "Celtics"."""
    clubs = {club for game in games for club in fixture_of(game)[1:3]}
    known = {team_key(name): club for club in clubs for name in (club.name, f"{club.city or ''} {club.name}")}
    is_nba = any(franchises.by_whole_name(f"{club.city} {club.name}") for club in clubs)

    def named(club: Club, day: datetime.date) -> Club:
        if club.city:
            return club
        nba = franchises.by_code_or_whole_name(club.name, day) or franchises.by_city_or_name(club.name)
        return Club(*nba) if nba and is_nba else known.get(team_key(club.name), club)

    return named
