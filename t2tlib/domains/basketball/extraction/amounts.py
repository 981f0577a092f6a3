"""Finds what each number counts: "20 points", "9 - of - 19", "46 percent from the field"."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from t2tlib.domains.basketball.extraction.patterns import JUST, pattern
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

_NOUNS = {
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
NOUN = "|".join(f"(?P<{column}>{words})" for column, words in _NOUNS.items())
"""Matches what is counted. The name of the group that matched is its column."""

_SHOT_KINDS = {
    "FG3": r"3pts?|3p|3fg|threes|from 3|deep|distance|downtown|long (?:range|distance|balls?)|outside"
    r"|perimeter|(?:beyond|behind) the (?:arc|3pt|line)|the arc",
    "FT": r"fts?|free throws?|(?:charity )?stripe|(?:foul )?line|freebies",
    "FG": r"fgs?|field|floor",
}
_FILLER = (
    r"\( # percent \)|\( # - # \)|shooting|success rates?|clip|mark|night|effort|performance|shots?|attempts"
    r"|tries|as a team|overall|from|on|of|in|at|the|his|their|its|out"
)
_KIND = "|".join(f"(?P<{kind}>{words})" for kind, words in _SHOT_KINDS.items())
_KIND_FOLLOWS = pattern(rf"^(?:(?:{_FILLER}) )*?(?:{_KIND})")
_KIND_RAISED = pattern(
    r"(?P<FG3>3pt|threes|the arc|from deep|long range)|(?P<FT>free throws?|stripe)|(?P<FG>field|floor)"
)
_ANY_SHOTS = pattern(r"^(?:shooting|shots|attempts|of (?:his|their) (?:shots|attempts)|overall)")
_SHOOTS = pattern(
    r"(?:shot|shooting|shoot|on|went|going|hit|hitting|made|making)(?: just| only| an?(?: \w+)?)?$"
)
_ENDS_PHRASE = pattern(r"^(?:[,.()]|and|for|in|to|on)")

_SHOTS = pattern(r"(?P<made>#) (?P<link>-|(?:of|for|out of)(?: (?:his|their|its|the))?) (?P<tried>#)")
_PERCENT = pattern(r"# percent")
_TWO_PERCENTS = pattern(r"(?P<first>#)(?: percent)? and (?P<second>#) percent(?= [^,]* and )")
_PERCENT_FOLLOWS = pattern(r"^(?:and|to) # percent")
_OF_THREES = pattern(r"(?:threes|3pt \w+) on$")

_COUNT = pattern(
    r"# (?:(?:total|combined|team|made|big|quick|efficient|productive|costly|bench|plus|or more) )?"
    rf"(?:(?:game|team|season|career) (?:high|best) )?(?:{NOUN})"
)
_LISTED = pattern(rf"(?<!between )(?<!- )(?<!of )(?<!for )(?P<values>#(?: , #)*(?: ,)? and #) (?:{NOUN})")
_SCORELESS = pattern(r"(?:held|went|was) scoreless")
_ATTEMPTS = pattern(r"(?:attempt\w+|took|taking|shot)(?: \w+)?$")
_NEEDED = pattern(rf"(?:on|took|taking|attempt\w+|needed){JUST}$")
_SHARED_EFFORT = pattern(r"(?:(?:pair|trio) of|matching|identical)$")
# After these a count is a margin, a time or a part of the total, and no cell of the table.
_NOT_A_TOTAL = pattern(
    r"^(?:(?:(?:\w+ (?:quarter|half)|halftime) )?(?:lead|deficit|advantage)|win|victory|loss|defeat|margin"
    r"|edge|cushion|games?|contest|run|swing|mark|plateau|threshold|barrier|favorites?|underdogs?|blowout"
    r"|hole|gap|difference|differential|spread|play|guards?|efforts|(?:road|home) \w+|shy|short|away|more"
    r"|fewer|less|better|ahead|behind|of (?:the|each|a)|or (?:fewer|less)|in the paint|in transition"
    r"|(?:off|from|on) (?:of )?(?:# |the |TEAM )*(?:turnovers|fast)|at the (?:free|line)|from the "
    r"(?:free|line|charity)|left|remaining|to go(?! along| with)|to play|into|later|per #|stretch|span|of "
    r"(?:overtime|regulation))"
)
_DIFFERENCE = pattern(
    r"(?:-|by|within|(?:were|was|being|TEAM|quarter) (?:down|up)|between # and|trailed|trailing|final|first"
    r"|last|opening|next|plus|minus|of (?:the|those)|the (?:team|TEAM) 's?)"
    r"(?: just| only| a| as many as| at least| over| more than| nearly)?$"
)
_LED_BY = pattern(r"(?:were|was|,) (?:led|paced|followed|fueled|aided) by(?: an?)?$")

_BARE = pattern(
    r"#(?! (?:for|to) #)(?= (?:[,.;)]|and|of (?:his|their) own|off the bench|on|in|apiece|a piece|each|for"
    r"|from|by|to|while|as|with|respectively|attempts|times) )"
)
_LED_IN = pattern(rf"in (?:{NOUN})(?: ,)? with$")
_SCORES = pattern(
    r"(?:scor(?:ed|ing|e)|poured in|dropped|dropping)(?: just| only| another| an? \w+ high(?: of)?)?$"
)
_ADDS = pattern(
    r"(?:add(?:ed|ing)|\w+(?:ed|ing) in|had|with|contributed|tallied|PLAYER \()(?: just| only| another)?$"
)
_COMPARES = pattern(
    rf"(?:commit(?:ted|ting)|had|with|to|record(?:ed|ing)|forc(?:ed|ing)|TEAM(?: 's?)?){JUST}$"
)


class Amount(NamedTuple):
    position: int
    """Of the number, among the sentence's words."""
    column: str
    """As in the players' table."""
    end: int
    """The last word of the phrase that holds the number."""
    listed: bool = False
    """Its noun comes after a later number, as for the 11 in "11 and 10 points"."""


