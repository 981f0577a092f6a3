"""The one look that all figures share. The colours are Okabe and Ito's colour-blind-safe set."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import seaborn as sns
from matplotlib import cycler, rc_context  # type: ignore[attr-defined]
from matplotlib.figure import Figure

DIMENSION_COLOURS = {"row": "#0072b2", "column": "#e69f00", "time": "#009e73"}
SERIES_COLOURS = ("#6a3fb5", "#d55e00", "#56b4e9", "#cc79a7", "#5f6670", "#000000")
ATTENTION_COLOURS = "Purples"


@contextmanager
def themed_figure(width: float, height: float) -> Iterator[Figure]:
    """A figure to draw on inside the block. Its white ground keeps it readable on a dark page.

    It belongs to no pyplot state, so it shows once, as a cell's value, and needs no closing.
    """
    with (
        sns.axes_style("ticks", {"axes.spines.top": False, "axes.spines.right": False}),
        rc_context({"axes.prop_cycle": cycler(color=SERIES_COLOURS), "text.parse_math": False}),
    ):
        yield _DisplayedFigure(figsize=(width, height), dpi=110, layout="constrained", facecolor="white")


class _DisplayedFigure(Figure):
    """Shows in a notebook even if pyplot's inline backend was never switched on."""

    def _repr_png_(self) -> bytes:
        image = BytesIO()
        self.savefig(image, format="png")
        return image.getvalue()
