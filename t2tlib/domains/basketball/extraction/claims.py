"""What the extractor hands on: claims, and the context that one sentence leaves to the next."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from t2tlib.data.findings import Fact
from t2tlib.domains.basketball.extraction.roster import Entity
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS, TEAM_STATISTICS

Span = tuple[int, int]
"""Token offsets from 0, end exclusive."""
Pool = Literal["game", "team", "starters", "bench"]
Measure = Literal["average", "total", "each"]
Bound = Literal["exactly", "at least", "at most", "about"]


class Mention(NamedTuple):
    entity: Entity
    span: Span
    named: bool = True
    """False for a pronoun or a subject that is only understood."""
    namesakes: tuple[str, ...] = ()
    """Others whom the same words could mean, as "Los Angeles" may be either of two teams."""
    garbled: bool = False
    """One player's first name on another's surname."""


class When(NamedTuple):
    """The stretch of time that a clause speaks of."""

    scope: Literal["tonight", "recent", "season", "next", "other"] = "tonight"
    """`other` is any time that no table pins down: an earlier meeting, a run, a moment of the game."""
    quarters: tuple[int, ...] = ()
    """The part of tonight's game, if not the whole."""
    games: int = 0
    """How many games `recent` covers."""
    measure: Measure | None = None
    """How a figure relates to those games: as their average, their total, or true of each."""
    until_tonight: bool = False
    """Whether the stretch ends before tonight's game: "they came in having won four straight"."""
    earlier_game: str = ""
    """The one earlier game meant, if any: its weekday, or `MEETING` for the two teams' last."""


MEETING = "last meeting"
TONIGHT = When()
OTHER_TIME = When("other")


@dataclass(frozen=True, slots=True)
class Claim:
    """One thing that a text says. `span` is the word or words that are wrong if the claim is."""

    type: str
    """A column of the box score, or a relation such as WON, RANK or WEEKDAY."""
    subjects: tuple[Mention, ...]
    """Several subjects share one total: "they combined for 40 points"."""
    value: float | str | bool
    span: Span
    when: When = TONIGHT
    bound: Bound = "exactly"
    pool: Pool = "team"
    """Among whom a subject is ranked, or which of a team's players a total covers."""
    column: str = "PTS"
    """What a ranking goes by."""
    others: tuple[Mention, ...] = ()
    """The other party of a relation."""
    may_be_each: bool = False
    """The words leave open whether the subjects share the figure or have it each."""


_COLUMNS = frozenset(PLAYER_STATISTICS + TEAM_STATISTICS)


def as_fact(claim: Claim) -> Fact | None:
    """The claim as a fact, if it states one cell exactly."""
    is_cell = claim.type in _COLUMNS and claim.when == TONIGHT and claim.pool == "team"
    if not is_cell or len(claim.subjects) != 1 or claim.bound != "exactly":
        return None
    return Fact(claim.subjects[0].entity.name, claim.type, int(float(claim.value) + 0.5), claim.span)


@dataclass(frozen=True, slots=True)
class Context:
    """What earlier sentences have set up. It never changes, so the beams of a search can share one."""

    players: tuple[Entity, ...] = ()
    """Whom "he" or "the duo" would mean."""
    team: Entity | None = None
    """The team under discussion."""
    named: tuple[Entity, ...] = ()
    """The players named so far, the latest last."""
    weekday: str | None = None
    """The day on which the text has said that the game was played."""
    window: int = 0
    """How many games "that span" would be."""
    sentences: int = 0
