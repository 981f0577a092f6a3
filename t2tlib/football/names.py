"""Footballers' names: where the surname starts, and whether two spellings mean one person."""

import re
import unicodedata

from t2tlib.data.names import SUFFIXES, plain
from t2tlib.io import limits

_INITIALS = re.compile(r"((?:(?!St\.)[^\W\d]{1,2}\.[ -]?)+)(\w.*)")
_PARTICLE = re.compile(r"al|ben|d[aeiou]|de[lnr]|dos|el|l[aeo]|mac|st\.|te[nr]?|van|von", re.IGNORECASE)
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # unseen, but part of the spelling
_FAMILY_NAME_FIRST = re.compile(r"\w+ \w+-[a-z]+")  # as in Korean names


def tidy(text: str | None) -> str:
    """`text` on one line, with ordinary spaces and without control characters."""
    words = " ".join(unicodedata.normalize("NFC", text or "").split())
    return "".join(c for c in words if c.isprintable() or c in _JOINERS)


def fold(name: str) -> str:
    """One key for "Van Crooij", "van-crooy" and "van Crooÿ"."""
    return re.sub(r"[\W_]", "", plain(name).casefold()).replace("ij", "y")


def split_initials(name: str) -> tuple[str, str]:
    """("M.", "van der Laan") from "M. van der Laan". A name without initials is all surname."""
    limits.NAME.check(len(name), f"{name[:20]!r}...")
    found = _INITIALS.fullmatch(name)
    return (found[1].strip(), found[2]) if found else ("", name)


def split_full_name(name: str) -> tuple[str, str]:
    """First name and surname; a name whose first word is no first name stays whole."""
    initials, surname = split_initials(name)
    first, _, rest = name.partition(" ")
    if initials or not rest:
        return initials, surname
    if _PARTICLE.fullmatch(first) or fold(rest) in SUFFIXES or _FAMILY_NAME_FIRST.fullmatch(name):
        return "", name
    return first, rest


def spell_out(initials: str, surname: str, full_name: str) -> str:
    """The first name in `full_name` if it agrees with the initial and the surname, or else the initials.

    PASS's files take full names from an encyclopaedia, which sometimes gave them somebody else's.
    """
    words = full_name[: limits.NAME.most].split()
    for cut in range(1, len(words)):
        given = " ".join(words[:cut]) if cut <= 2 else words[0]
        agrees = fold(" ".join(words[cut:])) == fold(surname) and fold(given[0]) == fold(initials[:1])
        if agrees and re.fullmatch(r"[\w' -]+", given):
            return given
    return initials


def standing_alone(surname: str) -> str:
    """Without a first name before it, a particle takes a capital: "Jan van Steen", but "Van Steen"."""
    return surname[:1].upper() + surname[1:]
