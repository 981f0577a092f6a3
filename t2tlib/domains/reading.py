"""Finds the domain of a user's files, and has it read them."""

import gc
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from t2tlib.data.domain import SCHEMA_FILE, Domain, Source, or_default
from t2tlib.data.game import Game
from t2tlib.data.splits import Splits
from t2tlib.domains.basketball.reading import read_files
from t2tlib.domains.tabular.dated import dated_domain
from t2tlib.domains.tabular.lessons import lessons
from t2tlib.domains.tabular.schema_file import domain_beside, load_domain
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike
from t2tlib.io.reading_options import ReadingOptions

Headings = Mapping[str, str] | None


@contextmanager
def _reader(domain: Domain | None, columns: Headings, skip_bad: bool) -> Iterator[Domain]:
    """Games hold no cycles, and looking for some among their many rows would take a fifth of the time."""
    reader, was_collecting = or_default(domain), gc.isenabled()
    gc.disable()
    try:
        yield reader.reading_with(ReadingOptions(columns or {}, skip_bad)) if columns or skip_bad else reader
    finally:
        if was_collecting:
            gc.enable()


def _domain(path: Source, domain: Domain | None, entity: str | None, date: str | None) -> Domain | None:
    if entity or date:
        return dated_domain(entity, date, domain)
    return domain or (domain_beside(path) if isinstance(path, str | os.PathLike) else None)


def load_games(
    path: Source,
    domain: Domain | None = None,
    *,
    columns: Headings = None,
    skip_bad: bool = False,
    entity: str | None = None,
    date: str | None = None,
) -> list[Game]:
    """The games of a JSON file, of box scores in CSV, a workbook or a DataFrame, or of a folder of these.

    `columns` gives the table's own heading for a column of ours, as in `{"REB": "Boards"}`. With `skip_bad`,
    a faulty game is left out with a warning. With a `domain`, or a schema file beside it, `path` holds that
    domain's tables instead. With the headings `entity` and `date` it is any dated table, which gives one
    game a date, oldest first.
    """
    with _reader(_domain(path, domain, entity, date), columns, skip_bad) as reader:
        return reader.read_games(path)


def load_history(
    path: Source,
    domain: Domain | None = None,
    *,
    columns: Headings = None,
    skip_bad: bool = False,
    entity: str | None = None,
    date: str | None = None,
) -> list[Game]:
    """The games of one file or DataFrame, or of all files in a folder."""
    with _reader(_domain(path, domain, entity, date), columns, skip_bad) as reader:
        return reader.read_history(path) if isinstance(path, str | os.PathLike) else reader.read_games(path)


def load_files(path: PathLike, *, columns: Headings = None, skip_bad: bool = False) -> dict[Path, list[Game]]:
    """The games of a file, or of each file in a folder. Tables that are one come under the folder's name."""
    if not Path(path).is_dir():
        return {Path(path): load_games(path, columns=columns, skip_bad=skip_bad)}
    if domain := domain_beside(path):
        return {Path(path): load_history(path, domain, columns=columns, skip_bad=skip_bad)}
    return read_files(path, options=ReadingOptions(columns or {}, skip_bad))


def load_splits(
    folder: Source,
    domain: Domain | None = None,
    *,
    columns: Headings = None,
    skip_bad: bool = False,
    entity: str | None = None,
    date: str | None = None,
) -> Splits:
    """Reads `train.json` and `valid.json`, and any `train-*.json`, `test.json` and `history.json`.

    They may all be spreadsheets of box scores instead or, with a `domain` or a `schema.toml` in the folder,
    spreadsheets of that domain. With `entity` and `date`, `folder` is one dated table, whose statements
    are the texts.
    """
    if entity or date or not isinstance(folder, str | os.PathLike):
        return lessons(
            load_games(folder, dated_domain(entity, date, domain), columns=columns, skip_bad=skip_bad)
        )
    root = Path(folder)
    if not root.is_dir():
        cause = "is a file" if root.exists() else "no such folder"
        raise InputError(f"{folder}: {cause}; expected a folder with train.json and valid.json")
    if not domain and (root / SCHEMA_FILE).exists() and not (root / "train.json").exists():
        domain = load_domain(root / SCHEMA_FILE)
    with _reader(domain, columns, skip_bad) as reader:
        return Splits(**reader.read_folder(root))
