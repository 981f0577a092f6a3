"""Rules for figures that set two teams against each other: records, scores, margins, and who won."""

from __future__ import annotations

import re
from collections.abc import Iterator

from t2tlib.metrics.extraction.claims import OTHER_TIME, TONIGHT, Claim, Mention, When
from t2tlib.metrics.extraction.figures import LOWEST_SCORE, shot_kind, team_column
from t2tlib.metrics.extraction.patterns import pattern
from t2tlib.metrics.extraction.sentence import Hit, Sentence
from t2tlib.metrics.extraction.timeframes import part_of_game

_RECORD = pattern(r"(?P<team>TEAM)(?: 's?)? \( (?P<wins>#) - (?P<losses>#)(?= [),] )")
_NEW_RECORD = pattern(
    r"(?:improv\w+|mov\w+|f[ae]ll\w*|drop\w*)(?: their record)? to (?P<wins>#) - (?P<losses>#)"
    r"(?= (?:[.,]|overall|on the (?:season|year)|this season|with) )"
)
_BEATS = (
    r"defeat(?:ed|ing|s)?|beat(?:ing|s)?|down(?:ed|ing)|topp(?:ed|led)|edged(?: out| past)?|rout(?:ed|ing)|crushed"
    r"|(?:took|take|taking) down|blew (?:out|past)|knocked off|(?:held|hold|fended) off|outlasted|bested|upset|stunned"
    r"|dismantled|demolished|trounced|throttled|dispatched|overcame|(?:got|slipped|slid|cruised|squeaked) (?:past|by)"
    r"|prevailed (?:over|against)|(?:win|victory)(?: DAY)?(?: night)? (?:over|against)|took care of"
)
_LOSES = r"(?:lost|fell|falling|losing|loss|succumbed)(?: # - #)?(?: at home| on the road)? (?:to|against)|(?:defeated|beaten|blown out) by"
_THE_TEAM = r"(?:(?:the|an?) )?(?:[a-z]+ ){0,2}?(?P<other>TEAM)"
_RESULT = pattern(rf"(?:(?P<loses>{_LOSES})|(?P<beats>{_BEATS})) {_THE_TEAM}")
_OUTSCORES = pattern(r"(?P<passive>(?:were|was|being|getting|got|been) )?(?P<verb>out ?scor(?:ed|ing|e))")
_PAIR = pattern(r"(?P<first>#) (?:-|to) (?P<second>#)")
_NO_SCORE = pattern(r"^(?:\w+ )?(?:run|spurt|record|start|percent|margins|season)")
_MARGIN = pattern(
    r"by (?:just |only )?(?P<by>#)(?: points?)?(?= (?:[,.]|in|at|after|over|on|during|head\w+|going|entering) )"
    r"|(?P<size>#) point (?:road |home |blowout )?(?P<noun>win|victory|loss|defeat|(?:halftime )?(?:lead|deficit|advantage))"
)
_CATEGORIES = pattern(
    r"(?P<none>paint|fast ?break|transition|second chance|off (?:of )?turnovers|bench|reserves|starters|free throws?"
    r"|line|3pt|threes|arc|series|(?:offensive|defensive) (?:rebound\w*|glass|boards)|steals?|blocks?|ratio)"
    r"|(?P<REB>(?:out)?rebound\w*|glass|boards)|(?P<AST>(?:out)?assist\w*)|(?P<TO>turnovers?)"
)
_LOSING = pattern(
    r"trail\w+|down(?! the| TEAM)|deficit|behind|lost|losing|fell|loss|defeat(?! the| TEAM)"
    r"|(?:were|was|being|getting|got|been) (?:out ?\w+ed|defeated|beaten|blown out)"
)
_STANDING = pattern(r"lead|led|leading|trail\w+|deficit|up|down|ahead|tied?")
_FINAL = pattern(r"w[io]n|victory|loss|lost|defeat|fell|final|score of|prevail\w*|blowout|rout|triumph")


