"""The columns of a user's sheet as values, each with one spelling however it was typed."""

import datetime
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal
from itertools import islice
from typing import TypeVar

from t2tlib.data.text import figure
from t2tlib.domains.tabular import periods
from t2tlib.domains.tabular.layout import MOST_DECIMALS, Description, Layout
from t2tlib.errors import InputError, unknown
from t2tlib.io import limits
from t2tlib.io.cells import is_missing, is_missing_word, parse_number
from t2tlib.io.dates import read_dates
from t2tlib.io.sheets import Sheet

_Value = TypeVar("_Value")
_DIGITS = 15  # as many as a spreadsheet keeps
_EXACT_DIGITS = 24  # of a dated table, which may hold a nation's accounts
_SET_THE_MARK = 'set decimal_mark to "." or "," in the schema'
_SIGNS = "%$€£ \xa0"
_OWED = re.compile(r"\((.*)\)|(.*)-")  # how accounts write a negative number


def _converted(sheet: Sheet, heading: str, convert: Callable[[str], _Value]) -> list[_Value]:
    """Converts each distinct cell once, and gives a refusal its place."""
    column = sheet.require(heading)
    cells, values = sheet.column(column), {}
    for text in dict.fromkeys(cells):
        try:
            values[text] = convert(text)
        except InputError as error:
            raise InputError(f"{sheet.place(cells.index(text), column)} ({heading}): {error}") from None
    return [values[text] for text in cells]


def _word(text: str) -> str | None:
    limits.NAME.check(len(text), "too long for a word")
    return None if is_missing_word(text) else " ".join(text.split())


def words(sheet: Sheet, heading: str) -> list[str | None]:
    return _converted(sheet, heading, _word)


def texts(sheet: Sheet, domain: Description) -> list[str]:
    def text(cell: str) -> str:
        limits.TEXT.check(len(cell), "too long")
        return "" if is_missing(cell) else " ".join(cell.split())

    return _converted(sheet, domain.text, text)


def decimal_mark(sheet: Sheet, domain: Description) -> str | None:
    """The one mark that a text file's columns of numbers show, which settles a "1.010" in any of them."""
    found = (sheet.find(heading) for table in domain.tables for heading in table.numbers)
    columns = (c for c in found if c is not None and not set(".,").isdisjoint("".join(sheet.column(c))))
    marks = set(map(sheet.decimal_mark, columns)) - {None} if sheet.separator else set()
    return marks.pop() if len(marks) == 1 else None


def holds_numbers(sheet: Sheet, column: int) -> bool:
    """Whether most of its different cells are numbers. The others will then be refused by their place."""
    filled = list(islice((text for text in dict.fromkeys(sheet.column(column)) if not is_missing(text)), 200))
    return 2 * sum(parse_number(text.strip(f"()-{_SIGNS}"), ".") is not None for text in filled) > len(filled)


def numbers(sheet: Sheet, heading: str, domain: Description, usual_mark: str | None) -> list[str | None]:
    """Such as "-3.5", without trailing zeros, unless the schema asks for a number of decimals."""
    mark = domain.decimal_mark or sheet.decimal_mark(sheet.require(heading)) or usual_mark
    places, most = dict(domain.decimals).get(heading), _EXACT_DIGITS if domain.period else _DIGITS

    def number(text: str) -> str | None:
        if is_missing(text) or text in (".", ".."):  # how statistical offices write that
            return None
        owed = _OWED.fullmatch(text)
        digits = f"-{(owed[1] or owed[2] or '').strip(_SIGNS)}" if owed else text.strip(_SIGNS)
        value = parse_number(digits, mark)
        # In a file with semicolons, a point is as likely to part thousands as a comma is elsewhere.
        in_doubt = mark is None and (value is None or sheet.separator == ";")
        if in_doubt and parse_number(digits, ".") != parse_number(digits, ","):
            advice = "save it without a mark between thousands" if domain.period else _SET_THE_MARK
            raise InputError(f"{text!r} can be read two ways; {advice}")
        if value is None or abs(value) >= 10**most:
            raise InputError(f"expected a number of up to {most} digits, found {text[:40]!r}")
        if domain.period and places is None:
            exact = figure(digits) if abs(value) >= 10**_DIGITS else None
            return f"{(exact or Decimal(f'{value:.15g}') + 0).normalize():f}"
        step = Decimal(1).scaleb(-(MOST_DECIMALS if places is None else places))
        rounded = Decimal(f"{value:.15g}").quantize(step, ROUND_HALF_UP) + 0  # adding 0 turns -0 into 0
        return f"{rounded.normalize() if places is None else rounded:f}"

    return _converted(sheet, heading, number)


def features(sheet: Sheet, table: Layout) -> list[str | None]:
    """As the schema spells them. In a table without a feature, it is the table's name."""
    if not table.feature:
        return [table.name] * len(sheet.rows)
    known = {name.casefold(): name for name in table.features}

    def feature(text: str) -> str | None:
        if (word := _word(text)) and word.casefold() not in known:
            raise unknown("feature", word, table.features)
        return word and known[word.casefold()]

    return _converted(sheet, table.feature, feature)


def dates(sheet: Sheet, domain: Description) -> list[datetime.date]:
    column = sheet.require(domain.date)
    if domain.period and not domain.date_format:
        written = _converted(sheet, domain.date, lambda text: periods.completed(text)[1])
        return read_dates(written, lambda row: f"{sheet.place(row, column)} ({domain.date})")
    if not domain.date_format:
        return sheet.dates(column)

    def date(text: str) -> datetime.date:
        for pattern in (domain.date_format, "%Y-%m-%d"):  # the second is how a workbook's date cell reads
            try:
                return datetime.datetime.strptime(text, pattern).date()
            except ValueError:
                continue
        raise InputError(f"{text[:40]!r} does not fit the schema's date_format, {domain.date_format!r}")

    return _converted(sheet, domain.date, date)
