"""The keys of a schema file, and the checks that go beyond their types."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator

from t2tlib.domains.tabular.domain import TabularDomain
from t2tlib.domains.tabular.layout import MOST_DECIMALS, NAME, TEXTS, Layout
from t2tlib.errors import InputError, unknown
from t2tlib.io._validation import validated
from t2tlib.io.sheets import heading_key

_FORMAT = 1


def _filled(text: str) -> str:
    if not text:
        raise InputError("is missing")
    return text


_Text = Annotated[str, AfterValidator(str.strip)]
_Name = Annotated[_Text, AfterValidator(_filled)]
_Names = Annotated[tuple[_Name, ...], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]


@dataclass
class _Table:
    entity: _Name
    numbers: _Names = ()
    words: _Names = ()
    codes: _Names = ()
    feature: _Text = ""
    features: _Names = ()


@dataclass
class _File:
    name: _Name
    format: int = _FORMAT
    date: _Text = ""
    title: _Text = ""
    text: _Text = ""
    date_format: _Text = ""
    decimal_mark: Literal["", ".", ","] = ""
    simulated: bool = False
    tables: dict[str, _Table] = field(default_factory=dict)
    decimals: dict[str, int] = field(default_factory=dict)
    units: dict[str, _Names] = field(default_factory=dict)


def described(entries: object) -> TabularDomain:
    version = entries.get("format") if isinstance(entries, dict) else None
    if isinstance(version, int) and version > _FORMAT:
        raise InputError(f"format: {version} is newer than this t2tlib reads ({_FORMAT}); upgrade t2tlib")
    file = validated(_File, entries)
    tables = tuple(Layout(name, **vars(table)) for name, table in file.tables.items())
    _check_numbers(file, _numbers(tables))
    _check_date_format(file.date_format)
    return TabularDomain(
        file.name,
        tables,
        file.date or "date",
        file.title,
        file.text or "text",
        file.date_format,
        file.decimal_mark,
        file.simulated,
        decimals=tuple(sorted(file.decimals.items())),
        units=tuple(sorted(file.units.items())),
    )


def _numbers(tables: tuple[Layout, ...]) -> list[str]:
    """The columns of numbers, once the tables are found to agree."""
    if not tables:
        raise InputError("tables: describe at least one table, in a section such as [tables.stations]")
    _require_distinct("tables", (table.name for table in tables), reserved=TEXTS)
    kinds: dict[str, str] = {}
    for table in tables:
        place = f"tables.{table.name}"
        if bool(table.feature) != bool(table.features):
            raise InputError(f"{place}.feature: give both `feature`, a heading, and `features`, its values")
        _require_distinct(f"{place}.features", table.features)
        _require_distinct(f"{place}.numbers, words and codes", table.columns[1:], reserved=NAME)
        for kind in ("numbers", "words", "codes"):
            for column in getattr(table, kind):
                if kinds.setdefault(column, kind) != kind:
                    raise InputError(f"tables: {column!r} is among both {kinds[column]} and {kind}")
    return [column for column, kind in kinds.items() if kind == "numbers"]


def _require_distinct(place: str, names: Iterable[str], reserved: str = "") -> None:
    """Files are read without regard to case and punctuation, so names must differ in more than that."""
    seen = set()
    for name in names:
        if reserved and heading_key(name) == reserved:
            raise InputError(f"{place}: {name!r} is reserved; choose another name")
        if heading_key(name) in seen:
            raise InputError(f"{place}: {name!r} is listed twice")
        seen.add(heading_key(name))


def _check_numbers(file: _File, numbers: list[str]) -> None:
    named = [(f"decimals.{column}", column) for column in file.decimals]
    named += [(f"units.{unit}", column) for unit, columns in file.units.items() for column in columns]
    for place, column in named:
        if column not in numbers:
            raise InputError(f"{place}: {unknown('column of numbers', column, numbers)}")
    for column, places in file.decimals.items():
        if not 0 <= places <= MOST_DECIMALS:
            raise InputError(f"decimals.{column}: expected from 0 to {MOST_DECIMALS} decimal places")
    if not all(map(str.strip, file.units)):
        raise InputError('units."": a unit needs a name')


def _check_date_format(pattern: str) -> None:
    probe = datetime.date(2001, 2, 3)
    try:
        usable = (
            not pattern or datetime.datetime.strptime(probe.strftime(pattern), pattern).year == probe.year
        )
    except Exception:  # strptime lets the errors of its own regular expression through
        usable = False
    if not usable:
        raise InputError(
            f'date_format: expected a pattern with a year, such as "%d/%m/%Y", found {pattern!r}'
        )
