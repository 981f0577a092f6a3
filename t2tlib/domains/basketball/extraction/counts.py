"""Finds the amounts that a noun follows: "20 points", "11 and 10 rebounds", "without a turnover"."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from t2tlib.domains.basketball.extraction.cues import Columns
from t2tlib.domains.basketball.extraction.patterns import JUST, MODIFIER, pattern, word_set
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

NOUNS = {
    "OREB": r"offensive(?: rebounds?| boards?|(?= [),.] ))",
    "DREB": r"defensive(?: rebounds?| boards?|(?= [),.] ))",
    "PTS": r"points?|pts|piece|burger",
    "REB": r"rebounds?|boards?|rebs?|caroms",
    "AST": r"assists?|dimes?|helpers?|asts?",
    "STL": r"steals?|swipes|thefts|stls?",
    "BLK": r"blocks?|blocked shot|swats|rejections|blks?",
    "TO": r"turnovers?",
    "MIN": r"minutes?|mins?",
    "PF": r"fouls|foul(?! line| trouble| shooting)|pf",
    "FG3A": r"3pt (?:attempts?|tries|field goal attempts)",
    "FTA": r"free throw attempts?",
    "FGA": r"(?:shot|field goal) attempts?|shots?(?! clock)",
    "FG3M": r"threes|3pt (?:field goals|shots|makes|baskets)",
    "FTM": r"free throws?",
    "FGM": r"field goals?(?! percent)",
}
NOUN = "|".join(f"(?P<{column}>{words})" for column, words in NOUNS.items())
"""Matches what is counted. The name of the group that matched is its column."""

GAP = r"lead|deficit|advantage|cushion|edge|hole|margin|gap|difference|differential|disparity|surplus"
"""After one of these, a count is the difference between two sides."""

_COUNT = pattern(
    rf"# (?:(?:{MODIFIER}|bench|plus|or more|TEAM|wild) )?"
    r"(?:(?:game|team|season|career) (?:high|best) )?(?:(?:first|second|third|fourth) (?:quarter|half) "
    rf")?(?:{NOUN})"
)
_NOTHING = word_set("without not never failed failing scoreless")
_NONE = pattern(
    r"(?:without|not|never|failed to|failing to)(?: even| once)?(?P<verb> (?!miss|allow|forc|giv|gave|be "
    r"|been|lead|led|need|match|top|buy)[a-z]+(?: up| down| out| in)?)??"
    rf"(?: an?| 1| any)? (?:{NOUN})(?! (?:lead|battle|edge|margin"
    r"|restriction|limit"
    r"|advantage|total|percent\w*|shooting|guard|until|over|after|of|that|well|to ))"
)
_NO_POINTS = pattern(
    r"scoreless(?! (?:until|for|stretch|streak|run|drought|over the|outing|game|effort|performance))"
    r"|(?:not|never|failed to) scored?(?= (?:[.,;]|and|but|in #|at all|on|despite) )"
)
_LISTED = pattern(rf"(?<!between )(?<!- )(?<!of )(?<!for )(?P<values>#(?: , #)*(?: ,)? and #) (?:{NOUN})")
_ATTEMPTS = pattern(
    r"(?:attempt\w+|took|take|taking|shot|launch\w+|hoist\w+|(?:got|put) up|earn\w+"
    r"|(?:jack|chuck|fir|heav)\w+(?: up| off)?|threw up|tried|trying|let fly(?: with)?)(?: \w+)?$"
)
_NEEDED = pattern(
    r"(?:on|took|take|taking|attempt\w+|need\w+|requir\w+|launch\w+|hoist\w+|chuck\w+|fir\w+|(?:got|put) up"
    r"|,|from|with)(?: (?:just|only|\w+ than|him|them|an?|mere|\w+ing|team high|game high))*$"
)
_MADE = pattern(rf"(?:made|making|make|hit|hitting|sank){JUST}$")
_NEUTRAL_VERB = pattern(
    r"(?!add|drain|drill|buri|bury|nail|cann|convert|splash|includ|record|tall|post|contribut|total)"
    r"(?:\w+ed|\w+ing|with)(?: up)?$"
)
"""A verb that does not say whether the shots went in."""
_A_PERIOD = pattern(
    r"^(?:(?:first|second|third|fourth)(?: quarter| half)?|effort|night|performance"
    r"|outing)(?! (?:lead|deficit|margin))"
)
_EFFORTS = pattern(r"^(?:efforts|outings|performances)")
_SHARED_EFFORT = pattern(r"(?:(?:pair|trio) of|matching|identical)$")
# After these a count is a margin, a time or a part of the total, and no cell of the table.
_NOT_A_TOTAL = pattern(
    r"^(?:(?:\w+ (?:quarter|half)|halftime) (?:lead|deficit|advantage)|win|victory|loss|defeat"
    rf"|(?:(?<!s ){MODIFIER} )?(?:{GAP})"
    r"|games|contest|run|swing|mark|plateau|threshold|barrier|favorites?|underdogs?|blowout"
    r"|spread|play|guards?|efforts|outings|nights"
    r"|performances|(?:road|home) \w+|shy|short|away|more"
    r"|scorers?|outburst from|fewer|less|better|ahead|behind|clear|apart|of (?:the|each|a)|or (?:fewer|less)"
    r"|in the paint|in transition"
    r"|(?:off|from|on) (?:of )?(?:# |the |TEAM )*(?:turnovers|fast)|at the (?:free|line)|from the "
    r"(?:free|line|charity)|left|remaining|to go(?! along| with)|to play|into(?! (?:\w+ ){1,3}minutes)"
    r"|attempts|tries|range|on (?:twos|threes|free throws)|later|per #|stretch|span"
    r"|of (?:overtime|regulation))"
)
_DIFFERENCE = pattern(
    r"(?:-|by|within|(?:were|was|being|TEAM|quarter) (?:down|up)|between # and|trailed|trailing|final|first"
    r"|per|possible|(?:sat|sitting|rested)(?: for)?|last|opening|next"
    r"|(?:was|were|an?|finished|went|TEAM) plus|minus|(?<!\d )of (?:the|those))"
    r"(?: just| only| a| as many as| at least| over| more than| nearly)?$"
)
LED_BY = pattern(
    r"(?:(?:were|was|,) led|paced|followed|fueled|aided|powered|sparked|carried|backed|boosted|helped|undone"
    r"|hurt|accompanied|offset|supported|highlighted|marred|buoyed) by(?: an?)?$"
)
_IMPLYING_VERBS = pattern(
    r"(?:(?P<BLK>block(?:ed|ing)?|swat(?:ted|ting)?(?: away)?|reject(?:ed|ing)"
    r"|(?:sent|sending|turn\w+) (?:back|away))"
    r"|(?P<AST>dish(?:ed|ing)(?: out)?|hand(?:ed|ing) out)"
    r"|(?P<REB>grabb(?:ed|ing)|(?:pull|haul)(?:ed|ing) down|corrall?(?:ed|ing)|snar(?:ed|ing)))"
    rf"{JUST}$"
)
_AT_AN_END = pattern(r"^(?:at|on|off) the (?:(?P<OREB>offensive)|(?P<DREB>defensive))")
_FROM = {
    "FG3": pattern(r"^from (?:3|3pt|deep|distance|downtown|long|beyond|behind|outside)"),
    "FT": pattern(r"^(?:from|at) the (?:line|free|foul|stripe|charity)"),
}


class Amount(NamedTuple):
    position: int
    """Of the number, among the sentence's words."""
    columns: Columns
    """What it may count, as in the players' table, the likeliest first."""
    end: int
    """The last word of the phrase that holds the number."""
    listed: bool = False
    """Its noun comes after a later number, as for the 11 in "11 and 10 points"."""
    anchor: int | None = None
    """Shared by the amounts that one phrase gives together, such as shots made and taken."""
    value: float | None = None
    """If words give it and not a number: those from `position` to `end`."""
    sure: bool = True

    @property
    def column(self) -> str:
        return self.columns[0]


