"""A topic is one thing to say: its kind, the side it is about, and the facts that can fill its slots."""

import datetime
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from t2tlib.football.match import SIDES, Goal, Incident, Match, Person, Score, Side, Team, count_goals

Audience = Literal["home", "away", "neutral"]
AUDIENCES: tuple[Audience, ...] = ("home", "away", "neutral")
Part = Literal["headline", "introduction", "course", "cards"]


@dataclass(frozen=True)
class Step:
    """A goal in its context.

    `score` is the score after it, or None if goals are missing or another fell in the same minute.
    `tally` counts the scorer's goals so far; it is 0 for an own goal, or if goals are missing.
    """

    goal: Goal
    score: Score | None
    tally: int
    previous: "Step | None"

    @property
    def lead(self) -> int | None:
        return self.score.lead(self.goal.side) if self.score else None


class Timeline:
    """The running score, as far as the data fixes it."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.steps: list[Step] = []
        self.tallies: Counter[Person] = Counter()
        complete = match.complete
        for index, goal in enumerate(match.goals):
            tied = sum(goal.minute.may_equal(each.minute) for each in match.goals) > 1
            score = count_goals(match.goals[: index + 1]) if complete and not tied else None
            counts = complete and not goal.own_goal
            if counts:
                self.tallies[goal.player] += 1
            tally = self.tallies[goal.player] if counts else 0
            self.steps.append(Step(goal, score, tally, self.steps[-1] if self.steps else None))
        scores = [step.score for step in self.steps if step.score]
        self.worst_deficit = {side: max([0, *(-score.lead(side) for score in scores)]) for side in SIDES}

    @property
    def decider(self) -> Step | None:
        """The last goal, if it turned a draw into a win or a defeat into a draw. In a second leg such a goal
        may have decided nothing."""
        if self.match.leg == 2:
            return None
        return self.steps[-1] if self.steps and self.steps[-1].lead in (0, 1) else None

    def top_scorer(self, side: Side) -> tuple[Person, int] | None:
        """The player of `side` who scored at least twice and more often than anyone else in the match."""
        best = self.tallies.most_common(2)
        if not best or best[0][1] < 2 or (len(best) == 2 and best[0][1] == best[1][1]):
            return None
        player = best[0][0]
        scored_for = next(s.goal.side for s in self.steps if s.tally and s.goal.player == player)
        return best[0] if scored_for == side else None

    def players_lost(self, side: Side) -> list[Incident]:
        """The dismissals that left `side` short; a red card on the bench does not."""
        return [
            incident
            for incident in self.match.incidents
            if incident.is_dismissal and incident.player.side == side
            if incident.player.on_pitch(incident.minute)
        ]


class Ordinal(NamedTuple):
    number: int


class Venue(NamedTuple):
    stadium: str
    city: str


class Stage(NamedTuple):
    """A competition and a round in it; either may be empty."""

    competition: str
    round: str


class Slot(NamedTuple):
    """A fact in no particular language. Two slots of one name and one `about` say the same thing."""

    value: "Team | Person | list[Person] | Score | int | Ordinal | datetime.date | Venue | Stage | Topic"
    source: str
    about: Hashable = None


@dataclass(frozen=True)
class Topic:
    kind: str
    timeline: Timeline
    audience: Audience
    side: Side | None  # whom `{team}` names, and whom the rules `ours` and `theirs` ask about
    slots: dict[str, Slot] = field(default_factory=dict)
    step: Step | None = None
    incident: Incident | None = None
    score: Score | None = None  # the standing that a topic such as `half_time` gives
    told_by: tuple[str, ...] = ()  # slots and rules that make this topic old news once a sentence used them

    @property
    def match(self) -> Match:
        return self.timeline.match

    @property
    def event(self) -> Goal | Incident | None:
        return self.step.goal if self.step else self.incident

    @property
    def about(self) -> str | None:
        """The place in the file of the event in question."""
        return self.event.source if self.event else None


class Kind(NamedTuple):
    """What templates of one kind of topic may use, beside the slots and rules that all may use."""

    slots: str = ""
    rules: str = ""  # groups of the ruleset
    must_use: str = ""
    optional: bool = False  # whether a report can do without it when no template fits
    borrowed: bool = False  # whether a folder of templates may lack it, and then gets the shipped ones


COMMON_SLOTS = "home away us them team opponent winner loser result goals day competition venue referee"
PHRASES = ("when", "assist")
_TIMES = "minute minutes added gap to_break since_break to_end into_extra_time"
_SUMMARY = Kind("player hero tally shootout next_round", "goal time")
_RARE = Kind("aggregate shootout", borrowed=True)
_GOAL = Kind(f"player score nth assist assister on_for when {_TIMES}", "goal time", must_use="player")
_INCIDENT = Kind(f"player when {_TIMES}", "incident time", must_use="player")
_STANDING = Kind("score", "standing", optional=True)

KINDS = {
    **dict.fromkeys(("headline_win", "headline_draw", "headline_shootout"), _SUMMARY),
    **dict.fromkeys(("result_win", "result_draw", "result_shootout"), _SUMMARY),
    **dict.fromkeys(("headline_awarded", "headline_leg", "headline_tie"), _RARE),
    **dict.fromkeys(("result_awarded", "result_leg", "tie"), _RARE),
    "story": Kind(_SUMMARY.slots, _SUMMARY.rules, optional=True),
    "stakes": Kind("next_round", optional=True),
    "setting": Kind("attendance", optional=True),
    **dict.fromkeys(("goal", "penalty_goal", "own_goal", "listed_goal"), _GOAL),
    "assisted_by": Kind("player assister", "goal", must_use="assister", optional=True),
    "tally": Kind("player nth", "goal", optional=True),
    "unrecorded": Kind("count"),
    **dict.fromkeys(("missed_penalty", "red_card", "second_yellow"), _INCIDENT),
    **dict.fromkeys(("standing", "half_time", "extra_time", "full_time"), _STANDING),
    "no_goals": Kind(optional=True),
    "shootout": Kind("shootout"),
    "shots": Kind("count other_count", optional=True),
    "possession": Kind("count", optional=True),
    "booking": Kind("player", must_use="player"),
    "bookings": Kind("players count", must_use="players"),
    "bookings_both": Kind("players other_players count", must_use="players other_players"),
    "no_bookings": Kind(optional=True),
    "when": Kind(_TIMES, "time"),
    "assist": Kind("assister", must_use="assister"),
}
