"""The NBA's teams, by the codes and names under which tables list them."""

import datetime
import re
import tomllib
from functools import lru_cache
from importlib.resources import files

from t2tlib.data.game import Club

NBA = tomllib.loads(files(__package__).joinpath("nba.toml").read_text(encoding="utf-8"))
TEAMS = {team["codes"]: Club(team["city"], name) for name, team in NBA["teams"].items()}
_BOBCATS = Club("Charlotte", "Bobcats")
_FORMER = {
    "NJN": Club("New Jersey", "Nets"),
    "NOH NOK": Club("New Orleans", "Hornets"),
    "SEA": Club("Seattle", "SuperSonics"),
    "VAN": Club("Vancouver", "Grizzlies"),
    "WSB": Club("Washington", "Bullets"),
}


@lru_cache(maxsize=1 << 14)
def team_key(written: str) -> str:
    return re.sub(r"[\W_]", "", written.casefold()) or written


_BY_CODE = {code.lower(): team for codes, team in (TEAMS | _FORMER).items() for code in codes.split()}
_BY_WHOLE_NAME = {team_key(f"{team.city} {team.name}"): team for team in (*_BY_CODE.values(), _BOBCATS)}
_BY_WHOLE_NAME |= {"laclippers": TEAMS["LAC"], "lalakers": TEAMS["LAL"]}
_BY_PART = {team_key(str(part)): team for team in TEAMS.values() for part in team if part != "Los Angeles"}


def by_whole_name(written: str) -> Club | None:
    return _BY_WHOLE_NAME.get(team_key(written))


def by_code(written: str, date: datetime.date) -> Club | None:
    key = team_key(written)
    if key == "sea" and date > datetime.date(2008, 7, 1):
        return None
    if key == "cha" and datetime.date(2004, 7, 1) < date < datetime.date(2014, 7, 1):
        return _BOBCATS
    return _BY_CODE.get(key)


def by_city_or_name(written: str) -> Club | None:
    """The team that "Dallas" or "Mavericks" means in the NBA. Other leagues have such teams too."""
    return _BY_PART.get(team_key(written))


def is_city(written: str) -> bool:
    team = by_city_or_name(written)
    return team is not None and team_key(written) != team_key(team.name)


_SINGULAR_NICKNAMES = frozenset(
    "heat jazz magic thunder dream fever liberty lynx mercury sky storm sun tide pride wave pack wolfpack "  # noqa: SIM905
    "irish cardinal orange crimson blaze force lightning".split()
)
_PLACE_ENDINGS = ("'s", "ss", "us", "is")
_PLACES = frozenset(
    "dallas texas kansas arkansas vegas angeles orleans athens leeds brussels naples wales "  # noqa: SIM905
    "cannes nantes limoges olympiacos panathinaikos kaunas besiktas springs falls heights "
    "rapids hills plains".split()
)


def takes_article(city: str | None, name: str) -> bool:
    """Whether prose says "the" before a team: the Owls and the Chicago Sky, but Oakfield and St. Mary's."""
    words = name.casefold().split()
    if not words or words[0] == "the" or name.isupper():
        return False
    is_plural = words[-1].endswith("s") and not words[-1].endswith(_PLACE_ENDINGS)
    return bool(city) or words[-1] in _SINGULAR_NICKNAMES or (is_plural and words[-1] not in _PLACES)
