"""What a file's other fixtures say about a match: whether it is one leg of a tie, and what its winner won."""

import datetime
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from t2tlib.errors import InputError
from t2tlib.football.fixture import NO_RESULT, Fixture
from t2tlib.football.match import Match, Score
from t2tlib.football.rounds import KNOCKOUT

_MOST_LISTINGS = 6  # of a team in one round of ties
_SIDE_CONTEST = re.compile(r"quali|play-?offs?\b", re.IGNORECASE)


class Bracket:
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
        self._ties: dict[Fixture, list[Fixture]] = {}
        for met in (met for met in meetings.values() if len(met) <= _MOST_LISTINGS):
            # A fixture that was put off is listed again once it has a new date.
            legs = [
                each
                for each in met
                if each.status not in NO_RESULT or [m.teams for m in met].count(each.teams) == 1
            ]
            if len(legs) == 2 and legs[0].teams == legs[1].teams[::-1]:
                dates = [date_of(each) for each in legs]
                if legs[0].round.leg == 2 or (dates[0] and dates[1] and dates[0] > dates[1]):
                    legs.reverse()
                with suppress(InputError):  # a faulty score is reported with its own match
                    if _are_legs(*legs):
                        self._ties |= dict.fromkeys(legs, legs)

    def leg(self, fixture: Fixture) -> int:
        """1 or 2, or 0 for a match that stands alone."""
        return self._ties[fixture].index(fixture) + 1 if fixture in self._ties else fixture.round.leg

    def with_stakes(self, match: Match, fixture: Fixture) -> Match:
        """A side goes through only if the file shows it in the next round."""
        if match.leg == 2 and fixture in self._ties:
            match = _with_aggregate(match, self._ties[fixture][0], fixture)
        stage, depth, side = fixture.round.stage, fixture.round.depth, match.through
        if depth is None or side is None or fixture.group:
            return match
        if KNOCKOUT[depth] == "final":
            return replace(
                match, for_title=self.is_main(fixture) and not _SIDE_CONTEST.search(match.competition)
            )
        if later := self._first.get((stage, depth + 1, fixture.teams[side == "away"])):
            return replace(
                match, next_round=later.round.name, places={**match.places, "next_round": later.place}
            )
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
    if first.score("et") or first.score("p"):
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
