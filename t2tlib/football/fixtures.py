"""openfootball's fixtures, played or not: each one's round, status and scores, and which two make a tie."""

import datetime
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from t2tlib.errors import InputError
from t2tlib.football.match import Match, Score
from t2tlib.football.names import fold, tidy

KNOCKOUT = ("roundof32", "roundof16", "quarterfinal", "semifinal", "final")

_LEG = re.compile(r"[\s,|(–-]*\b(?:(1st|first|2nd|second)[ -]leg|leg ([12]))\b\)?", re.IGNORECASE)
_REPLAY = re.compile(r"[\s,|(–-]*\breplays?\b\)?", re.IGNORECASE)
_MATCHDAY = re.compile(r"(?i)match ?day \d+")
_LEAGUE = re.compile(r"(?i)regular|season|group|^league")
_GROUP = re.compile(r"(?i)group \w+")
_MAIN_STAGE = re.compile(r"(finals?|knockout)((stage|phase|round)s?)?|")

AWARDED, FINISHED = "awarded", "finished"
NO_RESULT = {
    "abandoned": "abandon|abd$|suspend|susp$|interrupt",
    "postponed": "postpone|pst$|ppd$|pp$",
    "cancelled": "cancel|canc$|notplayed",
    "annulled": "annul|void",
    "not finished": "scheduled|pending|timed|notstarted|ns$|tbd|live|inplay|inprogress|paused|ht$|halftime",
}
"""Each status under which a score is no result, with how its spellings start."""
_STATUSES = {
    AWARDED: "award|awd$|walkover|wo$|forfeit",
    FINISHED: "$|(match)?finish|final|fulltime|ft$|aet$|ap$|after(extra|et|pen)|pen(?!ding)|played|ended"
    "|complete|replay|reschedul|resumed",
    **NO_RESULT,
}
_OLD_SCORE_SUFFIXES = {"ht": "i", "ft": "", "et": "et", "p": "p"}

_MOST_LISTINGS = 6  # of a team in one round of ties
_SIDE_CONTEST = re.compile(r"quali|play-?offs?\b", re.IGNORECASE)


class Round(NamedTuple):
    """What a name such as "Matchday 3", "Finals, Semifinals" or "Quarter-finals - 2nd Leg" says."""

    stage: str
    name: str
    leg: int = 0
    """1 or 2 if the name says so."""
    is_replay: bool = False

    @classmethod
    def parse(cls, text: str, stage: str = "") -> "Round":
        found = _LEG.search(text)
        leg = 0 if not found else 1 if (found[1] or found[2]).lower() in ("1st", "first", "1") else 2
        *before, name = re.split(r", | \| ", _REPLAY.sub("", _LEG.sub("", text)).strip())
        return cls(", ".join(filter(None, (stage, *before))), name, leg, bool(_REPLAY.search(text)))

    @property
    def depth(self) -> int | None:
        """How far into a knockout competition the round lies."""
        key = fold(self.name).removesuffix("s")
        return KNOCKOUT.index(key) if key in KNOCKOUT else None

    @property
    def is_matchday(self) -> bool:
        return bool(_MATCHDAY.fullmatch(self.name))

    @property
    def of_ties(self) -> tuple[str, ...]:
        """Equal for both legs of a tie, and empty for a round of a league."""
        if not self.name or (_LEAGUE.search(f"{self.stage} {self.name}") and self.depth is None):
            return ()
        if self.is_matchday:  # some files call the two legs of a stage its matchdays
            return (self.stage,) if self.stage and self.name[-2:] in (" 1", " 2") else ()
        return self.stage, fold(self.name).removesuffix("s")

    @property
    def group(self) -> str:
        return next(filter(_GROUP.fullmatch, (self.name, *self.stage.split(", "))), "")

    @property
    def in_main_stage(self) -> bool:
        """False for play-offs and qualifying rounds, whose final is not the competition's."""
        return bool(_MAIN_STAGE.fullmatch(fold(self.stage)))


@dataclass(frozen=True, eq=False)
class Fixture:
    fields: dict[str, Any]
    place: str  # a JSON pointer
    round_name: str

    def text(self, key: str) -> str:
        return name_of(self.fields.get(key))

    @cached_property
    def teams(self) -> tuple[str, str]:
        return self.text("team1"), self.text("team2")

    @cached_property
    def round(self) -> Round:
        found = Round.parse(self.round_name, self.text("stage"))
        return found._replace(leg=int(leg)) if (leg := str(self.fields.get("leg"))) in ("1", "2") else found

    @property
    def group(self) -> str:
        return self.text("group") or self.round.group

    @cached_property
    def status(self) -> str | None:
        """None for a word that is not known."""
        written = re.sub(r"[\W_]", "", self.text("status").casefold())
        if "award" in written:  # also "abandoned, awarded"
            return AWARDED
        return next((status for status, start in _STATUSES.items() if re.match(start, written)), None)

    def score(self, period: str) -> Score | None:
        """After "ht", "ft", "et", or in the shoot-out, "p"."""
        stated = self.fields.get("score")
        if isinstance(stated, dict):
            pair = stated.get(period)
        elif stated is None:
            pair = [self.fields.get(f"score{number}{_OLD_SCORE_SUFFIXES[period]}") for number in (1, 2)]
        else:
            pair = stated if period == "ft" else None
        if pair in (None, [], [None, None]):
            return None
        cells = pair if isinstance(pair, list) else []
        written = [re.fullmatch(r"(\d{1,3})(\.0)?", str(cell).strip()) for cell in cells]
        numbers = [int(found[1]) for found in written if found]
        if not len(written) == len(numbers) == 2:
            raise InputError(f"score/{period}: expected two whole numbers such as [2, 1], found {pair!r}")
        return Score(*numbers)