Found = dict[int, Amount]


def latest(found: Found, position: int) -> Amount | None:
    return max((amount for amount in found.values() if amount.position < position), default=None)


def implied(before: str) -> tuple[str, ...]:
    """The column that the verb before a number gives away: "swatted three", "dished 11"."""
    match = _IMPLYING_VERBS.search(before)
    return (str(match.lastgroup),) if match else ()


def counts(sentence: Sentence, _: Found) -> Iterator[Amount]:
    for hit in sentence.find(_COUNT):
        is_a_cause = LED_BY.search(hit.before) or (
            hit.before.endswith(" by a ") and _A_PERIOD.match(hit.after)
        )
        is_difference = _DIFFERENCE.search(hit.before[-40:]) and not is_a_cause
        is_shared = _EFFORTS.match(hit.after) and _SHARED_EFFORT.search(hit.before)
        is_a_part = hit.which == "PTS" and _FROM["FG3"].match(hit.after)
        is_total = not (is_difference or is_a_part) and (is_shared or not _NOT_A_TOTAL.match(hit.after))
        if is_total and (columns := _counted(hit, hit.before)):
            is_his = hit.players and hit.focus.is_firm and not hit.before.endswith(" in a ")
            is_a_margin = hit.after.startswith(" game ") and not is_his
            yield Amount(hit.first(), columns, hit.last(), sure=not is_a_margin)


