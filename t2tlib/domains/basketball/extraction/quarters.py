"""Rules for several quarters at once: "won every quarter", "their best quarter", "scoring fell in each"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import (
    Claim,
    Mention,
    Party,
    Quarters,
    Threshold,
    When,
    Yardstick,
    relation,
)
from t2tlib.domains.basketball.extraction.patterns import pattern, whole_number
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

_QUARTERS_WON = pattern(
    r"(?:(?P<won>won|winning|win|took|taking|outscor\w+ (?:the )?(?:TEAM|them) in)|lost|losing|lose|dropped"
    r"|outscored in)(?: just| only)? "
    r"(?P<count>all 4|every(?: single)?|each|(?:each|all) of the 4|[123](?: of (?:the )?4)?|any|a) "
    r"(?:quarters?|period)(?! (?:but|except|by))"
)
_SOME_QUARTERS = pattern(
    r"(?:(?P<won>won|took|winning)|lost|losing|dropped) (?P<count>each|all|both|[123]) of "
    r"the(?= (?:last|final|next|first) )"
)
_TREND = pattern(
    r"(?:scoring|output|offense|points|production) (?:(?P<more>rose|climbed|increased|grew|went up|improved)"
    r"|(?P<fewer>fell|dropped|declined|decreased|dipped|went down|shrank))"
    r"(?: (?:(?:in|with) )?(?P<steadily>each|every)(?: successive| passing)? (?:quarter|period)"
    r"|(?: by (?P<size>#)(?: points)?)? from the first half to the second)"
)
_EVERY_BREAK = pattern(
    r"(?P<verb>led|lead|leading|ahead|(?P<behind>trailed|trail|trailing|behind)) (?:after|at the end of|at) "
    r"(?P<count>every|each|all 4|a|any) (?:quarters?|period|break)"
)
_NTH = r"first|second|third|fourth"
_ALL_BUT_ONE = pattern(
    r"(?:(?P<won>won|winning|win|took|taking)|lost|losing|lose|dropped) (?P<count>every|each|any) "
    rf"(?:quarter|period) (?:but|except) the (?P<nth>{_NTH})"
)
_BOTH_LAST = pattern(
    r"(?:(?P<won>won|took|winning)|lost|losing|dropped) both "
    r"(?:(?:remaining|second half) quarters|quarters (?:after halftime|of the second half))"
)
_TWO_QUARTERS = pattern(
    rf"(?:(?P<won>won|took|winning)|lost|losing|dropped)(?: both| only)? the (?P<one>{_NTH}) and (?:the )?"
    rf"(?P<other>{_NTH}) quarters(?! (?:by|#|,? ?combined))"
)
_BEST_QUARTER = pattern(
    r"(?:their|(?P<team>TEAM) 's?) (?:(?P<high>highest)|lowest) scoring (?:quarter|period) "
    rf"(?:was|came in) the (?P<nth>{_NTH})"
)
_AT_A_MARK = pattern(
    r"(?:(?P<under>under|below|fewer than)|(?P<over>topped|more than)|reached|at least|scored(?= # or more))"
    r" (?P<size>#)(?: or more)?(?: points)? in (?P<count>[1-4]) (?:(?:of the 4 |different )?quarters|of them)"
)
_DEFENDS = pattern(
    r"(?<!was )(?<!were )(?:held|holding|kept|limited)|allow\w+|gave up|conced\w+|surrender\w+"
)
_THAN_A_PART = pattern(
    r"(?:(?P<size>#) (?:points )?)?(?P<word>(?P<more>more)|fewer|less)(?: (?!than)\S+){0,6} than"
    r"(?: (?:they|it) (?:had )?(?:had|did|scored|managed))?(?: in| over| during)?(?: the| their)?"
    r"(?: whole| entire)?"
)


def quarters(sentence: Sentence) -> Iterator[Claim]:
    for rule in (_all_quarters, _named_quarters, _two_parts, _trends):
        yield from rule(sentence)


def _said(sentence: Sentence, cue: re.Pattern[str]) -> Iterator[tuple[Hit, tuple[Mention]]]:
    """The hits that say something of a whole team. "Any quarter" does so only where it is denied."""
    for hit in sentence.find(cue):
        if hit.whole_team and hit.stance == ("denied" if _is_none(hit) else "asserted"):
            yield hit, (hit.whole_team,)


def _is_none(hit: Hit) -> bool:
    return hit("count") in ("any", "a")


def _won(hit: Hit, team: tuple[Mention], count: int, part: Quarters = ()) -> Claim:
    kind = f"TEAM-QUARTERS_{'WON' if hit('won') else 'LOST'}"
    return Claim(kind, team, count, hit.span(), When(quarters=part), sure=hit.focus.is_firm)


def _all_quarters(sentence: Sentence) -> Iterator[Claim]:
    for hit, team in _said(sentence, _QUARTERS_WON):
        if sentence.is_tonight(hit.first()):
            yield _won(
                hit, team, 0 if _is_none(hit) else int(hit("count")[0]) if hit("count")[0] in "123" else 4
            )
    for hit, team in _said(sentence, _SOME_QUARTERS):
        for part in (cue.meaning.quarters for cue in sentence.periods if cue.first == hit.last() + 1):
            yield _won(hit, team, int(hit("count")) if hit("count").isdecimal() else len(part), part)
    for hit, team in _said(sentence, _EVERY_BREAK):
        if sentence.is_tonight(hit.first()):
            kind = f"TEAM-BREAKS_{'BEHIND' if hit('behind') else 'AHEAD'}"
            yield Claim(kind, team, 0 if _is_none(hit) else 3, hit.span("verb"), sure=hit.focus.is_firm)


def _named_quarters(sentence: Sentence) -> Iterator[Claim]:
    for hit, team in _said(sentence, _TWO_QUARTERS):
        for group in ("one", "other"):
            when = When(quarters=(whole_number(hit(group)),))
            span = sentence.span(hit.first(), hit.first(group))
            yield Claim("WON", team, bool(hit("won")), span, when, sure=hit.focus.is_firm)
    for hit, team in _said(sentence, _ALL_BUT_ONE):
        claim = Claim("WON", team, bool(hit("won")), hit.span(), sure=hit.focus.is_firm)
        for quarter in (1, 2, 3, 4):
            is_the_exception = quarter == whole_number(hit("nth"))
            yield replace(claim, when=When(quarters=(quarter,)), denied=_is_none(hit) != is_the_exception)
    yield from (_won(hit, team, 2, (3, 4)) for hit, team in _said(sentence, _BOTH_LAST))
    for hit in sentence.find(_BEST_QUARTER):
        if owner := next(iter(hit.mentions("team")), hit.whole_team):
            when = When(quarters=(whole_number(hit("nth")),))
            yield Claim("QUARTER_RANK", (owner,), bool(hit("high")), hit.span("nth"), when)
    for hit, team in _said(sentence, _AT_A_MARK) if " quarter" in sentence.text else ():
        mark = Threshold("PTS", float(hit("size")) + bool(hit("over")), not hit("under"))
        sure = hit.focus.is_firm and not _DEFENDS.search(hit.before)
        yield hit.claim("QUARTERS_REACHED", team, "count", threshold=mark, sure=sure)


def _compared(hit: Hit, team: tuple[Mention], group: str, own: Quarters, other: Quarters) -> Iterator[Claim]:
    """A team's points in one part of the game against its points in another."""
    value = "more" if hit("more") else "fewer"
    claim = relation("COMPARISON", Party(team), Party(team), "PTS", value, hit.span(group), own)
    sure = hit.focus.is_firm and not (hit("word") and _DEFENDS.search(hit.before))
    yield (claim := replace(claim, against=Yardstick("PTS", quarters=other), sure=sure))
    if hit("size"):
        yield replace(claim, type="MARGIN", value=float(hit("size")), span=hit.span("size"))


def _two_parts(sentence: Sentence) -> Iterator[Claim]:
    """ "42 points in the third, more than they scored in the first half"."""
    if len(sentence.periods) != 2 or any(cue.meaning != ("PTS",) for cue in sentence.topics):
        return
    own, other = sentence.periods
    parts = own.meaning.quarters, other.meaning.quarters
    if parts == ((3, 4), (1,)) and other.first == other.last:
        parts = (3, 4), (1, 2)  # "in the second half than in the first"
    for hit, team in _said(sentence, _THAN_A_PART):
        if hit.last() + 1 == other.first and all(part and part[0] > 0 for part in parts):
            yield from _compared(hit, team, "word", *parts)


def _trends(sentence: Sentence) -> Iterator[Claim]:
    """ "Their scoring fell in each quarter"."""
    for hit, team in _said(sentence, _TREND):
        steps = [((one + 1,), (one,)) for one in (1, 2, 3)] if hit("steadily") else [((3, 4), (1, 2))]
        for later, earlier in steps:
            yield from _compared(hit, team, "more" if hit("more") else "fewer", later, earlier)
