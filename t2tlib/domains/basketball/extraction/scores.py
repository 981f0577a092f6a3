"""Rules for figures that set two teams against each other: records, scores and margins."""

from __future__ import annotations

from collections.abc import Iterator

from t2tlib.domains.basketball.extraction.amounts import shot_kind
from t2tlib.domains.basketball.extraction.claims import OTHER_TIME, TONIGHT, Claim, Mention, When
from t2tlib.domains.basketball.extraction.figures import LOWEST_SCORE, team_column
from t2tlib.domains.basketball.extraction.patterns import pattern
from t2tlib.domains.basketball.extraction.results import BEATS, OUTSCORES, category, period
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

_HIGHEST_SCORE = 200

_RECORD = pattern(r"(?P<team>TEAM)(?: 's?)? \( (?P<wins>#) - (?P<losses>#)(?= [),] )")
_NEW_RECORD = pattern(
    r"(?:improv\w+|mov\w+|f[ae]ll\w*|drop\w*)(?: their record)? to (?P<wins>#) - (?P<losses>#)"
    r"(?= (?:[.,]|and|overall|on the (?:season|year)|this season|with) )"
)
_PAIR = pattern(r"(?P<first>#) (?:-|to) (?P<second>#)")
_NO_SCORE_AFTER = pattern(r"^(?:shooting|(?:\w+ )?(?:run|spurt|record|start|percent|margins|season))")
_NO_SCORE_BEFORE = pattern(r"record(?: \w+){0,3}$")
_FINAL = pattern(r"w[io]n|victory|loss|lost|defeat|fell|final|score of|prevail\w*|blowout|rout|triumph")
_RUNNING = pattern(r"lead|led|leading|trail\w+|deficit|up|down|ahead|tied?")
_LOSING = pattern(
    r"trail\w+|(?:down|defeat)(?! the| TEAM)|deficit|behind|lost|losing|fell|loss"
    r"|(?:were|was|being|getting|got|been) (?:out ?\w+ed|defeated|beaten|blown out)"
)
_WINNING = pattern(r"won|winning")
_MARGIN = pattern(
    r"by (?:just |only )?(?P<by>#)(?: points?)?(?= "
    r"(?:[,.]|in|at|after|over|on|during|head\w+|going|entering) )"
    r"|(?P<size>#) point (?:road |home |blowout )?(?:win|victory|loss|defeat"
    r"|(?:halftime )?(?:lead|deficit|advantage))"
)
_LARGEST_LEAD = pattern(
    r"(?:(?P<neither>neither team (?:led|leading) by more than)|(?:led|leading) by as (?:many|much) as)"
    r" (?P<size>#)(?: points)?"
)
_AT_A_BREAK = pattern(r"at|after|into|entering|halftime|through")
_DECIDED = pattern(rf"out ?\w+|w[io]n\w*|los\w+|victory|{BEATS}")


def scores(sentence: Sentence, results: list[Claim], taken: set[int]) -> Iterator[Claim]:
    """Adds the positions of the numbers that it reads to `taken`. `results` say who won the game."""
    yield from _records(sentence, taken)
    for hit in sentence.find(_PAIR):
        if hit.first() not in taken and _may_be_a_score(hit) and (claims := _score(hit, results)):
            taken.update((hit.first(), hit.last()))
            yield from claims
    yield from _margins(sentence, taken)
    for hit in sentence.find(_LARGEST_LEAD):
        team = () if hit("neither") or not hit.whole_team else (hit.whole_team,)
        if (team or hit("neither")) and hit.after.startswith((" . ", " , ")):
            taken.add(hit.first("size"))
            yield Claim("LARGEST_LEAD", team, float(hit("size")), hit.span("size"))


