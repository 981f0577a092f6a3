"""Random orders that never change: a form handed out today must be dealt again, the same, years later."""

import hashlib
import json
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()


def shuffled(things: Iterable[T], *seed: object, by: Callable[[T], object] = str) -> list[T]:
    """Sorts by a hash, because Python and numpy are free to change what their generators give."""
    return sorted(things, key=lambda thing: digest(seed, by(thing)))
