"""Rules for marks that somebody reaches or misses: "did not reach 30", "one assist shy of ten"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from t2tlib.domains.basketball.extraction.claims import TONIGHT, Claim, Party, Threshold, When, marked
from t2tlib.domains.basketball.extraction.contests import sharpened
from t2tlib.domains.basketball.extraction.cues import A_QUARTER
from t2tlib.domains.basketball.extraction.grammar import NEGATORS
from t2tlib.domains.basketball.extraction.patterns import pattern, word_set
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

DOUBLES = "DOUBLES"
"""A threshold's column for how many statistics are in double figures."""

_FEAT = r"(?P<feat>double|triple) doubles?"
_REACH = r"reach\w*|crack\w*|hit|hits|hitting|g[eo]t\w* to|make it to"
_TOP = r"top|tops|topp\w+|exceed\w*|surpass\w*|eclips\w+|clear\w*|br[eo]a?ke?\w*"
_MARK = pattern(
    rf"(?P<ten>double figures)|{_FEAT}|(?P<blank>scoreless)"
    rf"|(?:(?P<over>more than|over|above|beyond|past|better than|{_TOP}) |(?P<under>fewer than"
    rf"|less than|under|below) "
    r")?(?:the )?(?P<size>#)(?! (?:-|of|for|, 0) )"
    r"|(?P<any>scor(?:ed|e|ing))(?= (?:[.,;]|at all|for|in the game) )"
    r"|(?P<one>an?)(?= (?:threes|3pt|free throw|field goal|point|foul) )"
)
_REACHES = pattern(
    rf"(?P<verb>(?P<reach>{_REACH}|{_TOP})|(?!allow|conced|surrender|yield)\w+ed|scor\w+|sho+t|manage"
    rf"|muster|ha[dv]e?|ma[dk]e|record\w*"
    r"|finish\w*|get|got|play\w*|grab\w*|post\w*|commit|was|were|join\w*)"
    r"(?: even| in| into| with| to)?(?= (?:double figures|(?:more than |better than |over |above |the )?#) )"
)
_SHORT = pattern(
    r"(?:(?P<size>#)|an?) (?P<noun>point|rebound|board|assist|dime|steal|block)s? "
    r"(?:(?:shy|short|away) (?:of|from)|from(?= an? (?:double|triple) double ))"
    rf"(?: (?:an?|his|another|what would have been a)(?: [a-z]+){{0,2}}?)? (?:{_FEAT}|(?P<mark>#)"
    r"|double figures)"
)
_MISSED_BY = pattern(
    rf"miss\w+(?: out on)? an? (?:{_FEAT}|(?P<mark>#) point \w+) by(?: just| only)? (?:(?P<size>#)"
    r"|an?)(?: (?P<noun>point|rebound|board|assist|dime)s?)?"
)
_ONE_SHOT = pattern(
    r"(?:made|making|hit|hitting|sank|(?P<tried>attempt(?:ed|ing))) a (?:threes|free throw(?! attempt))"
)
_OR_FEWER = pattern(r"^(?:\w+ )?or (?:fewer|less)")
_NO_NOUN = pattern(r"^(?:[,.;)]|plus|or|and|but|for|in|on|apiece|each|while|as|with|against|off|despite)")
_CAREER = pattern(r"^(?:career|for his|\w+ for (?:his|the))")
_ANY_QUARTER = pattern(r"(?:any|a|1) (?:quarter|period)")
_ONE_BY_ONE = pattern(r"either|each|both|any of")
_NEARLY = word_set("shy short away by from")
_NOUNS = {"po": "PTS", "re": "REB", "bo": "REB", "as": "AST", "di": "AST", "st": "STL", "bl": "BLK"}


class Mark(NamedTuple):
    threshold: Threshold
    first: int
    last: int
    number: int | None
    """The position of its number."""


def find_mark(sentence: Sentence, start: int, stop: int, last: bool = False) -> Mark | None:
    """The first, or the `last`, threshold that the words from `start` to `stop` name."""
    hits = [hit for hit in sentence.find(_MARK) if start <= hit.first() < stop]
    return _mark(hits[-1 if last else 0], start) if hits else None


