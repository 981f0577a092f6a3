"""Finds everybody in a sentence who could have a figure: "Wall", "the Hawks' bench", "his team"."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from t2tlib.domains.basketball.extraction.claims import Mention, Party, Pool
from t2tlib.domains.basketball.extraction.cues import Cue
from t2tlib.domains.basketball.extraction.grammar import POSSESSIVE, UNITS
from t2tlib.domains.basketball.extraction.patterns import word_set

if TYPE_CHECKING:
    from t2tlib.domains.basketball.extraction.sentence import Sentence

_WHOLE = word_set("team club roster squad side")
_RIVALS = word_set("opponent opponents opposition counterpart counterparts")
_BETWEEN = POSSESSIVE | word_set("entire whole own 5")


def find_parties(sentence: Sentence) -> Iterator[Cue[Party]]:
    texts, index = [*sentence.texts, "", ""], 0
    while index < len(sentence.words):
        last, party = index, None
        if texts[index] == "PLAYER":
            party = Party(sentence.mentions(index))
        elif texts[index] == "TEAM":
            last, pool = _part_of_team(sentence, texts, index)
            party = Party(sentence.mentions(index), pool)
        elif texts[index] in UNITS or texts[index] in _WHOLE or texts[index] in _RIVALS:
            party = _unnamed(sentence, texts, index)
        if party:
            yield Cue(index, last, party)
        index = last + 1


def _part_of_team(sentence: Sentence, texts: list[str], index: int) -> tuple[int, Pool]:
    """The last word of the phrase that a team's name begins, and which of its players that covers."""
    head = index + 1
    while texts[head] in _BETWEEN:
        head += 1
    if texts[head] in UNITS:
        return head, UNITS[texts[head]]
    if texts[head].startswith("counterpart"):
        return head, sentence.focus[index].pool
    return head if texts[head] in _WHOLE else index, "team"


def _unnamed(sentence: Sentence, texts: list[str], index: int) -> Party | None:
    text, focus, roster = texts[index], sentence.focus[index], sentence.roster
    team = roster.team_of(focus.owners[0].entity if focus.owners else focus.team and focus.team.entity)
    if text in _WHOLE and texts[index + 1] in ("high", "best", "leading", "lead", "low", "worst"):
        return None
    if text in _RIVALS or (texts[index - 1] in ("other", "opposing") and text != "starters"):
        team = roster.opponent(team)
    if team is None:
        return None
    pool = UNITS.get(text, focus.pool if text.startswith("counterpart") else "team")
    return Party((Mention(team, sentence.span(index), named=False),), pool)
