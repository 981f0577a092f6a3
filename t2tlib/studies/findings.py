"""The figures and properties of one study or training run, read from wherever they are kept."""

import re
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from t2tlib._version import __version__
from t2tlib.errors import InputError
from t2tlib.io.cells import is_missing, parse_number
from t2tlib.io.files import PathLike, parse_json_values, read_json, read_text
from t2tlib.io.sheets import Sheet, heading_key, read_sheet
from t2tlib.studies import stored
from t2tlib.studies.analysis import Analysis, analyse
from t2tlib.studies.column_mapping import HEADINGS
from t2tlib.studies.forms import digest
from t2tlib.studies.importing import read_answers
from t2tlib.studies.results import COUNTED, Results
from t2tlib.studies.study import PROPERTIES, Study, check_known

ALL_RATERS = " (all raters)"
"""Ends the name of a figure from before the exclusions."""

REPORTED = "findings.json"
"""In a report's folder."""

_SCORE = re.compile(r"(bestworst|bws|mean|average)?(scores?|scale|scaling|rating|value)?")
_NAME_HEADINGS = ("study", "run", "name", "seed")
_SUMMARIES = ("total", "grandtotal", "sum", "mean", "average", "median", "sd", "std", "stdev")


@dataclass(frozen=True)
class Findings(stored.Stored):
    name: str
    figures: dict[str, stored.Number]
    scale_min: dict[str, stored.Number] = field(default_factory=dict)
    """Where each figure's scale starts, if it is known. A comparison takes 0 if no study says."""
    properties: dict[str, str] = field(default_factory=dict)
    """In the researcher's words. "same" and "different" refer to the first study of a comparison."""
    derived: dict[str, str] = field(default_factory=dict)
    """The properties that this package worked out. A stated one takes precedence."""
    simulated: bool = False

    def __post_init__(self) -> None:
        check_known("property", [*self.properties, *self.derived], PROPERTIES)
        if not self.figures:
            raise InputError(f"{self.name}: has no figures")
        for figure in self.scale_min.keys() - self.figures.keys():
            raise InputError(f"scale_min names {figure!r}, which is not among the figures")

    @classmethod
    def of(cls, analysis: Analysis, name: str, study: Study | None = None) -> Self:
        """The results after exclusions, and those from before if they differ. `study` adds the properties."""
        answers = analysis.answers
        if study and (strangers := set(answers.frame["system"].unique()) - {"", *study.systems}):
            raise InputError(
                f"{answers.source}: is not from this study, which has no system {min(strangers)!r}"
            )
        kept = analysis.after_exclusions
        figures = _figures(analysis.all_raters if kept is None else kept)
        if kept is not None:
            figures |= {figure + ALL_RATERS: pair for figure, pair in _figures(analysis.all_raters).items()}
        return cls(
            name,
            {figure: value for figure, (value, _) in figures.items()},
            {figure: low for figure, (_, low) in figures.items() if low is not None},
            dict(study.properties) if study else {},
            _derive(analysis, study),
            answers.simulated,
        )

    @property
    def criteria(self) -> set[str]:
        """Those that have a figure for each system."""
        return {figure.rpartition(": ")[0] for figure in self.figures} - {""}

    @property
    def systems(self) -> set[str]:
        return {figure.rpartition(": ")[2] for figure in self.figures if ": " in figure}


def is_a_score(heading: str) -> bool:
    """Whether a paper's heading says only that its figures are the scores, and not of which criterion."""
    return bool(_SCORE.fullmatch(heading_key(heading)))


def _figures(results: Results) -> dict[str, tuple[float, float | None]]:
    """Named "Fluency" over all systems, "Fluency S1" for a question and "Fluency: ours" for a system."""
    figures: dict[str, tuple[float, float | None]] = {}
    for name, criterion in results.items():
        low = criterion.scale[0] if criterion.scale else 0 if criterion.kind in COUNTED else None
        scores = {name: criterion.overall} if criterion.overall else {}
        scores |= {f"{name} {question}": score for question, score in criterion.questions.items()}
        scores |= {f"{name}: {system}": score for system, score in criterion.systems.items()}
        figures |= {figure: (score.score, low) for figure, score in scores.items()}
    return figures


