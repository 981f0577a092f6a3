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
        sides = ["right" if numeric else "left" for numeric in self._numeric()]
        lines = tabulate(rows, header, "pipe", disable_numparse=True, colalign=sides if rows else None)
        return "\n\n".join(filter(None, (f"**{escape(self.caption)}**", lines, escape(self.note)))) + "\n"

    def to_latex(self) -> str:
        """Needs the packages booktabs and graphicx. A table wider than the line is scaled down."""

        def escape(text: str) -> str:
            if text.startswith("-") and parse_number(text) is not None:
                return f"$-${text[1:]}"
            return "".join(_LATEX.get(character, character) for character in text)

        header, *rows = (" & ".join(map(escape, row)) + r" \\" for row in self._cells())
        columns = "".join("r" if numeric else "l" for numeric in self._numeric())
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
        sides = ["right" if numeric else "left" for numeric in self._numeric()]

        def row(tag: str, cells: list[str]) -> str:
            pairs = zip(sides, map(html.escape, cells), strict=True)
            inner = "".join(f'<{tag} style="text-align:{side}">{text}</{tag}>' for side, text in pairs)
            return f"<tr>{inner}</tr>"

        header, *rows = self._cells(most)
        body = "".join(row("td", cells) for cells in rows)
        return (
            f"<p><b>{html.escape(self.caption)}</b></p><table><thead>{row('th', header)}</thead>"
            f"<tbody>{body}</tbody></table><p><small>{html.escape(self._footer(most))}</small></p>"
        )

    def to_text(self, most: int | None = None) -> str:
        rows = self._cells(most)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        pads = [str.rjust if numeric else str.ljust for numeric in self._numeric()]
        lines = [
            "  ".join(pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True)).rstrip()
            for row in rows
        ]
        return "\n".join(filter(None, (self.caption, *lines, self._footer(most))))

    def __repr__(self) -> str:
        return self.to_text(most=100)

    def _repr_html_(self) -> str:
        return f'<div class="mathjax_ignore">{self.to_html(most=100)}</div>'

    def _footer(self, most: int | None) -> str:
        hidden = 0 if most is None else len(self.frame) - most
        return f"{f'{hidden} more rows are in the CSV of a saved report. ' * (hidden > 0)}{self.note}".strip()

    def _numeric(self) -> list[bool]:
        first = self.frame.head(50)  # enough to choose an alignment
        return [
            all(parse_number(str(cell)) is not None for cell in first[column].dropna())
            for column in first.columns
        ]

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
