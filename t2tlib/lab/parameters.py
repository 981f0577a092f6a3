"""Checks parameters against those that a notebook declares. papermill only warns, then runs the default."""

import ast
from collections.abc import Mapping
from typing import Any

from nbformat import NotebookNode

from t2tlib.config.declarations import FLAGS
from t2tlib.errors import InputError, unknown


def declared_parameters(notebook: NotebookNode) -> dict[str, Any]:
    """The names assigned in the cell tagged `parameters`, with their defaults (None where not a literal)."""
    cells = [cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", ())]
    try:
        statements = ast.parse(cells[0].source).body if cells else []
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
    """Text takes the type of the parameter's default, so a folder named 2024 stays text."""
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
