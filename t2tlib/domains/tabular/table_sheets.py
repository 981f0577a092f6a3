"""Finds each table's sheet: in one flat file, in a workbook's tabs, or in a folder with a file for each."""

import os
from pathlib import Path

from t2tlib.data.domain import Source
from t2tlib.domains.tabular.layout import TEXTS, Description
from t2tlib.errors import InputError
from t2tlib.io.files import read_input
from t2tlib.io.sheets import Sheet, frame_sheet, heading_key, parse_sheets

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


def find_sheets(path: Source, domain: Description) -> tuple[list[Sheet], list[Sheet]]:
    """The sheet of each table, and the sheets that hold reference texts."""
    keys = [domain.date, domain.title]
    wanted = [*keys, domain.text, *(heading for table in domain.tables for heading in table.headings)]
    if not isinstance(path, str | os.PathLike):
        named = [("", frame_sheet(path))]
    elif Path(path).is_dir():
        parts = {heading_key(TEXTS), *(heading_key(table.name) for table in domain.tables)}
        files = [file for file in _sheet_files(Path(path)) if heading_key(file.stem) in parts]
        named = [(f.stem, sheet) for f in files for sheet in parse_sheets(read_input(f), f, wanted)]
        if missing := [t.name for t in domain.tables if not _called(t.name, named)]:
            raise InputError(
                f"{path}: the folder has no file of the table {missing[0]}, like {missing[0]}.csv"
            )
    else:
        named = [(sheet.tab or "", sheet) for sheet in parse_sheets(read_input(path), path, wanted)]
    every = [sheet for _, sheet in named]
    if not domain.names_its_dates and all(sheet.find(domain.date) is None for sheet in every):
        keys = [domain.title]
    tables = [_fittest(_called(t.name, named) or every, [*keys, *t.headings]) for t in domain.tables]
    if called := _called(TEXTS, named):
        return tables, [_fittest(called, [*keys, domain.text])]
    usable = (sheet for sheet in every if None not in map(sheet.find, filter(None, [*keys, domain.text])))
    return tables, list(usable)


def sources_in(folder: Path, domain: Description) -> list[Path]:
    """What a folder holds to read games from: its spreadsheets, and its folders of tables."""
    if _holds_tables(folder, domain):
        return [folder]
    folders = [inner for inner in _visible(folder) if inner.is_dir() and _holds_tables(inner, domain)]
    return sorted(_sheet_files(folder) + folders)


def _called(name: str, named: list[tuple[str, Sheet]]) -> list[Sheet]:
    return [sheet for given, sheet in named if heading_key(given) == heading_key(name)]


def _fittest(sheets: list[Sheet], headings: list[str]) -> Sheet:
    wanted = set(map(heading_key, headings)) - {""}
    found = [len(wanted.intersection(map(heading_key, sheet.header))) for sheet in sheets]
    best, *rivals = [sheet for sheet, count in zip(sheets, found, strict=True) if count == max(found)]
    if rivals and max(found) == len(wanted):
        raise InputError(f"{best.name} and {rivals[0].name} hold the same table; put its rows in one")
    return best


def _visible(folder: Path) -> list[Path]:
    """Without hidden files, and the lock files of an open spreadsheet."""
    try:
        return sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "~$")))
    except OSError as error:
        raise InputError(f"{folder}: cannot be read ({error.strerror})") from None


def _sheet_files(folder: Path) -> list[Path]:
    return [file for file in _visible(folder) if file.suffix.lower() in SUFFIXES and file.is_file()]


def _holds_tables(folder: Path, domain: Description) -> bool:
    return any(heading_key(file.stem) == heading_key(domain.tables[0].name) for file in _sheet_files(folder))
