"""Tells tonight's figures from averages, earlier games, parts of the game and the games to come."""

import re

from t2tlib.domains.basketball.extraction.claims import OTHER_TIME, TONIGHT, Measure, When
from t2tlib.domains.basketball.extraction.patterns import GAMES, ORDINAL, ORDINALS, pattern, whole_number

_CLAUSE_BREAK = pattern(
    r"[;:]|\((?= [^)]* (?:half|quarter) \) )|(?<=half )\)|(?<=quarter )\)"
    r"|while|but|though|although|whereas|despite|after(?! (?:#|the first|the opening|halftime))"
    r"|before(?! half)"
    r"|because|when|where|which|who|including|compared|en route"
    r"|(?:below|above|than|to)(?= (?:his|their|its) (?:season )?average)|with(?= # (?:of|coming))"
    r"|as(?= (?:he|they|it|his|their|the|PLAYER|TEAM) )"
    r"|and(?= (?:he|they|it|is|was|has|have|will|now|\w+ed|put|PLAYER|TEAM|the TEAM) )"
    r"|,(?= (?:and (?!#)|so |a |an |his |he |they |it |the |with |had |\w+ed |PLAYER "
    r"|TEAM |(?:\w+ly |out )?\w+ing ))"
)
_NEXT = pattern(
    r"will|'ll|on deck|(?<!was )(?:up next|next up)|awaits?|upcoming|next "
    r"(?:game|contest|matchup|fixture|test|opponent|play|plays|faces|hosts|# games)"
    r"|heads?(?= (?:back|home|to|out|on|into|north|south|east|west) )|travels?|welcomes?|takes? on"
    r"|(?<=TEAM )(?:hosts|visits|faces)"
    r"|(?:TEAM|they|now|next) (?:now |next |then |also )?(?:host|visit|face|play|plays|return|returns"
    r"|continue their"
    r"|(?:remains?|stays?) (?:at )?home|(?:are|'re|is) (?:back |at )?home"
    r"|(?:remains?|stays?|are|'re) on the road)"
    r"|teams play|(?:days?|night) off|back in action|looks? to"
)
_WINDOW = pattern(
    r"(?:last|past|previous|prior) (?P<games>#)(?! "
    r"(?:minutes|seconds|quarters|seasons|meetings|matchups|years|weeks|months|days))"
    rf"|(?:last|past) (?P<pair>pair|couple) of {GAMES}"
)
_SAME_WINDOW = pattern(r"(?:that|this|the|a) (?:same )?(?:span|stretch)|those (?:# )?(?:games|contests)")
_IN_A_ROW = pattern(
    rf"(?:his|posted|recorded) (?P<count>{ORDINAL}|#) (?:straight|consecutive|(?:\w+ ){{1,3}}in a row)"
)
_AVERAGE = pattern(
    r"averag\w+|per (?:game|contest|night|outing)|(?:points|rebounds|assists) a (?:game|night)|[pra]pg"
)
_TOTAL = pattern(r"combin\w+|total\w*")
_EACH = pattern(r"in (?:each|both|all) of (?:his|their|the)")
_EVERY_GAME = pattern(rf"in (?:(?P<games>#) )?(?:straight|consecutive|back to back) {GAMES}")
_NOW = pattern(r"has|have|'s|'ve")
_LAST_GAME = pattern(r"in (?:his|their) (?:previous|last) (?:game|outing|contest)(?= [.,] )")
_SEASON = pattern(r"(?:on|for) the (?:season|year)|this (?:season|year)|season averages?")
_PERFECT = pattern(
    r"(?:has|have|'ve|(?:he|who|PLAYER) 's|(?:he|who|they) 'd)(?: "
    r"(?:now|also|only|n't|not|yet|still|already|\w+ly))*"
    r" (?:\w+ed|been|had|shot|hit|made|won|lost|gone|put|done|seen|taken|given|held|led|to)"
    r"|(?:is|are|'s|'re)(?: (?:now|also|only|still))* (?:shooting|scoring|allowing|putting|posting|giving)"
    r"|had (?:previously |not |n't )?(?:\w+ed|been|won|lost|gone|shot)(?! (?:just |only )?0\d)"
)
_ELSEWHEN = pattern(
    rf"(?:last|previous|prior) (?:game|outing|contest|meeting|season|year|week|month|night|time|DAY)"
    rf"|(?:in|during|for|of|since) (?:january|february|march|april|october|november|december|the month)"
    r"|(?:came|coming|come|comes|heading|going|checked) (?:in to|into|in(?! (?:with|off))) "
    r"(?!the (?:fourth|final|half))\w+"
    r"|coming off(?! (?:of )?the bench)|enter(?:ed|ing)(?! the (?:fourth|final))|ago|earlier|^after "
    r"(?:\w+ing|an?)|follow(?:ing)? up (?:his|a)"
    rf"|(?:straight|consecutive|back to back) {GAMES}|in (?:# of|each of|all #|both) "
    rf"|(?:his|their) first # {GAMES}"
    rf"|(?:in|over|through|across) (?:his |their |the |those )?# {GAMES}|career (?!high|best|night)\w+"
    r"|of late|lately"
    rf"|(?:previous|prior|old) (?:season|career) (?:high|best)|so far"
)
# "... for the third time in his last four games" counts tonight in, and dates no figure before it.
_TALLY = pattern(
    rf"(?:his|their|the|(?:TEAM|PLAYER) 's?) {ORDINAL} "
    r"(?:(?:straight |consecutive )?(?:double|triple)|straight|consecutive|time|win|victory|loss|game"
    r"|\d+ point)"
)
_THRESHOLD = pattern(r"# (?:plus |or more )?(?:points?|rebounds?|assists?|threes)")
_MOMENT = pattern(
    r"(?:overtime|ot)(?! (?:win|victory|loss|defeat|thriller))|extra (?:period|session|frame)"
    r"|(?:final|first|last|opening) "
    r"(?:# |few )?(?:minutes?|seconds)"
    r"|(?:minutes?|seconds|\d+:\d+) (?:left|remaining|to go|to play)|at (?:1|any) point|at times|as "
    r"(?:many|much) as"
    r"|down the stretch|midway|(?:early|late) in|each quarter|every quarter|quarters? (?:apiece|each)"
)
_QUARTER = r"(?:quarter|period|frame|stanza)"
_PARTS: tuple[tuple[re.Pattern[str], tuple[int, ...]], ...] = tuple(
    (pattern(source), quarters)
    for source, quarters in (
        (rf"(?:second and third|middle 2) {_QUARTER}s", (2, 3)),
        (
            rf"(?:first|after|through) 3 {_QUARTER}s|(?:into|entering|entered|enter|start) the "
            r"(?:fourth|final)",
            (1, 2, 3),
        ),
        (
            rf"(?:second|2nd) half|final (?:2 {_QUARTER}s|24 minutes)|third and fourth|after "
            r"(?:halftime|the break)",
            (3, 4),
        ),
        (
            rf"(?:first|1st|opening) (?:half|2 {_QUARTER}s|24 minutes)|half ?time|intermission"
            r"|(?:at|by|into) the (?:half|break)|at half",
            (1, 2),
        ),
        (
            rf"(?:first|1st|opening|after 1) {_QUARTER}|(?:first|opening) 12 minutes|in the first(?= [,.] )",
            (1,),
        ),
        (rf"(?:second|2nd) {_QUARTER}|in the second(?= (?:[,.]|and|to) )", (2,)),
        (rf"(?:third|3rd) {_QUARTER}|in the third", (3,)),
        (rf"(?:fourth|4th|final|last) {_QUARTER}|(?:final|last) 12 minutes|in the fourth", (4,)),
    )
)
_MENTIONS_PART = pattern(
    rf"{_QUARTER}s?|half|halftime|intermission|break|(?:12|24) minutes|the (?:{'|'.join(ORDINALS[:4])})"
)
_BACK_TO_TONIGHT = pattern(
    r"tonight|in this (?:1|game|contest)|on the night|in the (?:win|loss|victory|defeat)|DAY"
)
# A clause that opens like this has no tense of its own.
_DEPENDENT = pattern(r"^(?:, (?:\w+ly |out )?\w+ing|while (?:also )?\w+ing|including|, and|compared|where)")
_SECOND_VERB = pattern(r"^and (?:\w+ed|put)")
_FRONTED = pattern(r"^(?:over|in|during|through|across|for|since|on)")


