"""The one look that all figures share. The colours are Okabe and Ito's colour-blind-safe set."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from itertools import cycle
from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib import cycler, rc_context  # type: ignore[attr-defined]
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from t2tlib.errors import InputError
from t2tlib.io.sheets import csv_text

DIMENSION_COLOURS = {"row": "#0072b2", "column": "#e69f00", "time": "#009e73"}
SERIES_COLOURS = ("#6a3fb5", "#d55e00", "#56b4e9", "#cc79a7", "#5f6670", "#000000")
ATTENTION_COLOURS = "Purples"
# As in theme.css, on a light page.
INK, MUTED, LINE = "#1c1e21", "#5f6670", "#d9dde3"
ACCENT, BETA, RIVAL, WRONG, ADDED = "#6a3fb5", "#cc79a7", "#d55e00", "#c62828", "#009e73"
COLUMN_WIDTH, PAGE_HEIGHT = 3.03, 9.0  # inches, in the ACL's style; most others have wider columns
_SMALL_PRINT: dict[Any, float] = {
    "font.size": 7,
    "axes.titlesize": 7,
    "figure.labelsize": 7,
    "axes.linewidth": 0.5,
} | {
    f"{axis}tick.{key}": value
    for axis in "xy"
    for key, value in {"labelsize": 6.5, "major.size": 2, "major.width": 0.5, "major.pad": 2}.items()
}


def dimension_colours(names: Iterable[str]) -> dict[str, str]:
    """The paper's three keep their colours, and those of plug-ins take others in turn."""
    spare = cycle(("#cc79a7", "#56b4e9", "#d55e00", "#5f6670"))  # as in panels/inspector.js
    return {name: DIMENSION_COLOURS.get(name) or next(spare) for name in dict.fromkeys(names)}


class Chart(Figure):
    """A figure that keeps the numbers it draws, and shows in a notebook without pyplot's inline backend."""

    def __init__(self, numbers: pd.DataFrame | None = None, **options: Any) -> None:
        super().__init__(dpi=110, facecolor="white", **options)
        FigureCanvasAgg(self)  # without one, measuring each label makes a new image of the whole figure
        self.numbers, self.what_if = numbers, ""

    def mark(self, changes: Sequence[str]) -> None:
        """Says under the figure that it shows a what-if, if there are changes."""
        self.what_if = "; ".join(changes)
        if changes:
            width = int(self.get_figwidth() * 12)
            lines = textwrap.fill(f"What-if, not what happened: {self.what_if}", width)
            self.text(0.005, 0, lines, va="top", size=9, color=WRONG, parse_math=False)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        if self.what_if:
            options.setdefault("bbox_inches", "tight")  # which takes in the line under the figure
        with rc_context({"pdf.fonttype": 42, "ps.fonttype": 42}):  # publishers refuse the default, Type 3
            super().savefig(*arguments, **options)

    def to_frame(self) -> pd.DataFrame:
        if self.numbers is None:
            raise InputError("this figure keeps no table of its numbers")
        return self.numbers.copy()

    def content(self, form: str, dpi: int = 200) -> bytes:
        """The picture as a file; or for "csv" its numbers, in which no name can become a formula."""
        if form == "csv":
            frame = self.to_frame().assign(**{"what_if": self.what_if} if self.what_if else {})
            frame = frame.reset_index(drop=frame.index.names == [None]).astype(object)
            return csv_text(
                [list(frame.columns), *frame.where(frame.notna(), "").to_numpy().tolist()]
            ).encode()
        self.savefig(file := BytesIO(), format=form, dpi=dpi)
        return file.getvalue()

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """With two dots to a pixel, so that it is sharp on any screen. Small print is enlarged."""
        pixels = 170 if self.get_figwidth() <= COLUMN_WIDTH else 100  # to an inch
        return self.content("png", 2 * pixels), {"width": round(self.get_figwidth() * pixels)}


@contextmanager
def themed_figure(width: float, height: float, numbers: pd.DataFrame | None = None) -> Iterator[Chart]:
    """A figure to draw on inside the block. Its white ground keeps it readable on a dark page.

    It belongs to no pyplot state, so it shows once, as a cell's value, and needs no closing.
    """
    with (
        sns.axes_style("ticks", {"axes.spines.top": False, "axes.spines.right": False}),
        rc_context({"axes.prop_cycle": cycler(color=SERIES_COLOURS), "text.parse_math": False}),
    ):
        yield Chart(numbers, figsize=(width, height), layout="constrained")


@contextmanager
def column_figure(height: float, numbers: pd.DataFrame) -> Iterator[Chart]:
    """A `themed_figure` to print at its own size in one column of a paper."""
    with rc_context(_SMALL_PRINT), themed_figure(COLUMN_WIDTH, min(height, PAGE_HEIGHT), numbers) as figure:
        yield figure
