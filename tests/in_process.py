"""Runs a packaged notebook without a kernel, whose start costs more than most notebooks do."""

import ast
import base64
import contextlib
import io
from unittest.mock import patch

import nbformat

from t2tlib.lab.workspace import find_notebook

_FORMS = {"text/html": "_repr_html_", "text/markdown": "_repr_markdown_", "image/png": "_repr_png_"}


def execute(name, **parameters):
    """The notebook with its outputs, its variables, and the value of each code cell."""
    notebook, variables, values = nbformat.read(find_notebook(name), 4), {}, []
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        body, printed = ast.parse(cell.source).body, io.StringIO()
        last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.parse("None", mode="eval").body
        with contextlib.redirect_stdout(printed):
            exec(compile(ast.Module(body, []), name, "exec"), variables)
            values.append(eval(compile(ast.Expression(last), name, "eval"), variables))
        if "parameters" in cell.metadata.get("tags", ()):
            assert parameters.keys() <= variables.keys()
            variables |= parameters
        if printed.getvalue():
            cell.outputs.append(nbformat.v4.new_output("stream", text=printed.getvalue()))
        if values[-1] is not None:
            cell.outputs.append(nbformat.v4.new_output("display_data", _shown(values[-1])))
    return notebook, variables, values


def _shown(value):
    """IPython's formatter would swallow an error, so the value's own methods are called directly."""
    data = {"text/plain": repr(value)}
    for kind, method in _FORMS.items():
        if hasattr(value, method) and (form := getattr(value, method)()):
            data[kind] = form[0] if isinstance(form, tuple) else form
    if hasattr(value, "_ipython_display_"):
        with patch("t2tlib.widgets.view.display") as display:
            value._ipython_display_()
        data |= display.call_args.args[0]  # the read-only form comes last
    elif hasattr(value, "_repr_mimebundle_"):
        bundle = value._repr_mimebundle_()
        data |= bundle[0] if isinstance(bundle, tuple) else bundle
    return {kind: base64.b64encode(d).decode() if isinstance(d, bytes) else d for kind, d in data.items()}
