"""Rules for figures that belong to one player or team: "20 points", "9 - of - 19", "46 percent from the field"."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from t2tlib.metrics.extraction.claims import OTHER_TIME, TONIGHT, Bound, Claim, Mention, Pool, When
from t2tlib.metrics.extraction.patterns import pattern
from t2tlib.metrics.extraction.sentence import Hit, Sentence

LOWEST_SCORE = 55
"""A team's points below this are from some part of a game, and above it from no single quarter."""

NOUNS = {
    "OREB": r"offensive (?:rebounds?|boards?)",
    "DREB": r"defensive (?:rebounds?|boards?)",
    "PTS": r"points?|pts",
    "REB": r"rebounds?|boards?|rebs?|caroms",
    "AST": r"assists?|dimes?|helpers|asts?",
    "STL": r"steals?|swipes|thefts|stls?",
    "BLK": r"blocks?|blocked shots?|swats|rejections|blks?",
    "TO": r"turnovers?|giveaways",
    "MIN": r"minutes?|mins?",
    "PF": r"(?:personal )?fouls",
    "FG3A": r"3pt (?:attempts|tries)",
    "FTA": r"free throw attempts|trips to the (?:free throw )?line",
    "FGA": r"(?:shot|field goal) attempts|shots",
    "FG3M": r"threes|3pt (?:field goals|shots|makes|baskets)",
    "FTM": r"free throws",
    "FGM": r"field goals",
}
NOUN = "|".join(f"(?P<{column}>{words})" for column, words in NOUNS.items())
_ADJECTIVE = r"(?:(?:total|combined|team|made|big|quick|efficient|productive|costly|bench|plus|or more) )?"
_HIGH = r"(?:(?:(?:game|team|season|career) (?:high|best) )?)"

_FILLER = (
    r"(?:(?:\( # percent \)|\( # - # \)|shooting|success rates?|clip|mark|night|effort|performance|shots?|attempts"
    r"|tries|of (?:his|their|its)|as a team|overall|from|on|of|in|at|the|his|their|out) )*?"
)
_FROM = {
    "FG3": r"3pts?|3p|3fg|threes|from 3|deep|distance|downtown|long (?:range|distance|balls?)|outside|perimeter"
    r"|(?:beyond|behind) the (?:arc|3pt|line)|the arc",
    "FT": r"fts?|free throws?|(?:charity )?stripe|(?:foul )?line|freebies",
    "FG": r"fgs?|field|floor",
}
_SHOT_KIND = pattern(rf"^{_FILLER}(?:{'|'.join(f'(?P<{kind}>{words})' for kind, words in _FROM.items())})")
_ANY_SHOTS = pattern(r"^(?:shooting|shots|attempts|of (?:his|their) (?:shots|attempts)|overall)")
_SHOOTS = pattern(
    r"(?:shot|shooting|shoot|on|went|going|hit|hitting|made|making)(?: just| only| an?(?: \w+)?)?$"
)
_TOPIC = pattern(r"(?P<FG3>3pt|threes|the arc|from deep|long range)|(?P<FT>free throws?|stripe)")

_SHOTS = pattern(r"(?P<made>#) (?P<link>-|(?:of|for|out of)(?: (?:his|their|its|the))?) (?P<tried>#)")
_PERCENT = pattern(r"(?P<value>#) percent")
_TWO_PERCENTS = pattern(r"(?P<first>#)(?: percent)? and (?P<second>#) percent(?= [^,]* and )")
_COUNT = pattern(rf"(?P<value>#) {_ADJECTIVE}{_HIGH}(?:{NOUN})")
_LISTED = pattern(rf"(?P<values>#(?: , #)*(?: ,)? and #) (?:{NOUN})")
_BARE = pattern(
    r"(?P<value>#)(?= (?:[,.;)]|and|of (?:his|their) own|off the bench|on|in|apiece|a piece|each|for|from|by"
    r"|to|while|as|with|respectively|attempts|times) )"
)
_SCORES = pattern(
    r"(?:scor(?:ed|ing|e)|poured in|dropped|dropping)(?: just| only| another| an? \w+ high(?: of)?)?$"
)
_ADDS = pattern(
    r"(?:add(?:ed|ing)|\w+(?:ed|ing) in|had|with|contributed|tallied|PLAYER \()(?: just| only| another)?$"
)
_COMPARES = pattern(
    r"(?:commit(?:ted|ting)|had|with|to|record(?:ed|ing)|forc(?:ed|ing)|TEAM(?: 's| ')?)(?: just| only)?$"
)
_SCORELESS = pattern(r"(?:held|went|was) (?P<value>scoreless)")

