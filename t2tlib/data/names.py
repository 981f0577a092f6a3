"""People's names: splitting them, and recognising one under different spellings."""

import unicodedata
from functools import lru_cache

SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})


@lru_cache(maxsize=1 << 16)
def plain(word: str) -> str:
    """`word` without accents, full stops, commas and apostrophes: "J.J." and "JJ" come out the same."""
    letters = unicodedata.normalize("NFKD", word)
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in ".,'’") or word


def _without_suffix(name: str) -> list[str]:
    words = name.replace(",", " ").split()
    return words[:-1] if len(words) > 2 and plain(words[-1]).casefold() in SUFFIXES else words


def split_name(name: str) -> tuple[str | None, str]:
    """First name and whole surname: ("Luc", "Mbah a Moute"), ("Derrick", "Jones"), (None, "Nene")."""
    first, *rest = _without_suffix(name) or [name]
    return (first, " ".join(rest)) if rest else (None, first)


@lru_cache(maxsize=1 << 16)
def entity_key(name: str) -> str:
    """One key for "T.J. Warren" and "TJ Warren", or "Otto Porter Jr." and "Otto Porter"."""
    return " ".join(plain(word).casefold() for word in _without_suffix(name))
