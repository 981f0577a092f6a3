"""Dataclasses as JSON files with a format version. People edit them, so every key and type is checked."""

import dataclasses
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator

from t2tlib.errors import InputError
from t2tlib.io._validation import validated
from t2tlib.io.cells import parse_number
from t2tlib.io.files import PathLike, read_json, write_json

FORMAT = 1
"""The version of every file that this package writes."""

T = TypeVar("T")
ANY_CASE = BeforeValidator(lambda word: str(word).strip().lower())
Number = Annotated[float, BeforeValidator(lambda given: as_number(given) or given)]
"""It may be written as text, with a decimal comma."""
_LARGEST = 1e300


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
        return validated(shape, value)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _plain(value: Any) -> Any:
    """JSON for a dataclass, without the fields that are empty by default and still are."""
    if dataclasses.is_dataclass(value):
        parts = ((field, getattr(value, field.name)) for field in dataclasses.fields(value))
        return {field.name: _plain(part) for field, part in parts if not _is_unset(field, part)}
    return [_plain(part) for part in value] if isinstance(value, tuple | list) else value


def _is_unset(field: dataclasses.Field[Any], value: object) -> bool:
    return value in (None, "", (), {}) and (value == field.default or field.default_factory is dict)
