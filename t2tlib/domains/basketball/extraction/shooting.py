"""Finds the amounts that count shots: "9 - of - 19", "46 percent from the field", "missed all six"."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from t2tlib.domains.basketball.extraction.counts import Amount, Found, latest
from t2tlib.domains.basketball.extraction.patterns import JUST, pattern, word_set
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

_SHOT_KINDS = {
    "FG2": r"inside the arc|twos|2 point(?:ers)?",
    "FG3": r"3pts?|threes|(?:from|on) 3|deep|distance|downtown|long (?:range|distance)|outside"
    r"|perimeter|(?:beyond|behind) the (?:arc|3pt|line)|the arc",
    "FT": r"fts?|free throws?|(?:charity )?stripe|(?:foul )?line",
    "FG": r"fgs?|field|floor",
}
KINDS = ("FG", "FG3", "FT")
_FILLER = (
    r"\( # percent \)|\( # - # \)|shooting|success rates?|clip|mark|night|effort|performance|shots?|attempts?"
    r"|tries|as a team|overall|from|on|of|in|at|the|his|their|out|looks|showing|outing|combined|total|times"
    r"|chances"
)
_KIND = "|".join(f"(?P<{kind}>{words})" for kind, words in _SHOT_KINDS.items())
_KIND_FOLLOWS = pattern(rf"^(?:(?:{_FILLER}) )*?(?:{_KIND})")
_KIND_BEFORE_A_BRACKET = pattern(rf"(?:{_KIND}) \($")
_KIND_RAISED = pattern(
    r"(?P<FG2>inside the arc|2 point(?:ers| attempts| range| shots))"
    r"|(?P<FG3>3pt|threes|the arc|from (?:deep|3|distance)|long range|downtown)|(?P<FT>free throws?|stripe"
    r"|(?:the|foul) line|^ft)|(?P<FG>field|floor|^fg|fg percent)"
)
_ANY_SHOTS = pattern(
    r"^(?:combined |total )?(?:shooting|shots|attempts|of (?:his|their) (?:shots|attempts)|overall|tries"
    r"|looks|as a team)"
)
_MAKES = (
    r"shot|shooting|shoot|on|went|going|hit|hitting|made|making|sank|sinking|convert\w+|was|were|finish\w+"
    r"|drain\w+|knock\w+ down|connect\w+"
)
_SHOOTS = pattern(
    rf"(?:{_MAKES})(?: well)?(?: just| only| under| over| above| below| \w+ than| at least| nearly"
    r"| an?(?: \w+)?)?$"
)
_MISSES = pattern(rf"(?:miss\w*(?: on)?{JUST}(?: a combined)?|(?<!missed )(?<!missing )all but)$")
_INTRODUCES = pattern(r"(?:[(,]|at|including|'s|PLAYER|vs|versus|compared to)$")
_ENDS_PHRASE = pattern(r"^(?:[,.();]|and|for|in|to|on|but|while|with|as|en route|by PLAYER|vs|versus)")

_ALL_OR_SOME = word_set(
    "all each every none both only lone half third thirds quarter perfect flawless spotless automatic"
)
_OWN = r"(?: (?:his|their|the))?"
_SHOTS = pattern(rf"(?<!- )(?P<made>#) (?P<link>-|(?:of|for|out of){_OWN}) (?P<tried>#)(?! - #)")
_ALL_SHOTS = pattern(
    rf"(?P<verb>(?P<missed>miss\w*)|{_MAKES}|bur\w+|cann\w+|nail\w+|drill\w+|cash\w+)(?: on)? "
    rf"(?:(?:all|each of|every 1 of|(?P<none>none of)){_OWN} (?P<tried>#)|(?P<both>both)(?= of | his )"
    r"|his (?P<only>only|lone))"
    r"(?: of)?(?: his| their)?"
)
_ONE_ATTEMPT = (" 3pt attempt ", " free throw attempt ", " field goal attempt ")
"""In "made his only three" he may have missed others."""
_FRACTION = pattern(rf"(?:{_MAKES}){JUST} (?P<share>half|a third|2 thirds|a quarter) of{_OWN} (?P<tried>#)")
SHOTS_LABEL = pattern(
    r"^(?:3pt|threes|fg|ft|field goals?|free throws?)(?: shooting| field goals| shots)? [,:]"
)
_EVERY_SHOT = pattern(
    rf"(?:(?P<missed>miss\w*)|{_MAKES}) every(?: single)?(?= (?:shot|free throw|3pt|field goal) )"
)
_SOME_MISSED = pattern(
    rf"miss\w*{JUST} (?:(?P<count>#)|(?P<times>once|twice))"
    r"(?! (?:of|for|-|straight|consecutive|in a row|games?) )"
)
_IN_ATTEMPTS = pattern(r"^in # (?:attempts|tries|shots)")
_PERFECT = pattern(
    r"(?:perfect|flawless|spotless|automatic)(?= (?:from|at|on|free throw) )|(?P<denied>not|never|without a"
    r"|without) miss\w*(?: an?| 1| any| once)?"
)
_PERCENT = pattern(r"# percent|(?<!- )#(?= (?:fg|3pt|ft) percent)")
_TWO_PERCENTS = pattern(r"(?P<first>#)(?: percent)? and (?P<second>#) percent(?= [^,]* and )")
_PERCENT_FOLLOWS = pattern(r"^(?:and|to) # percent")
_ASSISTS_ON = pattern(r"assist(?:ed|ing|s) on$")
_OF_THREES = pattern(r"(?:threes|3pt \w+) on$")


def shot_kind(after: str) -> str | None:
    """FG, FG2, FG3 or FT, if the words after a figure say which."""
    match = _KIND_FOLLOWS.match(after)
    return match.lastgroup if match else None


def kind_of_shot(column: str) -> str:
    """FG3 for FG3M, FG3A, FG3_PCT or FG3_MISSED."""
    return column.partition("_")[0].rstrip("MA")


def _kinds(hit: Hit) -> tuple[str, ...]:
    """When no word after the figure gives the kind of shot, it is likeliest the last that was raised."""
    if kind := shot_kind(hit.after):
        return (kind,)
    raised = [str(match.lastgroup) for match in _KIND_RAISED.finditer(hit.before)]
    if _ANY_SHOTS.match(hit.after):
        return (*raised[-1:], "FG") if hit.after.startswith(" attempts ") else ("FG", *raised[-1:])
    if not (raised or hit.players):
        raised = [kind_of_shot(column) for column in hit.sentence.context.columns[:1] if column[0] == "F"]
    return (*reversed(raised), *KINDS) if raised or not hit.before.endswith(" on ") else ("FG",)


def _amount(position: int, kinds: tuple[str, ...], ending: str, hit: Hit, **fields: Any) -> Amount:
    columns = tuple(f"{kind}{ending}" for kind in kinds)
    return Amount(position, columns, hit.last(), anchor=hit.first())._replace(**fields)


def shots(sentence: Sentence, _: Found) -> Iterator[Amount]:
    for hit in sentence.find(_SHOTS):
        if _ASSISTS_ON.search(hit.before) and hit("link") != "-" and not _ANY_SHOTS.match(hit.after):
            yield Amount(hit.first("made"), ("AST",), hit.last())
            yield Amount(hit.first("tried"), ("FGM",), hit.last(), sure=not hit.players)
        elif _is_shooting(hit):
            yield _amount(
                hit.first("made"), _kinds(hit), "_MISSED" if _MISSES.search(hit.before) else "M", hit
            )
            yield _amount(hit.first("tried"), _kinds(hit), "A", hit)


def _is_shooting(hit: Hit) -> bool:
    link, before, after = hit("link"), hit.before, hit.after
    has_a_verb = (
        _MISSES.search(before)
        or _SHOOTS.search(before)
        or (link in ("for", "of") and (before == " " or _INTRODUCES.search(before)))
        or (hit.players and before.endswith(" at ") and _KIND_RAISED.search(before))
    )
    if link.endswith(("the", "his", "their")) and " threes " in after[:9] and not has_a_verb:
        return False  # a part: "four of their 12 threes"
    could_be_a_score = link == "-" and not (hit.players or before.endswith((" shot ", " shooting ")))
    return bool(
        _names_shots(after)
        or (has_a_verb and not could_be_a_score and _ENDS_PHRASE.match(after))
        or (SHOTS_LABEL.match(hit.sentence.text) and "TEAM" in (before[-5:-1], after[1:5]))
        or (link != "-" and after.startswith((" night ", " outing ")))
    )


def _names_shots(after: str) -> bool:
    return bool(shot_kind(after) or _ANY_SHOTS.match(after))


def misses(sentence: Sentence, _: Found) -> Iterator[Amount]:
    if not (" miss" in sentence.text or sentence.has(_ALL_OR_SOME)):
        return
    for hit in sentence.find(_ALL_SHOTS):
        is_a_make = hit("only") and not (hit("missed") or hit.after.startswith(_ONE_ATTEMPT))
        if not is_a_make and (_names_shots(hit.after) or _ENDS_PHRASE.match(hit.after)):
            ending = "M" if bool(hit("missed")) != bool(hit("none")) else "_MISSED"
            yield _amount(hit.first(), _kinds(hit), ending, hit, value=0, end=hit.first() + 1)
            group = "both" if hit("both") else "only" if hit("only") else "tried"
            yield _amount(hit.first(group), _kinds(hit), "A", hit, value={"both": 2, "only": 1}.get(group))
    for hit in sentence.find(_EVERY_SHOT):
        if hit.is_asserted:
            ending = "M" if hit("missed") else "_MISSED"
            yield _amount(hit.first(), (shot_kind(hit.after) or "FG",), ending, hit, value=0)
    for hit in sentence.find(_FRACTION):
        made = float(hit("tried")) / {"half": 2, "a third": 3, "2 thirds": 1.5, "a quarter": 4}[hit("share")]
        if _names_shots(hit.after):
            yield _amount(hit.first("share"), _kinds(hit), "M", hit, value=made, end=hit.last("share"))
            yield _amount(hit.first("tried"), _kinds(hit), "A", hit)
    for hit in sentence.find(_PERFECT):
        if shot_kind(hit.after) or (hit("denied") and hit.after.startswith(" shot ")):
            yield _amount(hit.first(), (shot_kind(hit.after) or "FG",), "_MISSED", hit, value=0)
    for hit in sentence.find(_SOME_MISSED):
        is_shot = shot_kind(hit.after) or hit.after.startswith((" shot ", " shots "))
        if hit.is_asserted and hit("times") and (is_shot or _IN_ATTEMPTS.match(hit.after)):
            yield _amount(hit.first(), _kinds(hit), "_MISSED", hit, value=1 + (hit("times") == "twice"))
        elif hit.is_asserted and is_shot:
            sure = hit("count") != "1" or hit.first("count") > hit.first() + 1
            yield _amount(hit.first("count"), _kinds(hit), "_MISSED", hit, sure=sure)


def percentages(sentence: Sentence, found: Found) -> Iterator[Amount]:
    if "percent" not in sentence.texts:
        return
    for hit in sentence.find(_TWO_PERCENTS):  # "52 and 50 percent from the floor and from deep"
        for group, words in (("first", hit.after), ("second", hit.after.partition(" and")[2])):
            if kind := shot_kind(words):
                yield Amount(hit.first(group), (f"{kind}_PCT",), hit.last())
    for hit in sentence.find(_PERCENT):
        if kind := _percentage_kind(hit, latest(found, hit.first())):
            is_stated = shot_kind(hit.after) or (
                _ANY_SHOTS.match(hit.after) and not _KIND_RAISED.search(hit.before)
            )
            raised = [str(match.lastgroup) for match in _KIND_RAISED.finditer(sentence.text)]
            yield _amount(hit.first(), (kind,) if is_stated else (kind, "FG", *raised), "_PCT", hit)


def _percentage_kind(hit: Hit, earlier: Amount | None) -> str | None:
    if hit.before.endswith((" assisted on ", " assisting on ")):
        return None
    if _OF_THREES.search(hit.before):
        return "FG3"
    if earlier and earlier.column[:-1] in _SHOT_KINDS and hit.before.endswith(" ( "):
        return earlier.column[:-1]  # "7 - 24 from deep ( 29 percent )"
    if kind := shot_kind(hit.after):
        return kind
    if hit.after.startswith((" vs ", " versus ")) and (raised := _KIND_BEFORE_A_BRACKET.search(hit.before)):
        return raised.lastgroup  # "better from the field ( 57 percent vs 48 percent )"
    if _PERCENT_FOLLOWS.match(hit.after):
        return None
    if earlier and earlier.column.endswith("_PCT") and not _ANY_SHOTS.match(hit.after):
        return earlier.column.removesuffix("_PCT")
    if _SHOOTS.search(hit.before) and hit.before.endswith((" and shot ", " still shot ")):
        return "FG"
    is_labelled = "".join(hit.sentence.topic_at(0) or ()).startswith("F")
    return _kinds(hit)[0] if is_labelled or _names_shots(hit.after) or _SHOOTS.search(hit.before) else None
