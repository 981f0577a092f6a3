"""Dated tables of records, with the text written about them (section 2.1 of Gong et al. 2019)."""

from __future__ import annotations

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

from t2tlib.errors import unknown

if TYPE_CHECKING:
    import pandas as pd

UNDATED = datetime.date.min
"""The `date` of every game of a domain without dates, so that none is earlier than another."""


@dataclass(frozen=True, slots=True)
class Row:
    """One entity's records. `row["PTS"]` is a value, or None where the table has none."""

    entity: str
    feature: str
    columns: tuple[str, ...] = field(repr=False)
    values: tuple[str | None, ...]
    id: str = field(default="", compare=False, repr=False)
    """The source's own id of the entity, which tells namesakes apart. A prefix such as "espn:" marks ids that
    cannot be compared with those of another source."""

    def __getitem__(self, column: str) -> str | None:
        try:
            return self.values[self.columns.index(column)]
        except ValueError:
            raise unknown("column", column, self.columns) from None

    def number(self, column: str) -> int | None:
        """The value as a whole number, or None if it is missing or not one."""
        value = self[column]
        return int(value) if value is not None and value.isdecimal() else None

    def holds(self, column: str, number: float) -> bool:
        """Whether the cell is this number, however many decimals it is written with."""
        try:
            return float(self[column] or "") == number
        except ValueError:
            return False


def are_namesakes(ids: Iterable[str]) -> bool:
    """Whether the ids of rows with one name show them to be several entities."""
    given = set(ids) - {""}
    return len({one.rpartition(":")[0] for one in given}) < len(given)


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        index = pd.Index([row.entity for row in self.rows], name=self.name)
        return pd.DataFrame([row.values for row in self.rows], index=index, columns=list(self.columns))


class TableKind(Protocol):
    """As much of a `Domain` as games and timelines need. `t2tlib.domain_of` gives the whole."""

    @property
    def name(self) -> str: ...

    def took_part(self, row: Row) -> bool: ...


class Club(NamedTuple):
    city: str | None
    name: str


class Fixture(NamedTuple):
    """A game of a schedule."""

    date: datetime.date
    host: Club
    visitor: Club
    hosted: bool = True
    in_utc: bool = False
    """Both as in `Game`."""
    numbers: tuple[int, ...] = (0, 0)
    """Which game of the season it is for the host and for the visitor; 0 where that is unknown."""


@dataclass(frozen=True, slots=True, repr=False)
class Game:
    """The tables of one date. `summary` holds the reference's tokens, and is empty if there is none."""

    title: str
    date: datetime.date
    tables: tuple[Table, ...]
    summary: tuple[str, ...] = ()
    simulated: bool = False
    domain: TableKind | None = None
    """The kind of its tables, or None for the default. `data.domain.domain_of` resolves both."""
    hosted: bool = True
    """False if the table does not say who was at home. The sides are then in no meaningful order, and no
    text may call either of them the host or the visitor."""
    id: str = field(default="", compare=False)
    """The source's own id of the game, if it has one."""
    turn: int = 0
    """Its place among the games that its teams play on one date: 1 for the second of a doubleheader."""
    other_references: tuple[tuple[str, ...], ...] = ()
    """The tokens of any further texts about it, besides `summary`."""
    upcoming: tuple[Fixture | None, ...] = ()
    """Each side's next fixture. It is empty unless a schedule was given."""
    in_utc: bool = False
    """True if `date` is in UTC. It orders games, but the local day may be another, so no text names it."""
    overtime: bool = False
    """True if the source shows overtime otherwise than by its quarters. False means that it does not say."""

    @property
    def has_day(self) -> bool:
        """Whether a text may name its date or its weekday."""
        return self.date != UNDATED and not self.in_utc

    @property
    def when(self) -> tuple[datetime.date, int]:
        """Orders games in time. One game is history to another only if this is smaller."""
        return self.date, self.turn

    @property
    def key(self) -> tuple[datetime.date, str]:
        """Equal for two write-ups of the same game."""
        return self.date, f"{self.title}, game {self.turn + 1}" if self.turn else self.title

    @property
    def identity(self) -> object:
        """Like `key`, across files. Undated games may be numbered anew in each, so their tables decide."""
        return self.tables if self.date == UNDATED else self.key

    @property
    def label(self) -> str:
        """Its title and date, which tell it from any other game."""
        date, title = self.key
        return title if date == UNDATED else f"{title}, {date}"

    @property
    def references(self) -> tuple[tuple[str, ...], ...]:
        """The tokens of every text about it, `summary` first."""
        return (self.summary, *self.other_references) if self.summary else ()

    @property
    def rows(self) -> tuple[Row, ...]:
        """The rows of all tables, in the order that every tensor and trace uses."""
        return tuple(row for table in self.tables for row in table.rows)

    def table(self, name: str) -> Table:
        for table in self.tables:
            if table.name == name:
                return table
        raise unknown("table", name, (table.name for table in self.tables))

    def __str__(self) -> str:
        return f"{self.label}{' (simulated)' if self.simulated else ''}"

    def __repr__(self) -> str:
        return f"<Game {self}>"


Cell = tuple[int, int]
"""A row of `Game.rows`, and a position in that row."""


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    sources: tuple[Cell, ...] = ()
    """The cells that it may have been copied from; none if it was generated."""
    spelled: bool = False
    """Whether it is a copied number written as a word."""
    games_ago: int = 0
    """The date of those cells on their timelines; 0 is the game itself."""
