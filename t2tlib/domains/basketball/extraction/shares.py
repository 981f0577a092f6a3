"""Rules for one figure as a part of another: "half of his team's assists", "59 percent of the total"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import TONIGHT, Bound, Claim, Mention, Party, Yardstick
from t2tlib.domains.basketball.extraction.contests import POINTS
from t2tlib.domains.basketball.extraction.cues import Cue
from t2tlib.domains.basketball.extraction.figures import figure
from t2tlib.domains.basketball.extraction.patterns import pattern
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence
from t2tlib.domains.basketball.extraction.shooting import shot_kind
from t2tlib.domains.basketball.extraction.standards import is_the_subjects

_FRACTIONS = {"half": 50, "a third": 100 / 3, "1 third": 100 / 3, "a quarter": 25, "2 thirds": 200 / 3}
_SHARE = pattern(
    r"(?:(?P<at_least>more than|over|at least|better than)|(?P<at_most>less than|fewer than|under)"
    r"|(?P<about>nearly|almost|about|around|roughly|close to))?"
    rf" ?(?P<size>(?P<percent>#) percent|{'|'.join(_FRACTIONS)})(?: of)?(?= (?:the |his "
    r"|their )?(?:own )?(?:(?:TEAM|team|club) 's?|total|offense|scoring) )"
)
_SHARE_OF_SHOTS = pattern(
    r"(?:(?P<missed>miss(?:ed|ing))|made|making|hit|hitting)(?: just| only| barely)?"
    r" (?P<bound>(?P<at_least>more than|over|at least)"
    r"|(?P<at_most>less than|fewer than|under|nearly|almost)|(?P<about>about|roughly)) (?P<half>half)(?: of)?"
    r" (?:his|their)(?: (?P<tried>#))?"
)
_BOUNDS: dict[str, Bound] = {"at_least": "at least", "at_most": "at most", "about": "about"}


def shares(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    """Adds the positions of the numbers that it reads to `taken`."""
    for hit in sentence.find(_SHARE) if " of " in sentence.text or " half " in sentence.text else ():
        yield from _share(hit, taken)
    for hit in sentence.find(_SHARE_OF_SHOTS) if " half " in sentence.text else ():
        kind, own = (
            shot_kind(hit.after) or ("FG" if hit.after.startswith(" shots ") else None),
            hit.focus.party,
        )
        if kind and own and hit.when == TONIGHT and sentence.stance(hit.first()) == "asserted":
            yield Claim(
                "SHARE",
                own.mentions,
                50,
                sentence.span(hit.first("bound"), hit.first("half")),
                bound=_bound(hit),
                pool=own.pool,
                column=kind + ("_MISSED" if hit("missed") else "M"),
                others=own.mentions,
                against=Yardstick(f"{kind}A", own.pool),
                sure=hit.focus.is_firm,
            )
            if hit("tried"):
                taken.add(hit.first("tried"))
                tried = figure(own, f"{kind}A", float(hit("tried")), hit.span("tried"), TONIGHT)
                yield replace(tried, sure=hit.focus.is_firm)


def _bound(hit: Hit) -> Bound:
    return next((bound for name, bound in _BOUNDS.items() if hit(name)), "exactly")


def _share(hit: Hit, taken: set[int]) -> Iterator[Claim]:
    sentence, own = hit.sentence, hit.focus.party
    whole = sentence.party_at(hit.last() + 1)
    if not whole and own and (team := sentence.roster.team_of(own.mentions[0].entity)):
        whole = Cue(hit.last(), hit.last(), Party((Mention(team, hit.span(), named=False),)))
    topic = whole and next(
        (cue.meaning for cue in sentence.topics if whole.last < cue.first <= whole.last + 4), None
    )
    if hit("percent") and topic and len(topic) > 1:
        return  # a shooting percentage
    taken.add(hit.first("size"))
    earlier = [cue.meaning for cue in sentence.topics if cue.last < hit.first()]
    columns = topic or (earlier[-1] if earlier else POINTS)
    if own and whole and columns and hit.when == TONIGHT and own.key != whole.meaning.key:
        yield Claim(
            "SHARE",
            own.mentions,
            float(hit("percent") or _FRACTIONS[hit("size")]),
            sentence.span(hit.first(), hit.first("size")),
            bound=_bound(hit),
            pool=own.pool,
            column=columns[0],
            others=whole.meaning.mentions,
            against=Yardstick(columns[0], whole.meaning.pool),
            sure=is_the_subjects(hit)
            and not (" combin" in hit.before and len(own.mentions) == 1 and not own.is_team),
            position=hit.first("size"),
            other_columns=(*columns[1:], "PTS"),
        )
