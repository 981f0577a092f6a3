"""What the extractor knows of the NBA beyond one box score: cities, nicknames and arenas."""

import datetime

from rapidfuzz import fuzz

from t2tlib.domains.basketball.franchises import NBA

FIRST_SEASON, LAST_SEASON = 2014, 2018

CITIES: dict[str, str] = {name: team["city"] for name, team in NBA["teams"].items()}
TEAM_NICKNAMES: dict[str, list[str]] = {name: team.get("also", []) for name, team in NBA["teams"].items()}
PLAYER_NICKNAMES: dict[str, list[str]] = NBA["nicknames"]


def arena(team: str, date: datetime.date) -> str | None:
    """The name that a team's arena had on `date`, or None if the team or the season is not covered."""
    season = date.year - (date.month < 9)
    for name, entry in NBA["arenas"].items():
        seasons = range(entry.get("first", FIRST_SEASON), entry.get("last", LAST_SEASON) + 1)
        if team in entry["teams"] and season in seasons:
            return str(name)
    return None


def same_arena(written: str, name: str) -> bool:
    """Whether `written` is `name`, but for a slip or a missing word: "Phillips Arena", "Bradley Center"."""
    return fuzz.partial_ratio(_squeezed(written), _squeezed(name)) >= 80


def is_known_arena(written: str) -> bool:
    return any(fuzz.ratio(_squeezed(written), _squeezed(name)) >= 85 for name in NBA["arenas"])


def _squeezed(name: str) -> str:
    return "".join(character for character in name.casefold() if character.isalnum())