def _derive(analysis: Analysis, study: Study | None) -> dict[str, str]:
    """Descriptions that are equal where the property is. A digest stands in for long text."""
    methods = sorted(set(analysis.answers.frame["method"].unique()) - {"import", ""})
    flagged, excluded = analysis.flagged.keys(), analysis.excluded.keys()
    checks = ["marks checked", f"one-value raters {'excluded' if flagged <= excluded else 'kept'}"]
    if excluded - flagged:
        checks.append("others excluded by the analyst")
    derived = {
        "code": f"t2tlib {__version__}",
        "quality_assurance": "; ".join(checks),
        **({"collection": ", ".join(methods)} if methods else {}),
    }
    if study is None:
        return derived
    criteria = defaultdict(list)
    for question in study.questions:
        criteria[question.criterion or question.name].append(question.name)
    scales = (f"scale {q.low} to {q.high}" if q.kind == "scale" else q.kind for q in study.questions)
    texts = sorted((text.system, text.text) for item in study.items for text in item.texts)
    derived |= {
        "measurand": f"{', '.join(criteria)}; wording {digest([q.text for q in study.questions])[:6]}",
        "modes": ("relative" if study.layout == "pairs" else "absolute")
        + (", against the input" if any(item.tables for item in study.items) else ", text alone"),
        "elicitation": ", ".join(dict.fromkeys(scales)),
        "aggregation": "wins minus losses"
        if study.layout == "pairs"
        else "means of " + ", ".join("+".join(names) for names in criteria.values()),
        "test_set": f"{len(study.items)} items; texts {digest(texts)[:6]}",
        "procedure": f"{study.order} order, {study.raters_per_page or 'all'} raters on each page",
        "instructions": f"{study.language}; wording {digest(study.instructions)[:6]}",
    }
    if methods:
        derived["interface"] = f"t2tlib {', '.join(methods)}; {study.layout}"
    return derived


def read_findings(*paths: PathLike, like: Findings | None = None) -> list[Findings]:
    """One entry for each path, named after it; a table of figures gives one for each row.

    A table is one study's scores, though, if it has a column `system` or names a system of `like`.
    """
    found = []
    criteria, systems = (like.criteria, like.systems) if like else (set(), set())
    for path in map(Path, paths):
        twins = sum(Path(other).stem == path.stem for other in paths) > 1
        name = str(path) if twins or path.is_dir() else path.stem
        if path.name == REPORTED or (path / REPORTED).is_file():
            file = path / REPORTED if path.is_dir() else path
            found.append(replace(Findings.load(file), name=str(file.parent)))
        elif path.is_dir():
            found.append(_run(path, name))
        elif path.suffix.lower() == ".json":
            found.append(_json(path, name))
        else:
            of_answers = (*HEADINGS["item"], *HEADINGS["rater"])
            sheet = read_sheet(path, (*of_answers, *_NAME_HEADINGS, "system", "criterion", *criteria))
            if sheet.find(*of_answers) is None:
                found += _by_system(sheet, name, systems)
            else:
                found.append(Findings.of(analyse(read_answers(path)), name))
    return found


def _run(folder: Path, name: str) -> Findings:
    """The best validation loss. `t2tlib.training` would read these files too, but it needs torch."""
    if not (folder / "run.json").is_file():
        raise InputError(f"{folder}: is neither a training run (run.json) nor a report (findings.json)")
    manifest, log = read_json(folder / "run.json"), folder / "log.jsonl"
    if not log.is_file():
        raise InputError(f"{folder}: has no validation loss yet; train it for an epoch")
    entries = parse_json_values(read_text(log), log)
    try:
        loss = min(float(entry["valid_loss"]) for entry in entries)
        settings = sorted((key, value) for key, value in manifest["config"].items() if key != "seed")
        properties = {
            "measurand": "lowest validation loss",
            "test_set": f"data {digest(manifest['data'])[:6]}",
            "procedure": f"settings {digest(settings)[:6]}, apart from the seed",
        }
        if manifest["data"].get("simulated"):
            name += " (simulated league)"
    except (KeyError, TypeError, AttributeError, ValueError):
        raise InputError(f"{folder}: its run.json or log.jsonl is damaged") from None
    return Findings(name, {"valid_loss": loss}, {"valid_loss": 0}, derived=properties)


def _json(path: Path, name: str) -> Findings:
    """A findings file, or an object of numbers such as `t2t evaluate --json` prints."""
    content = read_json(path)
    if isinstance(content, dict) and "holds" in content:
        return Findings.load(path)
    pairs = content.items() if isinstance(content, dict) else ()
    figures = {
        key: float(number)
        for key, value in pairs
        if (number := stored.as_number(value)) is not None and key not in ("format", "seed")
    }
    if not figures:
        raise InputError(f'{path}: expected findings, or an object of numbers such as {{"bleu": 15.2}}')
    # `evaluate` once counted wrong facts in rg_count too. That count has had the key `facts` ever since.
    if {"rg_count", "rg_precision", "repeated_facts"} <= figures.keys() and "facts" not in figures:
        figures["facts"] = figures["rg_count"]
        figures["rg_count"] *= figures["rg_precision"] / 100
    return Findings(name, figures)