def split_clauses(text: str) -> list[tuple[int, int]]:
    """Each clause as character offsets into `text`, with the spaces around it."""
    starts = sorted({0, *(match.start() for match in _CLAUSE_BREAK.finditer(text))})
    return list(zip(starts, [*(start + 1 for start in starts[1:]), len(text)], strict=True))


def timeframes(clauses: list[str], window: int) -> tuple[list[When], int]:
    """When each clause is set, and the `window` after the last: how many games "that span" would be."""
    whens: list[When] = []
    for index, clause in enumerate(clauses):
        window = _window(clause) or window
        when = _timeframe(clause, window)
        if index > 0:
            is_fronted = index == 1 and bool(_FRONTED.match(clauses[0]))
            when = _inherited(clause, when, clauses[index - 1], whens[-1], is_fronted)
        whens.append(when)
    return whens, window


def _inherited(clause: str, own: When, earlier: str, previous: When, is_fronted: bool) -> When:
    """A clause without a tense of its own shares that of the `earlier` one."""
    if previous.scope == "next":
        return own if own.quarters or own.measure == "average" else previous
    if previous.scope == "tonight":
        carries_on = is_fronted or bool(_DEPENDENT.match(clause))
    else:
        # A mere aside sets no time for what follows: "returned after missing the last game , scoring 14".
        sets_time = previous.measure == "average" or _PERFECT.search(earlier) or _FRONTED.match(earlier)
        sets_time = sets_time or _SAME_WINDOW.search(earlier)
        is_linked = _DEPENDENT.match(clause) or _SECOND_VERB.match(clause)
        carries_on = is_fronted or bool(sets_time and is_linked and not earlier.startswith(" who "))
    if not carries_on:
        return own
    if own == TONIGHT and not _BACK_TO_TONIGHT.search(clause):
        return previous._replace(measure=_measure(clause) or previous.measure) if previous != TONIGHT else own
    if own.scope == "other" and previous.scope in ("recent", "season") and (own.measure or is_fronted):
        return previous._replace(measure=own.measure)
    return own


