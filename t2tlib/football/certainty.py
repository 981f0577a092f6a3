"""Holds a match's goals against its scores, and keeps only what they leave certain."""

from dataclasses import replace

from t2tlib.errors import InputError
from t2tlib.football.match import Match, Score, count_goals
from t2tlib.football.names import fold
from t2tlib.football.stoppage import with_stoppage_time


def keep_certain(match: Match, lists_goals: bool = True) -> Match:
    """`match` with its events in order, less what its own data contradicts; `doubts` says what went.

    A source that `lists_goals` should list them all.
    """
    if fold(match.home.name) == fold(match.away.name):
        raise InputError(f"both teams are called {match.home.name!r}")
    match = with_stoppage_time(match)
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