Found = dict[int, Amount]


def find_amounts(sentence: Sentence, taken: set[int]) -> list[Amount]:
    """The amounts in order, leaving out the numbers whose positions are `taken`."""
    found: Found = {}
    for rule in (_shots, _percentages, _counts, _lists, _bare_numbers):
        for amount in rule(sentence, found):
            if amount.position not in taken:
                found.setdefault(amount.position, amount)
    return sorted(found.values())


def shot_kind(after: str) -> str | None:
    """FG, FG3 or FT, if the words after a figure say which."""
    match = _KIND_FOLLOWS.match(after)
    return match.lastgroup if match else None


def _understood_kind(hit: Hit) -> str:
    """When no word after the figure gives the kind of shot, it is the last one that the sentence raised."""
    raised = [] if _ANY_SHOTS.match(hit.after) else list(_KIND_RAISED.finditer(hit.before))
    return str(raised[-1].lastgroup) if raised else "FG"


def _latest(found: Found, position: int) -> Amount | None:
    return max((amount for amount in found.values() if amount.position < position), default=None)


def _shots(sentence: Sentence, _: Found) -> Iterator[Amount]:
    for hit in sentence.find(_SHOTS):
        kind = shot_kind(hit.after)
        could_be_a_score = hit("link") == "-" and not hit.before.endswith((" shot ", " shooting "))
        follows_a_verb = not could_be_a_score and _ENDS_PHRASE.match(hit.after) and _SHOOTS.search(hit.before)
        if kind or follows_a_verb or _ANY_SHOTS.match(hit.after):
            kind = kind or _understood_kind(hit)
            yield Amount(hit.first("made"), f"{kind}M", hit.last())
            yield Amount(hit.first("tried"), f"{kind}A", hit.last())


