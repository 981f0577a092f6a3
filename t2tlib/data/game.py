"""Dated tables of records, with the text written about them (section 2.1 of Gong et al. 2019)."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from t2tlib.errors import unknown

if TYPE_CHECKING:
    import pandas as pd

    from t2tlib.data.domain import Domain


@dataclass(frozen=True, slots=True)
class Row:
    """One entity's records. `row["PTS"]` is a value, or None where the table has none."""

    entity: str
    feature: str
    columns: tuple[str, ...] = field(repr=False)
    values: tuple[str | None, ...]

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


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        index = pd.Index([row.entity for row in self.rows], name=self.name)
        return pd.DataFrame([row.values for row in self.rows], index=index, columns=list(self.columns))


@dataclass(frozen=True, slots=True, repr=False)
class Game:
    """The tables of one date. `summary` holds the reference's tokens, and is empty if there is none."""

    title: str
    date: datetime.date
    tables: tuple[Table, ...]
    summary: tuple[str, ...] = ()
    simulated: bool = False
    domain: Domain | None = None
    """The kind of its tables, or None for the default. `data.domain.domain_of` resolves both."""

    @property
    def key(self) -> tuple[datetime.date, str]:
        """Equal for two write-ups of the same game."""
        return self.date, self.title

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
        return f"{self.title}, {self.date}{' (simulated)' if self.simulated else ''}"

    def __repr__(self) -> str:
        return f"<Game {self}>"
