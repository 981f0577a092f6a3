"""The page that `t2t demo` leaves."""

from collections.abc import Sequence
from html import escape
from string import Template

from t2tlib.data.text import detokenise
from t2tlib.generation.summary import Summary
from t2tlib.widgets.view import asset, page


def front_page(summaries: Sequence[Summary]) -> str:
    """The first summary in the inspector, and the others beside their references."""
    first, *others = summaries
    rows = "".join(
        f"<tr><th>{escape(summary.game.title)}</th><td>{escape(summary.text)}</td>"
        f"<td>{escape(detokenise(summary.game.summary))}</td></tr>"
        for summary in others
    )
    body = Template(asset("front_page.html")).substitute(
        inspector=first.inspector().complete().to_html(), rows=rows
    )
    return page("t2tlib demo", body)
