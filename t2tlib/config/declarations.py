"""How a setting is declared: what it means, which values it takes, and where it has an effect."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from t2tlib.config.registry import listed
from t2tlib.errors import InputError, unknown

FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)

Stage = Literal["training", "running", "decoding"]
"""What is learnt, how the machine is used, or how a text is written. Only the first is fixed for a run."""


class Range(NamedTuple):
    wording: str
    admits: Callable[[float], bool]


COUNT = Range("a whole number from 0 up", lambda number: number >= 0)
SIZE = Range("a whole number from 1 up", lambda number: number >= 1)
SHARE = Range("a number from 0 to 1", lambda number: 0 <= number <= 1)
RATE = Range("a number from 0 to below 1", lambda number: 0 <= number < 1)
POSITIVE = Range("a number above 0", lambda number: 0 < number < math.inf)
FINITE = Range("a number", math.isfinite)


class Scope(NamedTuple):
    """The configurations in which a setting has an effect."""

    wording: str
    covers: Callable[[Any], bool]


@dataclass(frozen=True)
class Setting:
    """Its type is that of `default`. A text takes one of `allowed`, or any value if that is None."""

    default: bool | int | float | str
    meaning: str
    allowed: Range | Callable[[], Iterable[str]] | None
    scope: Scope
    stage: Stage = "training"

    @property
    def values(self) -> str:
        if isinstance(self.allowed, Range):
            return self.allowed.wording
        if self.allowed is not None:
            return ", ".join(self.allowed())
        return "true or false" if isinstance(self.default, bool) else "any text"

    def checked(self, name: str, given: object) -> Any:
        """`given` in the setting's type. It may be text, as on a command line."""
        text = str(given).strip().lower()
        if callable(self.allowed):
            if listed(own := str(given).strip()) in self.allowed():  # a model's name keeps its capitals
                return own
            if text not in self.allowed():
                raise unknown(name, str(given), self.allowed())
            return text
        try:
            if self.allowed is None:
                return FLAGS[text] if isinstance(self.default, bool) else str(given)
            number = int(text) if isinstance(self.default, int) else float(text)
            if abs(number) < 1e18 and self.allowed.admits(number):
                return number
        except (KeyError, ValueError):
            pass
        raise InputError(f"setting {name}: expected {self.values}, found {given!r}")
