"""A notebook's parameters: those that it declares, and the values that all notebooks read alike."""

import ast
import hashlib
import shlex
from collections.abc import Mapping
from typing import Any

import yaml

from t2tlib.config import parse_settings
from t2tlib.config.declarations import FLAGS
from t2tlib.errors import InputError, unknown


def read_settings(given: Any) -> dict[str, Any]:
    """From `"epochs=2 width=32"`, a list of such assignments, a dict, or a dict written as text."""
    try:
        if isinstance(given, str):
            given = yaml.safe_load(given) if given.lstrip().startswith("{") else shlex.split(given)
        return dict(given) if isinstance(given, Mapping) else parse_settings(map(str, given))
    except InputError:
        raise
    except (TypeError, ValueError, yaml.YAMLError):
        raise InputError(
            f'settings: expected text like "epochs=2 width=32" or a dict, found {given!r}'
        ) from None


def default_folder(notebook: str, *parameters: Any) -> str:
    """Where a notebook writes if it is given no `out`. Runs share it only if they share these parameters."""
    folder = f"out/{notebook}-{hashlib.sha256(repr(parameters).encode()).hexdigest()[:8]}"
    print(f"The results go to {folder}")
    return folder


def declared_parameters(notebook: Mapping[str, Any]) -> dict[str, Any]:
    """The names assigned in the cell tagged `parameters`, with their defaults (None where not a literal)."""
    cells = [cell for cell in notebook["cells"] if "parameters" in cell["metadata"].get("tags", ())]
    try:
        statements = ast.parse("".join(cells[0]["source"])).body if cells else []
    except SyntaxError as error:
        raise InputError(
            f"the parameters cell is not plain Python (line {error.lineno}: {error.msg})"
        ) from None
    declared: dict[str, Any] = {}
    for statement in statements:
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            default = _literal(statement.value, otherwise=None)
            declared |= {target.id: default for target in targets if isinstance(target, ast.Name)}
    return declared


def convert_parameters(given: Mapping[str, Any], declared: Mapping[str, Any]) -> dict[str, Any]:
    """Text takes the type of the parameter's default, so a folder named 2024 stays text. An undeclared name
    is refused, where papermill would only warn and run the default."""
    for name in given:
        if name not in declared:
            raise unknown("parameter", name, declared)
    return {
        name: _convert(name, value, declared[name]) if isinstance(value, str) else value
        for name, value in given.items()
    }


def _convert(name: str, text: str, default: Any) -> Any:
    try:
        if isinstance(default, bool):
            return FLAGS[text.lower()]
        if isinstance(default, int | float | str):
            return type(default)(text)
    except (KeyError, ValueError):
        expected = {bool: "true or false", int: "a whole number", float: "a number"}[type(default)]
        raise InputError(f"parameter {name}: expected {expected}, found {text!r}") from None
    return _literal(text, otherwise=text)


def _literal(source: str | ast.expr | None, otherwise: Any) -> Any:
    try:
        return ast.literal_eval(source or "")
    except (ValueError, SyntaxError):
        return otherwise
