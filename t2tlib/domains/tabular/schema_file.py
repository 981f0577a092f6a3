"""Finds, reads and checks a schema file."""

import datetime
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from t2tlib.config.registry import PARTS
from t2tlib.data.domain import SCHEMA_FILE, Domain
from t2tlib.domains.tabular.dated import DatedDomain
from t2tlib.domains.tabular.domain import TabularDomain
from t2tlib.domains.tabular.layout import MOST_DECIMALS, NAME, TEXTS, Layout
from t2tlib.errors import InputError, unknown
from t2tlib.io.files import PathLike, read_text

_FORMAT = 1
_LISTS = ("numbers", "words", "codes", "features")


@dataclass
class _File:
    name: str
    format: int = _FORMAT
    date: str = ""
    title: str = ""
    text: str = ""
    date_format: str = ""
    decimal_mark: Literal["", ".", ","] = ""
    simulated: bool = False
    period: Literal["", "day", "month", "quarter", "year"] = ""
    tables: dict[str, Layout] = field(default_factory=dict)
    decimals: dict[str, int] = field(default_factory=dict)
    units: dict[str, tuple[str, ...]] = field(default_factory=dict)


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
    try:
        if isinstance(entries, dict) and entries.keys() - {"format"} == {"domain"}:
            return _plugged(str(entries["domain"]))
        return _described(entries)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _plugged(name: str) -> Domain:
    if name not in PARTS["domain"]:
        known = f" ({unknown('domain', name, PARTS['domain'])})" if PARTS["domain"] else ""
        raise InputError(f"needs a plug-in that adds the domain {name!r}; load it with --plugin{known}")
    domain: Domain = PARTS["domain"][name].value
    return domain


def _tidied(value: Any, *keys: str) -> Any:
    """The value under `keys` with its names trimmed, a lone name as a list, and a table under its name."""
    if isinstance(value, dict):
        named = {"name": keys[1]} if keys[:-1] == ("tables",) else {}
        if named and "name" in value:
            raise InputError(f"tables.{keys[1]}.name: a table takes its name from its section")
        return {key: _tidied(inner, *keys, key) for key, inner in value.items()} | named
    if isinstance(value, list):
        return [_tidied(inner, *keys, "") for inner in value]
    if not isinstance(value, str):
        return value
    is_list = keys[:-1] == ("units",) or (len(keys) == 3 and keys[2] in _LISTS)
    if not value.strip() and (is_list or keys[-1:] in (("name",), ("entity",), ("",))):
        raise InputError(f"{'.'.join(filter(None, keys))}: is missing")
    return [value.strip()] if is_list else value.strip()


def _described(entries: object) -> TabularDomain:
    from t2tlib.io._validation import validated  # training on JSON must not need pydantic

    version = entries.get("format") if isinstance(entries, dict) else None
    if isinstance(version, int) and version > _FORMAT:
        raise InputError(f"format: {version} is newer than this t2tlib reads ({_FORMAT}); upgrade t2tlib")
    file = validated(_File, _tidied(entries))
    tables = tuple(file.tables.values())
    _check_numbers(file, _numbers(tables))
    _check_date_format(file.date_format)
    keys: dict[str, Any] = {key: value for key, value in vars(file).items() if value and key != "format"}
    keys |= {key: tuple(sorted(getattr(file, key).items())) for key in ("decimals", "units")}
    keys["tables"] = tables
    if file.period and (len(tables) > 1 or file.title or not tables[0].numbers):
        raise InputError("period: is for one table of numbers, without a title")
    return (DatedDomain if file.period else TabularDomain)(**keys)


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
    from t2tlib.io.sheets import heading_key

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
