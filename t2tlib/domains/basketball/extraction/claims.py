"""What the extractor hands on: claims, and the context that one sentence leaves to the next."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from t2tlib.data.findings import Fact
from t2tlib.domains.basketball.extraction.roster import Entity
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS, TEAM_STATISTICS

Span = tuple[int, int]
"""Token offsets from 0, end exclusive."""
Quarters = tuple[int, ...]
Pool = Literal["game", "team", "starters", "bench"]
Measure = Literal["average", "total", "each", "total or each", "best"]
Bound = Literal["exactly", "at least", "at most", "about"]
BOUNDS: dict[str | None, Bound] = {"at_least": "at least", "at_most": "at most", "about": "about"}
"""By the name of a pattern's group."""


class Mention(NamedTuple):
    entity: Entity
    span: Span
    named: bool = True
    """False for a pronoun or a subject that is only understood."""
    namesakes: tuple[str, ...] = ()
    """Others whom the same words could mean, as "Los Angeles" may be either of two teams."""
    garbled: bool = False
    """One player's first name on another's surname."""
    described: bool = False
    """A team that is called by its part in the game: "the hosts", "the winners"."""


class Party(NamedTuple):
    """Somebody who can have a figure: players, a team, or a team's bench or starters."""

    mentions: tuple[Mention, ...]
    pool: Pool = "team"

    @property
    def entity(self) -> Entity:
        """The first, if there are several."""
        return self.mentions[0].entity

    @property
    def is_team(self) -> bool:
        return self.entity.is_team

    @property
    def key(self) -> tuple[tuple[Entity, ...], Pool]:
        """Equal for two mentions of the same party."""
        return tuple(mention.entity for mention in self.mentions), self.pool


class Yardstick(NamedTuple):
    """What a claim's `others` are measured by, where that differs from its subjects."""

    column: str
    pool: Pool = "team"
    quarters: Quarters = ()
    but_the_subjects: bool = False
    """The pool is taken without them: "more than his teammates combined"."""


class Threshold(NamedTuple):
    """A mark that somebody reaches or stays under, such as 10 points."""

    column: str
    floor: float
    reached: bool = True


class When(NamedTuple):
    """The stretch of time that a clause speaks of."""

    scope: Literal["tonight", "recent", "season", "next", "moment", "other"] = "tonight"
    """No table pins down a `moment` of the game, such as a run, or an `other` time, such as last year."""
    quarters: Quarters = ()
    """The part of tonight's game, if not the whole."""
    games: int = 0
    """How many games `recent` covers."""
    measure: Measure | None = None
    """How a figure relates to those games: as their average, total or best, or true of each."""
    until_tonight: bool = False
    """Whether the stretch ends before tonight's game: "they came in having won four straight"."""
    earlier_game: str = ""
    """The one earlier game meant, if any: "Monday", "March 1", `MEETING` for the two teams' last, or
    `PREVIOUS` for the team's last. With `until_tonight`, the tense too shows that it is an earlier one."""


MEETING = "last meeting"
PREVIOUS = "previous game"
TONIGHT = When()
A_MOMENT = When("moment")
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
    against: Yardstick | None = None
    threshold: Threshold | None = None
    denied: bool = False
    """The text says that this is not so."""
    sure: bool = True
    """False for a guess at what the words mean, which the table can support but never contradict."""
    position: int | None = None
    """Of the word that makes the claim, if it may be read otherwise. The numbers of a pair share one."""
    other_columns: tuple[str, ...] = ()
    """What else the words could be counting."""
    names_owner: bool = False
    """The phrase itself says whose the figure is: "Miami's 40", "20 points from Wall"."""

    @property
    def party(self) -> Party:
        return Party(self.subjects, self.pool)

    def renamed(self, mention: Mention, entity: Entity) -> Claim:
        """The claim as it would be if `mention` meant `entity`."""

        def swap(mentions: tuple[Mention, ...]) -> tuple[Mention, ...]:
            return tuple(one._replace(entity=entity) if one == mention else one for one in mentions)

        return replace(self, subjects=swap(self.subjects), others=swap(self.others))


def relation(
    kind: str, own: Party, other: Party, column: str, value: float | str, span: Span, quarters: Quarters = ()
) -> Claim:
    """The claim that sets one party against another, in one column and one part of the game."""
    claim = Claim(kind, own.mentions, value, span, When(quarters=quarters), pool=own.pool, column=column)
    return replace(claim, others=other.mentions, against=Yardstick(column, other.pool, quarters))


def marked(kind: str, party: Party, mark: Threshold, span: Span, **fields: Any) -> Claim:
    """A claim about who meets a threshold."""
    return Claim(
        kind, party.mentions, True, span, pool=party.pool, column=mark.column, threshold=mark, **fields
    )


RANKS = ("RANK", "SOLE_RANK", "LOWEST")
_COLUMNS = frozenset(PLAYER_STATISTICS + TEAM_STATISTICS)


def as_fact(claim: Claim) -> Fact | None:
    """The claim as a fact, if it states one cell exactly."""
    is_cell = claim.type in _COLUMNS and claim.when == TONIGHT and claim.pool == "team"
    if not (is_cell and claim.sure) or len(claim.subjects) != 1 or claim.bound != "exactly":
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
    season_high: bool = False
    """Whether the last sentence told of one, so that a "previous best" is the season's."""
    sentences: int = 0
    winner: Entity | None = None
    """Who the text has said won."""
    ours: Entity | None = None
    """The team that a fan calls "we"."""
    quarters: Quarters = ()
    """The part of the game that the last sentence spoke of."""
    columns: tuple[str, ...] = ()
    """The statistics that it spoke of, the latest first."""
    pool: Pool = "team"
    """The part of `team` that it ended on."""
    subject: Party | None = None
    """Its last subject, which a sentence without one goes on about."""
    is_clear: bool = True
    """Whether the last sentence was about one side only, so that "they" leaves no choice."""
    has_one_player: bool = True
    """The same for "he"."""
    has_begun: bool = False
    """Whether there has been a sentence of prose, and not only headlines."""
    first_team: Entity | None = None
    """The first that the text named. Fans begin with their own."""
