"""Turns amounts into claims, by deciding whose they are."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from t2tlib.domains.basketball.extraction.amounts import Amount, find_amounts
from t2tlib.domains.basketball.extraction.claims import OTHER_TIME, TONIGHT, Bound, Claim, Mention, Pool, When
from t2tlib.domains.basketball.extraction.patterns import JUST, pattern
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

LOWEST_SCORE = 55
"""A team's points below this are from some part of a game, and above it from no single quarter."""

# Phrases that give a figure to somebody other than the subject.
_POSSESSOR = pattern(
    r"(?:(?P<whose>TEAM|PLAYER) 's?|to (?:the )?(?P<team>TEAM))(?: just| only| an?)?(?: \w+ high)?$"
)
_RECEIVES = pattern(r"got|received|getting|pair of #|by a")
_SOURCE = pattern(
    r"^(?:(?:#|,|and|an?|[a-z]+s|point|rebound|assist|double|effort|performance|night|outing|off the bench"
    r"|apiece|each|\( [^)]* \)) )*?"
    r"(?:from|by|out of) (?:[a-z]+ ){0,2}?(?P<source>PLAYER|TEAM)"
)
_RESTRAINS = pattern(
    r"(?:h[eo]ld(?:ing)?|limit(?:ed|ing)?|forc(?:ed|ing|e)|allow(?:ed|ing)?|kept|keeping) (?:[a-z]+ ){0,2}?"
    r"(?P<whom>TEAM|PLAYER|them|opponents?|visitors|hosts)(?: \( # - # \))? (?:to|into)"
)
_NEW_PREDICATE = pattern(r"while|but|as|they|he|and \w+ed|and shot|and the TEAM|, \w+ing")
_CONCEDES = pattern(
    r"(?:forc(?:ed|ing|e)|caus(?:ed|ing)|allow(?:ed|ing)?|gave up|giving up|surrender\w*|elicit\w*"
    rf"|off(?: of)?|compared to){JUST}$"
)

_EACH = pattern(r"each|apiece|a piece|both|all|(?:pair|trio) of|matching|identical")
_TOGETHER = pattern(r"combin\w+|together|between them")
_COMBINED = pattern(r"combin\w+ (?:with \w+ )?(?:for|to)(?: (?:#|[a-z]+|[,()-]))*$")
_WHOLE_OF_A_PART = pattern(r"# of (?:his|their)(?: \w+ high)?$")
_BY_THE_BENCH = pattern(r"^(?:bench \w+|\w+ (?:off|from) (?:the|their) bench)")

_OR_MORE = pattern(r"^(?:\w+ )?(?:plus|or (?:more|better))")
_BOUND = pattern(
    r"(?:(?P<at_most>under|below|less than|fewer than|sub|no more than)"
    r"|(?P<about>nearly|almost|about|around|roughly|close to)"
    r"|(?P<at_least>at least|more than|over|above|better than|north of|topped|eclips\w+|surpass\w+))$"
)
_BOUNDS: dict[str | None, Bound] = {"at_least": "at least", "at_most": "at most", "about": "about"}

Owners = tuple[Mention, ...]


def figures(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    """The claims of the numbers whose positions are not in `taken`."""
    alike: dict[tuple[Owners, Pool, str], list[Amount]] = defaultdict(list)
    for amount in find_amounts(sentence, taken):
        owners = _other_owners(sentence, amount)
        focus = sentence.focus[amount.position]
        alike[owners or focus.owners, "team" if owners else focus.pool, amount.column].append(amount)
    for (owners, pool, _), amounts in alike.items():
        # As many amounts of one kind as players: "Cole and Ajinca had 11 and 10 points , respectively".
        one_each = len(owners) == len(amounts) > 1 and not _TOGETHER.search(sentence.text)
        for place, amount in enumerate(amounts):
            if one_each:
                yield from _claims(sentence, amount, (owners[place],), pool)
            elif len(owners) > amount.listed:
                yield from _claims(sentence, amount, owners, pool)


def team_column(column: str, when: When) -> tuple[str, When]:
    """The name of a player's column for a whole team. A quarter's points have a column of their own."""
    if column == "PTS" and len(when.quarters) == 1:
        return f"TEAM-PTS_QTR{when.quarters[0]}", TONIGHT
    return "TEAM-TOV" if column == "TO" else f"TEAM-{column}", when


def _other_owners(sentence: Sentence, amount: Amount) -> Owners:
    """Whose the amount is, if it is not the subject's."""
    focus, before = sentence.focus[amount.position], sentence.before(amount.position)
    if match := _POSSESSOR.search(before):
        return Hit(sentence, match).mentions(str(match.lastgroup))
    may_receive = not focus.on_players or _RECEIVES.search(sentence.before(amount.position + 1))
    if may_receive and (match := _SOURCE.match(sentence.after(amount.end))):
        return sentence.mentions(amount.end + match[0].count(" "))
    rival = focus.team and sentence.roster.opponent(focus.team.entity)
    opposition = (Mention(rival, sentence.span(amount.position), named=False),) if rival else ()
    for match in _RESTRAINS.finditer(before):
        if not _NEW_PREDICATE.search(before, match.end()):
            return Hit(sentence, match).mentions("whom") or opposition
    return opposition if not focus.on_players and _CONCEDES.search(before) else ()


def _bound(sentence: Sentence, amount: Amount) -> Bound:
    if _OR_MORE.match(sentence.after(amount.position)):
        return "at least"
    before = sentence.before(amount.position)
    if amount.column == "MIN" and before.endswith(" over "):
        return "exactly"  # "20 points over 31 minutes"
    match = _BOUND.search(before)
    return _BOUNDS[match.lastgroup] if match else "exactly"


def _when(sentence: Sentence, amount: Amount, value: float) -> When:
    when = sentence.when(amount.position)
    if when.quarters and _WHOLE_OF_A_PART.search(sentence.before(amount.position)):
        return TONIGHT  # the 22 of "17 of his 22 points in the fourth quarter"
    is_a_rate = not value.is_integer() and not amount.column.endswith("_PCT")
    return OTHER_TIME if when.scope == "next" or (is_a_rate and when.measure != "average") else when


def _claims(sentence: Sentence, amount: Amount, owners: Owners, pool: Pool) -> Iterator[Claim]:
    text = sentence.words[amount.position].text
    value = 0.0 if text == "scoreless" else float(text)
    column, when, bound = amount.column, _when(sentence, amount, value), _bound(sentence, amount)
    span = sentence.span(amount.position)
    if owners[0].entity.is_team:
        pool = "bench" if _BY_THE_BENCH.match(sentence.after(amount.position)) else pool
        if column == "PTS" and when == TONIGHT and pool == "team" and value < LOWEST_SCORE:
            when = OTHER_TIME
        if column != "MIN":
            column, when = team_column(column, when)
            yield Claim(column, owners[:1], value, span, when, bound, pool)
    elif len(owners) == 1:
        # A total with somebody whom the sentence does not name, or over several games.
        is_shared = when == TONIGHT and _COMBINED.search(sentence.before(amount.position))
        yield Claim(column, owners, value, span, OTHER_TIME if is_shared else when, bound)
    elif _EACH.search(sentence.text) and not _TOGETHER.search(sentence.before(amount.end + 1)):
        yield from (Claim(column, (owner,), value, span, when, bound) for owner in owners)
    else:
        yield Claim(column, owners, value, span, when, bound, may_be_each=not _TOGETHER.search(sentence.text))
