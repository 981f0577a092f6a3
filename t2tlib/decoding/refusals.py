"""What the guard asks of its judge, and what it reports. Nothing here needs torch."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pandas as pd


class Objection(NamedTuple):
    """A claim that the table contradicts. `start` and `end` count the tokens of its sentence."""

    start: int
    end: int
    kind: str
    """number, name or word."""
    about: str
    expected: str | None


Judge = Callable[[Sequence[str], Hashable], tuple[Sequence[Objection], Hashable]]
"""From a sentence's tokens and what the sentences before it have set up (None at first), to the objections
and to what this sentence leaves to the next."""


@dataclass(frozen=True)
class Refusal:
    """One place where the guard stepped in."""

    position: int
    """The token of the final text at which it took another way than the refused one."""
    refused: str
    sentence: str
    about: str
    expected: str | None
    kind: str
    words: tuple[str, ...] = field(default=(), repr=False)
    """The refused hypothesis, from the first word of the text to the last of that sentence."""


class Refusals(tuple[Refusal, ...]):
    __slots__ = ()

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        columns = ["position", "refused", "kind", "about", "expected", "sentence"]
        return pd.DataFrame([vars(refusal) for refusal in self], columns=columns)
