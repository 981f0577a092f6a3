"""Rules for one figure as a part of another: "half of his team's assists", "59 percent of the total"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import TONIGHT, Bound, Claim, Mention, Party, Yardstick
from t2tlib.domains.basketball.extraction.contests import POINTS
from t2tlib.domains.basketball.extraction.cues import Cue
from t2tlib.domains.basketball.extraction.figures import figure
from t2tlib.domains.basketball.extraction.patterns import pattern, word_set
from t2tlib.domains.basketball.extraction.rankings import players_of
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
_BOUNDS: dict[str, Bound] = {"at_least": "at least", "at_most": "at most", "about": "about"}


def shares(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    """Adds the positions of the numbers that it reads to `taken`."""
    for hit in sentence.find(_SHARE) if " of " in sentence.text or " half " in sentence.text else ():
        yield from _share(hit, taken)
    for hit in sentence.find(_ALL_OF_A_KIND) if sentence.has(_WHOLLY) else ():
        yield from _all_of_a_kind(hit)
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


def _percent(hit: Hit) -> float:
    return float(hit("percent") or _FRACTIONS[hit("size")])


def _share_of_own_points(hit: Hit, own: Party, kind: str | None, taken: set[int]) -> Iterator[Claim]:
    """ "Half of his 24 points came at the line"."""
    taken.add(hit.first("size"))
    if kind and hit.when == TONIGHT:
        yield Claim(
            "SHARE",
            own.mentions,
            _percent(hit),
            hit.sentence.span(hit.first(), hit.last("size")),
            bound=_bound(hit),
            column=f"{kind}_PTS",
            others=own.mentions,
            against=Yardstick("PTS"),
            sure=hit.focus.is_firm and hit.focus.on_players,
        )


def _all_of_a_kind(hit: Hit) -> Iterator[Claim]:
    """ "12 points , all of them on threes", "seven rebounds , all at the offensive end"."""
    sentence, players = hit.sentence, hit.mentions("player") or players_of(hit)
    kind = next(name for name in ("OREB", "DREB", "FT", "FG2", "FG3") if hit(name))
    beside = [
        cue.meaning[0] for cue in sentence.topics if hit.first() - 2 <= cue.last < hit.first() and cue.meaning
    ]
    named = {"points": "PTS", "point": "PTS", "field goals": "FGM", "rebounds": "REB", "boards": "REB"}
    whole = named.get(hit("what") or hit("point")) or "".join(beside[-1:])
    column = {"PTS": f"{kind}_PTS", "FGM": f"{kind}M", "REB": kind}.get(whole)
    if column and (whole == "REB") == kind.endswith("REB") and len(players) == 1 and hit.when == TONIGHT:
        yield Claim(
            "SHARE",
            players,
            100,
            hit.span(),
            bound="at least",
            column=column,
            others=players,
            against=Yardstick(whole),
            sure=not hit.before.endswith((" almost ", " nearly ", " not ", " virtually ")),
        )


def _share(hit: Hit, taken: set[int]) -> Iterator[Claim]:
    sentence, own = hit.sentence, hit.focus.party
    if own and (source := _OF_HIS_POINTS.match(hit.after)):
        yield from _share_of_own_points(hit, own, shot_kind(hit.after[source.end() :]), taken)
        return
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
    rest = sentence.words_of(range(whole.last + 1, sentence.phrase(whole.last).stop)) if whole else ""
    if whole and " bench " in rest[:16]:
        whole = whole._replace(meaning=whole.meaning._replace(pool="bench"))
    if own and whole and columns and hit.when == TONIGHT and own.key != whole.meaning.key:
        yield Claim(
            "SHARE",
            own.mentions,
            _percent(hit),
            sentence.span(hit.first(), hit.first("size")),
            bound=_bound(hit),
            pool=own.pool,
            column=columns[0],
            others=whole.meaning.mentions,
            against=Yardstick(columns[0], whole.meaning.pool),
            sure=is_the_subjects(hit)
            and (
                topic is not None
                or not any(whole.last < cue.first in sentence.phrase(whole.last) for cue in sentence.topics)
            )
            and not (" combin" in hit.before and len(own.mentions) == 1 and not own.is_team),
            position=hit.first("size"),
            other_columns=(*columns[1:], "PTS"),
        )