def scores(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    """The claims of records, scores and margins. Adds the positions of their numbers to `taken`."""
    yield from _records(sentence, taken)
    results = list(_results(sentence))
    for claim in (*results, *_outscoring(sentence)):
        yield claim
        for other in claim.others:
            if other.named:
                yield Claim("OPPONENT", claim.subjects, True, other.span, others=(other,))
    for hit in sentence.find(_PAIR):
        is_shooting = shot_kind(hit.after) or hit.after.startswith(" shooting ")
        if hit.first() not in taken and not is_shooting and (claims := list(_pair(hit, results))):
            taken.update((hit.first(), hit.last()))
            yield from claims
    yield from _margins(sentence, taken)


def _records(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    for hit in (*sentence.find(_RECORD), *sentence.find(_NEW_RECORD)):
        team = hit.mentions("team")[0] if hit.match.re is _RECORD else hit.focus.team
        if team:
            is_elsewhere = team.entity.side is None and hit.when.scope != "tonight"
            for group, column in (("wins", "TEAM-WINS"), ("losses", "TEAM-LOSSES")):
                taken.add(hit.first(group))
                when = OTHER_TIME if is_elsewhere else TONIGHT
                yield Claim(column, (team,), float(hit(group)), hit.span(group), when)


def _results(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_RESULT):
        team, other = hit.focus.team, hit.mentions("other")
        if not team or team == other[0] or not (sentence.is_first or hit.when == TONIGHT):
            continue
        is_noun = hit().startswith(("win", "victory", "loss"))
        if is_noun and not (other[0].entity.side and team.named):
            continue
        yield Claim(
            "WON", (team,), bool(hit("beats")), hit.span("beats" if hit("beats") else "loses"), others=other
        )


def _period(hit: Hit) -> When:
    """The part of the game that a score belongs to: the one named next after it, or else the last before it."""
    if hit.when.scope != "tonight" and not hit.sentence.clause(hit.first()).count(" outscor"):
        return OTHER_TIME
    following = (
        re.split(r" (?:and|but|while|before|as|to (?!the)|\d+ - \d+) ", hit.after, maxsplit=1)[0] + " "
    )
    if (when := part_of_game(following)) != TONIGHT:
        return when
    if hit.when != TONIGHT:
        return hit.when
    for words in reversed(re.split(r"(?= , )", hit.before)):
        if (when := part_of_game(f"{words} , ")) != TONIGHT:
            return when
    return TONIGHT


def _category(hit: Hit) -> str | None:
    """What a score counts. None for things that the box score does not hold, such as points in the paint."""
    near = _CATEGORIES.match(re.sub(r"^(?: (?:,|in|on|the|from|advantage|edge|margin))*", "", hit.after))
    phrase = re.split(r"(?= (?:and|but|while|as|out ?scor\w+) )", hit.before)[-1]
    clause = next(reversed(list(_CATEGORIES.finditer(phrase))), None)
    is_battle = re.search(r" (?:battle|differential|category) ", hit.before) and " outscor" not in hit.before
    match = near or clause or (_CATEGORIES.search(hit.before) if is_battle else None)
    return "PTS" if not match else None if match.lastgroup == "none" else match.lastgroup


def _outscoring(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_OUTSCORES):
        team, when = hit.focus.team, _period(hit)
        if (
            team
            and not hit.focus.on_players
            and hit.focus.pool == "team"
            and _category(hit) == "PTS"
            and when.quarters
        ):
            other = sentence.opponent(team, hit.last())
            others = (other,) if other else ()
            yield Claim("WON", (team,), not hit("passive"), hit.span("verb"), when, others=others)


def _pair(hit: Hit, results: list[Claim]) -> Iterator[Claim]:
    sentence, team = hit.sentence, hit.focus.team
    values = float(hit("first")), float(hit("second"))
    is_no_score = _NO_SCORE.match(hit.after) or max(values) > 200 or " record " in hit.before[-30:]
    if not team or hit.focus.pool != "team" or is_no_score:
        return
    column, when = _category(hit), _period(hit)
    clause = sentence.clause(hit.first())
    is_large = column == "PTS" and max(values) > LOWEST_SCORE
    is_final = is_large and (
        when == TONIGHT or (results and (sentence.is_first or when.quarters not in ((1, 2), (1, 2, 3))))
    )
    if is_final and results:
        result = min(results, key=lambda claim: abs(claim.span[0] - hit.span()[0]))
        team, other, is_behind, when = result.subjects[0], result.others[0], not result.value, TONIGHT
    else:
        if column is None or (
            column == "PTS" and not when.quarters and not (is_final and _FINAL.search(sentence.text))
        ):
            return
        if (hit.focus.on_players and not is_final) or (
            is_final and re.search(" (?:lead|led|up|tied?) ", clause)
        ):
            return
        is_running = when.quarters[:1] > (1,) and _STANDING.search(clause.partition(" , to ")[0] + " ")
        if column == "PTS" and (is_running or (is_large and len(when.quarters) == 1)):
            return  # the running score at some moment of a later quarter
        verb = max((match.end() for match in _OUTSCORES.finditer(hit.before)), default=None)
        found = sentence.opponent(team, hit.first() if verb is None else sentence.index(verb))
        if found is None:
            return
        other, is_behind = found, bool(_LOSING.search(clause))
        if column == "TO" and re.search(" (?:winning|won) ", clause):
            is_behind = True  # the turnover battle is won with the lower number
    if other.entity == team.entity and (rival := sentence.roster.opponent(team.entity)):
        # In "the Hawks outscored the Hawks 30 - 20", the second number is still the opponent's.
        other = Mention(rival, other.span, named=False)
    # Writers put the higher number first whoever is the subject, so the verb decides whose it is.
    order = (other, team) if is_behind and values[0] > values[1] else (team, other)
    name, when = team_column(column or "PTS", when)
    for owner, group, value in zip(order, ("first", "second"), values, strict=True):
        yield Claim(name, (owner,), value, hit.span(group), when)


def _margins(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    for hit in sentence.find(_MARGIN):
        group = "by" if hit("by") else "size"
        team, when, clause = hit.focus.team, _period(hit), sentence.clause(hit.first())
        column = _category(hit)
        if not team or hit.focus.on_players or hit.focus.pool != "team" or column is None:
            continue
        is_running = re.search(r" (?:lead|led|leading|trail\w+|deficit|advantage|up|down|ahead) ", clause)
        if is_running and when.quarters[:1] != (1,):
            when = OTHER_TIME
        elif is_running and not re.search(r" (?:at|after|into|entering|halftime|through) ", clause):
            when = OTHER_TIME
        elif not (
            is_running or hit("noun") or re.search(rf" (?:out ?\w+|w[io]n\w*|los\w+|{_BEATS}) ", clause)
        ):
            continue
        taken.add(hit.first(group))
        yield Claim("MARGIN", (team,), float(hit(group)), hit.span(group), when, column=column)
