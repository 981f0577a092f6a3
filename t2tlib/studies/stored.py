"""Dataclasses as JSON files with a format version. People edit them, so every key and type is checked."""

import dataclasses
from typing import Annotated, Any, Self

from pydantic import BeforeValidator

from t2tlib.errors import InputError, located
from t2tlib.io._validation import validated
from t2tlib.io.cells import parse_number
from t2tlib.io.files import PathLike, read_json, write_json

FORMAT = 1
"""The version of every file that this package writes."""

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


class Stored:
    """A dataclass whose file says what it `holds`: the name of the class, in lower case."""

    @classmethod
    def load(cls, path: PathLike) -> Self:
        content, holds = read_json(path), cls.__name__.lower()
        if not isinstance(content, dict) or content.pop("holds", None) != holds:
            raise InputError(f'{path}: is not a {holds} file (it lacks "holds": "{holds}")')
        check_format(content.pop("format", None), path)
        with located(path):
            return validated(cls, content)

    def save(self, path: PathLike) -> None:
        write_json(path, {"format": FORMAT, "holds": type(self).__name__.lower(), **_plain(self)})


def _plain(value: Any) -> Any:
    """JSON for a dataclass, without the fields that are empty by default and still are."""
    if not dataclasses.is_dataclass(value):
        return [_plain(part) for part in value] if isinstance(value, tuple | list) else value
    return {
        field.name: _plain(part)
        for field in dataclasses.fields(value)
        if (part := getattr(value, field.name)) not in (None, "", (), {})
        or (part != field.default and field.default_factory is not dict)
    }
