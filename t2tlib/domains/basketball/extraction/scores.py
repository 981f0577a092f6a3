"""Rules for the figures that set two teams against each other: "110-101", "won by 12", "tied at 93"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from t2tlib.domains.basketball.extraction.claims import A_MOMENT, TONIGHT, Claim, Party, When
from t2tlib.domains.basketball.extraction.contests import OUTSCORING, PASSIVE, POINTS, STATE, Contest, contest
from t2tlib.domains.basketball.extraction.counts import GAP, LED_BY
from t2tlib.domains.basketball.extraction.cues import OVERTIME, WHOLE_GAME, Period
from t2tlib.domains.basketball.extraction.figures import LOWEST_SCORE, figure
from t2tlib.domains.basketball.extraction.grammar import is_hedged
from t2tlib.domains.basketball.extraction.patterns import MODIFIER, pattern, word_set
from t2tlib.domains.basketball.extraction.results import BEATS, DRAWN
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence
from t2tlib.domains.basketball.extraction.shooting import SHOTS_LABEL, kind_of_shot, shot_kind

_HIGHEST_SCORE = 200


_PAIR = pattern(r"(?<!- )(?P<first>#) (?:-|(?P<percent>percent )?to) (?P<second>#)(?! - #)")
_NO_SCORE_AFTER = pattern(
    r"^(?:shooting|(?:\w+ ){0,2}(?:run|spurt|tear|surge|burst|stretch|rally|blitz|flurry)"
    r"|(?:\w+ )?(?:record|start|percent|margins|season|clip|team))"
)
_NO_SCORE_BEFORE = pattern(r"record(?: \w+){0,3}$|from$")
_AFTER_THE_TEAMS = pattern(r"(?:TEAM|\)|DAY|home|road|score of)(?: ,)?$")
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
_DECIDES = pattern(r"won|winning|lost")

_MARGIN_WORDS = word_set(
    f"{GAP.replace('|', ' ')} by up down within plus minus ahead behind clear back arrears apart separated "
    "separating separate separates point halftime end buzzer horn after entering going tied even level"
)
_JUST = r"(?: just| only| a mere| exactly)?"
_UNIT = r"(?: points?| rebounds?| boards?| assists?)?"
_MARGINS = (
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
)
_MARGIN = tuple(map(pattern, _MARGINS))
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


def scores(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    for hit in sentence.find(_PAIR) if len(sentence.numbers) > 1 else ():
        if hit.first() not in taken and _may_be_a_score(hit) and (claims := _score(hit)):
            taken.update((hit.first(), hit.last()))
            yield from claims


def _values(hit: Hit) -> tuple[float, float]:
    return float(hit("first")), float(hit("second"))


def _may_be_a_score(hit: Hit) -> bool:
    first, second = _values(hit)
    is_outscoring = OUTSCORING.search(hit.sentence.lead_up(hit.first()))
    is_something_else = (
        (shot_kind(hit.after) and first <= second and not is_outscoring)
        or (_NO_SCORE_AFTER.match(hit.after) and not hit("percent"))
        or _NO_SCORE_BEFORE.search(hit.before)
        or (hit.when.scope == "recent" and not hit.when.earlier_game)  # a record
    )
    is_in_a_table = (hit.before.endswith(" , ") and hit.after.startswith((" TEAM , ", " TEAM . "))) or (
        SHOTS_LABEL.match(hit.sentence.text) and hit.sentence.text.count(" - ") > 1
    )
    return not (is_something_else or is_in_a_table) and max(first, second) <= _HIGHEST_SCORE


def _is_final(hit: Hit, match: Contest | None, is_running: bool) -> bool:
    """Whether a large pair of numbers belongs to the sentence's statement of who won."""
    sentence, index = hit.sentence, hit.first()
    if match and match.names_topic and match.columns != POINTS and min(_values(hit)) <= LOWEST_SCORE:
        return False
    following = (cue.meaning.quarters for cue in sentence.periods if 0 < cue.first - hit.last() < 4)
    is_beside = any(0 <= hit.span()[0] - claim.span[1] < 7 for claim in sentence.results)
    if (
        is_beside
        and all(quarters in ((), (OVERTIME,)) for quarters in following)
        and not _RUNNING.search(sentence.words_of(range(max(0, index - 3), index + 5)))
    ):
        return True
    quarters = match.period.quarters if match else ()
    return not (match and quarters and (is_running or (len(quarters) > 1 and match.names_period)))


