"""A table's columns by what they hold, and an account of how each heading was read."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from t2tlib.domains.basketball.box_scores.headings import is_known, our_name, recognise
from t2tlib.errors import InputError
from t2tlib.io.cells import is_missing, parse_number
from t2tlib.io.dates import is_in_utc
from t2tlib.io.sheets import Sheet, column_letters, heading_key

T = TypeVar("T")

_COUNTS = {"MIN", "FGM", "FGA", "FG3M", "FG3A", "FTM", "FTA", "REB", "AST", "TO", "STL", "BLK", "PF"}
_FOLLOWS_FROM = {"MIN": {"seconds"}, "REB": {"OREB", "DREB"}, "FGM": {"FG2M"}, "FGA": {"FG2A"}}
_LARGEST_COUNT = 70
_NO_STATISTIC = re.compile(
    r"x?|no|nr|num|rk|g|gp|gtm|gcar|w|l|ba|dd2?|td3?|pm|unnamed\d*|column\d+|.*(?:id|%|pct|perc|age|rank|index)"
    r"|.*(?:\+|plus|jersey|number|season|year|week|round|height|weight|fantasy|rating|rtg|flag|blka|pfd).*"
)


class Column(NamedTuple):
    heading: str
    texts: Sequence[str]
    """Words like N/A are empty here."""
    place: Callable[[int], str]

    def read(self, row: int, parse: Callable[[str], T]) -> T:
        try:
            return parse(self.texts[row])
        except ValueError as expected:
            found = self.texts[row][:40]
            raise InputError(
                f"{self.place(row)}: expected {expected} under {self.heading!r}, found {found!r}"
            ) from None

    def only(self, rows: Sequence[int]) -> "Column":
        place = self.place
        return Column(self.heading, [self.texts[row] for row in rows], lambda row: place(rows[row]))


Columns = dict[str, Column]
"""By the fields of `headings`."""


def read_columns(sheet: Sheet, named: Mapping[str, str]) -> Columns:
    columns = {field: _column(sheet, twins) for field, twins in recognise(sheet, named).items()}
    return columns | _dates_in_utc(columns)


def _dates_in_utc(columns: Columns) -> Columns:
    """Moves the dates whose cells say UTC to that field."""
    if not (date := columns.get("date")):
        return {}
    if not (moved := {text for text in set(date.texts) if text and is_in_utc(text, date.heading)}):
        return {}
    others = columns["utc date"].texts if "utc date" in columns else [""] * len(date.texts)
    in_utc = [text if text in moved else other for text, other in zip(date.texts, others, strict=True)]
    local = ["" if text in moved else text for text in date.texts]
    return {"date": date._replace(texts=local), "utc date": date._replace(texts=in_utc)}


def _texts(sheet: Sheet, column: int) -> list[str]:
    texts = sheet.column(column)
    if empty := dict.fromkeys(filter(is_missing, set(texts) - {""}), ""):
        return [empty.get(text, text) for text in texts]
    return texts


def _column(sheet: Sheet, twins: list[int]) -> Column:
    """Columns of one heading fill each other's gaps, and must agree elsewhere."""
    first, texts = twins[0], _texts(sheet, twins[0])
    for twin in twins[1:]:
        pairs = list(zip(texts, _texts(sheet, twin), strict=True))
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


class Heading(NamedTuple):
    letter: str
    text: str
    read_as: str | None
    """Our name for the column, or None if it was not read."""


def explain(sheet: Sheet, named: Mapping[str, str]) -> list[Heading]:
    fields = {column: field for field, twins in recognise(sheet, named).items() for column in twins}
    return [
        Heading(column_letters(column), heading, our_name(fields[column]) if column in fields else None)
        for column, heading in enumerate(sheet.header)
        if heading or any(row[column] for row in sheet.rows)
    ]


def likely_statistics(sheet: Sheet, named: Mapping[str, str]) -> Iterator[str]:
    """The headings of unread columns of small counts, if the table seems to lack a statistic."""
    found = recognise(sheet, named)
    if all(name in found or found.keys() >= _FOLLOWS_FROM.get(name, {name}) for name in _COUNTS):
        return
    read = [column for twins in found.values() for column in twins]
    for column, heading in enumerate(sheet.header):
        if column in read or is_known(heading) or _NO_STATISTIC.fullmatch(heading_key(heading)):
            continue
        texts = sheet.column(column)
        numbers = [parse_number(re.split("[-:/]", text)[0]) for text in set(texts) if not is_missing(text)]
        counts = [n for n in numbers if n is not None and n.is_integer() and n <= _LARGEST_COUNT]
        if len(counts) > len(numbers) * 0.8 and all(texts != sheet.column(other) for other in read):
            yield heading
