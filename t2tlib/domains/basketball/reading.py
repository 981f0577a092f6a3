"""Games from JSON, a table of box scores, or a folder of such files.

The reader of tables is imported on first use: a host that only trains on JSON needs no library for workbooks.
"""

import os
import re
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

from t2tlib.data.domain import SCHEMA_FILE, Source
from t2tlib.data.game import Game
from t2tlib.domains.basketball.rotowire import parse_games
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, WrongKindOfFile, decode, is_workbook, read_input
from t2tlib.io.reading_options import PLAINLY, ReadingOptions

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_SUFFIXES = (*_JSON_SUFFIXES, ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_JSON_START = re.compile(r'\s*(?:```json|\{|\[\s*(?:[\[\]{"0-9]|\Z))')
_SPLIT = re.compile(r"(?:train|valid|validation|dev|test|history)(?:-.*)?", re.IGNORECASE)


def read_games(source: Source, options: ReadingOptions = PLAINLY, is_history: bool = False) -> list[Game]:
    """A history may come from another source, so it need not have the headings that `options` names."""
    if not isinstance(source, str | os.PathLike):
        return _read_table(source, b"", options, is_history)
    if Path(source).is_dir():
        return [game for games in read_files(source, options=options).values() for game in games]
    content = read_input(source)
    if not is_workbook(content):
        text = decode(content, source)
        if _JSON_START.match(text) or Path(source).suffix.lower() in _JSON_SUFFIXES:
            return parse_games(text, source, options.skip_bad)
    return _read_table(source, content, options, is_history)


def _read_table(source: Source, content: bytes, options: ReadingOptions, is_history: bool) -> list[Game]:
    from t2tlib.domains.basketball.box_scores import files, read_box_scores
    from t2tlib.io.sheets import frame_sheet

    if isinstance(source, str | os.PathLike):
        sheets = files.with_games_beside(files.sheets_of(source, options, content), source, options)
    else:
        sheets = [frame_sheet(source)]
    if not is_history:
        files.require_named_columns(sheets, options)
    return read_box_scores(sheets, options)


def game_files(path: PathLike) -> list[Path]:
    """`path` itself or, if it is a folder, the files in it that may hold games."""
    if not Path(path).is_dir():
        return [Path(path)]
    try:
        files = _files_in(Path(path))
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    if not files:
        raise InputError(
            f"{path}: the folder holds no .json or .jsonl file of games, and no table of box scores"
        )
    return files


def _files_in(folder: Path) -> list[Path]:
    """With those of its subfolders, unless it has games of its own: they may then hold runs or copies."""
    entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "~$", "__")))
    files = [entry for entry in entries if entry.suffix.lower() in _SUFFIXES and not entry.is_dir()]
    if _are_tables_of_games(files):
        files += [file for one in entries if one.is_dir() and not one.is_symlink() for file in _files_in(one)]
    return files


def _are_tables_of_games(files: list[Path]) -> bool:
    if any(file.suffix.lower() in _JSON_SUFFIXES for file in files):
        return False
    from t2tlib.domains.basketball.box_scores.files import is_table_of_games

    return all(map(is_table_of_games, files))


def read_files(
    path: PathLike, read: Callable[[Path], list[Game]] | None = None, options: ReadingOptions = PLAINLY
) -> dict[Path, list[Game]]:
    """The games of each JSON file and each split, and those of a folder's other tables together.

    With `read`, every file is read alone, by that function. A folder's files about something else are passed
    over, but a faulty file of games is not.
    """
    read_one = read or partial(read_games, options=options, is_history=True)
    if not Path(path).is_dir():
        return {Path(path): read_one(Path(path))}
    files, loaded = game_files(path), {}
    if tables := [] if read else list(filter(_is_part_of_a_table, files)):
        from t2tlib.domains.basketball.box_scores.files import read_together

        loaded = read_together(tables, options)
    for file in sorted(set(files) - set(tables)):
        try:
            loaded[file] = read_one(file)
        except WrongKindOfFile:
            warnings.warn(f"{file}: holds no games, so it is left out", stacklevel=2)
    if not loaded:
        raise InputError(f"{path}: no file in the folder holds games")
    return dict(sorted(loaded.items()))


def _is_part_of_a_table(file: Path) -> bool:
    return file.suffix.lower() not in _JSON_SUFFIXES and not _SPLIT.fullmatch(file.stem)


def read_folder(root: Path, options: ReadingOptions = PLAINLY) -> dict[str, list[Game]]:
    suffix = next((end for end in _SUFFIXES if (root / f"train{end}").exists()), ".json")
    files = {name: root / f"{name}{suffix}" for name in ("train", "valid", "test", "history")}
    if not files["valid"].exists() and (validation := root / f"validation{suffix}").exists():
        files["valid"] = validation  # as GEM calls it
    more = sorted(root.glob(f"train-*{suffix}"))
    return {
        **{name: _with_summaries(files[name], options) for name in ("train", "valid")},
        **{
            name: read_games(files[name], options, is_history=True)
            for name in ("test", "history")
            if files[name].exists()
        },
        "extra": [game for file in more for game in _with_summaries(file, options)],
    }


def _with_summaries(path: Path, options: ReadingOptions) -> list[Game]:
    try:
        games = read_games(path, options)
    except WrongKindOfFile as error:
        raise InputError(f"{error}. Tables of another domain need a {SCHEMA_FILE} beside them") from None
    for index, game in enumerate(games):
        if not game.summary:
            raise InputError(
                f"{path}: game {index} has no summary; such games belong in history{path.suffix}"
            )
    return games
