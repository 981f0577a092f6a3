"""Rules for one figure as a part of another: "half of his team's assists", "59 percent of the total"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import (
    BOUNDS,
    TONIGHT,
    Bound,
    Claim,
    Mention,
    Party,
    Yardstick,
    relation,
)
from t2tlib.domains.basketball.extraction.contests import POINTS
from t2tlib.domains.basketball.extraction.figures import figure
from t2tlib.domains.basketball.extraction.patterns import pattern, word_set
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence
from t2tlib.domains.basketball.extraction.shooting import shot_kind
from t2tlib.domains.basketball.extraction.standards import is_the_subjects

_FRACTIONS = {"half": 50, "a third": 100 / 3, "1 third": 100 / 3, "a quarter": 25, "2 thirds": 200 / 3}
_SHARE = pattern(
    r"(?:(?P<at_least>more than|over|at least|better than)|(?P<at_most>less than|fewer than|under)"
    r"|(?P<about>nearly|almost|about|around|roughly|close to))?"
    rf" ?(?P<size>(?P<percent>#) percent|{'|'.join(_FRACTIONS)})(?: of)?(?= (?:the |his "
    r"|their )?(?:own )?(?:(?:TEAM|team|club) 's?|total|offense|scoring|output) "
    r"| their # [,.] | his (?:# )?points )"
)
_SHARE_OF_SHOTS = pattern(
    r"(?:(?P<missed>miss(?:ed|ing))|made|making|hit|hitting)(?: just| only| barely)?"
    r" (?P<bound>(?P<at_least>more than|over|at least)"
    r"|(?P<at_most>less than|fewer than|under|nearly|almost)|(?P<about>about|roughly)) (?P<half>half)(?: of)?"
    r" (?:his|their)(?: (?P<tried>#))?"
)
_OF_HIS_POINTS = pattern(r"^his (?:own )?(?:# )?(?:points|scoring|total|output|offense)(?: came| coming)?")
_WHOLLY = word_set("all every")
_ALL_OF_A_KIND = pattern(
    r"(?:(?:all|every 1)(?: #(?= of | came | from ))?"
    r"(?: of (?:them|which|(?:his|(?P<player>PLAYER) 's?)(?: #)? (?P<what>points|field goals|rebounds"
    r"|boards)))?"
    r"|every (?P<point>point))(?: came| coming| were| was an?)?(?: (?:from|on|at)(?: the)?)?"
    r" (?P<kind>(?P<OREB>offensive)|(?P<DREB>defensive)|(?P<FT>free throws|line|stripe)"
    r"|(?P<FG2>inside the arc|2 pointers?)|(?P<FG3>threes|deep|downtown|long range|beyond the arc))"
)


def shares(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    for hit in sentence.find(_SHARE) if " of " in sentence.text or " half " in sentence.text else ():
        yield from _share(hit, taken)
    for hit in sentence.find(_ALL_OF_A_KIND) if sentence.has(_WHOLLY) else ():
        yield from _all_of_a_kind(hit)
    for hit in sentence.find(_SHARE_OF_SHOTS) if " half " in sentence.text else ():
        kind = shot_kind(hit.after) or ("FG" if hit.after.startswith(" shots ") else None)
        if kind and (own := hit.focus.party) and hit.is_stated:
            column, sure = kind + ("_MISSED" if hit("missed") else "M"), hit.focus.is_firm
            claim = relation(
                "SHARE", own, own, column, 50, sentence.span(hit.first("bound"), hit.first("half"))
            )
            yield replace(claim, bound=_bound(hit), against=Yardstick(f"{kind}A", own.pool), sure=sure)
            if hit("tried"):
                taken.add(hit.first("tried"))
                yield figure(own, f"{kind}A", float(hit("tried")), hit.span("tried"), TONIGHT, sure=sure)


def _bound(hit: Hit) -> Bound:
    return next((bound for name, bound in BOUNDS.items() if name and hit(name)), "exactly")


def _all_of_a_kind(hit: Hit) -> Iterator[Claim]:
    """ "12 points , all of them on threes", "seven rebounds , all at the offensive end"."""
    own = Party(hit.mentions("player") or hit.players)
    kind = next(name for name in ("OREB", "DREB", "FT", "FG2", "FG3") if hit(name))
    named = {"points": "PTS", "point": "PTS", "field goals": "FGM", "rebounds": "REB", "boards": "REB"}
    whole = named.get(hit("what") or hit("point")) or (hit.sentence.topic_before(hit.first(), 2) or ("",))[0]
    column = {"PTS": f"{kind}_PTS", "FGM": f"{kind}M", "REB": kind}.get(whole)
    if column and (whole == "REB") == kind.endswith("REB") and len(own.mentions) == 1 and hit.when == TONIGHT:
        claim = relation("SHARE", own, own, column, 100, hit.span())
        sure = not hit.before.endswith((" almost ", " nearly ", " not ", " virtually "))
        yield replace(claim, bound="at least", against=Yardstick(whole), sure=sure)


def _share(hit: Hit, taken: set[int]) -> Iterator[Claim]:
    sentence, own, index = hit.sentence, hit.focus.party, hit.first("size")
    percent = float(hit("percent") or _FRACTIONS[hit("size")])
    if own and (source := _OF_HIS_POINTS.match(hit.after)):  # "half of his 24 points came at the line"
        taken.add(index)
        if (kind := shot_kind(hit.after[source.end() :])) and hit.when == TONIGHT:
            own, span = Party(own.mentions), sentence.span(hit.first(), hit.last("size"))
            claim = relation("SHARE", own, own, f"{kind}_PTS", percent, span)
            sure = hit.focus.is_firm and not own.is_team
            yield replace(claim, bound=_bound(hit), against=Yardstick("PTS"), sure=sure)
        return
    named = sentence.party_at(hit.last() + 1)
    last, whole = named[1:] if named else (hit.last(), None)
    if not whole and own and (team := sentence.roster.team_of(own.entity)):
        whole = Party((Mention(team, hit.span(), named=False),))
    topic, rest = whole and sentence.topic_at(last + 1, last + 4), range(last + 1, sentence.phrase(last).stop)
    if hit("percent") and topic and len(topic) > 1:
        return  # a shooting percentage
    taken.add(index)
    earlier = sentence.topic_before(hit.first())
    columns = topic or (POINTS if earlier is None else earlier)
    if whole and " bench " in sentence.words_of(rest)[:16]:
        whole = whole._replace(pool="bench")
    if own and whole and columns and hit.when == TONIGHT and own.key != whole.key:
        is_clear = topic is not None or not any(cue.first in rest for cue in sentence.topics)
        is_shared = " combin" in hit.before and len(hit.players) == 1
        claim = relation("SHARE", own, whole, columns[0], percent, sentence.span(hit.first(), index))
        sure = is_the_subjects(hit) and is_clear and not is_shared
        yield replace(
            claim, bound=_bound(hit), sure=sure, position=index, other_columns=(*columns[1:], "PTS")
        )
