"""A notebook's Markdown as HTML that needs neither MathJax nor the other notebooks."""

import posixpath
from collections.abc import Callable
from html import escape
from xml.etree.ElementTree import tostring

from jinja2 import pass_context
from jinja2.runtime import Context
from latex2mathml.converter import convert_to_element
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from t2tlib.lab.workspace import packaged_notebooks


def _mathml(tex: str, display: str, otherwise: Callable[[], str]) -> str:
    try:
        element = convert_to_element(tex, display=display)
    except Exception:  # the converter's errors share no base class, and bad TeX must not cost the page
        return otherwise()
    element.set("alttext", tex.strip())
    if display == "block":
        element.set("style", "font-size: 1.2em; margin: 0.8em 0")
    # The converter stores symbols as character references, which are all that may stay unescaped.
    return tostring(element, encoding="unicode").replace("&amp;#x", "&#x")


class _Renderer(IPythonRenderer):
    def block_math(self, body: str) -> str:
        return _mathml(body, "block", lambda: IPythonRenderer.block_math(self, body))

    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline", lambda: IPythonRenderer.inline_math(self, body))

    def block_code(self, code: str, info: str | None = None) -> str:
        """The template leaves highlighted code in the font of the prose around it."""
        font = "font: var(--jp-code-font-size) / 1.4 var(--jp-code-font-family); margin: 0 0 1em 1em"
        return (
            super()
            .block_code(code, info)
            .replace('"highlight"><pre>', f'"highlight"><pre style="{font}">', 1)
        )

    def link(self, text: str, url: str, title: str | None = None) -> str:
        """A packaged notebook does not lie beside the page, so its link gives way to its command."""
        file = posixpath.normpath(url).removeprefix("../")
        for name in packaged_notebooks():
            if file in (f"{name}.ipynb", f"{posixpath.basename(name)}.ipynb"):
                return f'<span title="t2t run {escape(name)}">{text}</span>'
        return super().link(text, url, title)


@pass_context
def markdown_to_html(context: Context, source: str) -> str:
    """In place of nbconvert's `markdown2html` filter. TeX becomes MathML, which browsers draw themselves."""
    attachments = context.get("cell", {}).get("attachments", {})
    return MarkdownWithMath(renderer=_Renderer(escape=False, attachments=attachments)).render(source)
