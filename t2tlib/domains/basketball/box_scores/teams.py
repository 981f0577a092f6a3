"""Which team each name and code in a table stands for, and whether it is one of the NBA."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from t2tlib.data.game import Club
from t2tlib.domains.basketball import franchises
from t2tlib.domains.basketball.box_scores.facts import Naming, looks_like_code
from t2tlib.domains.basketball.box_scores.lines import Line
from t2tlib.domains.basketball.franchises import team_key
from t2tlib.io.reading_options import Faults

_MOSTLY = 0.8  # the WNBA shares two thirds of its codes with the NBA
_OTHER_LEAGUE = re.compile(r"[12]0[1-5][0-9]{2}00[0-9]{3}")  # the game ids of the WNBA and the G League
_NBA = re.compile(r"[1-6][0-9]{2}0[01][0-9]{3}")  # such as 0022300061, without its leading zeros
_MANY = 20  # teams; no other league has so many of the NBA's names and none besides
_SOME_CODES = "some codes were read as NBA teams, but not these; write their names out"
_NO_CODES = "no code was read as an NBA team, because these are none; write names out"


def _usual_length(lines: Sequence[Line]) -> int | None:
    """40 or 48, if most teams' minutes add up to a game of that length."""
    sums: Counter[object] = Counter()
    for line in lines:
        if line.player and "MIN" in line.figures:
            sums[line.date, str(line.facts["team"]), line.facts.get("game"), id(line.sheet)] += line.figures[
                "MIN"
            ]
    fits = Counter(n for total in sums.values() for n in (40, 48) if abs(total - 5 * n) <= 4)
    return next((length for length, sides in fits.items() if 2 * sides > len(sums)), None)


class Teams:
    """A name and a code in one row are one team, wherever else in the table either stands alone."""

    def __init__(self, lines: Sequence[Line], faults: Faults) -> None:
        self._days: dict[Naming, set[datetime.date]] = defaultdict(set)
        mentioned: dict[Naming, datetime.date] = {}
        for line in {(id(line.facts), line.date): line for line in lines}.values():
            self._days[line.facts["team"]].add(line.date)
            mentioned |= {line.facts[name]: line.date for name in ("team", "opponent") if name in line.facts}
        self._by_key: dict[str, list[Naming]] = defaultdict(list)
        self._by_city: dict[str, list[Naming]] = defaultdict(list)
        for naming in self._days:
            self._by_city[team_key(naming.city)].append(naming)
            for key in naming.keys:
                self._by_key[key].append(naming)
        teams = {self._fullest(naming, day): day for naming, day in mentioned.items()}
        self._judge_league(teams, lines, faults)
        cities: dict[str, set[str | None]] = defaultdict(set)
        for naming, day in teams.items():
            team = self._nba(naming, day) or self._own(naming)
            cities[team.name].add(team.city)
        self._namesakes = {name for name, places in cities.items() if len(places) > 1}

    def _judge_league(
        self, teams: dict[Naming, datetime.date], lines: Sequence[Line], faults: Faults
    ) -> None:
        """Codes are the NBA's if most teams are. "Hawks" or "Memphis" needs all to be, and proof besides."""
        ids, length = {line.facts.get("game", "") for line in lines}, _usual_length(lines)
        is_other = all(map(_OTHER_LEAGUE.fullmatch, ids)) or length == 40
        has_ids = all(map(_NBA.fullmatch, ids))
        self._reads_codes = self._reads_words = self._reads_parts = True
        strangers = [naming for naming, day in teams.items() if not self._nba(naming, day)]
        coded = [naming for naming in strangers if looks_like_code(naming.code or naming.name)]
        bare = [naming for naming in teams if not naming.city and looks_like_code(str(naming))]
        has_guest = len(coded) <= 1 and set(coded) <= set(bare)  # as in a game before the season
        self._reads_words = len(strangers) <= (1 - _MOSTLY) * len(teams) and not is_other
        self._reads_codes = self._reads_words or (has_guest and (has_ids or length == 48) and not is_other)
        self._reads_parts = False
        is_proven = (
            has_ids
            or len(teams) >= _MANY
            or any(self._nba(naming, day) for naming, day in teams.items())
            or (length == 48 and not any(franchises.is_city(naming.name) for naming in teams))
        )
        self._reads_parts = is_proven and not strangers and not is_other
        if any(franchises.by_code(str(naming), teams[naming]) for naming in bare):
            doubt = _SOME_CODES if self._reads_codes else _NO_CODES
            for naming in filter(bare.__contains__, strangers):
                faults.doubt(doubt, str(naming))

    def read(self, naming: Naming, day: datetime.date) -> Club:
        naming = self._fullest(naming, day)
        if known := self._nba(naming, day):
            return known
        team = self._own(naming)
        # A team is known by its name alone, and many a college's is Wildcats.
        return Club(None, f"{team.city} {team.name}") if team.city and team.name in self._namesakes else team

    def _fullest(self, naming: Naming, day: datetime.date) -> Naming:
        """The most that the table says of this team. Among several, those that play on `day` come first."""
        keys = naming.keys[:1] if naming.name and naming.city else naming.keys
        found = next((self._by_key[key] for key in keys if key in self._by_key), None)
        if not found and not naming.city:
            found = self._by_city.get(team_key(naming.name))
        playing = [other for other in found or () if day in self._days[other]]
        if not playing and len({other.city for other in found or ()} - {""}) > 1:
            return naming
        return max(playing or found or [naming], key=lambda other: (bool(other.name), bool(other.city)))

    def _nba(self, naming: Naming, day: datetime.date) -> Club | None:
        name, city = naming.name, naming.city
        whole = franchises.by_whole_name(name) or franchises.by_whole_name(f"{city} {name}")
        if not self._reads_parts and franchises.is_city(name) and not looks_like_code(name):
            return None  # many a college has that name, and that code too
        known = franchises.by_code(naming.code, day) if self._reads_codes else None
        if known and name and team_key(name) not in map(team_key, (*map(str, known), naming.code)):
            known = None
        if self._reads_codes if looks_like_code(name) else self._reads_words:
            known = known or franchises.by_code(name, day)
        if self._reads_parts and not city:
            known = known or franchises.by_city_or_name(name)
        # A column of cities outranks what is known of the NBA, unless it only repeats it.
        if (known := whole or known) and team_key(city) not in ("", "la"):
            return known if team_key(str(known.city)) in team_key(city) else None
        return known

    def _own(self, naming: Naming) -> Club:
        codes = {other.code for other in self._by_city.get(team_key(naming.city), ())} if naming.city else ()
        if not naming.name and len(codes) == 1:
            return Club(None, naming.city)
        name = str(naming).removeprefix(f"{naming.city} ")
        return Club(naming.city if naming.city not in ("", name) else None, name)
