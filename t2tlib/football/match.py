"""The one match type that every reader produces. Each fact remembers its place in the source file."""

import datetime
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from t2tlib.errors import InputError

Side = Literal["home", "away"]
SIDES: tuple[Side, Side] = ("home", "away")
PERIOD_ENDS = (45, 90, 105, 120)

_WOMEN = re.compile(
    r"(?i)wom[ae]n|ladies|girls|frauen|vrouwen|\bdam(e[ns]|all)|f[eé]m+[ei]n|kvin|\b(n?wsl|liga f)\b"
)
_MINUTE = re.compile(r"(\d{1,3})'?(?:\s*\+\s*(\d{1,2})'?)?")
_FUSED_MINUTE = re.compile(r"(45|90|105|120)(\d\d?)")  # Goal.com drops the plus sign for penalties: "903"


class NotPlayedError(InputError):
    """A fixture that has no final score yet."""


def other(side: Side) -> Side:
    return "away" if side == "home" else "home"


class Score(NamedTuple):
    home: int
    away: int

    def __str__(self) -> str:
        return f"{self.home}-{self.away}"

    def of(self, side: Side) -> int:
        return self.home if side == "home" else self.away

    def lead(self, side: Side) -> int:
        """How far `side` is ahead; negative if it is behind."""
        return self.of(side) - self.of(other(side))

    def within(self, later: "Score") -> bool:
        return self.home <= later.home and self.away <= later.away

    @property
    def leader(self) -> Side | None:
        return None if self.home == self.away else "home" if self.home > self.away else "away"


@dataclass(frozen=True, order=True)
class Minute:
    """`Minute(90, 2)` is 90+2. A `rough` 45 or 90 comes from a list that leaves added time out."""

    number: int
    added: int = 0
    rough: bool = field(default=False, compare=False)

    @classmethod
    def parse(cls, text: str) -> "Minute":
        text = text.strip().replace("’", "'")
        found = _FUSED_MINUTE.fullmatch(text) or _MINUTE.fullmatch(text)
        if not found or not 1 <= int(found[1]) <= 130:
            raise InputError(f"{text!r} is not a minute such as 67 or 90+2")
        return cls(int(found[1]), int(found[2] or 0))

    def __str__(self) -> str:
        return f"{self.number}+{self.added}" if self.added else str(self.number)

    def may_equal(self, minute: "Minute") -> bool:
        """Whether the data leaves open which of the two came first."""
        return self == minute or (self.number == minute.number and (self.rough or minute.rough))

    def since(self, earlier: "Minute") -> int | None:
        """Minutes of play since `earlier`, or None if a break or added time makes that uncertain."""
        if any(earlier.number <= end <= self.number for end in PERIOD_ENDS):
            return None
        return self.number - earlier.number


@dataclass(frozen=True)
class Person:
    """A player, manager or referee. `given` is a first name, an initial ("J.") or empty."""

    surname: str
    given: str
    source: str
    side: Side | None = None
    role: str = ""  # goalkeeper, defender, midfielder, attacker or substitute
    came_on: Minute | None = None
    went_off: Minute | None = None

    @property
    def name(self) -> str:
        return f"{self.given} {self.surname}".strip()

    def on_pitch(self, minute: Minute) -> bool:
        started = self.role != "substitute" or (self.came_on is not None and self.came_on < minute)
        return started and (self.went_off is None or minute < self.went_off)


@dataclass(frozen=True)
class Goal:
    """`side` gained the goal; after an own goal, `player` belongs to the other one."""

    side: Side
    player: Person
    minute: Minute
    source: str
    penalty: bool = False
    own_goal: bool = False
    minute_source: str = ""  # if it differs from `source`
    assister: Person | None = None
    assist_source: str = ""


@dataclass(frozen=True)
class Incident:
    kind: Literal["yellow", "second_yellow", "red", "missed_penalty"]
    player: Person
    minute: Minute
    source: str

    @property
    def is_dismissal(self) -> bool:
        return self.kind in ("second_yellow", "red")


@dataclass(frozen=True)
class Team:
    name: str
    side: Side
    source: str
    manager: Person | None = None
    statistics: Mapping[str, int] = field(default_factory=dict, hash=False)  # shots, possession


@dataclass(frozen=True, repr=False)
class Match:
    """A finished match. `score` includes extra time and excludes a shoot-out.

    `goals` holds only what is certain, in order of time, so it may fall short of `score`; `doubts` says why.
    """

    source: str
    home: Team
    away: Team
    score: Score
    goals: tuple[Goal, ...] = ()
    incidents: tuple[Incident, ...] = ()
    half_time: Score | None = None
    normal_time: Score | None = None  # only for matches that went to extra time
    extra_time: bool = False
    shootout: Score | None = None
    date: datetime.date | None = None
    competition: str = ""
    round: str = ""
    stadium: str = ""
    city: str = ""
    referee: Person | None = None
    attendance: int | None = None
    hosted: bool = False  # whether `home` is known to have played at its own ground
    for_points: bool = False
    next_round: str = ""  # the round that the winner reached by this match
    for_title: bool = False
    all_cards: bool = False  # whether the list of events looks whole enough to count cards from
    squad: tuple[Person, ...] = ()  # the line-ups and benches, if known
    doubts: tuple[str, ...] = ()
    places: Mapping[str, str] = field(default_factory=dict, hash=False)  # field name -> place in the file
    awarded: bool = False  # whether `score` was set by a ruling, and not by play
    leg: int = 0  # 1 or 2 in a tie of two legs
    aggregate: Score | None = None  # after a second leg, if the first is known

    def __str__(self) -> str:
        return f"{self.home.name} {self.score} {self.away.name}"

    def __repr__(self) -> str:
        return f"<Match {self}>"

    def team(self, side: Side) -> Team:
        return self.home if side == "home" else self.away

    @property
    def winner(self) -> Side | None:
        """Who won this match. After a second leg, that need not be who won the tie."""
        return self.score.leader or (self.shootout.leader if self.shootout else None)

    @property
    def through(self) -> Side | None:
        """Who won the tie, if that is known. Rules such as away goals are not in the data."""
        if not self.leg:
            return self.winner
        decisive = self.shootout or self.aggregate
        return decisive.leader if decisive and self.leg == 2 else None

    @property
    def decided(self) -> str:
        """How the match came to its end."""
        if self.awarded or self.shootout:
            return "awarded" if self.awarded else "shoot-out"
        return "extra time" if self.extra_time else "normal time"

    @cached_property
    def of_women(self) -> bool:
        """Whether the name of the competition or of a team says so."""
        return bool(_WOMEN.search(f"{self.competition} {self}"))

    @property
    def complete(self) -> bool:
        """Whether the goals add up to the score."""
        return count_goals(self.goals) == self.score


def count_goals(goals: Iterable[Goal], until: int | None = None) -> Score:
    """The score that `goals` make, perhaps only up to a minute and its added time."""
    sides = [goal.side for goal in goals if until is None or goal.minute.number <= until]
    return Score(sides.count("home"), sides.count("away"))
