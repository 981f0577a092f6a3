"""The words that name a part of the game or a statistic, and which of them a figure goes by."""

from __future__ import annotations

import datetime
import re
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from t2tlib.domains.basketball.extraction.patterns import ORDINALS, pattern, word_set

T = TypeVar("T")
OVERTIME = 5
"""All the extra periods count as a fifth quarter."""


class Period(NamedTuple):
    quarters: tuple[int, ...]
    """Empty for the whole game."""
    is_break: bool = False
    """The moment after those quarters, and not the play within them."""

    @property
    def ensuing(self) -> tuple[int, ...]:
        """The play that a text goes on to speak of: after a break, the next quarter."""
        return (self.quarters[-1] + 1,) if self.is_break else self.quarters

    @property
    def rest(self) -> tuple[int, ...]:
        """The quarters that follow."""
        return tuple(range(self.quarters[-1] + 1, 5)) if self.quarters and self.quarters[0] > 0 else ()


class Cue(NamedTuple, Generic[T]):
    first: int
    last: int
    meaning: T


Columns = tuple[str, ...]
"""The columns that a topic may mean, the likeliest first. Empty for what no box score holds."""

WHOLE_GAME = Period(())
A_QUARTER = Period((0,))
"""One that the words do not name: "in the period"."""

THE_REST = Period((-1,))
"""Whatever follows the part named last."""
_REGULATION = Period((1, 2, 3, 4), True)


class _Lexicon(Generic[T]):
    """Patterns, and what each means."""

    def __init__(self, meanings: dict[str, T]) -> None:
        # A match's `lastindex` tells the source. A group that came first would slow every failure down.
        self._pattern = pattern("|".join(f"(?:{source})()" for source in meanings))
        self._meanings = tuple(meanings.values())

    def find(self, text: str) -> list[Cue[T]]:
        return [_cue(one, self._meanings[(one.lastindex or 1) - 1]) for one in self._pattern.finditer(text)]


_STOPS = (
    r"(?= (?:[,.;:()!]|and|but|before|when|while|as|to|by|with|on|in|for|though|then|after|behind|alone|at"
    r"|\d+ -|\w+ed|\d+ points? (?:ahead|behind|up|down)|was|began|up|down|ahead|leading|trailing|tied"
    r"|however|too) |$)"
)
_INTO = (
    r"(?:(?<!seconds )(?<!minutes )(?<!minute )into|enter(?:ed|ing|s)?|to (?:start|open|begin)|start of"
    r"|before|began|started|(?:head|go)\w* to) the"
)
_NTH = r"{0} quarter|(?:(?<=the )(?<!as the )|(?<=point )|(?<=\d )){0}(?! and final)"
_AFTER = r"(?:after|through|end of|following|end(?:ed|ing)|finish(?:ed|ing)|clos(?:ed|ing))"
_PERIODS = {
    rf"{_AFTER} (?:1|a|the first)(?: quarter| period|{_STOPS})|{_INTO} second(?: quarter|{_STOPS})"
    r"|(?:(?<=lead )|(?<=\d ))after 12 minutes|(?:at )?(?:the )?first (?:break|buzzer)": Period((1,), True),
    r"after halftime|second half|third and fourth(?: quarters)?": Period((3, 4)),
    r"before halftime|first half|first and second quarters": Period((1, 2)),
    rf"(?:at )?halftime|{_AFTER} (?:2(?: quarters|{_STOPS})|the first half|the second quarter)"
    rf"|{_INTO} (?:third(?: quarter|{_STOPS})|second half)": Period((1, 2), True),
    rf"{_AFTER} (?:3(?: quarters|{_STOPS})|the third(?: quarter|{_STOPS})|36 minutes)"
    rf"|{_INTO} fourth(?: quarter|{_STOPS})|(?:(?:when|before|as|by the time) the )?fourth(?: quarter)? "
    r"(?:began|started|opened)"
    r"|with (?:12 minutes|(?:1|a) quarter) (?:left|to play|to go|remaining)": Period((1, 2, 3), True),
    r"(?:first|for|opening) 3 quarters|first 36 minutes": Period((1, 2, 3)),
    r"(?:last|final|next|remaining) 3 quarters|next 3(?= [,.] )|(?:last|final) 36 minutes": Period((2, 3, 4)),
    r"(?:second and third|middle(?: 2)?) quarters": Period((2, 3)),
    rf"{_AFTER} (?:regulation|4 quarters)|(?:forc|sen[dt])\w*(?: \w+){{0,3}} overtime": _REGULATION,
    r"overtime(?! (?:win|victory|loss|defeat|thriller))": Period((OVERTIME,)),
    **{_NTH.format(name) + _STOPS: Period((number,)) for number, name in enumerate(ORDINALS[:4], 1)},
    r"at the (?:end(?! of)|horn)|all night|final (?:horn|buzzer|whistle|margin|score)|(?:on|for) the "
    r"(?:night|game|evening)|overall"
    r"|(?:(?<=and )|took |won |lost )the game|final": WHOLE_GAME,
    r"the rest of the (?:way|game|night)|from (?:there|then on|that point)|thereafter": THE_REST,
    r"(?:enter\w+|began|started) it": Period((0,), True),
    r"quarter|period": A_QUARTER,
}
_PERIOD_WORDS = word_set(
    "after through end ended ending following finishing finished closing closed first second third fourth "
    "half halftime quarter quarters period overtime 36 next horn night game evening overall final rest there "
    "then that thereafter it left play go remaining"
)
"""Every period holds one of these."""
_find_periods = _Lexicon(_PERIODS).find
_AN_END = pattern(r"(?:(?P<opened>opened)|closed) with an? # point$")

