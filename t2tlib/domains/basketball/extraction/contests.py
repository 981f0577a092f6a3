"""Who is set against whom at a word such as "led" or "48-41", in what, and over which part of the game."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from t2tlib.domains.basketball.extraction.claims import Claim, Party, Pool, Span, relation
from t2tlib.domains.basketball.extraction.cues import A_QUARTER, WHOLE_GAME, Columns, Period
from t2tlib.domains.basketball.extraction.grammar import UNITS
from t2tlib.domains.basketball.extraction.patterns import pattern
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

POINTS = ("PTS",)
PASSIVE = r"(?:were|was|being|getting|got|been|be|get)(?: \w+ly| also| still| then)?"
OUTSCORING = pattern(r"outscor\w+|edge|advantage|battle")
STATE = pattern(
    r"(?:was|were|being|be|go|went|going|,|it|them|TEAM|themselves|halftime|fourth|quarter|[a-z]+ly|only"
    r"|still|just|already|though|despite)$"
)
"""After these words, "up" and "down" mean ahead and behind."""

# "... gave the Magic a 60-51 lead" is the Magic's lead, whatever the subject.
_HOLDER = pattern(
    r"(?:(?:gave|giv\w+|put\w*|left|leav\w+|hand\w+|stak\w+|sen[dt]\w*|kept|keep\w*|had|help\w*) "
    r"(?:the )?(?P<given>TEAM)(?: to(?= an? ))?"
    r"|(?P<possessor>TEAM) 's?)(?: (?!to |and |the )(?:[a-z]+|#|-)){0,7}$"
)
_NAMED_WITHIN = pattern(
    r"^(?:# - # |# point )?(?P<team>TEAM) (?:\w+ ){0,2}(?:lead|advantage|edge|cushion|win)"
)
_HELPED_UNIT = pattern(r"(?P<unit>bench|reserves|starters) to an?$")
_OF_THE_BENCH = pattern(r"in bench (?:scoring|points|production)")
_CONTINUES = (",", "(", ":", ";", "where", "which", "when")
_A_VERB = pattern(r"outscor\w+|led|trail\w+|lead|deficit|w[io]n|loss")
_THAT_BATTLE = pattern(r"(?:that|this) (?:battle|differential|category|count|matchup|contest)")
_MAKES = pattern(
    r"made|mak\w+|hit|hitting|convert\w+|sank|sink\w*|drain\w+|knock\w+|buri\w+|connect\w+|drill\w+|cann\w+"
)
_TAKES = pattern(
    r"took|tak\w+|attempt(?:ed|ing)?|(?:got|put|getting) up|launch\w+|hoist\w+|earn\w+|need\w+|requir\w+"
    r"|fir\w+"
)
_AIMS = pattern(r"better|worse|accura\w+|percent\w*|efficient\w*|clip|rate|superior|inferior")


class Contest(NamedTuple):
    own: Party
    other: Party
    is_firm: bool
    """Whether there is no doubt which side is which."""
    columns: Columns
    period: Period
    names_topic: bool
    names_period: bool
    """Whether the phrase itself does. What comes from elsewhere is a guess."""

    @property
    def column(self) -> str:
        return self.columns[0]

    def claim(self, kind: str, value: float | str, span: Span, position: int, **fields: Any) -> Claim:
        claim = relation(kind, self.own, self.other, self.column, value, span, self.period.quarters)
        return replace(claim, position=position, other_columns=self.columns[1:], **fields)

    def in_points(self, pool: Pool) -> Contest:
        """Between the same teams' benches, or between the whole teams."""
        own, other = self.own._replace(pool=pool), self.other._replace(pool=pool)
        return self._replace(own=own, other=other, columns=POINTS)


