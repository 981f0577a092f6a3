"""Rules for figures that set two teams against each other: scores, and with them records and margins."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import (
    Claim,
    Party,
    When,
)
from t2tlib.domains.basketball.extraction.contests import OUTSCORING, PASSIVE, POINTS, Contest, contest
from t2tlib.domains.basketball.extraction.cues import OVERTIME, WHOLE_GAME
from t2tlib.domains.basketball.extraction.figures import LOWEST_SCORE, figure
from t2tlib.domains.basketball.extraction.margins import margins
from t2tlib.domains.basketball.extraction.patterns import pattern
from t2tlib.domains.basketball.extraction.records import records
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence
from t2tlib.domains.basketball.extraction.shooting import SHOTS_LABEL, shot_kind

_HIGHEST_SCORE = 200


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


def scores(sentence: Sentence, results: list[Claim], taken: set[int]) -> Iterator[Claim]:
    """Adds the positions of the numbers that it reads to `taken`. `results` say who won the game."""
    yield from records(sentence, taken)
    for hit in sentence.find(_PAIR) if len(sentence.numbers) > 1 else ():
        is_a_record = hit.when.scope == "recent" and not hit.when.earlier_game
        if (
            hit.first() not in taken
            and not is_a_record
            and _may_be_a_score(hit)
            and (claims := _score(hit, results))
        ):
            taken.update((hit.first(), hit.last()))
            yield from claims
    yield from margins(sentence, taken)


def _values(hit: Hit) -> tuple[float, float]:
    return float(hit("first")), float(hit("second"))


def _may_be_a_score(hit: Hit) -> bool:
    first, second = _values(hit)
    is_shooting = (
        shot_kind(hit.after) and first <= second and not OUTSCORING.search(hit.sentence.lead_up(hit.first()))
    )
    is_something_else = (
        is_shooting
        or (_NO_SCORE_AFTER.match(hit.after) and not hit("percent"))
        or _NO_SCORE_BEFORE.search(hit.before)
    )
    is_in_a_table = (hit.before.endswith(" , ") and hit.after.startswith((" TEAM , ", " TEAM . "))) or (
        SHOTS_LABEL.match(hit.sentence.text) and hit.sentence.text.count(" - ") > 1
    )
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
            (is_beside and not _RUNNING.search(sentence.words_of(range(max(0, index - 3), index + 5))))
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
        OUTSCORING.search(words) and match.names_period and when.scope != "moment"
    ):
        if (is_large and len(quarters) == 1 and not is_running and not match.names_period) or (
            quarters == (OVERTIME,) and is_large
        ):
            match = match._replace(period=WHOLE_GAME, names_period=False)
        when = When(quarters=match.period.quarters)
    sure = True
    if match.columns != POINTS or hit("percent"):
        if hit.focus.on_players and not (match.is_firm and OUTSCORING.search(words)):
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
