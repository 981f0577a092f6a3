"""The words that name a part of the game or a statistic, and which of them a figure goes by."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from t2tlib.domains.basketball.extraction.patterns import pattern, word_set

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


def _any_of(sources: Iterable[str]) -> re.Pattern[str]:
    """A match's `lastindex` tells the source. A group that came first would slow every failure down."""
    return pattern("|".join(f"(?:{source})()" for source in sources))


_STOPS = (
    r"(?= (?:[,.;:()!]|and|but|before|when|while|as|to|by|with|on|in|for|though|then|after|behind|alone|at"
)
_STOPS += (
    r"|\d+ -|\w+ed|\d+ points? (?:ahead|behind|up|down)|was|began|up|down|ahead|leading|trailing|tied"
    r"|however|too) |$)"
)
_INTO = (
    r"(?:(?<!seconds )(?<!minutes )(?<!minute )into|enter(?:ed|ing|s)?|to (?:start|open|begin)|start of"
    r"|before|began|started|(?:head|go)\w* to) the"
)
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
    rf"{_AFTER} (?:regulation|4 quarters)|(?:forc|sen[dt])\w*(?: \w+){{0,3}} overtime": Period(
        (1, 2, 3, 4), True
    ),
    r"overtime(?! (?:win|victory|loss|defeat|thriller))": Period((OVERTIME,)),
    **{
        rf"{name} quarter|(?:(?<=the )(?<!as the )|(?<=point )|(?<=\d )){name}(?! and final){_STOPS}": Period(
            (number,)
        )
        for number, name in enumerate(("first", "second", "third", "fourth"), 1)
    },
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
_PERIOD = _any_of(_PERIODS)
_PERIOD_MEANINGS = tuple(_PERIODS.values())

DEEP = (
    r"(?:from|on) 3(?! (?:of|for|-|shots))|deep|distance|downtown|long range|outside|perimeter"
    r"|3pt (?:range|line|land|territory)"
    r"|(?:beyond|behind) the (?:arc|line)|the arc"
)
_TOPICS: dict[str, Columns] = {
    r"paint|fast ?break|transition|second chance|off (?:of )?(?:# |the |TEAM )*turnovers|series|ratio"
    r"|lead changes"
    r"|plus minus|possessions?|usage|rating|dunks?|layups?|all time": (),
    r"inside the arc|2 point(?:ers?| (?:range|shots|shooting|attempts|field goals|tries))|twos": (
        "FG2_PCT",
        "FG2M",
        "FG2A",
    ),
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
    DEEP: ("FG3_PCT", "FG3M", "FG3A"),
    r"threes|3pt": ("FG3M", "FG3A", "FG3_PCT"),
    r"(?:free throw |foul |(?<=the ))line|stripe|ft": ("FT_PCT", "FTM", "FTA"),
    r"free throws?": ("FTM", "FTA", "FT_PCT"),
    r"field goals?": ("FGM", "FGA", "FG_PCT"),
    r"(?<=the )(?:field|floor)|fg": ("FG_PCT", "FGM", "FGA"),
    r"shots|attempts": ("FGA", "FGM", "FG_PCT"),
    r"points?|pts|scoring|scorers?|output": ("PTS",),
}
_TOPIC = _any_of(_TOPICS)
_TOPIC_MEANINGS = tuple(_TOPICS.values())

MONTHS = tuple(
    "January February March April May June July August September October November December".split()  # noqa: SIM905
)
_MONTHS = {month[:3].lower(): month for month in MONTHS}
MONTH_WORDS = frozenset({*map(str.lower, MONTHS), *_MONTHS})
_DATE = pattern(rf"(?P<month>{'|'.join(sorted(MONTH_WORDS))}) (?P<day>[0-3]?[0-9])(?:st|nd|rd|th)?(?! -)")

