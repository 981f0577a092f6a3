"""Dated tables of records, with the text written about them (section 2.1 of Gong et al. 2019)."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from t2tlib.errors import InputError, unknown

if TYPE_CHECKING:
    import pandas as pd

    from t2tlib.data.domains.description import Domain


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
    """The schema file that its tables follow; None for a box score."""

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

    def require_basketball(self, what: str) -> None:
        """Refuses a game of another domain on behalf of `what`, such as "the checker"."""
        if self.domain is not None:
            raise InputError(
                f"{self}: {what} knows basketball only, and does not apply to {self.domain.name} tables"
            )

    def __str__(self) -> str:
        return f"{self.title}, {self.date}{' (simulated)' if self.simulated else ''}"

    def __repr__(self) -> str:
        return f"<Game {self}>"
