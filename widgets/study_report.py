"""One report of an analysis, a comparison or both: a page, with its tables and figures as files."""

import base64
import html
import re
from functools import cached_property
from io import BytesIO
from pathlib import Path

from matplotlib.figure import Figure

from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, write_atomically
from t2tlib.io.output_folder import OutputFolder
from t2tlib.studies import Analysis, Comparison, Findings, tabulate
from t2tlib.studies.answers import SIMULATED
from t2tlib.studies.report_tables import AFTER_EXCLUSIONS, SECTIONS
from t2tlib.widgets.study_figures import comparison_figure, raters_figure, scores_figure
from t2tlib.widgets.view import asset, page

_MOST_ROWS = 200
_NAMES = "|".join(name for names in SECTIONS.values() for name in names)
_OWN_FILE = re.compile(rf"(?:{_NAMES})(?:{AFTER_EXCLUSIONS})?\.(?:md|csv|tex|svg|pdf)")


class Report:
    """Shows in a notebook; `save` writes it to a folder."""

    def __init__(
        self,
        analysis: Analysis | None = None,
        comparison: Comparison | None = None,
        title: str = "Human evaluation",
    ) -> None:
        subjects = [subject for subject in (analysis, comparison) if subject is not None]
        if not subjects:
            raise InputError("a report needs an analysis or a comparison")
        self.analysis, self.comparison, self.title = analysis, comparison, title
        self.tables = {name: table for subject in subjects for name, table in tabulate(subject).items()}
        self.notes = [note for subject in subjects for note in subject.notes]

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """Each under the name of the table that it goes with."""
        drawn: dict[str, Figure | None] = {}
        if self.analysis:
            drawn |= {"scores": scores_figure(self.analysis), "raters": raters_figure(self.analysis)}
        if self.comparison:
            drawn["reproducibility"] = comparison_figure(self.comparison)
        return {name: figure for name, figure in drawn.items() if figure is not None}

    def save(self, folder: PathLike, findings: Findings | None = None) -> Path:
        """Returns index.html. Beside it are tables/NAME.md, .csv and .tex, and figures/NAME.svg and .pdf."""
        files: dict[str, str | bytes] = {}
        for name, table in self.tables.items():
            files[f"tables/{name}.md"] = table.to_markdown()
            files[f"tables/{name}.csv"] = table.to_csv().encode("utf-8-sig")
            files[f"tables/{name}.tex"] = table.to_latex()
        for name, figure in self.figures.items():
            files[f"figures/{name}.svg"] = self._images[name]
            files[f"figures/{name}.pdf"] = _image(figure, "pdf")
        files["index.html"] = page(self.title, self._repr_html_())
        out = OutputFolder(folder, "study-report", "index.html", b'class="t2t t2t-study')
        # A table left by an earlier report, such as one after exclusions, would pass for part of this one.
        found = (
            f"{part}/{old.name}" for part in ("tables", "figures") for old in Path(folder, part).glob("*")
        )
        stale = {name for name in found if _OWN_FILE.fullmatch(Path(name).name) and out.made(name)} - {*files}
        with out.writing([*files, *stale, *(["findings.json"] if findings else [])]):
            if findings:
                findings.save(Path(folder, "findings.json"))
            for name, content in files.items():
                write_atomically(Path(folder, name), content)
            for name in stale:
                Path(folder, name).unlink()
        return Path(folder, "index.html")

    def __repr__(self) -> str:
        return f"<Report {self.title!r}: {', '.join(self.tables)}>"

    def _repr_html_(self) -> str:
        parts = [f"<h1>{html.escape(self.title)}</h1>"]
        if any(table.simulated for table in self.tables.values()):
            parts.append(f'<p class="simulated">{html.escape(SIMULATED)}</p>')
        if self.analysis:
            parts.append(f"<p>{html.escape(self.analysis.overview)}</p>")
        if self.notes:
            parts.append(f"<ul>{''.join(f'<li>{html.escape(note)}</li>' for note in self.notes)}</ul>")
        for heading, names in SECTIONS.items():
            if content := "".join(map(self._section, names)):
                parts.append(f"<h2>{heading}</h2>{content}")
        style = asset("theme.css") + asset("study.css")
        classes = "t2t t2t-study mathjax_ignore"  # a notebook would set the text between two $ as a formula
        return f'<style>{style}</style><div class="{classes}">{"".join(parts)}</div>'

    @cached_property
    def _images(self) -> dict[str, bytes]:
        return {name: _image(figure, "svg") for name, figure in self.figures.items()}

    def _section(self, name: str) -> str:
        picture = ""
        if name in self.figures:
            source = base64.b64encode(self._images[name]).decode()
            picture = f'<img alt="Figure of the {name}" src="data:image/svg+xml;base64,{source}">'
        tables = (self.tables[each] for each in (name, name + AFTER_EXCLUSIONS) if each in self.tables)
        boxes = "".join(f"<div>{table.to_html(_MOST_ROWS)}</div>" for table in tables)
        return f'{picture}<div class="tables">{boxes}</div>' if picture or boxes else ""


def _image(figure: Figure, kind: str) -> bytes:
    image = BytesIO()
    figure.savefig(image, format=kind)
    return image.getvalue()
