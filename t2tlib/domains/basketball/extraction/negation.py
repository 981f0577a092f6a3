"""Whether a phrase asserts what it names, denies it, or only plays with the thought."""

from collections.abc import Sequence
from typing import Literal

from t2tlib.domains.basketball.extraction.patterns import pattern, word_set

Stance = Literal["asserted", "denied", "open"]

NEGATORS = word_set("not never no nor neither without failed failing fails unable nobody none hardly")
_HEDGES = word_set(
    "would 'd should might may if unless whether almost nearly hoping hoped hope tried trying try seemed "
    "expected supposed projected usually normally typically rarely seldom chance threatened threatening "
    "instead "
    "rather wanted prevent prevented avoid avoided"
)
QUALIFIERS = NEGATORS | _HEDGES | {"could"}
IMAGINES = pattern(r"^(?:# more \w+ and|had (?:PLAYER|(?:the )?TEAM|he|they|it))")
LEAVES_OUT = pattern(r"^(?:except|take away|take out|remove|subtract|exclud\w+|minus|without PLAYER 's)")
_IDIOMS = word_set("only just more less fewer")
# A denial reaches across these to the word that it denies.
_LIGHT = word_set(
    "to be been have had even once ever a an the his their able manage record register post get got notch "
    "log "
    "1 any quite game 's ' TEAM in come came complete earn secure finish with actually make of whom them"
)


def stance(words: Sequence[str]) -> Stance:
    """Of the word that follows `words`, which begin its phrase."""
    found: Stance = "asserted"
    for index, word in enumerate(words):
        following = words[index + 1 :]
        if word in _HEDGES or (word == "could" and not {"not", "only", "never"} & set(following)):
            return "open"
        if word == "without" and "in" in following[2:]:
            continue  # "without a turnover in 21 minutes" denies nothing further
        if word in NEGATORS and not _IDIOMS & set(following[:1]):
            is_a_maxim = "you" in words[:index]  # "you cannot play 27 minutes and grab two boards"
            is_plain = found == "asserted" and _LIGHT.issuperset(following) and not is_a_maxim
            found = "denied" if is_plain else "open"
    return found


def is_hedged(words: Sequence[str]) -> bool:
    """Whether what follows `words` is only imagined. A lead that "was not enough" is still a lead."""
    return not _HEDGES.isdisjoint(words[-4:])