def _score(hit: Hit) -> list[Claim]:
    sentence, index, (low, high) = hit.sentence, hit.first(), sorted(_values(hit))
    match, words, is_large = contest(sentence, index, hit.last()), _around(hit), high > LOWEST_SCORE
    is_running = bool(_RUNNING.search(words)) and not _A_PERIOD.match(hit.after)
    # A first sentence gives the final score right after the teams, however low that is.
    is_the_lead = sentence.is_first and not sentence.topics and _AFTER_THE_TEAMS.search(hit.before)
    if sentence.is_first and match and DRAWN.search(sentence.text):
        return _both(hit, match._replace(columns=POINTS, period=WHOLE_GAME), False, TONIGHT)
    if (is_large or is_the_lead) and sentence.results and _is_final(hit, match, is_running):
        result = min(sentence.results, key=lambda claim: abs(claim.span[0] - hit.span()[0]))
        match = Contest(Party(result.subjects), Party(result.others), True, POINTS, WHOLE_GAME, True, True)
        return _both(hit, match, not result.value, result.when, names_owner=True)
    if match is None:
        return []
    if low > 70 and not match.names_topic:
        match = match._replace(columns=POINTS)
    when, sure, is_outscoring = hit.when, True, OUTSCORING.search(words)
    if when.scope == "tonight" or (is_outscoring and match.names_period and when.scope != "moment"):
        is_guessed = len(match.period.quarters) == 1 and not (is_running or match.names_period)
        if is_large and (is_guessed or match.period.quarters == (OVERTIME,)):
            match = match._replace(period=WHOLE_GAME, names_period=False)
        when = When(quarters=match.period.quarters)
    if match.columns != POINTS or hit("percent"):
        if hit.players and not (match.is_firm and is_outscoring):
            return []
        if hit("percent") or (match.column.endswith("_PCT") and high > 35 and " to " in hit()):
            kind = kind_of_shot(match.column) if match.column[0] == "F" else "FG"
            match = match._replace(columns=(f"{kind}_PCT", *match.columns))
        elif len(match.columns) > 1:  # "outscored them 22 - 10 at the line"
            made = next(column for column in match.columns if column.endswith("M"))
            match = match._replace(columns=(made, *match.columns, "FG3_PTS"))
    elif quarters := match.period.quarters:
        is_at_a_break = match.period.is_break and match.names_period
        is_loose = hit.players or (is_running and quarters != (1,))
        sure = (is_at_a_break or not is_loose) and not (is_large and len(quarters) == 1)
    elif match.own.pool == "team":
        if hit.players and not is_large:
            return []
        is_final = _FINAL.search(sentence.text) or (sentence.context.winner is None and not sentence.periods)
        sure = bool(is_large and is_final and not is_running and low != high)
    # The turnover battle is won with the lower number.
    is_reversed = match.column == "TO" and bool(_DECIDES.search(words))
    return _both(hit, match, bool(_LOSING.search(words)) != is_reversed, when, sure=sure)


def _around(hit: Hit) -> str:
    """The phrase of a figure, and the one before if it stands alone: "led by 20 at halftime , 64 - 44"."""
    sentence = hit.sentence
    phrase = sentence.phrase(hit.first())
    stands_alone = phrase.start > 0 and hit.first() == phrase.start + 1
    return sentence.words_of(range(sentence.phrase(phrase.start - stands_alone).start, phrase.stop))


def _both(hit: Hit, match: Contest, has_fewer: bool, when: When, **fields: Any) -> list[Claim]:
    own, other = match.own, match.other
    if other.key == own.key:  # in "the Hawks beat the Hawks 99 - 90", the 90 is still the opponent's
        other = hit.sentence.rival(own, hit.first()) or other
    # Writers put the higher number first whoever is the subject, so the verb decides whose it is.
    first, second = _values(hit)
    order = (other, own) if has_fewer and first > second else (own, other)
    fields |= {"position": hit.first(), "other_columns": match.columns[1:]}
    return [
        figure(party, match.column, float(hit(group)), hit.span(group), when, **fields)
        for party, group in zip(order, ("first", "second"), strict=True)
    ]


