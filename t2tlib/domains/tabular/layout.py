"""What a schema file describes: its tables, and how its files are written."""

import re
from dataclasses import dataclass
from functools import cached_property

from t2tlib.data.domain import Domain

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


@dataclass(frozen=True, repr=False)
class Description(Domain):
    """The keys of a schema file, which the readers follow."""

    name: str
    tables: tuple[Layout, ...]
    date: str = "date"
    title: str = ""
    text: str = "text"
    date_format: str = ""
    decimal_mark: str = ""
    simulated: bool = False
    decimals: tuple[tuple[str, int], ...] = ()
    units: tuple[tuple[str, tuple[str, ...]], ...] = ()
    period: str = ""
    """Of a table that was read without a schema file: day, month, quarter or year."""

    @property
    def names_its_dates(self) -> bool:
        """If not, a file without a column `date` is read as undated."""
        return self.date != "date" or bool(self.date_format or self.period)

    def tidy(self, text: str) -> str:
        """Turns "12mm" into "12 mm", so that the number is a word that can be copied."""
        units = "|".join(re.escape(unit) for unit, _ in self.units)
        return re.sub(rf"(?<=\d)(?=(?:{units})(?!\w))", " ", text) if units else text
