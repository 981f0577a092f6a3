"""A table's columns by what they hold, with those that a table of games adds."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from t2tlib.domains.basketball.box_scores.headings import VENUE_FIELDS, recognise
from t2tlib.domains.basketball.franchises import team_key
from t2tlib.errors import InputError
from t2tlib.io.cells import identifier, is_missing, parse_number
from t2tlib.io.dates import is_in_utc
from t2tlib.io.sheets import Sheet, column_letters

T = TypeVar("T")
Errors = dict[int, str]
"""The first fault of each row."""

_TEAM_KEYS = ("team id", "team code", "team", "team name", "team full name")
_ADDED = (
    *("date", "utc date", "neutral", "site", *VENUE_FIELDS, "home points", "away points"),
    *("status", "overtime", "TEAM-WINS", "TEAM-LOSSES"),
    *("team name", "result", "record", "TEAM-PTS", "summary", *(f"TEAM-PTS_QTR{n}" for n in (1, 2, 3, 4))),
)


class Column(NamedTuple):
    heading: str
    texts: list[str]
    """Words like N/A are empty here."""
    place: Callable[[int], str]

    def parsed(self, parse: Callable[[str], T], errors: Errors) -> list[T | None]:
        """None for an empty or faulty cell. `parse` raises InputError, or ValueError with what it wants."""
        values, causes = {}, {}
        for text in set(self.texts) - {""}:
            try:
                values[text] = parse(text)
            except ValueError as error:
                expected = f"expected {error} under {self.heading!r}, found {text[:40]!r}"
                causes[text] = str(error) if isinstance(error, InputError) else expected
        self.refuse(causes, errors)
        return list(map(values.get, self.texts))

    def refuse(self, causes: Mapping[str, str], errors: Errors) -> None:
        """Adds a fault for each cell whose text is among `causes`."""
        for row, text in enumerate(self.texts if causes else ()):
            if text in causes:
                errors.setdefault(row, f"{self.place(row)}: {causes[text]}")

    def only(self, rows: Sequence[int]) -> "Column":
        return Column(self.heading, [self.texts[row] for row in rows], lambda row: self.place(rows[row]))


class Columns(dict[str, Column]):
    """By the fields of `headings`."""

    def texts(self, field: str) -> Sequence[str]:
        return self[field].texts if field in self else [""] * len(next(iter(self.values())).texts)

    def rows(self, *fields: str) -> Iterator[tuple[str, ...]]:
        return zip(*map(self.texts, fields), strict=True)

    def has(self, *fields: str) -> bool:
        return any(field in self for field in fields)


def read_columns(sheet: Sheet, named: Mapping[str, str]) -> Columns:
    columns = Columns((field, _column(sheet, twins)) for field, twins in recognise(sheet, named).items())
    if (date := columns.get("date")) and all(is_in_utc(text, date.heading) for text in {*date.texts} - {""}):
        columns.setdefault("utc date", columns.pop("date"))  # a table of games may have the local ones
    return columns


def _column(sheet: Sheet, twins: list[int]) -> Column:
    """Columns of one heading fill each other's gaps, and must agree elsewhere."""
    first, emptied = twins[0], cache(lambda text: "" if is_missing(text) else text)
    texts, *others = (list(map(emptied, sheet.column(twin))) for twin in twins)
    for twin, more in zip(twins[1:], others, strict=True):
        pairs = list(zip(texts, more, strict=True))
        if not all(_agree(*pair) for pair in set(pairs)):
            raise InputError(
                f"{sheet.name}: columns {column_letters(first)} and {column_letters(twin)} are both headed "
                f"{sheet.header[first]!r}, and they differ"
            )
        texts = [one or other for one, other in pairs]
    return Column(sheet.header[first], texts, lambda row: sheet.place(row, first))


def _agree(one: str, other: str) -> bool:
    number = parse_number(one)
    return one == other or not (one and other) or (number is not None and number == parse_number(other))


class GamesTable:
    """It has one row a game, as Kaggle's `games.csv` has, or one for each team, as nba_api's logs have."""

    def __init__(self, tables: Iterable[Columns]) -> None:
        self._cells: dict[tuple[str, str], dict[str, tuple[Column, int]]] = {}
        self._headings: dict[str, str] = {}
        for table in tables:
            added = {"TEAM-PTS": table["PTS"]} if "PTS" in table else {}
            added |= {field: table[field] for field in _ADDED if field in table}
            self._headings |= {field: column.heading for field, column in added.items()}
            for row, cells in enumerate(table.rows("game", *_TEAM_KEYS)):
                found = {field: (column, row) for field, column in added.items() if column.texts[row]}
                for key in _keys(*cells)[table.has(*_TEAM_KEYS) :]:
                    self._cells[key] = found | self._cells.get(key, {})

    def add_to(self, columns: Columns) -> None:
        """The columns that they lack. These are empty in the rows of a game that is not listed."""
        found = list(map(cache(self._find), columns.rows("game", *_TEAM_KEYS))) if self._cells else []
        if "game" in columns and any(found):
            has = {*columns, *VENUE_FIELDS * columns.has(*VENUE_FIELDS)}
            for field in self._headings.keys() - has:
                cells = [own.get(field) for own in found]
                columns[field] = _gathered(self._headings[field], cells, columns["game"])

    def _find(self, cells: tuple[str, ...]) -> dict[str, tuple[Column, int]]:
        return {field: at for key in _keys(*cells)[::-1] for field, at in self._cells.get(key, {}).items()}


def _keys(game: str, *names: str) -> list[tuple[str, str]]:
    """The game alone, and then with all that a row calls its team."""
    return [(identifier(game), team_key(identifier(name))) for name in ("", *filter(None, names))]


def _gathered(heading: str, cells: Sequence[tuple[Column, int] | None], ids: Column) -> Column:
    texts = [cell[0].texts[cell[1]] if cell else "" for cell in cells]
    return Column(
        heading, texts, lambda row: cell[0].place(cell[1]) if (cell := cells[row]) else ids.place(row)
    )
