"""Reads and checks a schema file."""

import datetime
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from t2tlib.data.domains.description import MOST_DECIMALS, NAME, SCHEMA_FILE, Domain, Layout
from t2tlib.errors import InputError, unknown
from t2tlib.files import PathLike, read_text

TEXTS = "texts"
"""The file or tab of the reference texts, where each table has its own."""
_FORMAT = 1
_KEYS = (
    *("format", "name", "date", "title", "text", "date_format", "decimal_mark", "simulated"),
    *("tables", "decimals", "units"),
)
_TABLE_KEYS = ("entity", "feature", "features", "numbers", "words", "codes")
_KINDS = {str: "text in quotes", bool: "true or false", int: "a whole number", dict: "a [section]"}


def load_domain(path: PathLike) -> Domain:
    """The domain that a schema file describes."""
    try:
        return parse_domain(tomllib.loads(read_text(path)), path)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: not valid TOML ({error})") from None


def domain_beside(path: PathLike) -> Domain | None:
    """The domain of the `schema.toml` in the folder `path`, or next to `path`. JSON is always RotoWire's."""
    place = Path(path)
    if place.suffix.lower() in (".json", ".jsonl"):
        return None
    holds_rotowire = place.is_dir() and any(place.glob("*.json*"))
    folders = (place,) if holds_rotowire else (place, place.parent)
    return next((load_domain(f / SCHEMA_FILE) for f in folders if (f / SCHEMA_FILE).is_file()), None)


def parse_domain(entries: object, source: PathLike) -> Domain:
    """From a schema file's decoded keys and values. `source` is named in messages."""
    top = _Section(entries, f"{source}: ")
    if (version := top.get("format", _FORMAT)) > _FORMAT:
        raise top.error("format", f"{version} is newer than this t2tlib reads ({_FORMAT}); upgrade t2tlib")
    top.allow(_KEYS, "key")
    described = top.section("tables")
    tables = tuple(_layout(name, described.section(name)) for name in described.entries)
    if not tables:
        raise top.error("tables", "describe at least one table, in a section such as [tables.stations]")
    top.distinct("tables", (table.name for table in tables), reserved=TEXTS)
    kinds: dict[str, str] = {}
    for table in tables:
        for kind in ("numbers", "words", "codes"):
            for column in getattr(table, kind):
                if kinds.setdefault(column, kind) != kind:
                    raise top.error("tables", f"{column!r} is among both {kinds[column]} and {kind}")
    numbers = [column for column, kind in kinds.items() if kind == "numbers"]
    if (mark := top.get("decimal_mark", "")) not in ("", ".", ","):
        raise top.error("decimal_mark", f'expected "." or ",", found {mark!r}')
    return Domain(
        name=top.required("name"),
        tables=tables,
        date=top.get("date", "") or "date",
        title=top.get("title", ""),
        text=top.get("text", "") or "text",
        date_format=_date_format(top),
        decimal_mark=mark,
        simulated=top.get("simulated", False),
        decimals=_decimals(top.section("decimals"), numbers),
        units=_units(top.section("units"), numbers),
    )


class _Section:
    def __init__(self, entries: object, place: str) -> None:
        if not isinstance(entries, dict):
            raise InputError(f"{place}expected keys and values")
        self.entries: dict[str, Any] = entries
        self.place = place

    def error(self, key: str, cause: object) -> InputError:
        return InputError(f"{self.place}{key}: {cause}")

    def allow(self, keys: Iterable[str], kind: str) -> None:
        for key in self.entries:
            if key not in keys:
                raise self.error(key, unknown(kind, key, keys))

    def get(self, key: str, default: Any) -> Any:
        value = self.entries.get(key, default)
        if type(value) is not type(default):
            raise self.error(key, f"expected {_KINDS[type(default)]}, found {repr(value)[:40]}")
        return value.strip() if isinstance(value, str) else value

    def required(self, key: str) -> str:
        if not self.get(key, ""):
            raise self.error(key, "is missing")
        return str(self.get(key, ""))

    def names(self, key: str) -> tuple[str, ...]:
        value = self.entries.get(key, [])
        names = [value] if isinstance(value, str) else value
        if not isinstance(names, list) or not all(isinstance(n, str) and n.strip() for n in names):
            raise self.error(key, f'expected a list such as ["a", "b"], found {repr(value)[:40]}')
        return tuple(name.strip() for name in names)

    def section(self, key: str) -> "_Section":
        return _Section(self.get(key, {}), f"{self.place}{key}.")

    def distinct(self, key: str, names: Iterable[str], reserved: str = "") -> None:
        """Files are read without regard to case and punctuation, so names must differ in more than that."""
        from t2tlib.sheets import heading_key  # late: `import t2tlib` must need no library for workbooks

        seen = set()
        for name in names:
            if reserved and heading_key(name) == reserved:
                raise self.error(key, f"{name!r} is reserved; choose another name")
            if heading_key(name) in seen:
                raise self.error(key, f"{name!r} is listed twice")
            seen.add(heading_key(name))


def _layout(name: str, section: _Section) -> Layout:
    section.allow(_TABLE_KEYS, "key")
    layout = Layout(
        name=name,
        entity=section.required("entity"),
        numbers=section.names("numbers"),
        words=section.names("words"),
        codes=section.names("codes"),
        feature=section.get("feature", ""),
        features=section.names("features"),
    )
    if bool(layout.feature) != bool(layout.features):
        raise section.error("feature", "give both `feature`, a heading, and `features`, its values")
    section.distinct("features", layout.features)
    section.distinct("numbers, words and codes", layout.columns[1:], reserved=NAME)
    return layout


def _date_format(top: _Section) -> str:
    pattern, probe = top.get("date_format", ""), datetime.date(2001, 2, 3)
    try:
        usable = (
            not pattern or datetime.datetime.strptime(probe.strftime(pattern), pattern).year == probe.year
        )
    except Exception:  # strptime lets the errors of its own regular expression through
        usable = False
    if not usable:
        raise top.error(
            "date_format", f'expected a pattern with a year, such as "%d/%m/%Y", found {pattern!r}'
        )
    return str(pattern)


def _decimals(section: _Section, numbers: list[str]) -> tuple[tuple[str, int], ...]:
    section.allow(numbers, "column of numbers")
    for column in section.entries:
        if not 0 <= section.get(column, 0) <= MOST_DECIMALS:
            raise section.error(column, f"expected from 0 to {MOST_DECIMALS} decimal places")
    return tuple(sorted(section.entries.items()))


def _units(section: _Section, numbers: list[str]) -> tuple[tuple[str, tuple[str, ...]], ...]:
    for unit in section.entries:
        if not unit.strip():
            raise section.error('""', "a unit needs a name")
        for column in section.names(unit):
            if column not in numbers:
                raise section.error(unit, unknown("column of numbers", column, numbers))
    return tuple(sorted((unit, section.names(unit)) for unit in section.entries))