def _window(clause: str) -> int:
    if match := _WINDOW.search(clause):
        return whole_number(match["games"] or "2")
    match = _IN_A_ROW.search(clause)
    return whole_number(match["count"]) if match else 0


def _measure(clause: str) -> Measure | None:
    if _AVERAGE.search(clause):
        return "average"
    return "each" if _EACH.search(clause) else "total" if _TOTAL.search(clause) else None


def _timeframe(clause: str, window: int) -> When:
    if _NEXT.search(clause):
        return When("next")
    if tally := _TALLY.search(clause):
        if _THRESHOLD.search(clause, tally.start()) and not tally[0].endswith(("double", "triple")):
            return OTHER_TIME
        clause = clause[: tally.start() + 1]
    measure = _measure(clause)
    if _WINDOW.search(clause) or _SAME_WINDOW.search(clause):
        before = bool(window) and " previous " in clause
        return When("recent" if window else "other", games=window, measure=measure, until_tonight=before)
    if measure == "average":
        return When("season" if _SEASON.search(clause) else "other", measure=measure)
    if (match := _EVERY_GAME.search(clause)) and _NOW.search(clause):
        return When("recent", games=whole_number(match["games"] or "2"), measure="each")
    if _LAST_GAME.search(clause):
        return When("recent", games=1, measure="each", until_tonight=True)
    if _PERFECT.search(clause) or _ELSEWHEN.search(clause):
        return When("other", measure=measure)
    return part_of_game(clause)


def part_of_game(words: str) -> When:
    """The quarters that `words` name; the whole game if they name none."""
    if _MENTIONS_PART.search(words):
        found = [(match, quarters) for cue, quarters in _PARTS if (match := cue.search(words))]
        if found:
            match, quarters = min(found, key=lambda pair: pair[0].start())
            rest = words[: match.start()] + words[match.end() :]
            return OTHER_TIME if _MOMENT.search(rest) else When(quarters=quarters)
        if re.search(rf" {_QUARTER}s? ", words):
            return OTHER_TIME
    return OTHER_TIME if _MOMENT.search(words) else TONIGHT
