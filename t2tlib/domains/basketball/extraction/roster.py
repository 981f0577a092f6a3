"""Who a text about one game may name. It holds no figure of the game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import fuzz, process

from t2tlib.data.game import Game
from t2tlib.data.names import SUFFIXES, entity_key
from t2tlib.domains.basketball import franchises
from t2tlib.domains.basketball.extraction import nba
from t2tlib.domains.basketball.extraction.cues import day_of
from t2tlib.domains.basketball.extraction.words import name_key
from t2tlib.domains.basketball.schema import TEAMS

Key = tuple[str, ...]
_key = lru_cache(maxsize=1 << 14)(name_key)
_NICKNAMES = {entity_key(name): nicknames for name, nicknames in nba.PLAYER_NICKNAMES.items()}
_CODES = {team.name: codes.lower().split() for codes, team in franchises.TEAMS.items()}


@dataclass(frozen=True, slots=True)
class Entity:
    """A player or a team. One that is not in this game has neither side nor row."""

    name: str
    is_team: bool
    side: str | None = None
    row: int | None = None
    """Its index in `game.rows`."""


def person_key(name: str) -> Key:
    key = _key(name)
    return key[:-1] if len(key) > 2 and key[-1] in SUFFIXES else key


@lru_cache(maxsize=1 << 10)
def _team_keys(name: str, city: str | None) -> frozenset[Key]:
    cities = {place for place in (city, nba.CITIES.get(name)) if place}
    names = {name, *nba.TEAM_NICKNAMES.get(name, ())}
    forms = cities | names | {f"{place} {short}" for place in cities for short in names}
    return frozenset(filter(None, map(_key, forms)))


class Roster:
    """The names of a game's players and teams, and of other teams: the NBA's, and `league` (name to city)."""

    def __init__(self, game: Game, league: Mapping[str, str | None] | None = None) -> None:
        team_rows = game.table(TEAMS).rows
        entities = [
            Entity(row.entity, row.columns == team_rows[0].columns, row.feature, index)
            for index, row in enumerate(game.rows)
        ]
        self.teams = tuple(entity for entity in entities if entity.is_team)
        self.players = tuple(entity for entity in entities if not entity.is_team)
        self.names: dict[Key, list[Entity]] = {}
        """Each spelling, and those whom it may mean."""
        self.first_names: dict[Key, list[Entity]] = {}

        for player in self.players:
            key = person_key(player.name)
            nicknames = map(_key, _NICKNAMES.get(entity_key(player.name), ()))
            self._add({key, key[1:], key[-1:], *nicknames}, player)
            if len(key) > 1:
                self.first_names.setdefault(key[:1], []).append(player)
        for team, row in zip(self.teams, team_rows, strict=True):
            self._add(_team_keys(team.name, row["TEAM-CITY"]), team)
        playing = {team.name for team in self.teams}
        for name, city in {**nba.CITIES, **(league or {})}.items():
            if name not in playing:
                self._add(_team_keys(name, city), Entity(name, is_team=True))
        for team in self.teams:  # "the Owls" for the Night Owls, or for the Owls Women
            for word in {(word,) for word in _key(team.name) if word.endswith("s")} - self.names.keys():
                self._add([word], team)
        self.codes = {code: team for team in self.teams for code in _CODES.get(team.name, ())}
        """The teams playing, by abbreviations such as "lac"."""
        self.hosted, self.day = game.hosted, day_of(game.date)
        self._lengths: dict[str, int] = {}
        for key in self.names:
            self._lengths[key[0]] = max(len(key), self._lengths.get(key[0], 0))

    def _add(self, keys: Iterable[Key], entity: Entity) -> None:
        for key in filter(None, keys):
            self.names.setdefault(key, []).append(entity)

    def longest(self, words: list[str], start: int) -> Key:
        """The longest known name that begins at `start`, or nothing."""
        for length in range(self._lengths.get(words[start], 0), 0, -1):
            if (key := tuple(words[start : start + length])) in self.names:
                return key
        return ()

    def misspelt(self, key: Key) -> Entity | None:
        """The player whose whole name or surname `key` nearly spells."""
        spellings = [" ".join(person_key(player.name)[len(key) == 1 :]) for player in self.players]
        match = process.extractOne(" ".join(key), spellings, scorer=fuzz.ratio, score_cutoff=82)
        return self.players[match[2]] if match else None

    def team_of(self, entity: Entity | None) -> Entity | None:
        return next((team for team in self.teams if entity and team.side == entity.side), None)

    def opponent(self, entity: Entity | None) -> Entity | None:
        if entity is None or entity.side is None:
            return None
        return next((team for team in self.teams if team.side != entity.side), None)