_CLOSE = r"inside the arc|2 point(?:ers?| (?:range|shots|shooting|attempts|field goals|tries))|twos"
_DEEP = (
    r"(?:from|on) 3(?! (?:of|for|-|shots))|deep|distance|downtown|long range|outside|perimeter"
    r"|3pt (?:range|line|land|territory)"
    r"|(?:beyond|behind) the (?:arc|line)|the arc"
)
_TOPICS: dict[str, Columns] = {
    r"paint|fast ?break|transition|second chance|off (?:of )?(?:# |the |TEAM )*turnovers|series|ratio"
    r"|lead changes|plus minus|possessions?|usage|rating|dunks?|layups?|all time": (),
    _CLOSE: ("FG2_PCT", "FG2M", "FG2A"),
    r"offensive(?: rebound\w*| boards?| glass| end|(?= [),.] ))": ("OREB",),
    r"defensive(?: rebound\w*| boards?| glass| end|(?= [),.] ))": ("DREB",),
    r"(?!(?<=to )rebound )(?:out)?rebound\w*|boards?|glass|rebs?|caroms|backboards": ("REB",),
    r"(?:out)?assist\w*|dimes?|helpers|asts?": ("AST",),
    r"steals|(?<!to )steal|swipes|thefts|stls?": ("STL",),
    r"blocks?|blocked(?: # shots)?|swats|rejections|blks?": ("BLK",),
    r"turnovers?": ("TO",),
    r"fouls?(?! line| trouble| shooting)|pf": ("PF",),
    r"minutes?|mins?": ("MIN",),
    r"3pt (?:attempts?|tries)": ("FG3A",),
    r"free throw (?:attempts?|tries)|attempted free throws": ("FTA",),
    r"(?:shot|field goal) attempts?": ("FGA",),
    r"3pt (?:percent\w*|shooting)": ("FG3_PCT",),
    r"(?:free throw|ft|foul) (?:percent\w*|shooting)": ("FT_PCT",),
    r"(?:field goal|fg) (?:percent\w*|shooting)": ("FG_PCT",),
    _DEEP: ("FG3_PCT", "FG3M", "FG3A"),
    r"threes|3pt": ("FG3M", "FG3A", "FG3_PCT"),
    r"(?:free throw |foul |(?<=the ))line|stripe|ft": ("FT_PCT", "FTM", "FTA"),
    r"free throws?": ("FTM", "FTA", "FT_PCT"),
    r"field goals?": ("FGM", "FGA", "FG_PCT"),
    r"(?<=the )(?:field|floor)|fg": ("FG_PCT", "FGM", "FGA"),
    r"shots|attempts": ("FGA", "FGM", "FG_PCT"),
    r"points?|pts|scoring|scorers?|output": ("PTS",),
}
find_topics = _Lexicon(_TOPICS).find