_NOT_A_TOTAL = pattern(
    r"^(?:lead|deficit|win|victory|loss|defeat|margin|advantage|edge|cushion|game|games|contest|run|swing|mark|plateau"
    r"|threshold|barrier|favorites?|underdogs?|blowout|hole|gap|difference|differential|spread|play|guards?|efforts"
    r"|(?:road|home) \w+|shy|short|away|more|fewer|less|better|ahead|behind|of (?:the|each|a)|or (?:fewer|less)|(?:\w+ (?:quarter|half)|halftime) (?:lead|deficit|advantage)"
    r"|in the paint|in transition|(?:off|from|on) (?:of )?(?:# |the |TEAM )*(?:turnovers|fast)|at the (?:free|line)"
    r"|from the (?:free|line|charity)|left|remaining|to go|to play|into|later|per|stretch|span|of (?:overtime|regulation))"
)
_DIFFERENCE = pattern(
    r"(?:by|within|(?:were|was|being|TEAM|quarter) (?:down|up)|between # and|trailed|trailing|final|first|last|opening|next|plus|minus|of (?:the|those)"
    r"|the (?:team|TEAM) 's?)(?: just| only| a| as many as| at least| over| more than| nearly)?$"
)
_LED_BY = pattern(r"(?:were|was|,) (?:led|paced|followed|fueled|aided) by(?: an?)?$")
_SHARE = pattern(r"# of (?:his|their)(?: \w+ high)?$")
_BOUNDS: tuple[tuple[re.Pattern[str], Bound], ...] = (
    (
        pattern(r"(?:at least|more than|over|above|better than|north of|topped|eclips\w+|surpass\w+)$"),
        "at least",
    ),
    (pattern(r"(?:under|below|less than|fewer than|sub|no more than)$"), "at most"),
    (pattern(r"(?:nearly|almost|about|around|roughly|close to)$"), "about"),
)
_AT_LEAST = pattern(r"^(?:\w+ )?(?:plus|or (?:more|better))")
_SOURCE = pattern(
    r"^(?:(?:#|,|and|an?|\w+s|point|rebound|assist|double|effort|performance|night|outing|off the bench|apiece|each"
    r"|\( [^)]* \)) )*?(?:from|by|out of) (?:the |[a-z]+ ){0,2}?(?P<source>PLAYER|TEAM)"
)
_RESTRAINS = pattern(
    r"(?:h[eo]ld(?:ing)?|limit(?:ed|ing)?|forc(?:ed|ing|e)|allow(?:ed|ing)?|kept|keeping) (?:the )?(?:[a-z]+ )??"
    r"(?P<whom>TEAM|PLAYER|them|opponents?|visitors|hosts)(?: \( # - # \))? (?:to|into)"
)
_CONCEDES = pattern(
    r"(?:forc(?:ed|ing|e)|caus(?:ed|ing)|allow(?:ed|ing)?|gave up|giving up|surrender\w*|elicit\w*|off(?: of)?)(?: just| only)?$"
)
_POSSESSOR = pattern(
    r"(?:(?P<whose>TEAM|PLAYER) 's?|to (?:the )?(?P<team>TEAM))(?: just| only| an?)?(?: \w+ high)?$"
)
_EACH = pattern(r"each|apiece|a piece|both|all|(?:pair|trio) of|matching|identical")
_TOGETHER = pattern(r"combin\w+|together|between them")
_SHARED = pattern(r"combin\w+ (?:for|to|with \w+ (?:for|to))(?: (?:#|[a-z]+|[,(-]|\)))*$")
_NEW_PREDICATE = re.compile(r" (?:while|but|as|they|he|and \w+ed|and shot|and the TEAM|, \w+ing) ")


class _Figure(NamedTuple):
    index: int
    column: str
    end: int
    """The last word of the phrase that holds the number."""
    listed: bool = False
    """Its noun comes after a later number, as for the 11 in "11 and 10 points"."""


