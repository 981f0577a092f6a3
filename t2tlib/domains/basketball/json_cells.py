"""The values of a game in JSON. `place` names a value in a message."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from t2tlib.data.text import tidy, tokenise
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.cells import is_missing_word, whole_number

NONE = "N/A"
CLEAN = {NONE: None} | {str(n): str(n) for n in range(200)}  # nearly every cell; these need no checks
_MOST = 999_999_999


def members(value: Any, place: str) -> dict[str, Any]:
    """An object with upper-case keys, so that letter case does not matter."""
    if not isinstance(value, dict | Mapping):
        raise InputError(f"{place} must be an object, found {json.dumps(value)[:40]}")
    return dict(zip(_upper(tuple(value)), value.values(), strict=True))


@lru_cache(maxsize=1 << 8)
def _upper(keys: tuple[object, ...]) -> list[str]:
    return [str(key).strip().upper() for key in keys]


def text(value: Any, place: str) -> str | None:
    if isinstance(value, str) and len(value) <= limits.NAME.most:
        return _tidied(value)
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return None
    if isinstance(value, bool | list | dict):
        raise InputError(f"{place}: expected text or a number, found {json.dumps(value)[:40]}")
    limits.NAME.check(len(tidy(str(value))), place)
    return _tidied(tidy(str(value)))


@lru_cache(maxsize=1 << 16)
def _tidied(written: str) -> str | None:
    tidied = tidy(written).replace("’", "'")
    return None if is_missing_word(tidied) else tidied


def number(value: Any, place: str) -> str | None:
    if isinstance(value, str) and value in CLEAN:
        return CLEAN[value]
    written = text(value, place)
    if written is None:
        return None
    if (whole := whole_number(written, _MOST)) is None:
        raise InputError(f"{place}: expected a whole number from 0 up or {NONE}, found {written[:40]!r}")
    return str(whole)


@lru_cache(maxsize=1 << 16, typed=True)
def _known_text(value: Any) -> str | None:
    return text(value, "")


def column(values: Sequence[Any], is_numeric: bool, place: Callable[[int], str]) -> list[str | None]:
    """Many values at once. Each is looked at by itself only if the column holds something unusual."""
    try:
        return list(map(CLEAN.__getitem__ if is_numeric else _known_text, values))
    except (KeyError, TypeError, InputError):
        return [(number if is_numeric else text)(value, place(index)) for index, value in enumerate(values)]


def reference(value: Any, place: str) -> list[str]:
    """The tokens of a list of tokens, or of prose."""
    if isinstance(value, list) and (kinds := {*map(type, value)}) <= {str, int, float}:
        whole = " ".join(value if kinds == {str} else map(str, value))
    elif value is None or isinstance(value, str):
        whole = value or ""
    else:
        raise InputError(f"{place}: expected a list of tokens or a text")
    limits.TEXT.check(len(whole), place)
    if not isinstance(value, list):
        return tokenise(whole)
    return (whole if whole.isascii() else tidy(whole)).split()


def references(value: Any, place: str) -> list[list[str]]:
    if not isinstance(value, list | None):
        raise InputError(f"{place}: expected a list of texts")
    return [reference(one, place) for one in value or ()]
