"""Each view of the inspector as a figure, and a figure as the bytes of a file."""

from __future__ import annotations

from collections.abc import Callable
from io import BytesIO
from typing import TYPE_CHECKING

from t2tlib.errors import InputError, unknown
from t2tlib.io.sheets import csv_text
from t2tlib.model.trace import Trace
from t2tlib.widgets import heatmaps, table_figures, text_figures
from t2tlib.widgets.beam_figure import beam_figure
from t2tlib.widgets.theme import Chart

if TYPE_CHECKING:
    from t2tlib.widgets.inspector import Inspector

FORMATS = ("svg", "pdf", "png", "csv")
_WORDS_IN_A_HEATMAP, _STEPS_IN_A_TREE = 70, 14


def figures(inspector: Inspector) -> dict[str, Callable[[], Chart]]:
    """By name, what draws each view at the inspector's selection."""
    shown, word, cell = inspector.shown, inspector.word, inspector.cell

    def trace() -> Trace:
        if shown.trace is None:
            raise InputError("this system follows fixed rules, so it has no weights to draw")
        return shown.trace

    def around(size: int) -> tuple[int, int]:
        start = max(0, min(word - size // 2, len(shown.tokens) - size))
        return start, start + size

    return {
        "word": lambda: table_figures.word_figure(shown, word),
        "cell": lambda: table_figures.cell_figure(shown, *cell),
        "fusion": lambda: heatmaps.fusion_heatmaps(trace()),
        "neighbours": lambda: table_figures.neighbour_figure(trace(), *cell),
        "row-gate": lambda: heatmaps.row_gate_heatmap(trace()),
        "heatmap": lambda: heatmaps.attention_heatmaps(trace(), *around(_WORDS_IN_A_HEATMAP)),
        "row-heatmap": lambda: heatmaps.row_heatmap(trace(), cell[0], *around(_WORDS_IN_A_HEATMAP)),
        "what-if": lambda: text_figures.difference_figure(inspector.baseline, inspector.summary),
        "beam": lambda: beam_figure(shown.beam, *around(_STEPS_IN_A_TREE)),
        "attribution": lambda: table_figures.attribution_figure(inspector.attribution(word)),
        "compare": lambda: text_figures.comparison_figure(*inspector.pair()),
    }


def file_content(figure: Chart, form: str) -> bytes:
    """The picture, or for "csv" its numbers, in which no name can become a spreadsheet's formula."""
    if form not in FORMATS:
        raise unknown("format", form, FORMATS)
    if form == "csv":
        frame = figure.to_frame()
        frame = frame.reset_index(drop=frame.index.names == [None]).astype(object)
        return csv_text([list(frame.columns), *frame.where(frame.notna(), "").to_numpy().tolist()]).encode()
    content = BytesIO()
    figure.savefig(content, format=form, dpi=200)
    return content.getvalue()