def name_of(value: Any) -> str:
    name = value.get("name") if isinstance(value, dict) else value
    return tidy(name) if isinstance(name, str) else ""


def fixtures_in(value: Any, place: str = "", round_name: str = "") -> Iterator[Fixture]:
    if isinstance(value, list):
        value = {"": value}
    if not isinstance(value, dict):
        return
    if "team1" in value:
        yield Fixture(value, place, name_of(value.get("round")))
    for key in ("matches", ""):
        for index, entry in enumerate(listed(value, key, place)):
            fields = entry if isinstance(entry, dict) else {}
            inside = f"{place}/{key}/{index}" if key else f"/{index}"
            yield Fixture(fields, inside, name_of(fields.get("round")) or round_name)
    if not place:
        for index, entry in enumerate(listed(value, "rounds", place)):
            if not isinstance(entry, dict):
                raise InputError(f"/rounds/{index}: expected a round with 'name' and 'matches'")
            yield from fixtures_in(entry, f"/rounds/{index}", name_of(entry))


def listed(fields: dict[str, Any], key: str, place: str = "") -> list[Any]:
    value = fields.get(key) or []
    if not isinstance(value, list):
        raise InputError(f"{f'{place}/{key}' if place else key}: expected a list")
    return value


class Bracket:
    """What a file's other fixtures say about a match: whether it is a leg of a tie, and what was at stake."""

    def __init__(
        self, fixtures: Sequence[Fixture], date_of: Callable[[Fixture], datetime.date | None]
    ) -> None:
        self._first = {
            (each.round.stage, each.round.depth, team): each
            for each in reversed(fixtures)
            for team in each.teams
        }
        matchdays = [each for each in fixtures if each.round.is_matchday and not each.round.stage]
        self._has_league = bool(matchdays) and not any(each.group for each in matchdays)
        meetings: dict[tuple[object, str], list[Fixture]] = defaultdict(list)
        for each in fixtures:
            if not (each.group or each.round.is_replay or each.status in ("cancelled", "annulled")):
                for team in each.teams if each.round.of_ties else ():
                    meetings[each.round.of_ties, team].append(each)
        rivalries = []  # the meetings of two sides in one round, in order
        for met in (met for met in meetings.values() if len(met) <= _MOST_LISTINGS):
            # A fixture that was put off is listed again once it has a new date.
            games = [m for m in met if m.status not in NO_RESULT or sum(n.teams == m.teams for n in met) == 1]
            if len(games) > 1 and len({team for each in games for team in each.teams}) == 2:
                if all(map(date_of, games)):
                    games.sort(key=lambda each: str(date_of(each)))
                rivalries.append(sorted(games, key=lambda each: each.round.leg == 2))
        self._before_the_last = {each for games in rivalries for each in games[:-1]}
        # If two sides meet a third time, their round is one of series, also where two wins ended it.
        series = {met[0].round.of_ties for met in rivalries if len({m.text("date") for m in met}) > 2}
        self._ties: dict[Fixture, list[Fixture]] = {}
        for legs in (met for met in rivalries if met[0].round.leg or met[0].round.of_ties not in series):
            with suppress(InputError):  # a faulty score is reported with its own match
                if len(legs) == 2 and _are_legs(*legs):
                    self._ties |= dict.fromkeys(legs, legs)

    def leg(self, fixture: Fixture) -> int:
        """1 or 2, or 0 for a match that stands alone."""
        return self._ties[fixture].index(fixture) + 1 if fixture in self._ties else fixture.round.leg

    def with_stakes(self, match: Match, fixture: Fixture) -> Match:
        """A side goes through only if the file shows it in the next round."""
        if match.leg == 2 and fixture in self._ties:
            match = _with_aggregate(match, self._ties[fixture][0], fixture)
        stage, depth, side = fixture.round.stage, fixture.round.depth, match.through
        if depth is None or side is None or fixture.group or fixture in self._before_the_last:
            return match
        if KNOCKOUT[depth] == "final":
            for_title = self.is_main(fixture) and not _SIDE_CONTEST.search(match.competition)
            return replace(match, for_title=for_title)
        if later := self._first.get((stage, depth + 1, fixture.teams[side == "away"])):
            places = {**match.places, "next_round": later.place}
            return replace(match, next_round=later.round.name, places=places)
        return match

    def is_main(self, fixture: Fixture) -> bool:
        """Whether a knockout round is the competition's own, and not a play-off after a league."""
        return fixture.round.in_main_stage and bool(fixture.round.stage or not self._has_league)


def _result(fixture: Fixture) -> Score | None:
    return None if fixture.status in NO_RESULT else fixture.score("et") or fixture.score("ft")


def _total(first: Score, second: Score) -> Score:
    """As the sides stand in the second leg."""
    return Score(second.home + first.away, second.away + first.home)


def _are_legs(first: Fixture, second: Fixture) -> bool:
    """In a replay or a series the goals do not add up, which extra time or a shoot-out gives away."""
    if first.teams != second.teams[::-1] or first.score("et") or first.score("p"):
        return False
    one, two = _result(first), _result(second)
    return not (one and two and second.score("p") and not two.leader and _total(one, two).leader)


def _with_aggregate(match: Match, first: Fixture, second: Fixture) -> Match:
    if (before := _result(first)) is None:
        return match
    aggregate = _total(before, match.score)
    should_be_level = match.score if match.shootout else match.normal_time
    if should_be_level and _total(before, should_be_level).leader:
        doubt = f"after a first leg of {before} the tie was not level, yet it went on; no aggregate is given"
        return replace(match, doubts=(*match.doubts, doubt))
    place = f"{first.place}/score and {second.place}/score"
    return replace(match, aggregate=aggregate, places={**match.places, "aggregate": place})
