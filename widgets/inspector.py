"""The inspector: a summary beside its box score, each lighting the other up."""

import base64
import zlib
from html import escape
from typing import Any

import numpy as np

from t2tlib.data.game import Row
from t2tlib.data.text import printed, spaces_before
from t2tlib.model.trace import Trace, Weights
from t2tlib.summary import Summary
from t2tlib.widgets.labels import heading
from t2tlib.widgets.view import View

_SENT = ("alpha", "beta", "gamma", "copy", "fusion", "row_attention", "column_attention", "time_attention")


class Inspector(View):
    script = "inspector.js"
    style = "inspector.css"

    def __init__(self, summary: Summary) -> None:
        self.summary, trace = summary, summary.trace
        self.game = trace.game if trace else summary.game
        data = {
            "title": self.game.title,
            "date": str(self.game.date),
            "simulated": self.game.simulated,
            "tokens": list(map(printed, summary.tokens)),
            "spaces": spaces_before(summary.tokens),
            "tables": [
                {
                    "name": table.name,
                    "columns": list(table.columns),
                    "headings": list(map(heading, table.columns)),
                    "rows": list(map(_row, table.rows)),
                }
                for table in self.game.tables
            ],
        }
        super().__init__(str(self.game), data | _inner_workings(trace))

    def static_html(self) -> str:
        tables = (t.to_frame().rename(columns=heading).fillna("").to_html(border=0) for t in self.game.tables)
        return (
            f'<div class="t2t"><p><b>{escape(self.title)}</b></p><p>{escape(self.summary.text)}</p>'
            "<p><i>To point at words and cells, trust this notebook or allow scripts.</i></p>"
            f"{''.join(tables)}</div>"
        )


def _row(row: Row) -> dict[str, Any]:
    return {"entity": row.entity, "values": list(row.values)}


def _inner_workings(trace: Trace | None) -> dict[str, Any]:
    if trace is None:
        return {"weights": {}, "dimensions": [], "earlier": []}
    return {
        "weights": {name: _packed(part) for name in _SENT if (part := getattr(trace, name)) is not None},
        "dimensions": list(trace.dimensions),
        "earlier": [[{"date": str(date), **_row(row)} for date, row in window] for window in trace.earlier],
    }


def _packed(weights: Weights) -> dict[str, Any]:
    """Whole percentages, which is all that the view shows, so a full game stays small."""
    percentages = np.rint(weights.values * 100).astype(np.uint8)
    return {
        "shape": list(weights.shape),
        "deflated": base64.b64encode(zlib.compress(percentages.tobytes())).decode(),
    }