def _by_system(sheet: Sheet, name: str, systems: Collection[str]) -> list[Findings]:
    """A paper's table of scores, with the systems down its side or along its top. Others go to `_rows`."""
    known = {system.casefold() for system in systems}
    columns = range(len(sheet.header))
    down = next((at for at in columns if known & {cell.casefold() for cell in sheet.column(at)}), None)
    if down is None and sheet.find(*_NAME_HEADINGS) is None:
        down = sheet.find("system")
    if down is None and not known & {heading.casefold() for heading in sheet.header}:
        return _rows(sheet)
    criterion, study = sheet.find(*HEADINGS["criterion"]), sheet.find(*_NAME_HEADINGS)
    rest = [at for at in columns if at not in (down, criterion, study)]
    numeric = _numeric(sheet, (at for at in rest if sheet.header[at]))
    if down is None and criterion is None:
        criterion = next((at for at in rest if at not in numeric and any(sheet.column(at))), None)
    studies: dict[str, dict[str, float]] = {}
    for row, cells in enumerate(sheet.rows):
        if down is not None and heading_key(cells[down]) in _SUMMARIES:
            continue
        figures = studies.setdefault(name if study in (None, down) else cells[study or 0], {})
        for column in (at for at in numeric if not is_missing(cells[at])):
            number = _figure(sheet, row, column, numeric[column])
            heading, stated = sheet.header[column], "" if criterion is None else cells[criterion]
            if down is None:
                figure = f"{stated or 'score'}: {heading}"
            else:
                is_score = stated and (len(numeric) == 1 or is_a_score(heading))
                figure = f"{stated if is_score else f'{stated} {heading}'.strip()}: {cells[down]}"
            if figures.setdefault(figure, number) != number:
                raise InputError(f"{sheet.place(row, column)}: is a second value for {figure!r}")
    return [Findings(title, figures) for title, figures in (studies or {name: {}}).items()]


def _rows(sheet: Sheet) -> list[Findings]:
    """A row for each study or run. A column is its name, a figure, or one of the twelve properties."""
    if not sheet.rows:
        raise InputError(f"{sheet.source}: has headings but no rows")
    properties = {name: column for name in PROPERTIES if (column := sheet.find(name)) is not None}
    labels = {sheet.find(heading) for heading in _NAME_HEADINGS}
    rest = [at for at in range(len(sheet.header)) if at not in properties.values() and any(sheet.column(at))]
    numeric = _numeric(sheet, (at for at in rest if at not in labels))
    named, *unused = [column for column in rest if column not in numeric] or [-1]
    passed_over = [f"the column {sheet.header[column]!r}" for column in unused]
    found = []
    for row, cells in enumerate(sheet.rows):
        name = (cells[named] if named >= 0 else "") or f"line {sheet.lines[row]}"
        if heading_key(name) in _SUMMARIES:
            passed_over.append(f"the row {name!r}")
            continue
        figures = {
            sheet.header[at]: _figure(sheet, row, at, mark) for at, mark in numeric.items() if cells[at]
        }
        if not figures:
            raise InputError(f"{sheet.source}: line {sheet.lines[row]}: has no figure")
        stated = {key: cells[column] for key, column in properties.items()}
        found.append(Findings(name, figures, properties=stated))
    if passed_over:
        warnings.warn(f"{sheet.source}: passed over {', '.join(passed_over)}", stacklevel=3)
    return found


def _numeric(sheet: Sheet, columns: Iterable[int]) -> dict[int, str | None]:
    """Those of `columns` that hold a number, each with its decimal mark."""
    marks = {column: sheet.decimal_mark(column) for column in columns}
    return {
        column: mark
        for column, mark in marks.items()
        if any(parse_number(text.removesuffix("%"), mark) is not None for text in sheet.column(column))
    }


def _figure(sheet: Sheet, row: int, column: int, decimal_mark: str | None) -> float:
    text = sheet.rows[row][column]
    if (number := parse_number(text.removesuffix("%"), decimal_mark)) is None:
        raise InputError(f"{sheet.place(row, column)}: {text!r} is not a plain number")
    return number
