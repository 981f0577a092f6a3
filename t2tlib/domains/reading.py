"""Finds the domain of a user's files, and has it read them."""

import os
from pathlib import Path

from t2tlib.data.domain import SCHEMA_FILE, Domain, Source, or_default
from t2tlib.data.game import Game
from t2tlib.data.splits import Splits
from t2tlib.domains.basketball.reading import read_files
from t2tlib.domains.tabular.schema_file import domain_beside, load_domain
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike


def load_games(path: Source, domain: Domain | None = None) -> list[Game]:
    """The games of a RotoWire JSON or JSON Lines file, or of box scores in CSV, a workbook or a DataFrame.

    With a `domain`, or a schema file beside it, `path` holds that domain's tables instead.
    """
    if isinstance(path, str | os.PathLike):
        domain = domain or domain_beside(path)
    return or_default(domain).read_games(path)


def load_history(path: Source, domain: Domain | None = None) -> list[Game]:
    """The games of one file or DataFrame, or of all files in a folder."""
    if not isinstance(path, str | os.PathLike):
        return load_games(path, domain)
    return or_default(domain or domain_beside(path)).read_history(path)


def load_files(path: PathLike) -> dict[Path, list[Game]]:
    """The games of a file, or of each file in a folder that holds any."""
    return read_files(path, load_games)


def load_splits(folder: PathLike, domain: Domain | None = None) -> Splits:
    """Reads `train.json` and `valid.json`, and any `train-*.json`, `test.json` and `history.json`.

    They may all be spreadsheets of box scores instead or, with a `domain` or a `schema.toml` in the folder,
    spreadsheets of that domain.
    """
    root = Path(folder)
    if not root.is_dir():
        cause = "is a file" if root.exists() else "no such folder"
        raise InputError(f"{folder}: {cause}; expected a folder with train.json and valid.json")
    if not domain and (root / SCHEMA_FILE).exists() and not (root / "train.json").exists():
        domain = load_domain(root / SCHEMA_FILE)
    return Splits(**or_default(domain).read_folder(root))
