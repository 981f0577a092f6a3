"""Turns amounts into claims, by deciding whose they are."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from t2tlib.domains.basketball.extraction.amounts import find_amounts
from t2tlib.domains.basketball.extraction.claims import (
    BOUNDS,
    OTHER_TIME,
    TONIGHT,
    Bound,
    Claim,
    Party,
    Span,
    When,
)
from t2tlib.domains.basketball.extraction.counts import Amount
from t2tlib.domains.basketball.extraction.cues import A_QUARTER, OVERTIME
from t2tlib.domains.basketball.extraction.owners import compared_owner, other_owner
from t2tlib.domains.basketball.extraction.patterns import pattern, word_set
from t2tlib.domains.basketball.extraction.sentence import Sentence

LOWEST_SCORE = 55
"""A team's points below this are from some part of a game, and above it from no single quarter."""

_LOWEST_QUARTER = 15
"""A smaller figure for a quarter is as likely to be a margin."""

_A_GAP = pattern(
    r"^(?:swing|margin|edge|gap|advantage|deficit|lead|hole|difference|differential|turnaround|run)"
)
_A_PLAYER = word_set("PLAYER he his")
_EACH = pattern(r"each|apiece|both|(?:pair|trio) of #|matching|identical")
_EACH_OF_THEM = pattern(r"(?:PLAYER|\)|,|who|they) (?:each|both|all)|both PLAYER")
_THE_TEAMS = pattern(r"the (?:2 )?(?:teams|sides|clubs)")
_TOGETHER = pattern(r"combin\w+|together|between them")
_COMBINED = pattern(r"combin\w+ (?:with \w+ )?(?:for|to)(?: (?:#|[a-z]+|[,()-]))*$")
_WHOLE_OF_A_PART = pattern(r"# of (?:his|their)(?: \w+ high)?$")
_BY_THE_BENCH = pattern(r"^(?:bench \w+|\w+ (?:off|from) (?:the|their) bench)")

_ONE_BY_ONE = pattern(r"^(?:\w+ )?in (?:each|both|either|every|all 4)")
_EVERY_QUARTER = pattern(r"^in (?:(?:each|every) (?:quarter|period)|all 4 quarters)(?= [.,;] )")
_OR_MORE = pattern(r"^(?:\w+ )?(?:plus|or (?:more|better))")
_BOUND = pattern(
    r"(?:(?P<at_most>under|below|less than|fewer than|sub|no more than|worse than|short of|shy of)"
    r"|(?P<about>nearly|almost|about|around|roughly|close to)"
    r"|(?P<at_least>at least|more than|over|above|better than|north of|topped|eclips\w+|surpass\w+))$"
)
_TAKEN_FOR_GRANTED = pattern(
    r"(?:'s?|his|their|with|on|despite|in|across|at|to(?= (?:score|finish|post|record))(?: \w+)?|from"
    r"|overcome|even an?|than|nearly|almost)(?: just| only| an?| \w+ high)*$"
)
"""A figure that is denied or only imagined is no fact. One that "could not be overcome" still is."""


