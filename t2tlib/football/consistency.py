"""Holds a match's goals, minutes and date against the rest of its file, and keeps only what is certain."""

import datetime
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from typing import TypeVar

from t2tlib.errors import InputError
from t2tlib.football.match import Goal, Incident, Match, Minute, Score, count_goals
from t2tlib.football.names import fold
from t2tlib.io.dates import ADVICE, ORDERS, readings

USUAL_STOPPAGE = 10  # minutes
Event = TypeVar("Event", Goal, Incident)


def keep_certain(match: Match, lists_goals: bool = True) -> Match:
    """`match` with its events in order, less what its own data contradicts; `doubts` says what went.

    A source that `lists_goals` should list them all.
    """
    if fold(match.home.name) == fold(match.away.name):
        raise InputError(f"both teams are called {match.home.name!r}")
    match = _with_stoppage_time(match)
    doubts = list(match.doubts)
    goals = tuple(sorted(match.goals, key=lambda goal: goal.minute))
    listed = count_goals(goals)
    if lists_goals and listed != match.score:
        # One goal too many on a side may be any of its goals, or mean that the two lists were swapped.
        goals = goals if listed.within(match.score) else ()
        told = "no running score is given" if goals else "no scorer is named"
        doubts.append(f"the listed goals make {listed}, which does not add up to {match.score}; {told}")

    def score_at(minute: int, stated: Score | None, label: str) -> Score | None:
        counted = count_goals(goals, until=minute)
        if stated is None:
            return counted if listed == match.score else None
        agrees = counted == stated if listed == match.score else counted.within(stated)
        if agrees and stated.within(match.score):
            return stated
        doubts.append(f"the {label} score {stated} does not agree with the goals; it is left out")
        return None

    half_time = None if match.awarded else score_at(45, match.half_time, "half-time")
    normal_time = score_at(90, match.normal_time, "90-minute") if match.extra_time else None
    shootout, extra_time = match.shootout, match.extra_time
    if normal_time == match.score and match.score.leader and match.leg != 2:
        doubts.append(f"extra time cannot have followed a score of {normal_time} alone; it is left out")
        normal_time, extra_time = None, False
    if shootout and ((match.score.leader and match.leg != 2) or not shootout.leader):
        doubts.append(f"a shoot-out of {shootout} cannot have decided this match alone; it is left out")
        shootout = None
    return replace(
        match,
        goals=goals,
        incidents=tuple(sorted(match.incidents, key=lambda incident: incident.minute)),
        half_time=half_time,
        normal_time=normal_time,
        extra_time=extra_time,
        shootout=shootout,
        doubts=tuple(doubts),
    )


def shows_extra_time(goals: Sequence[Goal], second_leg: bool) -> bool:
    """Whether the minutes prove it, in a knockout match that has no score after extra time."""
    last = max((goal.minute for goal in goals), default=Minute(1))
    if last.number >= 105:
        return True
    # A record that writes 90+5 means by 91 another thing.
    is_explicit = any(goal.minute.number == 90 and goal.minute.added for goal in goals)
    is_open = second_leg or not count_goals(goals, until=90).leader
    return is_open and last.number > (90 if is_explicit else 90 + USUAL_STOPPAGE)


def _with_stoppage_time(match: Match) -> Match:
    """Some files count the minutes on, and write 93 for 90+3.

    A minute past the end of the match is added time. So is one past a break whose score includes it.
    """
    goals = sorted(match.goals, key=lambda goal: goal.minute)
    for end, stated in ((45, match.half_time), (90, match.normal_time)):
        goals = _fitted(goals, end, stated) if stated and match.complete else goals
    end = 120 if match.extra_time else 90
    return replace(
        match,
        goals=tuple(_added(goal, end) for goal in goals),
        incidents=tuple(_added(incident, end) for incident in match.incidents),
    )


def _fitted(goals: list[Goal], end: int, stated: Score) -> list[Goal]:
    before = goals[: sum(stated)]
    too_late = any(goal.minute.number > end + USUAL_STOPPAGE // 2 for goal in before)
    if too_late or count_goals(before) != stated:
        return goals
    return [*(_added(goal, end) for goal in before), *goals[len(before) :]]


def _added(event: Event, end: int) -> Event:
    over = event.minute.number - end
    return replace(event, minute=Minute(end, over + event.minute.added)) if over > 0 else event


def settle_order(dates: Iterable[str]) -> Set[str]:
    """The orders of day and month that fit all dates of a file. If none does, each date stands alone."""
    possible = (found.keys() for found in map(readings, set(dates)) if found and "any" not in found)
    return ORDERS.intersection(*possible) or ORDERS


def read_date(written: str, place: str, doubts: list[str], orders: Set[str] = ORDERS) -> datetime.date | None:
    """A report can do without a date, so a bad one is only a doubt."""
    dates = {date for order, date in readings(written).items() if order == "any" or order in orders}
    if len(dates) == 1:
        return dates.pop()
    if written:
        cause = "could have the day or the month first" if dates else "is not a date"
        doubts.append(f"{place}: {written[:60]!r} {cause}, so it is left out; {ADVICE}")
    return None
