"""An executed notebook as one HTML page that makes no request."""

import copy

from jinja2 import DictLoader
from nbconvert import HTMLExporter
from nbconvert.preprocessors import CoalesceStreamsPreprocessor
from nbformat import NotebookNode

from t2tlib.lab.prose import markdown_to_html
from t2tlib.widgets.view import WIDGET

# These blocks of the template load the widget manager, require.js, MathJax and Mermaid from the network.
_REMOTE_BLOCKS = ("html_head_js", "html_head_js_mathjax", "html_head_js_mermaidjs")
_TEMPLATE = "{% extends 'index.html.j2' %}" + "".join(
    f"{{% block {b} %}}{{% endblock %}}" for b in _REMOTE_BLOCKS
)


def export_html(notebook: NotebookNode, title: str) -> str:
    """Widget outputs are dropped, so that each view shows the HTML form it carries beside them."""
    notebook = copy.deepcopy(notebook)
    notebook.metadata.pop("widgets", None)
    notebook.cells = [cell for cell in notebook.cells if "colab" not in cell.metadata.get("tags", ())]
    for cell in notebook.cells:
        for output in list(cell.get("outputs", ())):
            if output.get("data", {}).pop(WIDGET, None) and not any(output.data.values()):
                cell.outputs.remove(output)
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
