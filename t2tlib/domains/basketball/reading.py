"""Games from RotoWire JSON, a table of box scores, or a folder of such files."""

import os
import re
import warnings
from collections.abc import Callable
from pathlib import Path

from t2tlib.data.domain import SCHEMA_FILE, Source
from t2tlib.data.game import Game
from t2tlib.domains.basketball.rotowire import parse_games
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, WrongKindOfFile, decode, is_workbook, read_input

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_SUFFIXES = (*_JSON_SUFFIXES, ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_JSON_START = re.compile(r'\s*(?:```json|\{|\[\s*(?:[\[\]{"0-9]|\Z))')


def read_games(source: Source) -> list[Game]:
    if not isinstance(source, str | os.PathLike):
        return _read_box_scores(source)
    content = read_input(source)
    if not is_workbook(content):
        text = decode(content, source)
        if _JSON_START.match(text) or Path(source).suffix.lower() in _JSON_SUFFIXES:
            return parse_games(text, source)
    return _read_box_scores(source, content)


def _read_box_scores(source: Source, content: bytes = b"") -> list[Game]:
    # Imported late: a host that only trains on JSON needs no library for workbooks.
    from t2tlib.domains.basketball.box_scores import ALL_HEADINGS, read_box_scores
    from t2tlib.io.sheets import frame_sheet, parse_sheets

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


def read_files(path: PathLike, read: Callable[[Path], list[Game]] = read_games) -> dict[Path, list[Game]]:
    """The games of each file. A folder's other files are passed over, but a faulty file of games is not."""
    loaded = {}
    for file in game_files(path):
        try:
            loaded[file] = read(file)
        except WrongKindOfFile:
            if file == Path(path):
                raise
            warnings.warn(f"{file}: holds no games, so it is left out", stacklevel=2)
    if not loaded:
        raise InputError(f"{path}: no file in the folder holds games")
    return loaded


def read_folder(root: Path) -> dict[str, list[Game]]:
    suffix = next((end for end in _SUFFIXES if (root / f"train{end}").exists()), ".json")
    files = {name: root / f"{name}{suffix}" for name in ("train", "valid", "test", "history")}
    return {
        **{name: _with_summaries(files[name]) for name in ("train", "valid")},
        **{name: read_games(files[name]) for name in ("test", "history") if files[name].exists()},
        "extra": [game for file in sorted(root.glob(f"train-*{suffix}")) for game in _with_summaries(file)],
    }


def _with_summaries(path: Path) -> list[Game]:
    try:
        games = read_games(path)
    except WrongKindOfFile as error:
        raise InputError(f"{error}. Tables of another domain need a {SCHEMA_FILE} beside them") from None
    for index, game in enumerate(games):
        if not game.summary:
            raise InputError(
                f"{path}: game {index} has no summary; such games belong in history{path.suffix}"
            )
    return games
