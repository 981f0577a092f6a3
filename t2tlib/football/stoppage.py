"""Tells stoppage time from the next period, where a file counts the minutes on: "93" for 90+3."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from t2tlib.football.match import Goal, Incident, Match, Minute, Score, count_goals

USUAL_STOPPAGE = 10  # minutes
Event = TypeVar("Event", Goal, Incident)


def shows_extra_time(goals: Sequence[Goal], second_leg: bool) -> bool:
    """Whether the minutes prove it, in a knockout match that has no score after extra time."""
    last = max((goal.minute for goal in goals), default=Minute(1))
    if last.number >= 105:
        return True
    # A record that writes 90+5 means by 91 another thing.
    is_explicit = any(goal.minute.number == 90 and goal.minute.added for goal in goals)
    is_open = second_leg or not count_goals(goals, until=90).leader
    return is_open and last.number > (90 if is_explicit else 90 + USUAL_STOPPAGE)


def with_stoppage_time(match: Match) -> Match:
    """A minute past the end of the match is added time. So is one past a break whose score includes it."""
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
    if count_goals(before) != stated or any(
        goal.minute.number > end + USUAL_STOPPAGE // 2 for goal in before
    ):
        return goals
    return [*(_added(goal, end) for goal in before), *goals[len(before) :]]


def _added(event: Event, end: int) -> Event:
    over = event.minute.number - end
    return replace(event, minute=Minute(end, over + event.minute.added)) if over > 0 else event
