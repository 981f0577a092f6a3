"""The values of a game in JSON. `place` names a value in a message."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from t2tlib.data.text import tidy, tokenise
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.cells import is_missing_word, whole_number

NONE = "N/A"
_USUAL = {NONE: None, None: None} | {str(n): str(n) for n in range(200)}  # these need no checks
_MOST = 999_999_999
_upper = lru_cache(maxsize=1 << 8)(lambda keys: [str(key).strip().upper() for key in keys])


def members(value: Any, place: str) -> dict[str, Any]:
    """An object with upper-case keys, so that letter case does not matter."""
    if not isinstance(value, dict):
        raise InputError(f"{place} must be an object, found {json.dumps(value)[:40]}")
    return dict(zip(_upper(tuple(value)), value.values(), strict=True))


def text(value: Any, place: str = "") -> str | None:
    if isinstance(value, bool | list | dict):
        raise InputError(f"{place}: expected text or a number, found {json.dumps(value)[:40]}")
    tidied = "" if value is None else tidy(str(value)).replace("’", "'")
    limits.NAME.check(len(tidied), place)
    return None if is_missing_word(tidied) else tidied


def number(value: Any, place: str) -> str | None:
    if (written := text(value, place)) is None:
        return None
    if (whole := whole_number(written, _MOST)) is None:
        raise InputError(f"{place}: expected a whole number from 0 up or {NONE}, found {written[:40]!r}")
    return str(whole)


_known_text = lru_cache(maxsize=1 << 16, typed=True)(text)


def cells(given: Mapping[str, Any], keys: Sequence[str], place: str, are_numbers: bool = True) -> list[Any]:
    """Many values at once. Each is looked at by itself only if one of them is unusual."""
    try:
        if are_numbers:
            return [_USUAL[given[key]] for key in keys]
        return [_known_text(given[key]) for key in keys]
    except (KeyError, TypeError, InputError):
        return [(number if are_numbers else text)(given.get(key), f"{place} {key}") for key in keys]


def references(entry: Mapping[str, Any], first: str, *lists: str) -> Iterator[list[str]]:
    """The tokens of the text under `first`, and of those in `lists`. Each is prose or a list of tokens."""
    for key in (first, *lists):
        texts = [entry.get(key.upper())] if key == first else entry.get(key.upper())
        if not isinstance(texts, list | None):
            raise InputError(f"{key}: expected a list of texts")
        for value in texts or ():
            kinds = {*map(type, value)} if isinstance(value, list) else None
            is_tokens = kinds is not None and kinds <= {str, int, float}
            if not (is_tokens or isinstance(value, str | None)):
                raise InputError(f"{key}: expected a list of tokens or a text")
            whole = " ".join(value if kinds == {str} else map(str, value)) if is_tokens else value or ""
            limits.TEXT.check(len(whole), key)
            yield (whole if whole.isascii() else tidy(whole)).split() if is_tokens else tokenise(whole)
