"""Rules for words that cannot be a fact in any game, as when a model copies a weekday for a score."""

from __future__ import annotations

from collections.abc import Iterator

from t2tlib.domains.basketball.extraction.claims import Claim
from t2tlib.domains.basketball.extraction.patterns import pattern
from t2tlib.domains.basketball.extraction.sentence import Sentence

_COUNTED = r"(?:points|rebounds|assists|steals|blocks|turnovers|minutes|percent)"
_VERB = r"(?:scored|had|added|with|grabbed|shot|posted|recorded|tallied)"
_NONSENSE = {
    pattern(rf"(?<!- )(?<!of )\d{{2,3}} - DAY|DAY - \d{{2,3}}(?! -| {_COUNTED})"): "two numbers",
    pattern(rf"(?<!- )(?<!of )\d+ (?:of|for) DAY(?= (?:shooting|from) )|DAY {_COUNTED}"): "a number",
    pattern(rf"{_VERB} (?:PLAYER {_COUNTED}|TEAM percent)"): "a number",
    pattern(r"\( (?:\d+ - DAY|DAY - \d+|DAY - DAY) \)"): "two numbers",
}
_TWO_DAYS = pattern(r"(?P<first>DAY)(?: ,)? (?P<second>DAY)(?! (?:,|and|or) (?:and )?DAY| and)")
_PERCENT = pattern(r"(?:shot|shooting) (?P<size>\d{3,4}) percent")
_SHOTS = pattern(r"(?:shot|went|made|hit|on) (?P<made>\d+) (?:of|for) (?P<tried>\d+)")


def nonsense(sentence: Sentence) -> Iterator[Claim]:
    """A claim's value is what should have stood there."""
    for cue, expected in _NONSENSE.items():
        for hit in sentence.find(cue):
            yield Claim("NONSENSE", (), expected, hit.span())
    for hit in sentence.find(_TWO_DAYS):
        if len({sentence.words[hit.first(day)].written for day in ("first", "second")}) == 1:
            yield Claim("NONSENSE", (), "the day once", hit.span())
    for hit in sentence.find(_PERCENT):
        if int(hit("size")) > 100:
            yield Claim("NONSENSE", (), "at most 100", hit.span("size"))
    for hit in sentence.find(_SHOTS):
        if int(hit("made")) > int(hit("tried")):
            yield Claim("NONSENSE", (), f"at most {hit('tried')}", hit.span("made"))