def nothings(sentence: Sentence, _: Found) -> Iterator[Amount]:
    if not sentence.has(_NOTHING):
        return
    for hit in sentence.find(_NONE):
        columns = _counted(hit, f" {hit('verb')} ")
        is_bare = not hit("verb") and not hit().startswith("without") and " 1 " not in hit.match[0]
        lacks_an_article = hit("verb") and hit().endswith(f"{hit('verb')} {hit(hit.which)}")
        if columns and not is_bare and not (lacks_an_article and not hit().endswith("turnovers")):
            yield Amount(hit.first(), columns, hit.last(), value=0)
    for hit in sentence.find(_NO_POINTS):
        yield Amount(hit.first(), ("PTS",), hit.last(), value=0)


def _counted(hit: Hit, before: str) -> tuple[str, ...]:
    """The noun's column, unless the verb says otherwise: shots may be made, taken or blocked."""
    column = hit.which
    if column == "REB" and not before.endswith(" of his ") and (end := _AT_AN_END.match(hit.after)):
        return (str(end.lastgroup),)
    if column == "FGM" and before.endswith((" set up ", " setting up ", " assisted ")):
        return ("AST",)
    if column == "FGM" and _FROM["FG3"].match(hit.after):
        column = "FG3M"
    if column in ("FG3M", "FTM", "FGM"):
        taken = f"{column[:-1]}A"
        if _ATTEMPTS.search(before) or hit.after.startswith((" attempted ", " taken ")):
            return (taken, column) if before.endswith(" shot ") else (taken,)
        is_open = before.endswith((" on ", " to ", " their ", " his ", " whose "))
        return (
            (column, taken)
            if (is_open or _NEUTRAL_VERB.search(before)) and not _MADE.search(before)
            else (column,)
        )
    if column != "FGA":
        return (column,)
    if implied(before) == ("BLK",):
        return ("BLK",)
    kinds = [kind for kind, cue in _FROM.items() if cue.match(hit.after)] or ["FG"]
    if _MADE.search(before):
        return (f"{kinds[0]}M",)
    return (f"{kinds[0]}A",) if _NEEDED.search(before) or "attempt" in hit() else ()


def lists(sentence: Sentence, _: Found) -> Iterator[Amount]:
    for hit in sentence.find(_LISTED):
        is_one_player = hit.focus.on_players and len(hit.focus.owners) == 1 and hit.match.lastgroup != "PTS"
        for position in range(hit.first(), hit.last("values")):
            if sentence.words[position].text[0].isdecimal() and not is_one_player:
                yield Amount(position, (hit.which,), hit.last(), listed=True)
