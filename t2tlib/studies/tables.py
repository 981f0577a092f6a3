"""A table for a paper, as Markdown, CSV, LaTeX, HTML or plain text. Whatever a cell holds stays text."""

import html
import re
from dataclasses import dataclass, field

import pandas as pd
from tabulate import tabulate

from t2tlib.io.cells import parse_number
from t2tlib.io.sheets import csv_text
from t2tlib.studies.answers import SIMULATED

P_VALUE = "p"
"""A format that shows three decimals, or "< 0.001"."""

_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}"},
    **{"[": "{[}", "*": "{*}"},  # at the start of a row, these would be read as options of the \\ before it
}


@dataclass(frozen=True, repr=False, eq=False)
class Table:
    name: str
    """The stem of its files."""
    title: str
    frame: pd.DataFrame
    formats: dict[str, str] = field(default_factory=dict)
    """By column, where a fraction is not to have two decimals."""
    note: str = ""
    simulated: bool = False

    @property
    def caption(self) -> str:
        return " ".join(filter(None, (f"{self.title}.", SIMULATED if self.simulated else "")))

    def to_csv(self) -> str:
        """With unrounded numbers. Having no caption, it marks simulated answers in a column."""
        frame = self.frame.assign(Simulated="yes") if self.simulated else self.frame
        rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
        return csv_text([list(frame.columns), *rows])

    def to_markdown(self) -> str:
        def escape(text: str) -> str:
            return re.sub(r"([\\`*_\[\]|~$])", r"\\\1", html.escape(text, quote=False))

        header, *rows = ([escape(cell) for cell in row] for row in self._cells())
        lines = tabulate(
            rows, header, "pipe", disable_numparse=True, colalign=self._sides() if rows else None
        )
        return "\n\n".join(filter(None, (f"**{escape(self.caption)}**", lines, escape(self.note)))) + "\n"

    def to_latex(self) -> str:
        """Needs the packages booktabs and graphicx. A table wider than the line is scaled down."""

        def escape(text: str) -> str:
            if text.startswith("-") and parse_number(text) is not None:
                return f"$-${text[1:]}"
            return "".join(_LATEX.get(character, character) for character in text)

        header, *rows = (" & ".join(map(escape, row)) + r" \\" for row in self._cells())
        columns = "".join(side[0] for side in self._sides())
        lines = [
            *(r"\begin{table}", r"\centering\small"),
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{columns}}}",
            *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule", r"\end{tabular}}"),
            rf"\caption{{{escape(f'{self.caption} {self.note}'.strip())}}}",
            *(rf"\label{{tab:{self.name}}}", r"\end{table}"),
        ]
        return "\n".join(lines) + "\n"

    def to_html(self, most: int | None = None) -> str:
        header, *rows = self._cells(most)
        table = tabulate(
            rows, header, "html", disable_numparse=True, colalign=self._sides() if rows else None
        )
        caption, footer = html.escape(self.caption), html.escape(self._footer(most))
        return f"<p><b>{caption}</b></p>{table}<p><small>{footer}</small></p>"

    def to_text(self, most: int | None = None) -> str:
        lines = tabulate(self._cells(most), tablefmt="plain", disable_numparse=True, colalign=self._sides())
        return "\n".join(filter(None, (self.caption, lines, self._footer(most))))

    def __repr__(self) -> str:
        return self.to_text(most=100)

    def _repr_html_(self) -> str:
        return f'<div class="mathjax_ignore">{self.to_html(most=100)}</div>'

    def _footer(self, most: int | None) -> str:
        hidden = 0 if most is None else len(self.frame) - most
        return f"{f'{hidden} more rows are in the CSV of a saved report. ' * (hidden > 0)}{self.note}".strip()

    def _sides(self) -> list[str]:
        """Numbers go to the right. The first rows are enough to tell."""
        columns = (map(str, cells.dropna()) for _, cells in self.frame.head(50).items())
        return ["left" if None in map(parse_number, cells) else "right" for cells in columns]

    def _cells(self, most: int | None = None) -> list[list[str]]:
        """The header and the rows, each cell as one line of printable text."""
        formats = [self.formats.get(column, ".2f") for column in self.frame.columns]
        rows = [self.frame.columns.tolist(), *self.frame.iloc[:most].astype(object).to_numpy().tolist()]
        return [[_show(cell, form) for cell, form in zip(row, formats, strict=True)] for row in rows]


def _show(cell: object, form: str) -> str:
    if cell is None or cell != cell:
        return ""
    if not isinstance(cell, float):
        return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", str(cell))
    if form == P_VALUE:
        return "< 0.001" if cell < 0.001 else f"{cell:.3f}"
    return format(cell, form.replace(".", "z."))
