"""Shows a text, or the library's own source as it is installed."""

import inspect
import textwrap
from collections.abc import Sequence
from html import escape
from typing import Any

from IPython.display import HTML, Markdown

from t2tlib.data.game import Game
from t2tlib.data.text import detokenise


def quote(game: Game, tokens: Sequence[str]) -> HTML:
    return HTML(f"<blockquote><b>{escape(str(game))}</b><br>{escape(detokenise(tokens))}</blockquote>")


def fenced(code: str) -> str:
    """Python as Markdown, which JupyterLab colours to suit its theme."""
    return f"````python\n{textwrap.dedent(code)}````"


def source(*parts: Any) -> Markdown:
    """Each class or function under its name and its place in the package."""
    listings = []
    for part in map(inspect.unwrap, parts):
        file, (lines, line) = f"{part.__module__.replace('.', '/')}.py", inspect.getsourcelines(part)
        listings.append(f"**`{part.__qualname__}`** in `{file}`, line {line}\n\n{fenced(''.join(lines))}")
    return Markdown("\n\n".join(listings))
