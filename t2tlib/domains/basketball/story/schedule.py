"""Each team's next fixture."""

import dataclasses
import datetime
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from t2tlib.data.game import Club, Fixture, Game, Row
from t2tlib.domains.basketball.franchises import by_city_or_name, by_code, by_whole_name, team_key
from t2tlib.domains.basketball.gaps import played
from t2tlib.domains.basketball.schema import TEAMS
from t2tlib.errors import InputError

_FURTHEST = datetime.timedelta(21)  # a later fixture may belong to the next season
_LONGEST_SERIES = 7  # games
_LEAST_OWN = 3  # fixtures, from which a schedule can be known as one team's
BYE = re.compile(r"\W*(bye( week)?|off( day)?|open( date)?|no game|rest( day)?|free|idle)\W*", re.I)
# What only holds a place, as "TBD" and "Winner of game 3" do:
PLACEHOLDER = re.compile(
    r"\W*(t\.?b\.?[acd]\b|to be |unknown\b|(winner|loser|runner.up)s?\b|(seed|group|pool) \w\b|\?"
    r"|\d+(st|nd|rd|th) (place|seed|group|pool|in|of)\b|[wl] ?\d+$)|.* (winner|loser|seed|tbd|tba|or .*)$",
    re.I,
)
UNDECIDED = Club(None, "TBD")


def with_schedule(games: Sequence[Game], schedule: Iterable[Fixture | Game]) -> list[Game]:
    """The games, each with its teams' next fixtures. No result of a later game is read."""
    by_team: dict[str, list[Fixture]] = defaultdict(list)
    club = _naming(games)
    named = (
        fixture._replace(host=club(fixture.host, fixture.date), visitor=club(fixture.visitor, fixture.date))
        for fixture in map(fixture_of, schedule)
        if not BYE.fullmatch(fixture.host.name) and not BYE.fullmatch(fixture.visitor.name)
    )
    fixtures = sorted(dict.fromkeys(named), key=lambda fixture: fixture.date)
    for fixture in fixtures:
        for side in (fixture.host, fixture.visitor):
            by_team[team_key(side.name)].append(fixture)
    # One team's own schedule lacks the other games of its opponents.
    owners = {team for team, own in by_team.items() if len(own) == len(fixtures) >= _LEAST_OWN}
    turns = {(*game.when, team_key(team.entity)) for game in games for team in game.table(TEAMS).rows}

    def is_open(side: Club) -> bool:
        """Also true of "Owls/Gulls", if the schedule has either team."""
        either = list(map(team_key, side.name.split("/")))
        return bool(PLACEHOLDER.match(side.name)) or (len(either) > 1 and any(n in by_team for n in either))

    def following(row: Row, game: Game) -> Fixture | None:
        team = team_key(row.entity)
        own = by_team.get(team, [])
        today = {team_key(side.name) for fixture in own if fixture.date == game.date for side in fixture[1:3]}
        if len(today - {team}) > game.turn + 1 or (game.date, game.turn + 1, team) in turns:
            return None  # the team may play again today
        first = next((fixture for fixture in own if fixture.date > game.date), None)
        if not first or first.date - game.date > _FURTHEST or first.in_utc or game.in_utc:
            return None
        number = first.numbers[team_key(first.host.name) != team]
        # A file may give a team its final record in every game, which shows no gap.
        is_final = number == played(row) > _LONGEST_SERIES
        is_after_a_gap = number and played(row) and number != played(row) + 1 and not is_final
        return None if is_after_a_gap or any(map(is_open, first[1:3])) else first

    def upcoming(game: Game) -> tuple[Fixture | None, ...]:
        teams = game.table(TEAMS).rows
        found = [following(team, game) for team in teams]
        is_rematch = found[0] == found[1]
        return tuple(
            fixture if is_rematch or not owners or team_key(team.entity) in owners else None
            for team, fixture in zip(teams, found, strict=True)
        )

    return [dataclasses.replace(game, upcoming=upcoming(game)) for game in games]


def fixture_of(entry: Fixture | Game) -> Fixture:
    if isinstance(entry, Fixture):
        return entry
    if not isinstance(entry, Game):
        found = type(entry).__name__
        raise InputError(f"expected a schedule as t2tlib.load_schedule returns it, or games, found {found}")
    teams = entry.table(TEAMS).rows
    host, visitor = (Club(team["TEAM-CITY"], team.entity) for team in teams)
    return Fixture(entry.date, host, visitor, entry.hosted, entry.in_utc, tuple(map(played, teams)))


def _naming(games: Sequence[Game]) -> Callable[[Club, datetime.date], Club]:
    """A schedule may call a team "Boston Celtics" or "BOS" where the games have "Celtics"."""
    clubs = {club for game in games for club in fixture_of(game)[1:3]}
    known = {team_key(name): club for club in clubs for name in (club.name, f"{club.city or ''} {club.name}")}
    is_nba = any(by_whole_name(f"{club.city} {club.name}") for club in clubs)

    def named(club: Club, day: datetime.date) -> Club:
        city, name = club
        nba = by_code(name, day) or by_whole_name(name) or by_city_or_name(name)
        return club if city else nba if nba and is_nba else known.get(team_key(name), club)

    return named