def figures(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    """The claims of the numbers whose positions are not in `taken`."""
    found: dict[int, _Figure] = {}
    for rule in (_shots, _percentages, _counts, _lists, _bare_numbers):
        for figure in rule(sentence, found):
            if figure.index not in taken:
                found.setdefault(figure.index, figure)
    alike: dict[tuple[tuple[Mention, ...], Pool, str], list[_Figure]] = defaultdict(list)
    for _, figure in sorted(found.items()):
        alike[*_owners(sentence, figure), figure.column].append(figure)
    for (owners, pool, _), members in alike.items():
        # As many figures of one kind as players: "Cole and Ajinca had 11 and 10 points , respectively".
        one_each = len(owners) == len(members) > 1 and not _TOGETHER.search(sentence.text)
        for position, figure in enumerate(members):
            if one_each:
                yield from _claims(sentence, figure, (owners[position],), pool)
            elif owners and not (figure.listed and len(owners) == 1):
                yield from _claims(sentence, figure, owners, pool)


def shot_kind(after: str) -> str | None:
    match = _SHOT_KIND.match(after)
    return match and match.lastgroup


def _topic(hit: Hit) -> str:
    """The kind of shot when the words after a figure do not give it: the last one that the sentence raised."""
    if _ANY_SHOTS.match(hit.after):
        return "FG"
    raised = [match.lastgroup for match in _TOPIC.finditer(hit.before)]
    return (raised and not re.search(" (?:field|floor) ", hit.before) and raised[-1]) or "FG"


def _shots(sentence: Sentence, _: dict[int, _Figure]) -> Iterator[_Figure]:
    for hit in sentence.find(_SHOTS):
        kind = shot_kind(hit.after)
        is_spelt_out = hit("link") != "-" or hit.before.endswith((" shot ", " shooting "))
        stands_alone = is_spelt_out and re.match(r" (?:[,.()]|and|for|in|to|on) ", hit.after)
        if not kind and (_ANY_SHOTS.match(hit.after) or (stands_alone and _SHOOTS.search(hit.before))):
            kind = _topic(hit)
        if kind:
            yield _Figure(hit.first("made"), f"{kind}M", hit.last())
            yield _Figure(hit.first("tried"), f"{kind}A", hit.last())


def _percentages(sentence: Sentence, found: dict[int, _Figure]) -> Iterator[_Figure]:
    for hit in sentence.find(_TWO_PERCENTS):
        for group, kind in (
            ("first", shot_kind(hit.after)),
            ("second", shot_kind(hit.after.partition(" and")[2])),
        ):
            if kind:
                yield _Figure(hit.first(group), f"{kind}_PCT", hit.last())
    for hit in sentence.find(_PERCENT):
        kind = shot_kind(hit.after)
        if re.search(r" (?:threes|3pt \w+) on $", hit.before):
            kind = "FG3"
        elif hit.before.endswith(" ( ") and (
            shots := found.get(hit.first() - 2) or _latest(found, hit.first())
        ):
            kind = shots.column[:-1] if shots.column[:-1] in _FROM else kind
        elif not kind and re.match(r" (?:and|to) \d+ percent ", hit.after):
            continue
        elif not kind and (earlier := _latest(found, hit.first())) and earlier.column.endswith("_PCT"):
            kind = "FG" if _ANY_SHOTS.match(hit.after) else earlier.column.removesuffix("_PCT")
        elif not kind and (_ANY_SHOTS.match(hit.after) or _SHOOTS.search(hit.before)):
            kind = _topic(hit)
        if kind:
            yield _Figure(hit.first(), f"{kind}_PCT", hit.last())


def _latest(found: dict[int, _Figure], index: int) -> _Figure | None:
    return found.get(max((position for position in found if position < index), default=-1))


def _counts(sentence: Sentence, _: dict[int, _Figure]) -> Iterator[_Figure]:
    for hit in sentence.find(_COUNT):
        column = str(hit.match.lastgroup)
        shared_effort = hit.after.startswith(" efforts ") and re.search(" (?:pair|trio) of $", hit.before)
        is_difference = _DIFFERENCE.search(hit.before) and not _LED_BY.search(hit.before)
        if (
            hit.before.endswith(" - ")
            or is_difference
            or (_NOT_A_TOTAL.match(hit.after) and not shared_effort)
        ):
            continue
        if column in ("FG3M", "FTM", "FGM") and re.search(
            r" (?:attempt\w+|took|taking|shot)(?: \w+)? $", hit.before
        ):
            column = f"{column[:-1]}A"
        elif column == "FGA":
            if re.search(r" block(?:ed|ing) $", hit.before):
                column = "BLK"
            elif not re.search(r" (?:on|took|taking|attempt\w+|needed)(?: just| only)? $", hit.before):
                continue
            elif kind := shot_kind(hit.after):
                column = f"{kind}A"
        yield _Figure(hit.first(), column, hit.last())
    for hit in sentence.find(_SCORELESS):
        yield _Figure(hit.first("value"), "PTS", hit.last())


def _bare_numbers(sentence: Sentence, found: dict[int, _Figure]) -> Iterator[_Figure]:
    """Numbers whose noun is understood: "Wall scored 20 and Beal added 12", "while committing 9 of their own"."""
    for hit in sentence.find(_BARE):
        if hit.first() in found or re.match(r" (?:for|to) \d", hit.after):
            continue
        earlier = _latest(found, hit.first())
        if _SCORES.search(hit.before):
            yield _Figure(hit.first(), "PTS", hit.last())
        elif hit.focus.on_players:
            if _ADDS.search(hit.before) and not hit.after.startswith((" from", " times", " attempts")):
                same_player = earlier and sentence.focus[earlier.index].owners == hit.focus.owners
                counted = {figure.column for figure in found.values() if figure.index < hit.first()}
                if not same_player and (not counted or "PTS" in counted):
                    yield _Figure(hit.first(), "PTS", hit.last())
        elif earlier and earlier.column in NOUNS and _COMPARES.search(hit.before):
            yield _Figure(hit.first(), earlier.column, hit.last())


def _lists(sentence: Sentence, _: dict[int, _Figure]) -> Iterator[_Figure]:
    for hit in sentence.find(_LISTED):
        if not re.search(r" (?:-|of|for|between) $", hit.before):
            for index in range(hit.first(), hit.last("values")):
                if sentence.words[index].text[0].isdigit():
                    yield _Figure(index, str(hit.match.lastgroup), hit.last(), listed=True)


def _owners(sentence: Sentence, figure: _Figure) -> tuple[tuple[Mention, ...], Pool]:
    focus = sentence.focus[figure.index]
    before = sentence.before(figure.index)
    if match := _POSSESSOR.search(before):
        return Hit(sentence, match).mentions("whose" if match["whose"] else "team"), "team"
    if not focus.on_players or re.search(
        r" (?:got|received|getting|pair of \d+|by a) ", sentence.before(figure.index + 1)
    ):
        if match := _SOURCE.match(sentence.after(figure.end)):
            offset = len(sentence.text) - len(sentence.after(figure.end))
            return sentence.mentions(sentence.index(offset + match.start("source"))), "team"
    if not focus.on_players and " compared to " in before and sentence.after(figure.end).startswith(" for "):
        return _opposed(sentence, focus.team, figure.index), "team"
    for match in _RESTRAINS.finditer(before):
        if not _NEW_PREDICATE.search(before, match.end()):
            if named := Hit(sentence, match).mentions("whom"):
                return named, "team"
            return _opposed(sentence, focus.team, figure.index), "team"
    if not focus.on_players and _CONCEDES.search(before):
        return _opposed(sentence, focus.team, figure.index), "team"
    return focus.owners, focus.pool


def _opposed(sentence: Sentence, team: Mention | None, index: int) -> tuple[Mention, ...]:
    other = team and sentence.roster.opponent(team.entity)
    return (Mention(other, sentence.span(index), named=False),) if other else ()


def _bound(sentence: Sentence, figure: _Figure) -> Bound:
    if _AT_LEAST.match(sentence.after(figure.index)):
        return "at least"
    before = sentence.before(figure.index)[-24:]
    if figure.column == "MIN" and before.endswith(" over "):
        return "exactly"  # "20 points over 31 minutes"
    return next((bound for cue, bound in _BOUNDS if cue.search(before)), "exactly")


def team_column(column: str, when: When) -> tuple[str, When]:
    """The name of a player's column for a whole team. A quarter's points have a column of their own."""
    if column == "PTS" and len(when.quarters) == 1:
        return f"TEAM-PTS_QTR{when.quarters[0]}", TONIGHT
    return "TEAM-TOV" if column == "TO" else f"TEAM-{column}", when


def _claims(sentence: Sentence, figure: _Figure, owners: tuple[Mention, ...], pool: Pool) -> Iterator[Claim]:
    text = sentence.words[figure.index].text
    value = 0.0 if text == "scoreless" else float(text)
    column, when, span = figure.column, sentence.when(figure.index), sentence.span(figure.index)
    bound = _bound(sentence, figure)
    if when.quarters and _SHARE.search(sentence.before(figure.index)):
        when = TONIGHT  # the 22 of "17 of his 22 points in the fourth quarter"
    if when.scope == "next" or ("." in text and not column.endswith("_PCT") and when.measure != "average"):
        when = OTHER_TIME
    if owners[0].entity.is_team:
        if column == "MIN":
            return
        if re.match(r" (?:bench \w+|\w+ (?:off|from) (?:the|their) bench) ", sentence.after(figure.index)):
            pool = "bench"
        if column == "PTS" and when == TONIGHT and pool == "team" and value < LOWEST_SCORE:
            when = OTHER_TIME
        column, when = team_column(column, when)
    elif len(owners) == 1 and _SHARED.search(sentence.before(figure.index)) and when == TONIGHT:
        when = OTHER_TIME  # a total with somebody whom we could not name, or over several games
    elif (
        len(owners) > 1
        and _EACH.search(sentence.text)
        and not _TOGETHER.search(sentence.before(figure.end + 1))
    ):
        yield from (Claim(column, (owner,), value, span, when, bound) for owner in owners)
        return
    elif len(owners) > 1 and not _TOGETHER.search(sentence.text):
        when = OTHER_TIME  # each, or together? The words do not say.
    yield Claim(column, owners, value, span, when, bound, pool)