def _records(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    for cue in (_RECORD, _NEW_RECORD):
        for hit in sentence.find(cue):
            if team := hit.mentions("team")[0] if cue is _RECORD else hit.focus.team:
                when = OTHER_TIME if team.entity.side is None and hit.when.scope != "tonight" else TONIGHT
                for group in ("wins", "losses"):
                    taken.add(hit.first(group))
                    yield Claim(f"TEAM-{group.upper()}", (team,), float(hit(group)), hit.span(group), when)


def _values(hit: Hit) -> tuple[float, float]:
    return float(hit("first")), float(hit("second"))


def _may_be_a_score(hit: Hit) -> bool:
    is_something_else = (
        shot_kind(hit.after) or _NO_SCORE_AFTER.match(hit.after) or _NO_SCORE_BEFORE.search(hit.before)
    )
    return not is_something_else and hit.focus.pool == "team" and max(_values(hit)) <= _HIGHEST_SCORE


def _score(hit: Hit, results: list[Claim]) -> list[Claim]:
    sentence, team, column, when = hit.sentence, hit.focus.team, category(hit), period(hit)
    if team is None or column is None:
        return []
    is_large = column == "PTS" and max(_values(hit)) > LOWEST_SCORE
    if is_large and results and (sentence.is_first or len(when.quarters) < 2) and not _is_running(hit, when):
        result = min(results, key=lambda claim: abs(claim.span[0] - hit.span()[0]))
        return _both(hit, result.subjects[0], result.others[0], not result.value, column, TONIGHT)

    if column == "PTS" and when.quarters:
        is_whole_part = not (is_large and len(when.quarters) == 1) and not (
            when.quarters[0] > 1 and _is_running(hit)
        )
        is_score = is_whole_part and not hit.focus.on_players
    elif column == "PTS":
        is_score = bool(
            is_large and when == TONIGHT and _FINAL.search(sentence.text) and not _is_running(hit)
        )
    else:
        is_score = not hit.focus.on_players
    verbs = [sentence.index(match.end()) for match in OUTSCORES.finditer(hit.before)]
    other = sentence.opponent(team, verbs[-1] if verbs else hit.first())
    if not is_score or other is None:
        return []
    # The turnover battle is won with the lower number.
    has_fewer = _LOSING.search(hit.clause) or (column == "TO" and _WINNING.search(hit.clause))
    return _both(hit, team, other, bool(has_fewer), column, when)


def _is_running(hit: Hit, when: When | None = None) -> bool:
    """Whether this is the score at some moment, and not of a whole stretch."""
    return (when is None or bool(when.quarters)) and bool(_RUNNING.search(hit.clause.partition(", to ")[0]))


def _both(hit: Hit, team: Mention, other: Mention, has_fewer: bool, column: str, when: When) -> list[Claim]:
    if other.entity == team.entity and (rival := hit.sentence.roster.opponent(team.entity)):
        # In "the Hawks outscored the Hawks 30 - 20", the second number is still the opponent's.
        other = Mention(rival, other.span, named=False)
    # Writers put the higher number first whoever is the subject, so the verb decides whose it is.
    first, second = _values(hit)
    order = (other, team) if has_fewer and first > second else (team, other)
    column, when = team_column(column, when)
    return [
        Claim(column, (owner,), float(hit(group)), hit.span(group), when)
        for owner, group in zip(order, ("first", "second"), strict=True)
    ]


def _margins(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    for hit in sentence.find(_MARGIN):
        team, column, when = hit.focus.team, category(hit), period(hit)
        is_running = _RUNNING.search(hit.clause) or " advantage " in hit.clause
        is_about_teams = not hit.focus.on_players and hit.focus.pool == "team"
        if team and column and is_about_teams and (is_running or _DECIDED.search(hit.clause)):
            if hit().endswith(("win", "victory", "loss", "defeat")):
                when = TONIGHT if hit.when.scope == "tonight" else OTHER_TIME
            elif is_running and not (when.quarters[:1] == (1,) and _AT_A_BREAK.search(hit.clause)):
                when = OTHER_TIME
            group = str(hit.match.lastgroup)
            taken.add(hit.first(group))
            yield Claim("MARGIN", (team,), float(hit(group)), hit.span(group), when, column=column)
