"""Turns amounts into claims, by deciding whose they are."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from t2tlib.domains.basketball.extraction.amounts import find_amounts
from t2tlib.domains.basketball.extraction.claims import (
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
from t2tlib.domains.basketball.extraction.patterns import pattern
from t2tlib.domains.basketball.extraction.sentence import Sentence

LOWEST_SCORE = 55
"""A team's points below this are from some part of a game, and above it from no single quarter."""

_LOWEST_QUARTER = 15
"""A smaller figure for a quarter is as likely to be a margin."""

_A_GAP = pattern(
    r"^(?:swing|margin|edge|gap|advantage|deficit|lead|hole|difference|differential|turnaround|run)"
)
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
_BOUNDS: dict[str | None, Bound] = {"at_least": "at least", "at_most": "at most", "about": "about"}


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
        one_each = len(owners) == len(amounts) > 1 and not _TOGETHER.search(
            sentence.lead_up(amounts[0].position)
        )
        one_each = one_each and (
            amounts[0].listed or " respectively " in sentence.text or not _EACH.search(sentence.text)
        )
        for place, amount in enumerate(amounts):
            names_owner = amount in named_owners
            if one_each:
                yield from _claims(sentence, amount, party._replace(mentions=(owners[place],)), names_owner)
            elif len(owners) > amount.listed:
                yield from _claims(sentence, amount, party, names_owner)


def is_a_quarters_score(sentence: Sentence, index: int) -> bool:
    """ "A 33-point third quarter", where no player could have had it."""
    quarter = next(
        (cue for cue in sentence.periods if cue.first == index + 2 and not cue.meaning.is_break), None
    )
    return (
        quarter is not None
        and sentence.texts[index + 1] == "point"
        and index in sentence.numbers
        and float(sentence.texts[index]) >= _LOWEST_QUARTER
        and not _A_GAP.match(sentence.after(quarter.last))
        and not {"PLAYER", "he", "his"} & set(sentence.texts)
    )


def _team_in_view(sentence: Sentence, amount: Amount) -> Party | None:
    team = sentence.focus[amount.position].team
    return Party((team,)) if team and is_a_quarters_score(sentence, amount.position) else None


def team_column(column: str, when: When) -> tuple[str, When]:
    """The name of a player's column for a whole team. A quarter's points have a column of their own."""
    if column == "PTS" and len(when.quarters) == 1 and 0 < when.quarters[0] <= 4:
        return f"TEAM-PTS_QTR{when.quarters[0]}", TONIGHT
    return "TEAM-TOV" if column == "TO" else f"TEAM-{column}", when


def figure(party: Party, column: str, value: float, span: Span, when: When, **fields: Any) -> Claim:
    """The claim that a party's `column`, named as in the players' table, holds `value`."""
    if party.is_team:
        column, when = (
            team_column(column, when) if party.pool == "team" else (team_column(column, TONIGHT)[0], when)
        )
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
    return _BOUNDS[match.lastgroup] if match else "exactly"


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
    if (
        when == TONIGHT
        and party.is_team
        and party.pool == "team"
        and amount.column == "PTS"
        and value < LOWEST_SCORE
    ):
        earlier = [
            cue.meaning for cue in sentence.periods if cue.last < amount.position and cue.meaning != A_QUARTER
        ]
        return When(quarters=earlier[-1].ensuing) if earlier else when
    return when


def _claims(sentence: Sentence, amount: Amount, party: Party, names_owner: bool) -> Iterator[Claim]:
    position, owners = amount.position, party.mentions
    value = float(sentence.texts[position] if amount.value is None else amount.value)
    if party.is_team and _BY_THE_BENCH.match(sentence.after(position)):
        party = party._replace(pool="bench")
    when, bound = _when(sentence, amount, value, party), _bound(sentence, amount)
    span = sentence.span(position, None if amount.value is None else amount.end)
    sure = amount.sure and (amount.value is not None or _is_asserted(sentence, position))
    if party.is_team:
        if amount.column == "MIN":
            return
        is_low = amount.column == "PTS" and party.pool == "team" and value < LOWEST_SCORE
        sure = sure and not (is_low and when == TONIGHT)
    claim = figure(
        party,
        amount.column,
        value,
        span,
        when,
        bound=bound,
        sure=sure,
        position=position if amount.anchor is None else amount.anchor,
        other_columns=amount.other_columns,
        names_owner=names_owner,
    )
    if party.is_team and _EVERY_QUARTER.match(sentence.after(amount.end)) and bound == "at least":
        when = When(quarters=(1, 2, 3, 4))
    if len(when.quarters) > 1 and _ONE_BY_ONE.match(sentence.after(amount.end)):
        yield from (
            figure(party, amount.column, value, span, When(quarters=(one,)), bound=bound, sure=sure)
            for one in when.quarters
        )
        return
    if len(owners) == 1:
        # A total with somebody whom the sentence does not name, or over several games.
        is_shared = when == TONIGHT and not party.is_team and _COMBINED.search(sentence.before(position))
        yield replace(claim, when=OTHER_TIME) if is_shared else claim
    elif ((party.is_team and not _THE_TEAMS.search(sentence.text)) or _is_each(sentence, amount)) and not (
        _TOGETHER.search(sentence.before(amount.end + 1))
        and (
            " a combined " in sentence.lead_up(position)
            or not _EACH.search(sentence.words_of(sentence.phrase(position)))
        )
    ):
        yield from (
            replace(
                claim,
                subjects=(owner,),
                sure=sure and not (party.is_team and _TOGETHER.search(sentence.text)),
            )
            for owner in owners
        )
    else:
        yield replace(claim, may_be_each=not _TOGETHER.search(sentence.text))


def _is_each(sentence: Sentence, amount: Amount) -> bool:
    """Whether "each" or the like stands in the figure's phrase, or by the subject that it goes back to."""
    words = sentence.words_of(sentence.phrase(amount.position))
    return bool(_EACH.search(words) or _EACH_OF_THEM.search(sentence.before(amount.position)))


def _is_asserted(sentence: Sentence, position: int) -> bool:
    """A figure that is denied or only imagined is no fact. One that "could not be overcome" still is."""
    return sentence.stance(position) == "asserted" or bool(
        _TAKEN_FOR_GRANTED.search(sentence.lead_up(position))
    )


_TAKEN_FOR_GRANTED = pattern(
    r"(?:'s?|his|their|with|on|despite|in|across|at|to(?= (?:score|finish|post|record))(?: \w+)?|from"
    r"|overcome|even an?|than|nearly|almost)(?: just| only| an?| \w+ high)*$"
)
