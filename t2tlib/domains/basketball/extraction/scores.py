"""Rules for figures that set two teams against each other: records, scores and margins."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.amounts import shot_kind
from t2tlib.domains.basketball.extraction.claims import (
    A_MOMENT,
    OTHER_TIME,
    TONIGHT,
    Claim,
    Party,
    When,
    Yardstick,
)
from t2tlib.domains.basketball.extraction.contests import PASSIVE, POINTS, Contest, contest
from t2tlib.domains.basketball.extraction.counts import LED_BY
from t2tlib.domains.basketball.extraction.cues import OVERTIME, WHOLE_GAME
from t2tlib.domains.basketball.extraction.figures import LOWEST_SCORE, figure
from t2tlib.domains.basketball.extraction.negation import is_hedged
from t2tlib.domains.basketball.extraction.patterns import pattern
from t2tlib.domains.basketball.extraction.results import BEATS
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

_HIGHEST_SCORE = 200
_LONGEST_SEASON = 82

_RECORD = pattern(r"(?P<team>TEAM)(?: 's?)? \( (?:now )?(?P<wins>#) - (?P<losses>#)(?= [),] )")
_LISTED_RECORD = pattern(
    r"(?:(?P<team>TEAM) )?(?P<wins>#) - (?P<losses>#)(?(team)| (?P<team_too>TEAM))(?= [,.;] )"
)
_NEW_RECORD = pattern(
    r"(?:(?:(?P<rose>improv\w+|r[io]s\w+|climb\w*)|(?P<fell>f[ae]ll\w*|drop\w*|sli[pd]\w*|s[ia]nk\w*"
    r"|tumbl\w+|dip\w*)"
    r"|mov\w+|bump\w*|push\w*|lift\w*|r[au]n|sen[dt]\w*|advanc\w+|go|goes|went|got|br\w+|t[ao]\w+)"
    r"(?: (?:their (?:record|mark)|them|(?:the )?(?P<moved>TEAM)(?: 's? record)?))?(?: up| down| back)? to"
    r"|(?:(?P<left>TEAM)|them|record|mark|sits?|sat|stands?|sitting|now|are|is|remains?|\.500) at|^at"
    r"|\.500 ,|are|is|'re|now|sits?|stands?)"
    r"(?: now| just| an? \w+)? (?P<wins>#) - (?P<losses>#)"
    r"(?= (?:[.,;!]|and|overall|on DAY|on the (?:season|year)|this season|with (?:the|a)|while|as|but"
    r"|despite|after|in the process) )"
)
_A_SPLIT = pattern(
    r"(?:home|road|conference|division) (?:record|mark)|when|where|against (?:teams|the \w+)|since|in games"
)
_PAIR = pattern(r"(?<!- )(?P<first>#) (?:-|(?P<percent>percent )?to) (?P<second>#)(?! - #)")
_NO_SCORE_AFTER = pattern(
    r"^(?:shooting|(?:\w+ ){0,2}(?:run|spurt|tear|surge|burst|stretch|rally|blitz|flurry)"
    r"|(?:\w+ )?(?:record|start|percent|margins|season|clip|team))"
)
_NO_SCORE_BEFORE = pattern(r"record(?: \w+){0,3}$|from$")
_FINAL = pattern(r"w[io]n|victory|loss|lost|defeat|fell|final|score of|prevail\w*|blowout|rout|triumph")
_RUNNING = pattern(
    r"lead|led|leading|trail\w+|deficit|(?<!doubled )up|down|ahead|behind(?= #| by)|tied?|cushion|hole"
    r"|within|clear"
)
_A_PERIOD = pattern(
    r"^(?:(?:first|second|third|fourth)(?: quarter| half)?|quarter|period)(?! (?:lead|deficit|hole|cushion"
    r"|advantage|edge))"
)
_LOSING = pattern(
    r"trail\w+|(?:down|defeat)(?! the| TEAM)|deficit|hole|behind(?! an? | the | PLAYER)|lost|losing|fell"
    r"|loss|dropped the"
    rf"|{PASSIVE} (?:out ?\w+ed|defeated|beaten|blown out|doubled|dominated|crushed|edged)"
)
_WINNING = pattern(r"won|winning")
_OUTSCORES = pattern(r"outscor\w+|edge|advantage|battle")

_GAP = r"lead|deficit|advantage|cushion|edge|hole|margin|gap|difference"
_JUST = r"(?: just| only| a mere| exactly)?"
_UNIT = r"(?: points?| rebounds?| boards?| assists?)?"
_MARGINS = tuple(
    map(
        pattern,
        (
            r"(?P<size>#) point (?:(?:road|home|blowout|overtime|comeback) )?(?P<result>win|victory|loss"
            r"|defeat|triumph|decision|setback|rout|blowout)",
            r"(?P<size>#) (?:point|rebound|board|assist) (?:TEAM )?(?:(?:halftime|final|\w+ quarter"
            rf"|\w+ half|\w+ing) )?(?:TEAM )?(?:{_GAP})",
            rf"by{_JUST} (?P<size>#){_UNIT}(?= (?:[,.;!]|in|at|after|over|on|during|head\w+|going|entering"
            r"|when|and|but|before|with|through|to|despite|as|while|against) )",
            rf"(?:up|down|within|plus|minus){_JUST} (?P<size>#){_UNIT}(?= (?:[,.;!]|in|at|after|on|head\w+"
            r"|going|entering|when|and|but|through|with) )",
            rf"(?P<size>#){_UNIT} (?:ahead|behind|up|down|clear|back|in arrears|apart|separat\w+)(?! "
            r"(?:of )?PLAYER| him)",
            r"(?:(?<=and )|(?<=, ))(?P<size>#)(?= (?:at halftime|at the (?:end|buzzer|horn) [,.]|after [123]"
            r"|entering the|going into the) )",
            rf"(?:{_GAP}) (?:of|to|was|at|stood at|(?:grew|swelled|shrank|was down|down|up) to){_JUST} "
            rf"(?P<size>#){_UNIT}(?! (?:-|to #|percent))",
        ),
    )
)
_TIED_AT = pattern(r"(?:tied|even|level)(?: (?:it|the game|the score|things))? at (?P<size>#)(?! - #)")
_LARGEST_LEAD = pattern(
    r"(?:(?P<neither>neither team (?:led|leading) by more than)|(?:led|leading) by as (?:many|much) as)"
    r" (?P<size>#)(?: points)?"
)
_DECIDED = pattern(
    r"out ?\w+|w[io]n\w*|los\w+|victory|took|taking|dropped|fell|beaten|decided|plus|minus|separat\w+"
    rf"|margin|{BEATS}"
)
_HOLDS = pattern(
    r"lead|led|leading|trail\w+|deficit|up|down|ahead|behind|cushion|hole|within|clear|back|gap|advantage"
    r"|edge|arrears|margin"
)


def scores(sentence: Sentence, results: list[Claim], taken: set[int]) -> Iterator[Claim]:
    """Adds the positions of the numbers that it reads to `taken`. `results` say who won the game."""
    yield from _records(sentence, taken)
    for hit in sentence.find(_PAIR):
        is_a_record = hit.when.scope == "recent" and not hit.when.earlier_game
        if (
            hit.first() not in taken
            and not is_a_record
            and _may_be_a_score(hit)
            and (claims := _score(hit, results))
        ):
            taken.update((hit.first(), hit.last()))
            yield from claims
    for hit in sentence.find(_LARGEST_LEAD):
        team = () if hit("neither") or not hit.whole_team else (hit.whole_team,)
        taken.add(hit.first("size"))
        if (team or hit("neither")) and hit.after.startswith((" . ", " , ")):
            yield Claim("LARGEST_LEAD", team, float(hit("size")), hit.span("size"))
    yield from _margins(sentence, taken)
    yield from _ties(sentence, taken)


def _records(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    for hit in (
        sentence.find(_LISTED_RECORD) if sentence.texts[0] in ("record", "records", "standings") else ()
    ):
        for group in ("wins", "losses"):
            taken.add(hit.first(group))
            yield Claim(
                f"TEAM-{group.upper()}",
                hit.mentions("team") or hit.mentions("team_too"),
                float(hit(group)),
                hit.span(group),
            )
    for cue in (_RECORD, _NEW_RECORD) if " - " in sentence.text else ():
        for hit in sentence.find(cue):
            if cue is _RECORD:
                team = hit.mentions("team")
            elif (
                float(hit("wins")) + float(hit("losses")) > _LONGEST_SEASON
                or hit.when.scope == "recent"
                or (sentence.period(hit.first("wins")) and not hit("rose") and not hit("fell"))
            ):
                continue
            else:
                team = hit.mentions("moved") or hit.mentions("left") or _mover(hit)
            if not team or hit.first("wins") in taken:
                continue
            when = OTHER_TIME if team[0].entity.side is None and hit.when.scope != "tonight" else TONIGHT
            is_moved = (
                cue is _RECORD
                or not hit().startswith(("are", "is", "'re", "now"))
                or hit.when.scope in ("tonight", "next")
            )
            is_moved = is_moved and not (cue is _NEW_RECORD and _A_SPLIT.search(hit.before))
            position = None if cue is _RECORD else hit.first("wins")
            for group in ("wins", "losses"):
                taken.add(hit.first(group))
                yield Claim(
                    f"TEAM-{group.upper()}",
                    team,
                    float(hit(group)),
                    hit.span(group),
                    when,
                    sure=is_moved,
                    position=position,
                )
            for verb in ("rose", "fell") if cue is _NEW_RECORD else ():
                if hit(verb):
                    yield Claim(
                        "WON",
                        team,
                        verb == "rose",
                        hit.span(verb),
                        when,
                        sure=hit.focus.is_firm and not hit.focus.on_players and not hit("moved"),
                    )


def _mover(hit: Hit) -> tuple:
    if hit.before.endswith(" TEAM "):
        return hit.sentence.mentions(hit.first() - 1)
    return (hit.focus.team,) if hit.focus.team else ()


def _values(hit: Hit) -> tuple[float, float]:
    return float(hit("first")), float(hit("second"))


def _may_be_a_score(hit: Hit) -> bool:
    first, second = _values(hit)
    is_shooting = (
        shot_kind(hit.after) and first <= second and not _OUTSCORES.search(hit.sentence.lead_up(hit.first()))
    )
    is_something_else = (
        is_shooting
        or (_NO_SCORE_AFTER.match(hit.after) and not hit("percent"))
        or _NO_SCORE_BEFORE.search(hit.before)
    )
    is_in_a_table = hit.before.endswith(" , ") and hit.after.startswith((" TEAM , ", " TEAM . "))
    return not (is_something_else or is_in_a_table) and max(first, second) <= _HIGHEST_SCORE


def _score(hit: Hit, results: list[Claim]) -> list[Claim]:
    sentence, index = hit.sentence, hit.first()
    match, words = contest(sentence, index, hit.last()), _around(hit)
    is_large, is_running = (
        max(_values(hit)) > LOWEST_SCORE,
        bool(_RUNNING.search(words)) and not _A_PERIOD.match(hit.after),
    )
    quarters = match.period.quarters if match else ()
    is_beside = any(0 <= hit.span()[0] - claim.span[1] < 7 for claim in results) and not any(
        0 < cue.first - hit.last() < 4
        for cue in sentence.periods
        if cue.meaning.quarters not in ((), (OVERTIME,))
    )
    if (
        is_large
        and results
        and (
            (is_beside and not _RUNNING.search(sentence.words_of(range(max(0, index - 5), index + 5))))
            or not (quarters and (is_running or (len(quarters) > 1 and match and match.names_period)))
        )
    ) and (
        match is None or not match.names_topic or match.columns == POINTS or min(_values(hit)) > LOWEST_SCORE
    ):
        result = min(results, key=lambda claim: abs(claim.span[0] - hit.span()[0]))
        sides = Party(result.subjects), Party(result.others)
        claims = _both(
            hit, Contest(*sides, True, POINTS, WHOLE_GAME, True, True), not result.value, result.when
        )
        return [replace(claim, names_owner=True) for claim in claims]
    if match is None:
        return []
    if min(_values(hit)) > 70 and not match.names_topic:
        match = match._replace(columns=POINTS)
    when = sentence.when(index)
    if when.scope == "tonight" or (
        _OUTSCORES.search(words) and match.names_period and when.scope != "moment"
    ):
        if (is_large and len(quarters) == 1 and not is_running and not match.names_period) or (
            quarters == (OVERTIME,) and is_large
        ):
            match = match._replace(period=WHOLE_GAME, names_period=False)
        when = When(quarters=match.period.quarters)
    sure = True
    if match.columns != POINTS or hit("percent"):
        if hit.focus.on_players:
            return []
        if hit("percent") or (
            match.columns[0].endswith("_PCT") and max(_values(hit)) > 35 and " to " in hit.match[0]
        ):
            kind = match.column.removesuffix("_PCT").rstrip("MA") if match.column[0] == "F" else "FG"
            match = match._replace(columns=(f"{kind}_PCT", *match.columns))
        elif len(match.columns) > 1:  # "outscored them 22 - 10 at the line"
            made = next(column for column in match.columns if column.endswith("M"))
            match = match._replace(columns=(made, *match.columns, "FG3_PTS"))
    elif match.period.quarters:
        is_moment = (
            is_running
            and not (match.period.is_break and match.names_period)
            and match.period.quarters != (1,)
        )
        sure = not is_moment and not (is_large and len(match.period.quarters) == 1)
        sure = sure and (not hit.focus.on_players or (match.names_period and match.period.is_break))
    elif match.own.pool == "team":
        if hit.focus.on_players and not is_large:
            return []
        is_final = _FINAL.search(sentence.text) or (sentence.context.winner is None and not sentence.periods)
        sure = bool(is_large and is_final and not is_running and hit("first") != hit("second"))
    # The turnover battle is won with the lower number.
    has_fewer = bool(_LOSING.search(words)) != (
        match.column == "TO" and bool(_WINNING.search(words) or " lost " in words)
    )
    return [replace(claim, sure=sure) for claim in _both(hit, match, has_fewer, when)]


def _around(hit: Hit) -> str:
    """The phrase of a figure, and the one before if it stands alone: "led by 20 at halftime , 64 - 44"."""
    sentence = hit.sentence
    phrase = sentence.phrase(hit.first())
    stands_alone = phrase.start > 0 and hit.first() == phrase.start + 1
    return sentence.words_of(range(sentence.phrase(phrase.start - stands_alone).start, phrase.stop))


def _both(hit: Hit, match: Contest, has_fewer: bool, when: When) -> list[Claim]:
    own, other = match.own, match.other
    if (
        other.key == own.key
    ):  # in "the Hawks beat the Hawks 99 - 90", the second number is still the opponent's
        other = hit.sentence.rival(own, hit.first()) or other
    # Writers put the higher number first whoever is the subject, so the verb decides whose it is.
    first, second = _values(hit)
    order = (other, own) if has_fewer and first > second else (own, other)
    return [
        replace(
            figure(party, match.column, float(hit(group)), hit.span(group), when),
            position=hit.first(),
            other_columns=match.columns[1:],
        )
        for party, group in zip(order, ("first", "second"), strict=True)
    ]


def _margins(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    for cue in _MARGINS:
        for hit in sentence.find(cue):
            index = hit.first("size")
            if index not in taken and index in sentence.numbers and (claim := _margin(hit, index)):
                taken.add(index)
                yield claim


def _margin(hit: Hit, index: int) -> Claim | None:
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
    if hit().startswith(("up", "down")) and not _STATE.search(hit.before) and hit.first() > 0:
        return None
    holds, when = bool(_HOLDS.search(words)), sentence.when(index)
    if hit().endswith("point margin") and not sentence.periods:
        is_result = True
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
            A_MOMENT if is_within and not _OUTSCORES.search(words) else When(quarters=match.period.quarters)
        )
    return Claim(
        "MARGIN",
        match.own.mentions,
        float(hit("size")),
        hit.span("size"),
        when,
        pool=match.own.pool,
        column=match.column,
        others=match.other.mentions,
        against=Yardstick(match.column, match.other.pool, match.period.quarters),
        sure=(is_pinned or not (is_running or hit().startswith("within")))
        and not is_hedged(sentence.texts[phrase.start : index]),
        position=index,
        other_columns=match.columns[1:],
    )


_STATE = pattern(
    r"(?:was|were|being|be|go|went|going|,|it|them|TEAM|themselves|halftime|fourth|quarter|[a-z]+ly|only"
    r"|still|just|already|though|despite)$"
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
