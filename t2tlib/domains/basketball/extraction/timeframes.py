"""Tells tonight's figures from averages, earlier games, parts of the game and the games to come."""

from functools import lru_cache

from t2tlib.domains.basketball.extraction.claims import A_MOMENT, MEETING, OTHER_TIME, TONIGHT, Measure, When
from t2tlib.domains.basketball.extraction.cues import A_QUARTER, THE_REST, find_periods
from t2tlib.domains.basketball.extraction.grammar import IRREGULAR
from t2tlib.domains.basketball.extraction.patterns import GAMES, ORDINAL, OUTCOME, pattern, whole_number

_REMEMBERED = 1 << 14
"""Clauses. Without their names, many recur."""

_PAST = "|".join(sorted(IRREGULAR))
_ADVERB = r"(?:(?:also|still|never|then|even) )?"
_CLAUSE_BREAK = pattern(
    r"[;:]|\((?= [^)]* (?:half|quarter) \) )|(?<=half )\)|(?<=quarter )\)"
    r"|while|but|though|although|whereas|despite|after(?! (?:#|the first|the second|the third|halftime|every"
    r"|each))|before(?! half)|because|when|where|which|who|including|compared|en route"
    r"|(?:below|above|than|to)(?= (?:his|their|its) (?:season )?average)|with(?= # (?:of|coming))"
    rf"|{OUTCOME}"
    r"|as(?= (?:he|they|it|his|their|the|PLAYER|TEAM) )"
    rf"|and(?= (?:he|they|it|now|PLAYER|TEAM|the TEAM|{_ADVERB}(?:\w+ed|{_PAST})) )"
    r"|,(?= (?:and (?!#)|so |a |an |his |he |they |it |the |with |\w+ed |PLAYER "
    rf"|(?:{_PAST}) "
    r"|TEAM |(?:\w+ly |out )?\w+ing ))"
)
_NEXT = pattern(
    r"(?<!i )(?:will|'ll)|on deck|(?<!was )(?:up next|next up)|awaits?|upcoming|next "
    r"(?:game|contest|matchup|fixture|test|opponent|play|plays|faces|hosts|# games)"
    r"|heads?(?= (?:back|home|to|out|on|into|north|south|east|west) )|travels?|welcomes?|takes? on"
    r"|(?<=TEAM )(?:hosts|visits|faces)"
    r"|(?:TEAM|they|now|next) (?:now |next |then |also )?(?:host|visit|face|play|plays|return|returns"
    r"|continue their"
    r"|(?:remains?|stays?) (?:at )?home|(?:are|'re|is) (?:back |at )?home"
    r"|(?:remains?|stays?|are|'re) on the road)"
    r"|teams play|(?:days?|night) off|back in action|play again|looks? to"
    r"|(?<=TEAM )(?:begin|open|start)s? an? (?:\S+ ){0,4}(?:trip|homestand)"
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
_SCORED_IN = pattern(r"ha(?:s|ve) scored # points (?:over|in) (?:his|their|the) (?:last|past) #")
_PREVIOUS_BEST = pattern(r"previous (?:season )?(?:high|best) (?:was|of) #")
_EVERY_GAME = pattern(rf"in (?:(?P<games>#) )?(?:straight|consecutive|back to back) {GAMES}")
_NOW = pattern(r"has|have|'s|'ve")
_LAST_GAME = pattern(r"in (?:his|their) (?:previous|last) (?:game|outing|contest)(?= [.,] )")
_SEASON = pattern(r"(?:on|for) the (?:season|year)|this (?:season|year)|season averages?")
_SOME_GAMES = pattern(r"against|versus|meetings|matchups|at home|on the road|as a starter")
_PERFECT = pattern(
    r"(?:has|have|'ve|(?:he|who|PLAYER) 's|(?:he|who|they) 'd)(?: "
    r"(?:now|also|only|not|yet|still|already|\w+ly))*"
    r" (?:\w+ed|been|had|shot|hit|made|won|lost|gone|put|done|seen|taken|given|held|led|to)"
    r"|(?:is|are|'s|'re)(?: (?:now|also|only|still))* (?:shooting|scoring|allowing|putting|posting|giving)"
    r"|had (?:previously|not) (?:\w+ed|been|won|lost|gone|shot)"
)
_ELSEWHEN = pattern(
    rf"(?:last|previous|prior) (?:game|outing|contest|meeting|season|year|week|month|night|time|DAY)"
    rf"|(?:in|during|for|of|since) (?:january|february|march|april|october|november|december|the month)"
    r"|(?:came|coming|come|comes|heading|going|checked) (?:in to|into"
    r"|in(?! (?:with|off|an?|the|just|only|#|and|handy|to) )) "
    r"(?!halftime|the (?:second|third|fourth|final|half))\w+"
    r"|coming off(?! (?:of )?the bench)|enter(?:ed|ing)(?! it| the (?:second|third|fourth|final))|ago|earlier"
    r"|follow(?:ing)? up (?:his|a)"
    rf"|(?:straight|consecutive|back to back) {GAMES}"
    rf"|(?:his|their) first # {GAMES}"
    rf"|(?:in|over|through|across) (?:his |their |the |those )?# (?!tries){GAMES}"
    r"|career (?!high|best|night)\w+"
    rf"|in # of # {GAMES}|# previous {GAMES}|(?:# game|recent) stretch"
    r"|of late|lately|(?:previous|prior|old) (?:season |career )?(?:high|best)|so far"
)
_BEFOREHAND = pattern(r"^after (?:\w+ing|an?)|had (?!entered it)(?:\w+ed|been|won|lost|gone|shot)")
_LAST_MEETING = pattern(
    r"(?:last|previous|most recent) (?:meeting|time (?:the|these) (?:2 )?teams (?:met|played))"
)
# "... for the third time in his last four games" counts tonight in, and dates no figure before it.
_TALLY = pattern(
    rf"(?:his|their|the|(?:TEAM|PLAYER) 's?) {ORDINAL} "
    r"(?:(?:straight |consecutive )?(?:double|triple)|straight|consecutive|time|win|victory|loss|game"
    r"|\d+ point)"
)
_THRESHOLD = pattern(r"# (?:plus |or more )?(?:points?|rebounds?|assists?|threes)")
_MOMENT = pattern(
    r"(?:final|first|last|opening|closing) (?:(?!36)# |few )?(?:minutes?|seconds)"
    r"|(?:(?<!12 )minutes?|seconds|\d+:\d+) (?:left|remaining|to go|to play)|at (?:1|any) point|at times"
    r"|as (?:many|much|high|low|large|big) as(?= #)|down the stretch|midway|(?:early|late|halfway) "
    r"(?:in|through)"
    r"|(?:each|every|any|either|both) (?:quarter|period|half|halves)|quarters? (?:apiece|each)|crunch time"
    r"|other [23] quarters|started out|first # (?:attempts|shots)"
)
_BACK_TO_TONIGHT = pattern(
    r"tonight|in this (?:1|game|contest)|on the night|in the (?:win|loss|victory|defeat)|DAY"
)
# A clause that opens like this has no tense of its own.
_DEPENDENT = pattern(
    r"^(?:, (?:\w+ly |out )?\w+ing|while (?:also )?\w+ing|including|, and|compared|where|to)"
)
_SECOND_VERB = pattern(rf"^and {_ADVERB}(?!(?:is|was|are|were|has|have|will) )(?:\w+ed|{_PAST})")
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
        sets_time = sets_time or earlier.endswith(" stretch ") or _SAME_WINDOW.search(earlier)
        is_linked = _DEPENDENT.match(clause) or _SECOND_VERB.match(clause)
        carries_on = is_fronted or bool(sets_time and is_linked and not earlier.startswith(" who "))
    if not carries_on:
        return own
    if own == TONIGHT and not _BACK_TO_TONIGHT.search(clause):
        return previous._replace(measure=_measure(clause) or previous.measure) if previous != TONIGHT else own
    is_undated = own.scope in ("other", "moment") and (own.measure or is_fronted)
    return (
        previous._replace(measure=own.measure)
        if is_undated and previous.scope in ("recent", "season")
        else own
    )


def _window(clause: str) -> int:
    if match := _WINDOW.search(clause):
        return whole_number(match["games"] or "2")
    match = _IN_A_ROW.search(clause)
    return whole_number(match["count"]) if match else 0


def _measure(clause: str) -> Measure | None:
    if _AVERAGE.search(clause):
        return "average"
    if _SCORED_IN.search(clause):
        return "total or each"
    return "each" if _EACH.search(clause) else "total" if _TOTAL.search(clause) else None


@lru_cache(maxsize=_REMEMBERED)
def _timeframe(clause: str, window: int) -> When:
    if _NEXT.search(clause):
        return When("next")
    if _LAST_MEETING.search(clause):
        return When("recent", measure="each", earlier_game=MEETING)
    if _PREVIOUS_BEST.search(clause):
        return When("other", measure="best", until_tonight=True)
    if tally := _TALLY.search(clause):
        if _THRESHOLD.search(clause, tally.start()) and not tally[0].endswith(("double", "triple")):
            return OTHER_TIME
        clause = clause[: tally.start() + 1]
    measure = _measure(clause)
    if _WINDOW.search(clause) or _SAME_WINDOW.search(clause):
        before = bool(window) and " previous " in clause
        return When("recent" if window else "other", games=window, measure=measure, until_tonight=before)
    if measure == "average":
        is_whole_season = _SEASON.search(clause) and not _SOME_GAMES.search(clause)
        return When("season" if is_whole_season else "other", measure=measure)
    if (match := _EVERY_GAME.search(clause)) and _NOW.search(clause):
        return When("recent", games=whole_number(match["games"] or "2"), measure="each")
    if _LAST_GAME.search(clause):
        return When("recent", games=1, measure="each", until_tonight=True)
    part = part_of_game(clause)
    if part.quarters and _BEFOREHAND.search(clause) and not _ELSEWHEN.search(clause):
        return part  # "after trailing by ten at halftime"
    if _PERFECT.search(clause) or _ELSEWHEN.search(clause) or _BEFOREHAND.search(clause):
        return When("other", measure=measure)
    return part


def part_of_game(words: str) -> When:
    """The quarters that `words` name; the whole game if they name none."""
    if _MOMENT.search(words):
        return A_MOMENT
    parts = [cue.meaning for cue in find_periods(words) if cue.meaning.quarters]
    if named := [part for part in parts if part != A_QUARTER and part != THE_REST]:
        return When(quarters=named[0].quarters)
    return A_MOMENT if parts or " quarters " in words else TONIGHT