def _mark(hit: Hit, start: int) -> Mark | None:
    sentence = hit.sentence
    first, last = hit.first(), hit.last()
    if hit("feat"):
        return Mark(Threshold(DOUBLES, 2 + (hit("feat") == "triple")), first, last, None)
    if hit("blank") or hit("any"):
        return Mark(Threshold("PTS", 1, not hit("blank")), first, last, None)
    number = hit.first("size") if hit("size") else None
    if number is not None and number not in sentence.numbers:
        return None
    reach = 4 if hit("ten") or hit.after.startswith((" or more ", " percent ")) else 2
    stop = min(last + reach + 1, sentence.phrase(last).stop)
    topic = sentence.topic_at(last + 1, stop - 1) if stop > last + 1 else None
    if (
        topic
        and hit("ten")
        and not hit.after.startswith((" in ", " on "))
        and sentence.topic(last + 1) != topic
    ):
        topic = None
    if hit.after.startswith(" percent "):
        topic = sharpened(topic or ("FG_PCT",), " percent ")
    elif topic:
        topic = sharpened(topic, sentence.words_of(range(start, last + 1)))
    elif topic is None and not hit("ten") and not _NO_NOUN.match(hit.after):
        return None
    elif topic is None and not hit("ten") and " scor" not in sentence.words_of(range(start, last)):
        raised = [cue.meaning for cue in sentence.topics if cue.last < first]
        topic = raised[-1] if raised and ("PTS",) not in raised else None
        if not raised and hit("size") and float(hit("size")) < 10:
            return None  # "nobody else collected more than four" goes on about something else
    if topic == ():
        return None
    is_a_ceiling = hit("size") and _OR_FEWER.match(hit.after)
    floor = 10 if hit("ten") else 1 if hit("one") else float(hit("size")) + bool(hit("over") or is_a_ceiling)
    return Mark(
        Threshold(topic[0] if topic else "PTS", floor, not (hit("under") or is_a_ceiling)),
        first,
        last,
        number,
    )


def thresholds(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    for hit in sentence.find(_ONE_SHOT) if " a " in sentence.text else ():
        if hit.focus.on_players and hit.is_stated and hit.last() not in taken:
            column = ("FT" if "free" in hit() else "FG3") + ("A" if hit("tried") else "M")
            yield marked(
                "REACHED", Party(hit.players[:1]), Threshold(column, 1), hit.span(), sure=hit.focus.is_firm
            )
    for hit in sentence.find(_SHORT, _MISSED_BY) if sentence.has(_NEARLY) else ():
        taken.update(range(hit.first(), hit.last() + 1))
        yield from _near_miss(hit)
    for hit in sentence.find(_REACHES) if sentence.numbers or " double " in sentence.text else ():
        if not (hit("reach") or hit.after.startswith(" double ") or sentence.has(NEGATORS)):
            continue  # a plain figure
        mark = find_mark(sentence, hit.first(), hit.last() + 2)
        if mark and mark.last not in taken and hit.focus.party:
            yield from _reaching(hit, mark, hit.focus.party, taken)


def _near_miss(hit: Hit) -> Iterator[Claim]:
    own, column = hit.focus.party, _NOUNS.get(hit("noun")[:2])
    if own and len(own.mentions) == 1 and (hit.players or hit("mark")) and hit.when == TONIGHT:
        start, end = hit.span("size" if hit("size") else 0)
        span = start, max(end, hit.span("noun")[1]) if hit("noun") else end
        sure = not (hit("mark") and _CAREER.match(hit.after)) and " and " not in hit.before[-6:]
        claim = marked("SHORT", own, Threshold(column or "REB", float(hit("mark") or 10)), span, sure=sure)
        others = () if column else ("AST", "PTS")
        yield replace(claim, value=float(hit("size") or 1), position=hit.first(), other_columns=others)


def _reaching(hit: Hit, mark: Mark, party: Party, taken: set[int]) -> Iterator[Claim]:
    sentence, index, stance = hit.sentence, hit.first(), hit.stance
    lead_up, is_several = set(sentence.lead_up(index).split()), len(party.mentions) > 1
    if "none" in lead_up and not is_several:
        return  # "none of them reached 20" is about the players, and not about their team
    is_neither = is_several and "neither" in lead_up and not {"not", "never", "failed"} & lead_up
    is_denied, after = stance == "denied" or is_neither, sentence.after(mark.last)
    if mark.number is not None:
        is_a_floor = (
            hit("reach") and not hit("verb").startswith(("hit", "g")) and not after.startswith(" of ")
        )
        if not (is_denied or (is_a_floor and stance == "asserted")):
            return  # a plain figure
        taken.add(mark.number)
    elif party.is_team:
        return
    period = sentence.period(mark.last)
    is_of_some_parts = not period and _ONE_BY_ONE.search(after[:30])
    if (stance == "open" and not is_denied) or not sentence.is_tonight(index) or is_of_some_parts:
        return
    parts = [period.quarters if period else ()]
    if period == A_QUARTER:
        if not (is_denied and _ANY_QUARTER.search(after[:30])) or " except " in sentence.text:
            return
        parts = [(1,), (2,), (3,), (4,)]
    elif hit.when.scope == "moment" or (hit.when.quarters and not period):
        return
    elif len(parts[0]) > 1 and _ONE_BY_ONE.search(after):
        parts = [(quarter,) for quarter in parts[0]]
    column = mark.threshold.column
    if (hit("verb").startswith("scor") and column != "PTS") or (party.is_team and column == "MIN"):
        return
    threshold = mark.threshold._replace(reached=mark.threshold.reached != is_denied)
    if mark.number is not None and not is_denied:  # minutes and percentages are rounded
        threshold = threshold._replace(floor=float(sentence.texts[mark.number]))
    span = sentence.span(index - (is_denied and index > 0), mark.last)
    sure = hit.focus.is_firm and not (is_several and " combin" in sentence.text)
    for one, part in product(party.mentions, parts):
        yield marked(
            "REACHED", Party((one,), party.pool), threshold, span, when=When(quarters=part), sure=sure
        )
