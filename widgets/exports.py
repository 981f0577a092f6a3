"""Each view of the inspector as a figure, and a figure as the bytes of a file."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING

from t2tlib.errors import InputError, unknown
from t2tlib.inspection.past import Past
from t2tlib.io.sheets import csv_text
from t2tlib.model.trace import Trace
from t2tlib.widgets import heatmaps, table_figures, text_figures
from t2tlib.widgets.beam_figure import beam_figure
from t2tlib.widgets.theme import Chart
from t2tlib.widgets.time_figure import time_figure

if TYPE_CHECKING:
    from t2tlib.widgets.inspector import Inspector

FORMATS = ("svg", "pdf", "png", "csv")
_STEPS_IN_A_TREE = 14


def figures(inspector: Inspector) -> dict[str, Callable[[], Chart]]:
    """By name, what draws each view at the inspector's selection."""
    shown, word, cell = inspector.shown, inspector.word, inspector.cell
    drawn = inspector.selection.get("drawn") or {}  # what the open view shows beyond the selection

    def trace() -> Trace:
        if shown.trace is None:
            raise InputError("this system follows fixed rules, so it has no weights to draw")
        return shown.trace

    def beam() -> Chart:
        start = max(0, min(word - _STEPS_IN_A_TREE // 2, len(shown.tokens) - _STEPS_IN_A_TREE))
        figure = beam_figure(shown.beam, start, start + _STEPS_IN_A_TREE)
        figure.numbers = shown.beam.to_frame() if shown.beam else None
        return figure

    def time() -> Chart:
        row, column = Past(shown).cell_of(word) if inspector.selection["focus"] == "word" else cell
        method = drawn.get("method", "attention")
        attribution = None if method == "attention" else inspector.attribution(word)
        return time_figure(
            shown, drawn.get("row", row), drawn.get("column", column), word, method, attribution
        )

    def open_row() -> Chart:
        row, weights = drawn.get("row", cell[0]), drawn.get("weights", "alpha")
        return heatmaps.row_heatmap(trace(), row, 0, len(shown.tokens), weights)

    def marked(draw: Callable[[], Chart]) -> Chart:
        figure = draw()
        if changes := inspector.summary.intervention.describe():
            figure.mark(changes)
        return figure

    views = {
        "word": lambda: table_figures.word_figure(shown, word),
        "cell": lambda: table_figures.cell_figure(shown, *cell),
        "fusion": lambda: heatmaps.fusion_heatmaps(trace()),
        "neighbours": lambda: table_figures.neighbour_figure(trace(), *cell),
        "row-gate": lambda: heatmaps.row_gate_heatmap(trace()),
        "heatmap": lambda: heatmaps.attention_heatmaps(trace(), 0, len(shown.tokens)),
        "row-heatmap": open_row,
        "time": time,
        "beam": beam,
        "attribution": lambda: table_figures.attribution_figure(inspector.attribution(word)),
        "compare": lambda: text_figures.comparison_figure(*inspector.pair()),
    }
    difference = partial(text_figures.difference_figure, inspector.baseline, inspector.summary)
    return {name: partial(marked, draw) for name, draw in views.items()} | {"what-if": difference}


def file_content(figure: Chart, form: str) -> bytes:
    """The picture, or for "csv" its numbers, in which no name can become a spreadsheet's formula."""
    if form not in FORMATS:
        raise unknown("format", form, FORMATS)
    if form == "csv":
        frame = figure.to_frame().assign(**{"what_if": figure.what_if} if figure.what_if else {})
        frame = frame.reset_index(drop=frame.index.names == [None]).astype(object)
        return csv_text([list(frame.columns), *frame.where(frame.notna(), "").to_numpy().tolist()]).encode()
    content = BytesIO()
    figure.savefig(content, format=form, dpi=200)
    return content.getvalue()
