"""Games from JSON, a table of box scores, or a folder of such files.

The reader of tables is imported on first use: a host that only trains on JSON needs no library for workbooks.
"""

import os
import re
import warnings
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
    content = b""
    if isinstance(source, str | os.PathLike):
        if Path(source).is_dir():
            return [game for games in read_files(source, options).values() for game in games]
        if not is_workbook(content := read_input(source)):
            text = decode(content, source)
            if _JSON_START.match(text) or is_json(source):
                return parse_games(text, source, options.skip_bad)
    from t2tlib.domains.basketball.box_scores.files import read_table

    return read_table(source, content, options, is_history)


def is_json(path: PathLike) -> bool:
    return Path(path).suffix.lower() in _JSON_SUFFIXES


def game_files(path: PathLike) -> list[Path]:
    """`path` itself or, if it is a folder, the files in it that may hold games."""
    if not Path(path).is_dir():
        return [Path(path)]
    try:
        files = _files_in(Path(path))
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    if not files:
        raise InputError(f"{path}: the folder holds no .json or .jsonl file of games, and no table")
    return files


def _files_in(folder: Path) -> list[Path]:
    """With those of its subfolders, unless it has games of its own: they may then hold runs or copies."""
    entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "~$", "__")))
    files = [entry for entry in entries if entry.suffix.lower() in _SUFFIXES and not entry.is_dir()]
    if _are_tables_of_games(files):
        files += [file for one in entries if one.is_dir() and not one.is_symlink() for file in _files_in(one)]
    return files


def _are_tables_of_games(files: list[Path]) -> bool:
    if any(map(is_json, files)):
        return False
    from t2tlib.domains.basketball.box_scores.files import is_table_of_games

    return all(map(is_table_of_games, files))


def read_files(path: PathLike, options: ReadingOptions = PLAINLY) -> dict[Path, list[Game]]:
    """The games of each JSON file and each split, and those of a folder's other tables together.

    A folder's files about something else are passed over, but a faulty file of games is not.
    """
    if not Path(path).is_dir():
        return {Path(path): read_games(path, options, is_history=True)}
    files, loaded = game_files(path), {}
    if tables := [file for file in files if not (is_json(file) or _SPLIT.fullmatch(file.stem))]:
        from t2tlib.domains.basketball.box_scores.files import read_together

        loaded = read_together(tables, options)
    for file in sorted(set(files) - set(tables)):
        try:
            loaded[file] = read_games(file, options, is_history=True)
        except WrongKindOfFile:
            warnings.warn(f"{file}: holds no games, so it is left out", stacklevel=2)
    if not loaded:
        raise InputError(f"{path}: no file in the folder holds games")
    return dict(sorted(loaded.items()))


def read_folder(root: Path, options: ReadingOptions = PLAINLY) -> dict[str, list[Game]]:
    suffix = next((end for end in _SUFFIXES if (root / f"train{end}").exists()), ".json")
    files = {name: root / f"{name}{suffix}" for name in ("train", "valid", "test", "history")}
    if not files["valid"].exists() and (validation := root / f"validation{suffix}").exists():
        files["valid"] = validation  # as GEM calls it
    splits = {name: _with_summaries(files.pop(name), options) for name in ("train", "valid")}
    splits |= {
        name: read_games(file, options, is_history=True) for name, file in files.items() if file.exists()
    }
    more = sorted(root.glob(f"train-*{suffix}"))
    return splits | {"extra": [game for file in more for game in _with_summaries(file, options)]}


def _with_summaries(path: Path, options: ReadingOptions) -> list[Game]:
    try:
        games = read_games(path, options)
    except WrongKindOfFile as error:
        raise InputError(f"{error}. Tables of another domain need a {SCHEMA_FILE} beside them") from None
    if bare := [index for index, game in enumerate(games) if not game.summary]:
        raise InputError(f"{path}: game {bare[0]} has no summary; such games belong in history{path.suffix}")
    return games
