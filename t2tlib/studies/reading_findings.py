"""Reads findings from wherever figures are kept: answers, run folders, JSON scores, or a table."""

import warnings
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, parse_json_values, read_json, read_text
from t2tlib.io.sheets import Sheet, heading_key, is_missing, parse_number, read_sheet
from t2tlib.studies.analysis import analyse
from t2tlib.studies.findings import Findings, is_a_score
from t2tlib.studies.importing import read_answers
from t2tlib.studies.mapping import HEADINGS
from t2tlib.studies.properties import PROPERTIES
from t2tlib.studies.shuffling import digest
from t2tlib.studies.stored import as_number

REPORTED = "findings.json"
"""In a report's folder."""

_NAME_HEADINGS = ("study", "run", "name", "seed")
_SUMMARIES = ("total", "grandtotal", "sum", "mean", "average", "median", "sd", "std", "stdev")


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
            sheet = read_sheet(
                path,
                (*HEADINGS["item"], *HEADINGS["rater"], *_NAME_HEADINGS, "system", "criterion", *criteria),
            )
            if sheet.find(*HEADINGS["item"], *HEADINGS["rater"]) is None:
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
        if (number := as_number(value)) is not None and key not in ("format", "seed")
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
    marks = {
        at: sheet.decimal_mark(at)
        for at in columns
        if at not in (down, criterion, study) and sheet.header[at]
    }
    numeric = [at for at in marks if any(_figure(text, marks[at]) is not None for text in sheet.column(at))]
    if down is None and criterion is None:
        criterion = next(
            (at for at in columns if at not in (*numeric, study) and any(sheet.column(at))), None
        )
    studies: dict[str, dict[str, float]] = {}
    for row, cells in enumerate(sheet.rows):
        if down is not None and heading_key(cells[down]) in _SUMMARIES:
            continue
        figures = studies.setdefault(name if study in (None, down) else cells[study or 0], {})
        for column in (at for at in numeric if not is_missing(cells[at])):
            if (number := _figure(cells[column], marks[column])) is None:
                raise InputError(f"{sheet.place(row, column)}: {cells[column]!r} is not a plain number")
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
    rest = [
        column
        for column in range(len(sheet.header))
        if column not in properties.values() and any(sheet.column(column))
    ]
    marks = {column: sheet.decimal_mark(column) for column in rest}
    numeric = [
        column
        for column in rest
        if column not in labels
        and any(_figure(text, marks[column]) is not None for text in sheet.column(column))
    ]
    named, *unused = [column for column in rest if column not in numeric] or [-1]
    passed_over = [f"the column {sheet.header[column]!r}" for column in unused]
    found = []
    for row, cells in enumerate(sheet.rows):
        name = (cells[named] if named >= 0 else "") or f"line {sheet.lines[row]}"
        if heading_key(name) in _SUMMARIES:
            passed_over.append(f"the row {name!r}")
            continue
        figures = {}
        for column in filter(cells.__getitem__, numeric):
            if (number := _figure(cells[column], marks[column])) is None:
                raise InputError(f"{sheet.place(row, column)}: {cells[column]!r} is not a plain number")
            figures[sheet.header[column]] = number
        if not figures:
            raise InputError(f"{sheet.source}: line {sheet.lines[row]}: has no figure")
        stated = {key: cells[column] for key, column in properties.items()}
        found.append(Findings(name, figures, properties=stated))
    if passed_over:
        warnings.warn(f"{sheet.source}: passed over {', '.join(passed_over)}", stacklevel=3)
    return found


def _figure(text: str, decimal_mark: str | None) -> float | None:
    return parse_number(text.removesuffix("%"), decimal_mark)