def margins(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    if not sentence.has(_MARGIN_WORDS):
        return
    if sentence.numbers:
        for rule in (_largest_leads, _margins, _ties):
            yield from rule(sentence, taken)
    for hit in sentence.find(_DIGITS):
        if claim := _margin(hit, 9 if hit("single") else 10):
            yield replace(claim, bound="at most" if hit("single") else "at least")


def _largest_leads(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    for hit in sentence.find(_LARGEST_LEAD):
        team = () if hit("neither") or not hit.whole_team else (hit.whole_team,)
        taken.add(hit.first("size"))
        if (team or hit("neither")) and hit.after.startswith((" . ", " , ")):
            yield hit.claim("LARGEST_LEAD", team, "size")


def _margins(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    for hit in sentence.find(*_MARGIN):
        index = hit.first("size")
        if index not in taken and index in sentence.numbers and (claim := _margin(hit, float(hit("size")))):
            taken.add(index)
            yield claim


def _margin(hit: Hit, size: float) -> Claim | None:
    sentence, index = hit.sentence, hit.first("size")
    is_a_cause = hit().startswith("by") and LED_BY.search(f"{hit.before}by ")
    is_a_particle = hit().startswith(("up", "down")) and not STATE.search(hit.before) and hit.first() > 0
    if is_a_cause or is_a_particle or (match := contest(sentence, index)) is None:
        return None
    phrase = sentence.phrase(index)
    is_elliptical = phrase.start > max(0, index - 4) and hit().startswith(("by", hit("size")))  # "and by six"
    words = sentence.words_of(range(phrase.stop)) if is_elliptical else sentence.around(index, before=8)
    holds, when = bool(_HOLDS.search(words)), sentence.when(index)
    is_result = hit("result") or (hit().endswith("point margin") and not sentence.periods)
    if _WINS_THE_GAME.search(hit.before) and not (sentence.period(index) or hit.players or is_result):
        is_result = hit().startswith("by") and match.columns == POINTS and not _A_PART.search(hit.before)
    is_at_a_break = match.names_period and match.period.is_break and holds
    if is_result:
        match = match.in_points("team")._replace(period=WHOLE_GAME)
    elif not (holds or _DECIDED.search(words)) or (hit.players and not is_at_a_break):
        return None
    if holds and len(match.period.quarters) == 1 and _AS_A_RESULT.search(sentence.before(index)):
        so_far = tuple(range(1, match.period.quarters[0] + 1))
        match = match._replace(period=Period(so_far, True), names_period=True)
    if match.names_period and (match.period.is_break or holds) and not match.names_topic:
        match = match._replace(columns=POINTS)
    is_running = holds and match.columns == POINTS and match.own.pool == "team" and not is_result
    is_pinned = match.names_period and (match.period.is_break or match.period == WHOLE_GAME)
    if when.scope == "tonight":
        is_within = is_running and match.names_period and not (is_pinned or OUTSCORING.search(words))
        quarters = match.period.quarters
        when = A_MOMENT if is_within and quarters not in ((1,), (1, 2)) else When(quarters=quarters)
    is_passing = not is_pinned and (is_running or hit().startswith("within"))
    changes = " halftime " not in hit.match[0] and _CHANGES.match(hit.after)
    sure = not (is_passing or changes or is_hedged(sentence.texts[phrase.start : index]))
    return match.claim("MARGIN", size, hit.span("size"), index, when=when, sure=sure)


def _ties(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    for hit in sentence.find(_TIED_AT):
        index = hit.first("size")
        if hit.focus.on_players or (match := contest(sentence, index)) is None:
            continue
        taken.add(index)
        when = When(quarters=match.period.quarters) if hit.when.scope == "tonight" else hit.when
        is_a_score = match.columns == POINTS and match.own.pool == "team"
        sure = not is_a_score or (match.period.is_break and match.names_period)
        for party in (match.own, match.other):
            claim = figure(party, match.column, float(hit("size")), hit.span("size"), when)
            yield replace(claim, sure=sure, position=index, other_columns=match.columns[1:])
