"""Dataclasses as JSON files with a format version. People edit them, so every key and type is checked."""

import dataclasses
import json
import types
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from t2tlib import limits
from t2tlib.errors import InputError, unknown
from t2tlib.files import PathLike, read_json, write_json
from t2tlib.sheets import parse_number

FORMAT = 1
"""The version of every file that this package writes."""

T = TypeVar("T")
_LARGEST = 1e300
_NAMES = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}


def check_format(version: object, source: PathLike) -> None:
    number = parse_number(str(version))  # a spreadsheet may have made it "1.0"
    if number != FORMAT:
        advice = "upgrade t2tlib" if number and number > FORMAT else "the file is damaged"
        raise InputError(
            f"{source}: has format {version!r}, and this release reads format {FORMAT}; {advice}"
        )


def as_number(value: object) -> float | None:
    """A finite number from JSON, also if it is written as text."""
    if type(value) is int:
        return value if abs(value) < _LARGEST else None
    return parse_number(str(value)) if type(value) in (str, float) else None


def save(path: PathLike, holds: str, value: Any) -> None:
    write_json(path, {"format": FORMAT, "holds": holds, **_plain(value)})


def load(path: PathLike, holds: str, shape: type[T]) -> T:
    content = read_json(path)
    if not isinstance(content, dict) or content.get("holds") != holds:
        raise InputError(f'{path}: is not a {holds} file (it lacks "holds": "{holds}")')
    check_format(content.get("format"), path)
    return build(shape, {key: content[key] for key in content if key not in ("format", "holds")}, path)


def build(shape: type[T], value: object, source: PathLike) -> T:
    """`value`, as parsed from JSON, turned into the dataclass `shape`."""
    try:
        built: T = _build(shape, value, "")
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    return built


def _plain(value: Any) -> Any:
    """JSON for a dataclass, without the fields that are empty by default and still are."""
    if dataclasses.is_dataclass(value):
        pairs = ((field, getattr(value, field.name)) for field in dataclasses.fields(value))
        return {
            field.name: _plain(part)
            for field, part in pairs
            if _is_required(field) or part not in (None, "", (), {}) or field.default not in _EMPTY
        }
    if isinstance(value, dict):
        return {key: _plain(part) for key, part in value.items()}
    return [_plain(part) for part in value] if isinstance(value, tuple | list) else value


_EMPTY = (None, "", (), dataclasses.MISSING)


def _is_required(field: dataclasses.Field[Any]) -> bool:
    return field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING


def _build(shape: Any, value: object, place: str) -> Any:
    def refuse(expected: str) -> InputError:
        found = json.dumps(value, ensure_ascii=False)[:40]
        return InputError(f"{place or 'the top level'}: expected {expected}, found {found}")

    origin, parts = get_origin(shape), get_args(shape)
    if origin is types.UnionType:
        return None if value is None else _build(parts[0], value, place)
    if origin is Literal:
        if (word := str(value).strip().lower()) not in parts:
            raise refuse(" or ".join(map(json.dumps, parts)))
        return word
    if origin is tuple:
        if not isinstance(value, list):
            raise refuse("a list")
        return tuple(_build(parts[0], part, f"{place}[{index}]") for index, part in enumerate(value))
    if shape in (int, float):
        number = as_number(value)
        if number is None or (shape is int and number != int(number)):
            raise refuse("a finite number" if isinstance(value, float) and number is None else _NAMES[shape])
        return int(number) if shape is int else number
    if shape in _NAMES:
        if shape is str and type(value) is int:  # items and raters are often numbered
            return str(value)
        if type(value) is not shape:
            raise refuse(_NAMES[shape])
        limits.TEXT.check(len(str(value)), place)
        return value
    if not isinstance(value, dict):
        raise refuse("an object")
    inside = f"{place}." if place else ""
    if origin is dict:
        return {key: _build(parts[1], part, inside + key) for key, part in value.items()}
    return _build_dataclass(shape, value, place, inside)


def _build_dataclass(shape: Any, value: dict[str, object], place: str, inside: str) -> Any:
    here = f"{place}: " if place else ""
    hints = get_type_hints(shape)
    for key in value:
        if key not in hints:
            raise InputError(f"{here}{unknown('key', key, hints)}")
    for field in dataclasses.fields(shape):
        if _is_required(field) and field.name not in value:
            raise InputError(f"{here}the key {field.name!r} is missing")
    arguments = {key: _build(hints[key], part, inside + key) for key, part in value.items()}
    try:
        return shape(**arguments)
    except InputError as error:
        raise InputError(f"{here}{error}") from None