def contest(sentence: Sentence, first: int, last: int | None = None) -> Contest | None:
    """None if there is no side to speak of, or no box score holds the topic."""
    last = last or first
    topic = in_percentage_points(sentence, first, sentence.topic(first, last))
    period = sentence.period(first, last)
    columns = topic if topic is not None else _carried(sentence, first)
    if columns in ((), ("MIN",)) or (side := _side(sentence, first)) is None:
        return None
    own, is_firm = side
    if _OF_THE_BENCH.search(sentence.around(first)):
        own = own._replace(pool="bench")
    if (other := _other_side(sentence, own, first)) is None:
        return None
    columns = sharpened(columns or POINTS, sentence.around(first))
    earlier = [cue.meaning for cue in sentence.periods if cue.last < first and columns == POINTS]
    if earlier and earlier[-1].is_break and " outscor" in sentence.lead_up(first + 1):
        earlier.append(Period(earlier[-1].ensuing))
    part = period or (earlier[-1] if earlier else WHOLE_GAME)
    names_period = period not in (None, A_QUARTER)
    if part == A_QUARTER:
        named = [one for one in earlier if one != A_QUARTER]
        part = Period(named[-1].ensuing if named else sentence.context.quarters or (4,))
    return Contest(own, other, is_firm, columns, part, topic is not None, names_period)


def in_percentage_points(sentence: Sentence, index: int, topic: Columns | None) -> Columns | None:
    """The points of "a seven-point edge in field-goal percentage" are no score."""
    phrase = sentence.phrase(index)
    if topic != POINTS or " percentage " not in sentence.words_of(phrase):
        return topic
    columns = (column for cue in sentence.topics if cue.first < phrase.stop for column in cue.meaning)
    return ("FG_PCT", *(column for column in columns if column.endswith("_PCT")))[-1:]


def sharpened(columns: Columns, words: str) -> Columns:
    """Shots may be counted as made, as taken or as a rate, and the `words` around them may say which."""
    if columns[:1] == ("FGA",) and " block" in words:
        return ("BLK",)
    for cue, ending in ((_AIMS, "_PCT"), (_MAKES, "M"), (_TAKES, "A")):
        if len(columns) > 1 and cue.search(words):
            return tuple(column for column in columns if column.endswith(ending))
    return columns


def _carried(sentence: Sentence, index: int) -> Columns | None:
    """The last topic of the phrases that this one hangs on: "won the rebounding battle , 46 - 34"."""
    phrase = sentence.phrase(index)
    if _THAT_BATTLE.search(sentence.words_of(range(max(0, index - 5), index + 2))):
        return sentence.topic_before(index)
    has_own_verb = _A_VERB.search(sentence.around(index))
    while phrase.start > 0 and sentence.texts[phrase.start] in _CONTINUES and not has_own_verb:
        phrase = sentence.phrase(phrase.start - 1)
        if own := [cue for cue in sentence.topics if cue.first in phrase]:
            return own[-1].meaning
    return None


def _side(sentence: Sentence, index: int) -> tuple[Party, bool] | None:
    focus = sentence.focus[index]
    if match := _NAMED_WITHIN.match(sentence.words_of(range(index, len(sentence.texts)))):
        return Party(sentence.mentions(index + match.string.count(" ", 1, match.start("team")))), True
    if sentence.texts[index - 1] == "TEAM" and not focus.is_firm:
        return Party(sentence.mentions(index - 1)), True
    match = _HOLDER.search(sentence.before(index), len(sentence.before(sentence.phrase(index).start)) - 1)
    if match and (match["given"] or index - Hit(sentence, match).first("possessor") < 7):
        team = Hit(sentence, match).mentions(str(match.lastgroup))
        is_another = focus.pool == "team" and team != focus.owners
        if match["given"] or (is_another and "outscor" not in sentence.lead_up(index)):
            return Party(team), True
    if focus.on_players and (helped := _HELPED_UNIT.search(sentence.before(index))) and focus.team:
        return Party((focus.team,), UNITS[helped["unit"]]), False
    if focus.owners and not focus.on_players:
        return Party(focus.owners[:1], focus.pool), focus.is_firm and len(focus.owners) == 1
    return (Party((focus.team,)), False) if focus.team else None


def _other_side(sentence: Sentence, own: Party, index: int) -> Party | None:
    """The other team or unit that the phrase names, or else the one that played against `own`."""
    for first, _, party in (cue for cue in sentence.parties if cue.first in sentence.phrase(index)):
        if party.key == own.key:
            if party != own and " outscor" in sentence.words_of(range(max(0, first - 2), first)):
                return party  # "the Hawks outscored the Hawks"
        elif party.is_team and party.key[0] != own.key[0]:  # "their bench outscored Miami's"
            return party._replace(pool=own.pool) if party.pool == "team" else party
        elif party.is_team and "team" not in (party.pool, own.pool):
            return party
    return sentence.rival(own, index)
