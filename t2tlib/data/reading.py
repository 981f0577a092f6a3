"""Games from whatever holds them: RotoWire JSON, a table of box scores, or a folder of such files."""

from __future__ import annotations

import os
import re
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from t2tlib.data.game import Game
from t2tlib.data.rotowire import parse_games
from t2tlib.errors import InputError
from t2tlib.files import PathLike, WrongKindOfFile, decode, is_workbook, read_input

if TYPE_CHECKING:
    import pandas as pd

    from t2tlib.data.domains.description import Domain

Source: TypeAlias = "PathLike | pd.DataFrame"

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_SUFFIXES = (*_JSON_SUFFIXES, ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_JSON_START = re.compile(r'\s*(?:```json|\{|\[\s*(?:[\[\]{"0-9]|\Z))')


def load_games(path: Source, domain: Domain | None = None) -> list[Game]:
    """The games of a RotoWire JSON or JSON Lines file, or of box scores in CSV, a workbook or a DataFrame.

    With a `domain`, or a schema file beside it, `path` holds that domain's tables instead.
    """
    if domain := domain or _domain_beside(path):
        from t2tlib.data.domains.reading import read_games

        return read_games(path, domain)
    if not isinstance(path, str | os.PathLike):
        return _read_box_scores(path)
    content = read_input(path)
    if not is_workbook(content):
        text = decode(content, path)
        if _JSON_START.match(text) or Path(path).suffix.lower() in _JSON_SUFFIXES:
            return parse_games(text, path)
    return _read_box_scores(path, content)


def _domain_beside(path: Source) -> Domain | None:
    from t2tlib.data.domains.schema_file import domain_beside

    return domain_beside(path) if isinstance(path, str | os.PathLike) else None


def _read_box_scores(source: Source, content: bytes = b"") -> list[Game]:
    # Imported late: a host that only trains on JSON needs no library for workbooks.
    from t2tlib.data.box_scores import ALL_HEADINGS, read_box_scores
    from t2tlib.sheets import frame_sheet, parse_sheets

    if isinstance(source, str | os.PathLike):
        return read_box_scores(parse_sheets(content, source, ALL_HEADINGS))
    return read_box_scores([frame_sheet(source)])


def game_files(path: PathLike) -> list[Path]:
    """`path` itself or, if it is a folder, the files in it that may hold games."""
    if not Path(path).is_dir():
        return [Path(path)]
    try:
        files = sorted(
            file
            for file in Path(path).iterdir()
            if file.suffix.lower() in _SUFFIXES
            and not file.name.startswith((".", "~$"))
            and not file.is_dir()
        )
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    if not files:
        raise InputError(
            f"{path}: the folder holds no .json or .jsonl file of games, and no table of box scores"
        )
    return files


def load_files(path: PathLike) -> dict[Path, list[Game]]:
    """The games of each file. A folder's other files are passed over, but a faulty file of games is not."""
    loaded = {}
    for file in game_files(path):
        try:
            loaded[file] = load_games(file)
        except WrongKindOfFile:
            if file == Path(path):
                raise
            warnings.warn(f"{file}: holds no games, so it is left out", stacklevel=2)
    if not loaded:
        raise InputError(f"{path}: no file in the folder holds games")
    return loaded


def load_history(path: Source, domain: Domain | None = None) -> list[Game]:
    """The games of one file or DataFrame, or of all files in a folder."""
    if not isinstance(path, str | os.PathLike):
        return load_games(path, domain)
    if domain := domain or _domain_beside(path):
        from t2tlib.data.domains.reading import read_history

        return read_history(path, domain)
    return [game for games in load_files(path).values() for game in games]