PHRASE_OPENERS = word_set(
    ", ; : ( ) and but while when where which who whose whom though although yet so because despite then "
    "whereas including before after until"
)


def _cues(text: str, matches: Iterator[tuple[int, int, T]]) -> list[Cue[T]]:
    return [
        Cue(text.count(" ", 0, start), text.count(" ", 0, end) - 1, meaning)
        for start, end, meaning in matches
    ]


def find_periods(text: str) -> list[Cue[Period]]:
    if _PERIOD_WORDS.isdisjoint(text.split()):
        return []
    found = _PERIOD.finditer(text)
    return _cues(text, ((*match.span(), _PERIOD_MEANINGS[(match.lastindex or 1) - 1]) for match in found))


def find_topics(text: str) -> list[Cue[Columns]]:
    found = _TOPIC.finditer(text)
    return _cues(text, ((*match.span(), _TOPIC_MEANINGS[(match.lastindex or 1) - 1]) for match in found))


def find_dates(text: str) -> list[Cue[str]]:
    """Each means a day as `day_of` spells it."""
    found = _DATE.finditer(text)
    return _cues(text, ((*one.span(), f"{_MONTHS[one['month'][:3]]} {int(one['day'])}") for one in found))


def day_of(date: datetime.date) -> str:
    return f"{MONTHS[date.month - 1]} {date.day}"


def find_phrases(texts: Sequence[str], periods: Sequence[Cue[Period]]) -> list[range]:
    """For each word, the words of its phrase: the stretch between two commas or conjunctions."""
    inside = {index for cue in periods for index in range(cue.first, cue.last + 1)}
    for index, text in enumerate(texts[2:-2], 2):  # the commas of "outscored them , 30 - 16 , in the third"
        if text == "-" and texts[index - 2] == "," and texts[index + 2] in (",", "."):
            inside.add(index - 2)
            inside.update(
                [index + 2]
                if texts[index + 3 : index + 4] in (["in"], ["over"], ["on"], ["at"], ["during"])
                else []
            )
    starts = [0] + [
        index
        for index, text in enumerate(texts)
        if index
        and index not in inside
        and (
            (text in PHRASE_OPENERS and texts[index - 1 : index + 1] != ["of", "whom"])
            or _opens_with_as(texts, index)
        )
    ]
    phrases = map(range, starts, [*starts[1:], len(texts)])
    return [phrase for phrase in phrases for _ in phrase]


def _opens_with_as(texts: Sequence[str], index: int) -> bool:
    """ "... as the Hawks won", but not "as many as the Hawks"."""
    return (
        texts[index] == "as"
        and not {"as", "same"} & set(texts[max(0, index - 5) : index])
        and "".join(texts[index + 1 : index + 2]) in ("the", "TEAM", "PLAYER", "he", "they")
    )


def nearest(
    cues: Sequence[Cue[T]],
    first: int,
    last: int,
    phrase: range,
    figures: Sequence[int],
    once: bool = False,
    is_aside: bool = False,
) -> T | None:
    """What the words `first` to `last` go by within their phrase: a cue that follows them before any other
    figure does, or else the last one before them, or else any that follows. With `once`, an earlier cue
    that a figure has already gone by serves no second figure."""
    own = [cue for cue in cues if cue.first in phrase or cue.last in phrase]
    own_figure = last + 3 * (first not in figures)  # "behind by 2 at halftime"
    limit = next((figure for figure in figures if figure > own_figure), phrase.stop)
    following = [cue for cue in own if cue.last >= first]
    earlier = [cue for cue in own if cue.last < first]
    if once:
        earlier = [
            cue
            for cue in earlier
            if not (
                any(phrase.start <= one < cue.first for one in figures)
                and any(cue.last < one <= first for one in figures)
                and not (is_aside and cue.last == first - 2)
            )
        ]
    choices = [*(cue for cue in following if cue.first < limit), *reversed(earlier), *following]
    return choices[0].meaning if choices else None
