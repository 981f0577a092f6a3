"""The most that t2tlib reads (docs/data.md). Each limit is checked before the work that it bounds."""

from typing import NamedTuple

from t2tlib.errors import InputError


class Limit(NamedTuple):
    most: int
    unit: str

    def check(self, amount: int, place: object) -> None:
        if amount > self.most:
            raise self.refusal(place)

    def refusal(self, place: object) -> InputError:
        return InputError(f"{place}: over the limit of {self.most:,} {self.unit}")


FILE = Limit(250_000_000, "bytes in a file")
UNPACKED = Limit(250_000_000, "bytes in an unpacked workbook")
NESTING = Limit(50, "levels of nesting")
ROWS = Limit(1_000_000, "rows in a table")
COLUMNS = Limit(2_000, "columns in a table")
CELLS = Limit(20_000_000, "cells in a table")
PLAYERS = Limit(200, "players in a game")
OCCASION = Limit(500, "rows for one text of another domain")
NAME = Limit(200, "characters in a name")
TEXT = Limit(100_000, "characters in a text")
MATCH = Limit(5_000_000, "characters in a match's XML")
EVENTS = Limit(500, "goals, cards and substitutions in a match")


def check_table(rows: int, columns: int, place: object, cells_before: int = 0) -> int:
    """Returns its cells, with those of a workbook's earlier tabs."""
    ROWS.check(rows, place)
    COLUMNS.check(columns, place)
    CELLS.check(cells := cells_before + rows * columns, place)
    return cells
