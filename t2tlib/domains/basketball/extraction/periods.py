"""Settles which part of the game a vague name means: "the period", "the rest of the way"."""

from __future__ import annotations

from typing import TYPE_CHECKING

from t2tlib.domains.basketball.extraction.cues import A_QUARTER, THE_REST, Cue, Period, find_periods
from t2tlib.domains.basketball.extraction.patterns import pattern

if TYPE_CHECKING:
    from t2tlib.domains.basketball.extraction.sentence import Sentence

_AN_END = pattern(r"(?:(?P<opened>opened)|closed) with an? # point$")


def resolved_periods(sentence: Sentence) -> list[Cue[Period]]:
    cues, quarters = find_periods(sentence.text), sentence.context.quarters
    for number, cue in enumerate(cues):
        if (
            cue.meaning == A_QUARTER
            and len(quarters) == 1
            and sentence.texts[cue.first - 1] in ("the", "that")
        ):
            cues[number] = cue._replace(meaning=Period(quarters))
        elif cue.meaning == A_QUARTER and (end := _AN_END.search(sentence.before(cue.first))):
            cues[number] = cue._replace(meaning=Period((1 if end["opened"] else 4,)))
        elif cue.meaning == Period((0,), True):  # "lost the fourth , but had entered it ahead"
            cues[number] = cue._replace(
                meaning=Period(tuple(range(1, quarters[0])), True) if quarters[:1] > (1,) else A_QUARTER
            )
        elif number and _is_other_half(sentence, cues[number - 1], cue):
            cues[number] = cue._replace(meaning=Period(quarters := (3, 4)))
        elif cue.meaning == THE_REST:
            earlier = cues[number - 1].meaning if number else Period(())
            cues[number] = cue._replace(meaning=Period(earlier.rest) if earlier.rest else A_QUARTER)
        elif cue.meaning != A_QUARTER:
            quarters = cue.meaning.ensuing
    return cues


def _is_other_half(sentence: Sentence, earlier: Cue[Period], cue: Cue[Period]) -> bool:
    """ "52 in the first half and 58 in the second"."""
    is_bare = cue.first == cue.last and sentence.texts[cue.first] == "second"
    return is_bare and sentence.texts[earlier.first - 1 : earlier.last + 1] == ["the", "first", "half"]