def _percentages(sentence: Sentence, found: Found) -> Iterator[Amount]:
    for hit in sentence.find(_TWO_PERCENTS):  # "52 and 50 percent from the floor and from deep"
        for group, words in (("first", hit.after), ("second", hit.after.partition(" and")[2])):
            if kind := shot_kind(words):
                yield Amount(hit.first(group), f"{kind}_PCT", hit.last())
    for hit in sentence.find(_PERCENT):
        if kind := _percentage_kind(hit, _latest(found, hit.first())):
            yield Amount(hit.first(), f"{kind}_PCT", hit.last())


def _percentage_kind(hit: Hit, earlier: Amount | None) -> str | None:
    if _OF_THREES.search(hit.before):
        return "FG3"
    if earlier and earlier.column[:-1] in _SHOT_KINDS and hit.before.endswith(" ( "):
        return earlier.column[:-1]  # "7 - 24 from deep ( 29 percent )"
    if kind := shot_kind(hit.after):
        return kind
    if _PERCENT_FOLLOWS.match(hit.after):
        return None
    if earlier and earlier.column.endswith("_PCT") and not _ANY_SHOTS.match(hit.after):
        return earlier.column.removesuffix("_PCT")
    return _understood_kind(hit) if _ANY_SHOTS.match(hit.after) or _SHOOTS.search(hit.before) else None


def _counts(sentence: Sentence, _: Found) -> Iterator[Amount]:
    for hit in sentence.find(_COUNT):
        is_difference = _DIFFERENCE.search(hit.before) and not _LED_BY.search(hit.before)
        is_shared = hit.after.startswith(" efforts ") and _SHARED_EFFORT.search(hit.before)
        is_total = not is_difference and (is_shared or not _NOT_A_TOTAL.match(hit.after))
        if is_total and (column := _counted(hit)):
            yield Amount(hit.first(), column, hit.last())
    for hit in sentence.find(_SCORELESS):
        yield Amount(hit.last(), "PTS", hit.last())


def _counted(hit: Hit) -> str | None:
    """The noun's column, unless the verb says otherwise: shots may be made, taken or blocked."""
    column = str(hit.match.lastgroup)
    if column in ("FG3M", "FTM", "FGM") and _ATTEMPTS.search(hit.before):
        return f"{column[:-1]}A"
    if column != "FGA":
        return column
    if hit.before.endswith((" blocked ", " blocking ")):
        return "BLK"
    return f"{shot_kind(hit.after) or 'FG'}A" if _NEEDED.search(hit.before) else None


def _lists(sentence: Sentence, _: Found) -> Iterator[Amount]:
    for hit in sentence.find(_LISTED):
        for position in range(hit.first(), hit.last("values")):
            if sentence.words[position].text[0].isdecimal():
                yield Amount(position, str(hit.match.lastgroup), hit.last(), listed=True)


def _bare_numbers(sentence: Sentence, found: Found) -> Iterator[Amount]:
    """Numbers whose noun is understood: "Wall scored 20 and Beal added 12", "while committing 9"."""
    for hit in sentence.find(_BARE):
        if hit.first() not in found and (column := _understood_column(hit, found)):
            yield Amount(hit.first(), column, hit.last())


def _understood_column(hit: Hit, found: Found) -> str | None:
    if match := _LED_IN.search(hit.before):
        return match.lastgroup
    if _SCORES.search(hit.before):
        return "PTS"
    earlier = _latest(found, hit.first())
    if not hit.focus.on_players:
        return (
            earlier.column if earlier and earlier.column in _NOUNS and _COMPARES.search(hit.before) else None
        )
    if not _ADDS.search(hit.before) or hit.after.startswith((" from ", " times ", " attempts ")):
        return None
    if earlier is None:
        return "PTS"
    is_new_player = hit.sentence.focus[earlier.position].owners != hit.focus.owners
    return "PTS" if is_new_player and any(amount.column == "PTS" for amount in found.values()) else None
