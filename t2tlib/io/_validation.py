"""Has pydantic check what a TOML or JSON file holds, and words its first complaint for the user."""

import dataclasses
import json
from functools import cache
from types import NoneType
from typing import Any, TypeVar, get_args, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError

from t2tlib.errors import InputError, unknown
from t2tlib.io import limits

T = TypeVar("T")
_CONFIG = ConfigDict(
    extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, str_max_length=limits.TEXT.most
)
_EXPECTED = {
    **dict.fromkeys(("list", "tuple"), "a list"),
    **dict.fromkeys(("dict", "dataclass"), "a table of keys and values"),
    **{"int": "a whole number", "float": "a number", "finite": "a finite number"},
    **{"string": "text", "bool": "true or false"},
}


def validated(shape: type[T], value: object) -> T:
    """`value` as the dataclass or typed container `shape`. An error names the place and the cause."""
    try:
        result: T = _adapter(shape).validate_python([value])[0]  # type: ignore[arg-type]
    except ValidationError as errors:
        # A misspelt key is the cause of the missing one.
        first = min(errors.errors(), key=lambda error: error["type"] != "unexpected_keyword_argument")
        steps = first["loc"][1:]
        place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".")
        raise InputError(f"{place}{': ' * bool(place)}{_cause(shape, steps, dict(first))}") from None
    return result


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(list[shape], config=_CONFIG)  # pydantic configures a dataclass only from outside


def _cause(shape: Any, steps: tuple[str | int, ...], error: dict[str, Any]) -> object:
    match error["type"]:
        case "missing":
            return "is missing"
        case "unexpected_keyword_argument":
            return unknown("key", str(steps[-1]), _keys(shape, steps[:-1]))
        case "value_error":
            return error["ctx"]["error"]
        case "string_too_long":
            return limits.TEXT.refusal("too long")
    expected = _EXPECTED.get(error["type"].split("_")[0]) or error.get("ctx", {}).get("expected")
    found = json.dumps(error["input"], ensure_ascii=False, default=str)[:40]
    return f"expected {expected}, found {found}" if expected else error["msg"]


def _keys(shape: Any, steps: tuple[str | int, ...]) -> list[str]:
    """The fields of the dataclass that lies at `steps`."""
    if dataclasses.is_dataclass(shape):
        hints = get_type_hints(shape)
        return _keys(hints[str(steps[0])], steps[1:]) if steps else list(hints)
    *_, inner = (part for part in get_args(shape) if part not in (..., NoneType))
    return _keys(inner, steps if NoneType in get_args(shape) else steps[1:])
