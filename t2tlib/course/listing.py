"""Shows a text, or the library's own source as it is installed."""

import inspect
import textwrap
from collections.abc import Sequence
from html import escape
from typing import Any

from IPython.display import HTML, Markdown

from t2tlib.data.game import Game
from t2tlib.data.text import detokenise

_REPORTED = "^(TEAM-)?(WINS|LOSSES|PTS|FGM|FGA|REB|AST)$|^TEAM-FG_"
# JupyterLab would break a long line in the middle of a word.
_UNBROKEN = "<style>.jp-RenderedMarkdown.jp-OutputArea-output :is(pre, pre code) { white-space: pre }</style>"


def quote(game: Game, tokens: Sequence[str]) -> HTML:
    return HTML(f"<blockquote><b>{escape(str(game))}</b><br>{escape(detokenise(tokens))}</blockquote>")


def box_score(game: Game) -> HTML:
    """The tables side by side, with the columns that the league's reports draw on."""
    frames = (table.to_frame().filter(regex=_REPORTED).reset_index() for table in game.tables)
    tables = "".join(f"<div>{frame.to_html(index=False, border=0, na_rep='')}</div>" for frame in frames)
    return HTML(f'<div style="display: flex; flex-wrap: wrap; gap: 0 2em">{tables}</div>')


def fenced(code: str) -> str:
    """Python as Markdown, which JupyterLab colours to suit its theme."""
    return f"````python\n{textwrap.dedent(code)}````"


def source(*parts: Any) -> Markdown:
    """Each class or function under its name and its place in the package."""
    listings = [_UNBROKEN]
    for part in map(inspect.unwrap, parts):
        file, (lines, line) = f"{part.__module__.replace('.', '/')}.py", inspect.getsourcelines(part)
        listings.append(f"**`{part.__qualname__}`** in `{file}`, line {line}\n\n{fenced(''.join(lines))}")
    return Markdown("\n\n".join(listings))
