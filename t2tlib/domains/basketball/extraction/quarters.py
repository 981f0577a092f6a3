"""Rules for several quarters at once: "won every quarter", "their best quarter", "scoring fell in each"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import Claim, Threshold, When, Yardstick
from t2tlib.domains.basketball.extraction.patterns import pattern, whole_number
from t2tlib.domains.basketball.extraction.sentence import Sentence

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
    r"(?P<which>every|each|all 4|a|any) (?:quarters?|period|break)"
)
_NTH = r"first|second|third|fourth"
_ALL_BUT_ONE = pattern(
    r"(?:(?P<won>won|winning|win|took|taking)|lost|losing|lose|dropped) (?P<which>every|each|any) "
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
    for rule in (_all_quarters, _named_quarters, _quarters_at_a_mark, _two_parts, _trends):
        yield from rule(sentence)


def _named_quarters(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_TWO_QUARTERS):
        if (team := hit.whole_team) and sentence.stance(hit.first()) == "asserted":
            for group in ("one", "other"):
                when, span = (
                    When(quarters=(whole_number(hit(group)),)),
                    sentence.span(hit.first(), hit.first(group)),
                )
                yield Claim("WON", (team,), bool(hit("won")), span, when, sure=hit.focus.is_firm)
    for hit in sentence.find(_ALL_BUT_ONE):
        is_none = hit("which") == "any"
        if (team := hit.whole_team) and sentence.stance(hit.first()) == ("denied" if is_none else "asserted"):
            yield from (
                Claim(
                    "WON",
                    (team,),
                    bool(hit("won")),
                    hit.span(),
                    When(quarters=(quarter,)),
                    denied=is_none != (quarter == whole_number(hit("nth"))),
                    sure=hit.focus.is_firm,
                )
                for quarter in (1, 2, 3, 4)
            )
    for hit in sentence.find(_BOTH_LAST):
        if (team := hit.whole_team) and sentence.stance(hit.first()) == "asserted":
            kind = f"TEAM-QUARTERS_{'WON' if hit('won') else 'LOST'}"
            yield Claim(kind, (team,), 2, hit.span(), When(quarters=(3, 4)), sure=hit.focus.is_firm)
    for hit in sentence.find(_BEST_QUARTER):
        if team := next(iter(hit.mentions("team")), hit.whole_team):
            when = When(quarters=(whole_number(hit("nth")),))
            yield Claim("QUARTER_RANK", (team,), bool(hit("high")), hit.span("nth"), when)


def _quarters_at_a_mark(sentence: Sentence) -> Iterator[Claim]:
    """ "Held under 20 in two quarters"."""
    for hit in sentence.find(_AT_A_MARK) if " quarter" in sentence.text else ():
        if (team := hit.whole_team) and sentence.stance(hit.first()) == "asserted":
            yield Claim(
                "QUARTERS_REACHED",
                (team,),
                float(hit("count")),
                hit.span("count"),
                threshold=Threshold("PTS", float(hit("size")) + bool(hit("over")), not hit("under")),
                sure=hit.focus.is_firm and not _DEFENDS.search(hit.before),
            )


def _two_parts(sentence: Sentence) -> Iterator[Claim]:
    """ "42 points in the third, more than they scored in the first half"."""
    if len(sentence.periods) != 2 or any(cue.meaning != ("PTS",) for cue in sentence.topics):
        return
    own, other = sentence.periods
    for hit in sentence.find(_THAN_A_PART):
        parts = own.meaning.quarters, other.meaning.quarters
        if parts == ((3, 4), (1,)) and other.first == other.last:
            parts = (3, 4), (1, 2)  # "in the second half than in the first"
        is_stated = hit.last() + 1 == other.first and sentence.stance(hit.first()) == "asserted"
        if (team := hit.whole_team) and is_stated and all(part and part[0] > 0 for part in parts):
            claim = Claim(
                "COMPARISON",
                (team,),
                "more" if hit("more") else "fewer",
                hit.span("word"),
                When(quarters=parts[0]),
                others=(team,),
                against=Yardstick("PTS", quarters=parts[1]),
                sure=hit.focus.is_firm and not _DEFENDS.search(hit.before),
            )
            yield claim
            if hit("size"):
                yield replace(claim, type="MARGIN", value=float(hit("size")), span=hit.span("size"))


def _trends(sentence: Sentence) -> Iterator[Claim]:
    """ "Their scoring fell in each quarter"."""
    for hit in sentence.find(_TREND):
        relation = "more" if hit("more") else "fewer"
        steps = (
            [((quarter + 1,), (quarter,)) for quarter in (1, 2, 3)] if hit("steadily") else [((3, 4), (1, 2))]
        )
        if (team := hit.whole_team) is None or sentence.stance(hit.first()) != "asserted":
            continue
        for later, earlier in steps:
            claim = Claim(
                "COMPARISON",
                (team,),
                relation,
                hit.span(relation),
                When(quarters=later),
                others=(team,),
                against=Yardstick("PTS", quarters=earlier),
                sure=hit.focus.is_firm,
            )
            yield claim
            if hit("size"):
                yield replace(claim, type="MARGIN", value=float(hit("size")), span=hit.span("size"))


def _all_quarters(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_QUARTERS_WON):
        stance, team = sentence.stance(hit.first()), hit.whole_team
        is_none = hit("count") in ("any", "a")
        if team and sentence.is_tonight(hit.first()) and stance == ("denied" if is_none else "asserted"):
            count = 0 if is_none else int(hit("count")[0]) if hit("count")[0] in "123" else 4
            kind = f"TEAM-QUARTERS_{'WON' if hit('won') else 'LOST'}"
            yield Claim(kind, (team,), count, hit.span(), sure=hit.focus.is_firm)
    for hit in sentence.find(_SOME_QUARTERS):
        period = next((cue.meaning for cue in sentence.periods if cue.first == hit.last() + 1), None)
        if (team := hit.whole_team) and period and sentence.stance(hit.first()) == "asserted":
            count = int(hit("count")) if hit("count").isdecimal() else len(period.quarters)
            yield Claim(
                f"TEAM-QUARTERS_{'WON' if hit('won') else 'LOST'}",
                (team,),
                count,
                hit.span(),
                When(quarters=period.quarters),
                sure=hit.focus.is_firm,
            )
    for hit in sentence.find(_EVERY_BREAK):
        stance, team = sentence.stance(hit.first()), hit.whole_team
        is_none = hit("which") in ("any", "a")
        if team and sentence.is_tonight(hit.first()) and stance == ("denied" if is_none else "asserted"):
            kind = f"TEAM-BREAKS_{'BEHIND' if hit('behind') else 'AHEAD'}"
            yield Claim(kind, (team,), 0 if is_none else 3, hit.span("verb"), sure=hit.focus.is_firm)