MONTHS = tuple(
    "January February March April May June July August September October November December".split()  # noqa: SIM905
)
_MONTHS = {month[:3].lower(): month for month in MONTHS}
MONTH_WORDS = frozenset({*map(str.lower, MONTHS), *_MONTHS})
_DATE = pattern(rf"(?P<month>{'|'.join(sorted(MONTH_WORDS))}) (?P<day>[0-3]?[0-9])(?:st|nd|rd|th)?(?! -)")

_PHRASE_OPENERS = word_set(
    ", ; : ( ) and but while when where which who whose whom though although yet so because despite then "
    "whereas including before after until"
)


def _cue(match: re.Match[str], meaning: T) -> Cue[T]:
    return Cue(
        match.string.count(" ", 0, match.start()), match.string.count(" ", 0, match.end()) - 1, meaning
    )


def find_periods(text: str) -> list[Cue[Period]]:
    return [] if _PERIOD_WORDS.isdisjoint(text.split()) else _find_periods(text)


def resolved_periods(text: str, quarters: tuple[int, ...]) -> list[Cue[Period]]:
    """Settles what "the period" or "the rest of the way" means. `quarters` were spoken of last."""
    cues, texts = find_periods(text), text.split()
    for number, (first, last, period) in enumerate(cues):
        earlier = cues[number - 1] if number else Cue(0, 0, WHOLE_GAME)
        follows_a_half = texts[earlier.first - 1 : earlier.last + 1] == ["the", "first", "half"]
        if period == A_QUARTER:
            if len(quarters) == 1 and texts[first - 1] in ("the", "that"):
                period = Period(quarters)
            elif end := _AN_END.search(f" {' '.join(texts[:first])} "):
                period = Period((1 if end["opened"] else 4,))
        elif period == Period((0,), True):  # "lost the fourth , but had entered it ahead"
            period = Period(tuple(range(1, quarters[0])), True) if quarters[:1] > (1,) else A_QUARTER
        elif follows_a_half and texts[first : last + 1] == ["second"]:  # "... and 58 in the second"
            period = Period(quarters := (3, 4))
        elif period == THE_REST:
            period = Period(earlier.meaning.rest) if earlier.meaning.rest else A_QUARTER
        else:
            quarters = period.ensuing
        cues[number] = Cue(first, last, period)
    return cues


def find_dates(text: str) -> list[Cue[str]]:
    """Each means a day as `day_of` spells it."""
    return [_cue(one, f"{_MONTHS[one['month'][:3]]} {int(one['day'])}") for one in _DATE.finditer(text)]


def day_of(date: datetime.date) -> str:
    return f"{MONTHS[date.month - 1]} {date.day}"


def find_phrases(texts: Sequence[str], periods: Sequence[Cue[Period]]) -> list[range]:
    """For each word, the words of its phrase: the stretch between two commas or conjunctions."""
    inside = {index for cue in periods for index in range(cue.first, cue.last + 1)}
    for index, text in enumerate(texts[2:-2], 2):  # the commas of "outscored them , 30 - 16 , in the third"
        if text == "-" and texts[index - 2] == "," and texts[index + 2] in (",", "."):
            inside.add(index - 2)
            if "".join(texts[index + 3 : index + 4]) in ("in", "over", "on", "at", "during"):
                inside.add(index + 2)
    starts = [0, *(index for index in range(1, len(texts)) if index not in inside and _opens(texts, index))]
    phrases = map(range, starts, [*starts[1:], len(texts)])
    return [phrase for phrase in phrases for _ in phrase]


def _opens(texts: Sequence[str], index: int) -> bool:
    """ "... as the Hawks won" opens a phrase, but not "as many as the Hawks"."""
    if texts[index] != "as":
        return texts[index] in _PHRASE_OPENERS and texts[index - 1 : index + 1] != ["of", "whom"]
    has_a_subject = "".join(texts[index + 1 : index + 2]) in ("the", "TEAM", "PLAYER", "he", "they")
    return has_a_subject and not {"as", "same"} & set(texts[max(0, index - 5) : index])
