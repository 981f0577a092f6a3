"""One table of a schema file."""

from dataclasses import dataclass
from functools import cached_property

NAME = "name"
"""The column that holds a row's entity, in every table."""
TEXTS = "texts"
"""The file or tab of the reference texts, where each table has its own."""
MOST_DECIMALS = 12


@dataclass(frozen=True)
class Layout:
    """One table. `entity`, `feature` and the three kinds of column are headings in the user's files."""

    name: str
    entity: str
    numbers: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    feature: str = ""
    features: tuple[str, ...] = ()

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return (NAME, *self.numbers, *self.words, *self.codes)

    @property
    def headings(self) -> tuple[str, ...]:
        """All that a file of this table must have."""
        return tuple(filter(None, (self.entity, self.feature, *self.columns[1:])))
