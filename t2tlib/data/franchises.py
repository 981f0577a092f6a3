"""The NBA's teams, by the codes and names under which tables list them."""

import datetime
import re
from typing import NamedTuple


class Team(NamedTuple):
    city: str | None
    name: str


TEAMS = {
    "ATL": Team("Atlanta", "Hawks"),
    "BOS": Team("Boston", "Celtics"),
    "BKN BRK": Team("Brooklyn", "Nets"),
    "CHA CHO CHH": Team("Charlotte", "Hornets"),
    "CHI": Team("Chicago", "Bulls"),
    "CLE": Team("Cleveland", "Cavaliers"),
    "DAL": Team("Dallas", "Mavericks"),
    "DEN": Team("Denver", "Nuggets"),
    "DET": Team("Detroit", "Pistons"),
    "GSW GS": Team("Golden State", "Warriors"),
    "HOU": Team("Houston", "Rockets"),
    "IND": Team("Indiana", "Pacers"),
    "LAC": Team("Los Angeles", "Clippers"),
    "LAL": Team("Los Angeles", "Lakers"),
    "MEM": Team("Memphis", "Grizzlies"),
    "MIA": Team("Miami", "Heat"),
    "MIL": Team("Milwaukee", "Bucks"),
    "MIN": Team("Minnesota", "Timberwolves"),
    "NOP NO": Team("New Orleans", "Pelicans"),
    "NYK NY": Team("New York", "Knicks"),
    "OKC": Team("Oklahoma City", "Thunder"),
    "ORL": Team("Orlando", "Magic"),
    "PHI": Team("Philadelphia", "76ers"),
    "PHX PHO": Team("Phoenix", "Suns"),
    "POR": Team("Portland", "Trail Blazers"),
    "SAC": Team("Sacramento", "Kings"),
    "SAS SA": Team("San Antonio", "Spurs"),
    "TOR": Team("Toronto", "Raptors"),
    "UTA UTAH": Team("Utah", "Jazz"),
    "WAS WSH": Team("Washington", "Wizards"),
}
"""Keyed by the codes of the NBA, basketball-reference and ESPN."""
_BOBCATS = Team("Charlotte", "Bobcats")
_FORMER = {
    "NJN": Team("New Jersey", "Nets"),
    "NOH NOK": Team("New Orleans", "Hornets"),
    "SEA": Team("Seattle", "SuperSonics"),
    "VAN": Team("Vancouver", "Grizzlies"),
    "WSB": Team("Washington", "Bullets"),
}


def team_key(written: str) -> str:
    return re.sub(r"[\W_]", "", written.casefold()) or written


_BY_CODE = {code.lower(): team for codes, team in (TEAMS | _FORMER).items() for code in codes.split()}
_BY_WHOLE_NAME = {team_key(f"{team.city} {team.name}"): team for team in (*_BY_CODE.values(), _BOBCATS)} | {
    "laclippers": TEAMS["LAC"],
    "lalakers": TEAMS["LAL"],
}
_BY_PART = {team_key(str(part)): team for team in TEAMS.values() for part in team if part != "Los Angeles"}


def by_code_or_whole_name(written: str, date: datetime.date) -> Team | None:
    """The team of "DAL" or "Dallas Mavericks"."""
    key = team_key(written)
    if key == "cha" and datetime.date(2004, 7, 1) < date < datetime.date(2014, 7, 1):
        return _BOBCATS
    return _BY_CODE.get(key) or _BY_WHOLE_NAME.get(key)


def by_city_or_name(written: str) -> Team | None:
    """The team that "Dallas" or "Mavericks" means in the NBA. Other leagues have such teams too."""
    return _BY_PART.get(team_key(written))
