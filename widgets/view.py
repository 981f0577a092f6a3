"""A view that works in a live kernel, in an exported notebook and as a file, without any request.

A view's script is an ES module in anywidget's form (`export default { render }`). `bundle` joins it with the
modules it imports. The result runs as the widget and, through `embed.js`, inside plain HTML, where
`model.get("live")` is false. A cell that shows a view gets both as outputs, because JupyterLab saves no
widget: the HTML form is what a reopened notebook shows, and it hides while the widget is there.
"""

import base64
import html
import json
import posixpath
import re
import uuid
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import ipywidgets
import traitlets
from IPython.display import DisplayHandle, display

from t2tlib.io.files import PathLike, write_atomically

ASSETS = Path(__file__).parent
WIDGET = "application/vnd.jupyter.widget-view+json"
_IMPORT = re.compile(r'^@?import (?:\{[^}]*\} from )?"(\.\.?/[\w.-]+)";\n', re.MULTILINE)


def asset(name: str) -> str:
    """The text of a script or style sheet that lies beside this module."""
    return (ASSETS / name).read_text(encoding="utf-8")


def bundle(name: str) -> str:
    """A script or style sheet after the files that it imports, each once. Scripts end up in one scope, so
    their top-level names must differ, and imports cannot be renamed."""
    seen = set()

    def with_imports(file: str) -> str:
        if file in seen:
            return ""
        seen.add(file)
        source = asset(file)
        imported = (posixpath.normpath(f"{file}/../{other}") for other in _IMPORT.findall(source))
        return "".join(map(with_imports, imported)) + _IMPORT.sub("", source)

    return with_imports(name)


def page(title: str, body: str) -> str:
    """A whole HTML document around `body`, which must already be escaped."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<title>{html.escape(title)}</title><style>{asset('page.css')}</style></head>"
        f"<body>{body}</body></html>\n"
    )


class View(anywidget.AnyWidget):
    """Subclasses set `script` and `style` to file names, pass JSON-ready `data`, and write `static_html`."""

    script: ClassVar[str]
    style: ClassVar[str]
    embedded: ClassVar[tuple[str, ...]] = ()
    """Traits, besides `data`, that the script also gets without a kernel."""
    asks: bool = False
    """Whether its controls need the kernel, so that it must say when that has gone."""
    data = traitlets.Dict().tag(sync=True)
    live = traitlets.Bool(True).tag(sync=True)
    _frame = traitlets.Dict().tag(sync=True)

    def __init__(self, title: str, data: dict[str, Any]) -> None:
        self.title = title
        self._outputs: list[tuple[DisplayHandle, str | None]] = []
        self.holder: View | None = None
        """The view whose read-only form contains this one's."""
        script = bundle(self.script).replace("export default ", "const unframed = ")
        self._esm = f"{asset('frame.js')}{script}export default framed(unframed);\n"
        self._css = asset("theme.css") + bundle(self.style)
        super().__init__(data=data, _frame={"identity": uuid.uuid4().hex, "asks": self.asks})

    def static_html(self) -> str:
        """What shows where scripts do not run, as in an untrusted notebook."""
        raise NotImplementedError

    def still_data(self) -> dict[str, Any]:
        """What the script gets without a kernel."""
        return self.data

    def to_html(self) -> str:
        """The view as a self-contained HTML fragment. Data travels as base64, so no text can escape it."""
        parts = self.still_data(), {trait: getattr(self, trait) for trait in self.embedded}
        encoded = (json.dumps(part, separators=(",", ":")) for part in parts)
        return self._fragment(self.static_html(), self._esm, *encoded)

    def save(self, path: PathLike) -> None:
        """Writes the view as one HTML file."""
        write_atomically(path, page(self.title, self.to_html()))

    def display(self, widget: ipywidgets.Widget | None = None, text: str | None = None) -> None:
        """Shows the view in a notebook, or `widget`, which holds it. `text` shows where there is no HTML."""
        reference = {"version_major": 2, "version_minor": 0, "model_id": (widget or self).model_id}
        display({WIDGET: reference, "text/plain": ""}, raw=True)
        self._outputs.append((display(self._still_forms(text), raw=True, display_id=True), text))

    def keep(self) -> None:
        """Brings the read-only form up to date in each cell that shows the view."""
        for output, text in self._outputs:
            output.update(self._still_forms(text), raw=True)
        if self.holder:
            self.holder.keep()

    def _still_forms(self, text: str | None) -> dict[str, str]:
        return {"text/plain": text or self.title, "text/html": self.to_html()}

    def _fragment(self, static: str, *embedded: str) -> str:
        name = f"t2t-{uuid.uuid4().hex}"
        arguments = json.dumps([name, *(base64.b64encode(part.encode()).decode() for part in embedded)])
        return (
            f"<style>{self._css}</style>"
            f'<div id="{name}" data-still="{self._frame["identity"]}">{static}</div>'
            f'<script type="module">{asset("embed.js")}embed(...{arguments});</script>'
        )

    def _ipython_display_(self) -> None:
        self.display()
