"""Rules for the gap between two teams: "won by 12", "a four-point halftime deficit", "tied at 93"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import A_MOMENT, Claim, When, Yardstick
from t2tlib.domains.basketball.extraction.contests import OUTSCORING, POINTS, STATE, contest
from t2tlib.domains.basketball.extraction.counts import GAP, LED_BY
from t2tlib.domains.basketball.extraction.cues import WHOLE_GAME, Period
from t2tlib.domains.basketball.extraction.figures import figure
from t2tlib.domains.basketball.extraction.negation import is_hedged
from t2tlib.domains.basketball.extraction.patterns import MODIFIER, pattern, word_set
from t2tlib.domains.basketball.extraction.results import BEATS
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

_MARGIN_WORDS = word_set(
    f"{GAP.replace('|', ' ')} by up down within plus minus ahead behind clear back arrears apart separated "
    "separating separate separates point halftime end buzzer horn after entering going tied even level"
)
_JUST = r"(?: just| only| a mere| exactly)?"
_UNIT = r"(?: points?| rebounds?| boards?| assists?)?"
_MARGINS = tuple(
    map(
        pattern,
        (
            r"(?P<size>#) point (?:(?:road|home|blowout|overtime|comeback) )?(?P<result>win|victory|loss"
            r"|defeat|triumph|decision|setback|rout|blowout)",
            r"(?P<size>#) (?:point|rebound|board|assist|steal|block|turnover) (?:TEAM )?"
            rf"(?:(?:halftime|\w+ quarter|\w+ half|{MODIFIER}) )?(?:TEAM )?(?:{GAP})",
            rf"by{_JUST} (?P<size>#){_UNIT}(?= (?:[,.;!]|in|at|after|over|on|during|head\w+|going|entering"
            r"|when|and|but|before|with|through|to|despite|as|while|against) )",
            rf"(?:up|down|within|plus|minus){_JUST} (?P<size>#){_UNIT}(?= (?:[,.;!]|in|at|after|on|head\w+"
            r"|going|entering|when|and|but|through|with) )",
            rf"(?P<size>#){_UNIT} (?:ahead|behind|up|down|clear|back|in arrears|apart|separat\w+)(?! "
            r"(?:of )?PLAYER| him)",
            r"(?:(?<=and )|(?<=, ))(?P<size>#)(?= (?:at halftime|at the (?:end|buzzer|horn) [,.]|after [123]"
            r"|entering the|going into the) )",
            rf"(?:{GAP}) (?:of|to|was|at|stood at|(?:grew|\w+ed|shrank|was down|down|up) to){_JUST} "
            rf"(?P<size>#){_UNIT}(?! (?:-|to #|percent))",
        ),
    )
)
_DIGITS = pattern(r"by (?P<size>double figures|(?P<single>single digits))")
_TIED_AT = pattern(r"(?:tied|even|level)(?: (?:it|the game|the score|things))? at (?P<size>#)(?! - #)")
_LARGEST_LEAD = pattern(
    r"(?:(?P<neither>neither team (?:led|leading) by more than)|(?:led|leading) by as (?:many|much) as)"
    r" (?P<size>#)(?: points)?"
)
_DECIDED = pattern(
    r"out ?\w+|w[io]n\w*|los\w+|victory|took|taking|dropped|fell|beaten|decided|plus|minus|separat\w+"
    rf"|margin|and the game|{BEATS}|TEAM \w+ (?:the )?TEAM(?= by )"
)
_HOLDS = pattern(
    r"lead|led|leading|trail\w+|deficit|up|down|ahead|behind|cushion|hole|within|clear|back|gap|advantage"
    r"|edge|arrears|margin|differential|disparity|surplus"
)
_WINS_THE_GAME = pattern(r"(?:and|but|to|before|still) (?:won|lost|win|lose|winning|losing|the game)$")
_A_PART = pattern(r"which|that|battle")
_CHANGES = pattern(
    r"^(?:(?:had )?(?:\w+ed|grew|shrank|was down|was cut|up|down) )?(?:to|into) (?:an? )?#|^became"
)
# "Took the third quarter 25-22 to pull within two" gives the gap at the quarter's end.
_AS_A_RESULT = pattern(
    r"(?:(?:took|won|outscor\w+) (?:\S+ ){0,4}# - #(?: in the \w+(?: quarter)?)?|a # - # \w+ quarter) to "
    r"(?:\w+ (?:to )?(?:within|up(?: by)?|ahead by)|(?:take|build|open) an?|\w+ the \w+ to)$"
)


def margins(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    """Adds the positions of the numbers that it reads to `taken`."""
    if not sentence.has(_MARGIN_WORDS):
        return
    if sentence.numbers:
        for rule in (_largest_leads, _margins, _ties):
            yield from rule(sentence, taken)
    for hit in sentence.find(_DIGITS):
        if claim := _margin(hit, hit.first("size"), 9 if hit("single") else 10):
            yield replace(claim, span=hit.span("size"), bound="at most" if hit("single") else "at least")


def _largest_leads(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    for hit in sentence.find(_LARGEST_LEAD):
        team = () if hit("neither") or not hit.whole_team else (hit.whole_team,)
        taken.add(hit.first("size"))
        if (team or hit("neither")) and hit.after.startswith((" . ", " , ")):
            yield Claim("LARGEST_LEAD", team, float(hit("size")), hit.span("size"))


def _margins(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    for cue in _MARGINS:
        for hit in sentence.find(cue):
            index = hit.first("size")
            if (
                index not in taken
                and index in sentence.numbers
                and (claim := _margin(hit, index, float(hit("size"))))
            ):
                taken.add(index)
                yield claim


def _margin(hit: Hit, index: int, size: float) -> Claim | None:
    sentence, is_result = hit.sentence, bool(hit("result"))
    match = contest(sentence, index)
    if match is None:
        return None
    phrase = sentence.phrase(index)
    is_elliptical = (
        phrase.start > 0 and index - phrase.start < 4 and hit().startswith(("by", hit("size")))
    )  # "... and by six at the half"
    words = sentence.words_of(range(0 if is_elliptical else max(phrase.start, index - 8), phrase.stop))
    if hit().startswith("by") and LED_BY.search(f"{hit.before}by "):
        return None
    if hit().startswith(("up", "down")) and not STATE.search(hit.before) and hit.first() > 0:
        return None
    holds, when = bool(_HOLDS.search(words)), sentence.when(index)
    if hit().endswith("point margin") and not sentence.periods:
        is_result = True
    if _WINS_THE_GAME.search(hit.before) and not sentence.period(index) and not hit.focus.on_players:
        is_result = is_result or (
            hit().startswith("by") and match.columns == POINTS and not _A_PART.search(hit.before)
        )
    if is_result:
        match = match._replace(
            columns=POINTS,
            period=WHOLE_GAME,
            own=match.own._replace(pool="team"),
            other=match.other._replace(pool="team"),
        )
    elif not (holds or _DECIDED.search(words)) or (
        hit.focus.on_players and not (match.names_period and match.period.is_break and holds)
    ):
        return None
    if holds and len(match.period.quarters) == 1 and _AS_A_RESULT.search(sentence.before(index)):
        match = match._replace(
            period=Period(tuple(range(1, match.period.quarters[0] + 1)), True), names_period=True
        )
    if match.names_period and (match.period.is_break or holds) and not match.names_topic:
        match = match._replace(columns=POINTS)
    is_running = holds and match.columns == POINTS and match.own.pool == "team" and not is_result
    is_pinned = match.names_period and (match.period.is_break or match.period == WHOLE_GAME)
    if when.scope == "tonight":
        is_within = (
            is_running
            and match.names_period
            and not is_pinned
            and match.period.quarters not in ((1,), (1, 2))
        )
        when = (
            A_MOMENT if is_within and not OUTSCORING.search(words) else When(quarters=match.period.quarters)
        )
    return Claim(
        "MARGIN",
        match.own.mentions,
        size,
        hit.span("size"),
        when,
        pool=match.own.pool,
        column=match.column,
        others=match.other.mentions,
        against=Yardstick(match.column, match.other.pool, match.period.quarters),
        sure=(is_pinned or not (is_running or hit().startswith("within")))
        and (" halftime " in hit.match[0] or not _CHANGES.match(hit.after))
        and not is_hedged(sentence.texts[phrase.start : index]),
        position=index,
        other_columns=match.columns[1:],
    )


def _ties(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    for hit in sentence.find(_TIED_AT):
        index = hit.first("size")
        if hit.focus.on_players or (match := contest(sentence, index)) is None:
            continue
        taken.add(index)
        when = When(quarters=match.period.quarters) if hit.when.scope == "tonight" else hit.when
        sure = (
            (match.period.is_break and match.names_period)
            or match.columns != POINTS
            or match.own.pool != "team"
        )
        for party in (match.own, match.other):
            claim = figure(party, match.column, float(hit("size")), hit.span("size"), when)
            yield replace(claim, sure=sure, position=index, other_columns=match.columns[1:])
