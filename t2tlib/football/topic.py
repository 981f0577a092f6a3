"""A topic is one thing to say: its kind, the side it is about, and the facts that can fill its slots."""

import datetime
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from t2tlib.football.match import Incident, Match, Minute, Person, Score, Side, Team
from t2tlib.football.timeline import Step, Timeline

Audience = Literal["home", "away", "neutral"]
AUDIENCES: tuple[Audience, ...] = ("home", "away", "neutral")
Part = Literal["headline", "introduction", "course", "cards"]
PARTS: tuple[Part, ...] = ("headline", "introduction", "course", "cards")


class Ordinal(NamedTuple):
    number: int


class Venue(NamedTuple):
    stadium: str
    city: str


class Stage(NamedTuple):
    """A competition and a round in it; either may be empty."""

    competition: str
    round: str


@dataclass(frozen=True)
class Slot:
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
    def minute(self) -> Minute | None:
        event = self.step.goal if self.step else self.incident
        return event.minute if event else None

    @property
    def about(self) -> str | None:
        """The place in the file of the event in question."""
        event = self.step.goal if self.step else self.incident
        return event.source if event else None


@dataclass(frozen=True)
class Kind:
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
    "headline_win": _SUMMARY,
    "headline_draw": _SUMMARY,
    "headline_shootout": _SUMMARY,
    "result_win": _SUMMARY,
    "result_draw": _SUMMARY,
    "result_shootout": _SUMMARY,
    "headline_awarded": _RARE,
    "result_awarded": _RARE,
    "headline_leg": _RARE,
    "result_leg": _RARE,
    "headline_tie": _RARE,
    "tie": _RARE,
    "story": Kind(_SUMMARY.slots, _SUMMARY.rules, optional=True),
    "stakes": Kind("next_round", optional=True),
    "setting": Kind("attendance", optional=True),
    "goal": _GOAL,
    "penalty_goal": _GOAL,
    "own_goal": _GOAL,
    "listed_goal": _GOAL,
    "assisted_by": Kind("player assister", "goal", must_use="assister", optional=True),
    "tally": Kind("player nth", "goal", optional=True),
    "unrecorded": Kind("count"),
    "missed_penalty": _INCIDENT,
    "red_card": _INCIDENT,
    "second_yellow": _INCIDENT,
    "standing": _STANDING,
    "half_time": _STANDING,
    "extra_time": _STANDING,
    "full_time": _STANDING,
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
