"""Box scores in files: one file with any table of games beside it, or all tables in a folder."""

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from t2tlib.data.domain import Source
from t2tlib.data.game import Game
from t2tlib.domains.basketball.box_scores import headings
from t2tlib.domains.basketball.box_scores.games import read_box_scores
from t2tlib.errors import InputError, unknown
from t2tlib.io.files import PathLike, WrongKindOfFile, read_input
from t2tlib.io.reading_options import ReadingOptions, SeenHeading
from t2tlib.io.sheets import Sheet, column_letters, frame_sheet, heading_key, parse_sheets

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_GAMES_FILES = ("games", "game", "gameinfo", "gamesummary", "linescore", "linescores", "schedule")


def sheets_of(path: PathLike, options: ReadingOptions, content: bytes | None = None) -> list[Sheet]:
    wanted = (*headings.ALL_HEADINGS, *options.columns.values())
    return parse_sheets(read_input(path) if content is None else content, path, wanted)


def read_table(source: Source, content: bytes, options: ReadingOptions, is_history: bool) -> list[Game]:
    """The games of a DataFrame, or of a file with this `content`."""
    if isinstance(source, str | os.PathLike):
        sheets = _with_games_beside(sheets_of(source, options, content), Path(source), options)
    else:
        sheets = [frame_sheet(source)]
    for ours, theirs in options.columns.items():
        is_seen = isinstance(theirs, SeenHeading) or any(headings.headed(sheet, theirs) for sheet in sheets)
        if theirs and not (is_seen or is_history):
            cause = unknown("heading", theirs, {text for sheet in sheets for text in sheet.header if text})
            raise InputError(f"{sheets[0].source}: --column {ours}={theirs}: {cause}")
    return read_box_scores(sheets, options, sheets[0].source)


def _with_games_beside(sheets: list[Sheet], path: Path, options: ReadingOptions) -> list[Sheet]:
    """`sheets`, and if they have ids but no local dates, the tables of games that lie beside their file."""
    fields = {field for sheet in sheets for field in headings.recognise(sheet, options.columns)}
    if "game" not in fields or "date" in fields:
        return sheets
    files = sorted(file for file in path.parent.glob("*") if is_table_of_games(file) and file != path)
    beside = (sheet for file in files for sheet in sheets_of(file, options))
    return sheets + [one for one in beside if headings.lists_games(headings.recognise(one, options.columns))]


def is_table_of_games(file: Path) -> bool:
    """By its name."""
    return heading_key(file.stem) in _GAMES_FILES and file.suffix.lower() in SUFFIXES


def read_together(files: Sequence[Path], options: ReadingOptions) -> dict[Path, list[Game]]:
    """The games of a folder's tables, under the name of the one file that has them, or else the folder's.

    Files that name teams and games alike are one table. Those of another source are another.
    """
    layouts: dict[object, list[Sheet]] = {}
    games_tables: list[Sheet] = []
    for file in files:
        sheets = sheets_of(file, options)
        fields = [headings.recognise(sheet, options.columns) for sheet in sheets]
        errors = list(map(headings.refusal, sheets, fields))
        if None in errors:
            sheet, found = sheets[errors.index(None)], fields[errors.index(None)]
            naming = frozenset(found.keys() & {"team", "team name", "team code", "city"})
            ids = "game" in found and heading_key(sheet.header[found["game"][0]])
            layouts.setdefault((naming, ids), []).extend(sheets)
        elif any(map(headings.lists_games, fields)):
            games_tables += sheets
        elif near := [error for error in errors if error and not isinstance(error, WrongKindOfFile)]:
            raise near[0]
        else:
            warnings.warn(f"{file}: holds no games, so it is left out", stacklevel=2)
    read: dict[Path, list[Game]] = {}
    for sheets in layouts.values():
        name = Path(os.path.commonpath([sheet.source for sheet in sheets]))
        read.setdefault(name, []).extend(read_box_scores(sheets + games_tables, options, name))
    return read


class Heading(NamedTuple):
    letter: str
    text: str
    read_as: str | None


def explain_headings(files: Sequence[Path], options: ReadingOptions) -> dict[tuple[Heading, ...], list[str]]:
    """How each row of headings in `files` is read, and the tables that have it."""
    tables: dict[tuple[Heading, ...], list[str]] = {}
    sheets = [sheet for file in files for sheet in sheets_of(file, options)]
    for sheet in _with_games_beside(sheets, files[0], options) if len(files) == 1 else sheets:
        found = headings.recognise(sheet, options.columns)
        ours = {column: headings.our_name(field) for field, twins in found.items() for column in twins}
        shown = [(at, text) for at, text in enumerate(sheet.header) if text or any(sheet.column(at))]
        read = tuple(Heading(column_letters(at), text, ours.get(at)) for at, text in shown)
        tables.setdefault(read, []).append(sheet.name)
    return tables