def figures(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    """The claims of the numbers whose positions are not in `taken`."""
    alike: dict[tuple[Party, str], list[Amount]] = defaultdict(list)
    named_owners: set[Amount] = set()
    owned: dict[Amount, Party] = {}
    for amount in find_amounts(sentence, taken):
        named = compared_owner(sentence, amount, owned) or other_owner(sentence, amount)
        if party := named or sentence.focus[amount.position].party or _team_in_view(sentence, amount):
            owned[amount] = party
            alike[party, amount.column].append(amount)
            named_owners |= {amount} if named else set()
    for (party, _), amounts in alike.items():
        # As many amounts of one kind as players: "Cole and Ajinca had 11 and 10 points , respectively".
        owners = party.mentions
        is_listed = amounts[0].listed or " respectively " in sentence.text or not _EACH.search(sentence.text)
        is_shared = _TOGETHER.search(sentence.lead_up(amounts[0].position))
        one_each = len(owners) == len(amounts) > 1 and is_listed and not is_shared
        for place, amount in enumerate(amounts):
            names_owner = amount in named_owners
            if one_each:
                yield from _claims(sentence, amount, party._replace(mentions=(owners[place],)), names_owner)
            elif len(owners) > amount.listed:
                yield from _claims(sentence, amount, party, names_owner)


def is_a_quarters_score(sentence: Sentence, index: int) -> bool:
    """ "A 33-point third quarter", where no player could have had it."""
    if index not in sentence.numbers or sentence.word(index + 1) != "point" or sentence.has(_A_PLAYER):
        return False
    ends = (cue.last for cue in sentence.periods if cue.first == index + 2 and not cue.meaning.is_break)
    return float(sentence.texts[index]) >= _LOWEST_QUARTER and any(
        not _A_GAP.match(sentence.after(end)) for end in ends
    )


def _team_in_view(sentence: Sentence, amount: Amount) -> Party | None:
    team = sentence.focus[amount.position].team
    return Party((team,)) if team and is_a_quarters_score(sentence, amount.position) else None


def figure(party: Party, column: str, value: float, span: Span, when: When, **fields: Any) -> Claim:
    """The claim that a party's `column`, named as in the players' table, holds `value`."""
    if (
        party.is_team
        and party.pool == "team"
        and column == "PTS"
        and when.quarters in ((1,), (2,), (3,), (4,))
    ):
        column, when = f"TEAM-PTS_QTR{when.quarters[0]}", TONIGHT
    elif party.is_team:
        column = "TEAM-TOV" if column == "TO" else f"TEAM-{column}"
    return Claim(column, party.mentions, value, span, when, pool=party.pool, **fields)


def measure(claim: Claim) -> tuple[str, tuple[int, ...]]:
    """A figure's column as the players' table names it, and its part of the game."""
    column, _, quarter = claim.type.removeprefix("TEAM-").partition("_QTR")
    return "TO" if column == "TOV" else column, (int(quarter),) if quarter else claim.when.quarters


def _bound(sentence: Sentence, amount: Amount) -> Bound:
    if _OR_MORE.match(sentence.after(amount.position)):
        return "at least"
    before = sentence.before(amount.position)
    if amount.column == "MIN" and before.endswith(" over "):
        return "exactly"  # "20 points over 31 minutes"
    match = _BOUND.search(before[-20:])
    return BOUNDS[match.lastgroup] if match else "exactly"


def _when(sentence: Sentence, amount: Amount, value: float, party: Party) -> When:
    when = sentence.when(amount.position)
    if when.quarters and _WHOLE_OF_A_PART.search(sentence.before(amount.position)):
        return TONIGHT  # the 22 of "17 of his 22 points in the fourth quarter"
    is_a_rate = not value.is_integer() and amount.value is None and not amount.column.endswith("_PCT")
    if when.scope == "next" or (is_a_rate and when.measure != "average"):
        return OTHER_TIME
    period = sentence.period(amount.position, amount.end)
    if when.scope == "tonight" and period and period != A_QUARTER and (party.is_team or period.quarters):
        return When(quarters=period.quarters)
    if party.pool != "team" and when.scope == "tonight" and not period:
        return TONIGHT
    labels = [cue.meaning for cue in sentence.periods if cue.last < sentence.label_end]
    if labels and party.is_team and when.scope == "tonight":
        return When(quarters=labels[0].quarters)  # "Halftime : Hawks 55"
    if when.quarters == (OVERTIME,) and not party.is_team:
        return TONIGHT
    if when == TONIGHT and _is_a_low_score(party, amount, value):
        earlier = [cue.meaning for cue in sentence.periods if cue.last < amount.position]
        return next((When(quarters=one.ensuing) for one in reversed(earlier) if one != A_QUARTER), when)
    return when


def _is_a_low_score(party: Party, amount: Amount, value: float) -> bool:
    return party.is_team and party.pool == "team" and amount.column == "PTS" and value < LOWEST_SCORE


def _claims(sentence: Sentence, amount: Amount, party: Party, names_owner: bool) -> Iterator[Claim]:
    if party.is_team and amount.column == "MIN":
        return
    position, lead_up, after = amount.position, sentence.lead_up(amount.position), sentence.after(amount.end)
    value = float(sentence.texts[position] if amount.value is None else amount.value)
    if party.is_team and _BY_THE_BENCH.match(sentence.after(position)):
        party = party._replace(pool="bench")
    when, bound = _when(sentence, amount, value, party), _bound(sentence, amount)
    span = sentence.span(position, None if amount.value is None else amount.end)
    is_asserted = (
        amount.value is not None
        or sentence.stance(position) == "asserted"
        or _TAKEN_FOR_GRANTED.search(lead_up)
    )
    sure = bool(amount.sure and is_asserted) and not (
        when == TONIGHT and _is_a_low_score(party, amount, value)
    )
    stated = partial(figure, party, amount.column, value, span, bound=bound, sure=sure)
    is_every = party.is_team and _EVERY_QUARTER.match(after) and bound == "at least"
    if len(quarters := (1, 2, 3, 4) if is_every else when.quarters) > 1 and _ONE_BY_ONE.match(after):
        yield from (stated(When(quarters=(one,))) for one in quarters)
        return
    anchor = position if amount.anchor is None else amount.anchor
    claim = stated(when, position=anchor, other_columns=amount.columns[1:], names_owner=names_owner)
    if len(party.mentions) == 1:
        # A total with somebody whom the sentence does not name, or over several games.
        is_shared = when == TONIGHT and not party.is_team and _COMBINED.search(sentence.before(position))
        yield replace(claim, when=OTHER_TIME) if is_shared else claim
    elif _is_each(sentence, amount, party):
        sure = sure and not (party.is_team and _TOGETHER.search(sentence.text))
        yield from (replace(claim, subjects=(owner,), sure=sure) for owner in party.mentions)
    else:
        yield replace(claim, may_be_each=not _TOGETHER.search(sentence.text))


def _is_each(sentence: Sentence, amount: Amount, party: Party) -> bool:
    """Whether "each" or the like stands in the figure's phrase, or by the subject that it goes back to."""
    is_said = _EACH.search(sentence.around(amount.position))
    if _TOGETHER.search(sentence.before(amount.end + 1)):
        return bool(is_said) and " a combined " not in sentence.lead_up(amount.position)
    is_of_teams = party.is_team and not _THE_TEAMS.search(sentence.text)
    return bool(is_said or is_of_teams or _EACH_OF_THEM.search(sentence.before(amount.position)))
