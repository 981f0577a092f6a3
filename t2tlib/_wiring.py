"""Hands the lower layers the few things that they offer from above. Nothing else reaches upwards."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from t2tlib.data.domain import _BuiltIn
from t2tlib.domains.basketball.domain import Basketball
from t2tlib.domains.tabular.schema_file import parse_domain
from t2tlib.generation.summary import _Above


def _on_first_use(name: str) -> Callable[..., Any]:
    """These need torch or the notebook stack, which `import t2tlib` must not."""
    return lambda *arguments: resolve_name(name)(*arguments)


_BuiltIn.default = Basketball()
_BuiltIn.parse = parse_domain
_Above.search_tree = _on_first_use("t2tlib.inspection.tree:search_tree")
_Above.attribute = _on_first_use("t2tlib.inspection.attribution:attribute")
_Above.inspector = _on_first_use("t2tlib.widgets.inspector:Inspector")
