"""Box scores in files: one file with any table of games beside it, or all tables in a folder."""

import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from t2tlib.data.game import Game
from t2tlib.domains.basketball.box_scores.columns import Heading, explain
from t2tlib.domains.basketball.box_scores.games import read_box_scores
from t2tlib.domains.basketball.box_scores.headings import (
    ALL_HEADINGS,
    MissingColumns,
    NoBoxScores,
    headed,
    lists_games,
    recognise,
    require,
)
from t2tlib.errors import InputError, unknown
from t2tlib.io.files import PathLike, read_input
from t2tlib.io.reading_options import ReadingOptions, SeenHeading
from t2tlib.io.sheets import Sheet, heading_key, parse_sheets

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_GAMES_FILES = ("games", "game", "gameinfo", "gamesummary", "linescore", "linescores", "schedule")


def sheets_of(path: PathLike, options: ReadingOptions, content: bytes | None = None) -> list[Sheet]:
    wanted = (*ALL_HEADINGS, *options.columns.values())
    return parse_sheets(read_input(path) if content is None else content, path, wanted)


def explain_headings(files: Sequence[Path], options: ReadingOptions) -> dict[tuple[Heading, ...], list[str]]:
    """How each row of headings in `files` is read, and the tables that have it."""
    tables: dict[tuple[Heading, ...], list[str]] = {}
    for file in files:
        sheets = sheets_of(file, options)
        for sheet in with_games_beside(sheets, file, options) if len(files) == 1 else sheets:
            tables.setdefault(tuple(explain(sheet, options.columns)), []).append(sheet.name)
    return tables


def require_named_columns(sheets: Sequence[Sheet], options: ReadingOptions) -> None:
    for ours, theirs in options.columns.items():
        if (
            theirs
            and not isinstance(theirs, SeenHeading)
            and not any(headed(sheet, theirs) for sheet in sheets)
        ):
            known = {heading for sheet in sheets for heading in sheet.header} - {""}
            raise InputError(
                f"{sheets[0].source}: --column {ours}={theirs}: {unknown('heading', theirs, known)}"
            )


def with_games_beside(sheets: list[Sheet], path: PathLike, options: ReadingOptions) -> list[Sheet]:
    """`sheets`, and if they have ids but no local dates, the tables of games that lie beside their file."""
    fields = {field for sheet in sheets for field in recognise(sheet, options.columns)}
    if "game" not in fields or "date" in fields:
        return sheets
    beside = (sheet for file in _games_files(Path(path)) for sheet in sheets_of(file, options))
    return sheets + [sheet for sheet in beside if lists_games(recognise(sheet, options.columns))]


def is_table_of_games(file: Path) -> bool:
    """By its name."""
    return heading_key(file.stem) in _GAMES_FILES and file.suffix.lower() in SUFFIXES


def _games_files(path: Path) -> Iterator[Path]:
    with suppress(OSError):
        for file in sorted(path.parent.iterdir()):
            if is_table_of_games(file) and file != path:
                yield file


def read_together(files: Sequence[Path], options: ReadingOptions) -> dict[Path, list[Game]]:
    """The games of a folder's tables, under the name of the one file that has them, or else the folder's.

    Files that name teams and games alike are one table. Those of another source are another.
    """
    layouts: dict[object, list[Sheet]] = {}
    games_tables: list[Sheet] = []
    others: list[Path] = []
    for file in files:
        kinds = [(sheet, _layout(sheet, options)) for sheet in sheets_of(file, options)]
        if not any(kind for _, kind in kinds):
            _refuse_near_misses([sheet for sheet, _ in kinds], options)
            others.append(file)
        elif layout := next((kind for _, kind in kinds if kind not in (None, "games")), None):
            layouts.setdefault(layout, []).extend(sheet for sheet, _ in kinds)
        else:
            games_tables += [sheet for sheet, _ in kinds]
    read: dict[Path, list[Game]] = {}
    for sheets in layouts.values():
        name = Path(os.path.commonpath([sheet.source for sheet in sheets]))
        read.setdefault(name, []).extend(read_box_scores(sheets + games_tables, options, str(name)))
    for file in others:
        warnings.warn(f"{file}: holds no games, so it is left out", stacklevel=2)
    return read


def _layout(sheet: Sheet, options: ReadingOptions) -> object:
    """What two tables of box scores must share to be one; "games" for a table of games; or None."""
    fields = recognise(sheet, options.columns)
    if lists_games(fields):
        return "games"
    with suppress(MissingColumns):
        require(sheet, fields)
        naming = fields.keys() & {"team", "team name", "team code", "city"}
        return frozenset(naming), "game" in fields and heading_key(sheet.header[fields["game"][0]])
    return None


def _refuse_near_misses(sheets: Sequence[Sheet], options: ReadingOptions) -> None:
    """A file about something else is left out. One that nearly holds box scores is a fault."""
    for sheet in sheets:
        with suppress(NoBoxScores):
            require(sheet, recognise(sheet, options.columns))
