"""An executed notebook as one HTML page that makes no request."""

import copy
from collections.abc import Iterable, Iterator
from html import escape
from itertools import zip_longest
from typing import Any

from jinja2 import DictLoader
from nbconvert import HTMLExporter
from nbconvert.preprocessors import CoalesceStreamsPreprocessor
from nbformat import NotebookNode, from_dict

from t2tlib.lab.prose import markdown_to_html
from t2tlib.widgets.view import WIDGET

# These blocks of the template load the widget manager, require.js, MathJax and Mermaid from the network.
_REMOTE_BLOCKS = ("html_head_js", "html_head_js_mathjax", "html_head_js_mermaidjs")
_WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
_TEMPLATE = "{% extends 'index.html.j2' %}" + "".join(
    f"{{% block {b} %}}{{% endblock %}}" for b in _REMOTE_BLOCKS
)


def export_html(notebook: NotebookNode, title: str) -> str:
    """Widgets become what they last showed, since their own scripts would come from the network."""
    notebook = copy.deepcopy(notebook)
    models = notebook.metadata.pop("widgets", {}).get(_WIDGET_STATE, {}).get("state", {})
    notebook.cells = [cell for cell in notebook.cells if "colab" not in cell.metadata.get("tags", ())]
    for cell in notebook.cells:
        if "outputs" in cell:
            cell.outputs = [from_dict(output) for output in _still(cell.outputs, models)]
    exporter = HTMLExporter(
        extra_loaders=[DictLoader({"offline": _TEMPLATE})],
        template_file="offline",
        filters={"markdown2html": markdown_to_html},
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    exporter.register_preprocessor(
        CoalesceStreamsPreprocessor(), enabled=True
    )  # keeps a progress bar's last state
    page, _ = exporter.from_notebook_node(notebook, {"metadata": {"name": title}})
    return page


def _still(outputs: Iterable[Any], models: dict[str, Any]) -> Iterator[Any]:
    for output in outputs:
        data = output.get("data", {})
        if not (view := data.get(WIDGET)):
            yield output
        elif data.keys() - {WIDGET, "text/plain"}:  # it brings a form of its own
            yield output | {"data": {kind: form for kind, form in data.items() if kind != WIDGET}}
        elif data.get("text/plain"):  # one of our views has none, because its HTML is the next output
            yield from _widget(view["model_id"], models)


def _widget(reference: str, models: dict[str, Any]) -> Iterator[Any]:
    """The outputs that stand for one of ipywidgets' own. A control shows its label and its value."""
    model = models.get(reference.removeprefix("IPY_MODEL_"), {})
    kind, state = model.get("model_name", ""), model.get("state", {})
    if kind == "OutputModel":
        yield from _still(state.get("outputs", ()), models)
    elif "children" in state:
        for child, title in zip_longest(state["children"], state.get("titles", ())[: len(state["children"])]):
            if title:
                yield _shown({"text/html": f"<h4>{escape(title)}</h4>"})
            yield from _widget(child, models)
    elif kind == "ImageModel" and model.get("buffers"):
        source = f"data:image/{escape(state['format'])};base64,{model['buffers'][0]['data']}"
        yield _shown({"text/html": f'<img alt="" src="{source}">'})
    elif "description" in state:
        value, chosen = state.get("value", ""), state.get("index")
        if "_options_labels" in state and chosen is not None:
            value = ", ".join(
                state["_options_labels"][n] for n in (chosen if isinstance(chosen, list) else [chosen])
            )
        value = (
            "" if kind == "PasswordModel" else str(value) if kind.startswith("HTML") else escape(str(value))
        )
        if parts := list(filter(None, [escape(state["description"]).rstrip(": "), value])):
            yield _shown({"text/html": ": ".join(parts)})


def _shown(data: dict[str, str]) -> dict[str, Any]:
    return {"output_type": "display_data", "data": data, "metadata": {}}
