"""A data set: games to train, validate and test on, and further games for the timelines."""

import dataclasses
import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from t2tlib.data.basketball import BASKETBALL
from t2tlib.data.domains.description import SCHEMA_FILE, Domain, kind_of
from t2tlib.data.game import Game
from t2tlib.data.reading import load_games
from t2tlib.data.schema import Schema
from t2tlib.errors import InputError
from t2tlib.files import PathLike, WrongKindOfFile

WITH_TEXTS = ("train", "extra", "valid")
"""The splits whose summaries training reads."""
_SUFFIXES = (".json", ".jsonl", ".csv", ".tsv", ".xlsx", ".xls", ".ods")


@dataclass(frozen=True, repr=False)
class Splits:
    train: list[Game]
    valid: list[Game]
    test: list[Game] = field(default_factory=list)
    history: list[Game] = field(default_factory=list)
    extra: list[Game] = field(default_factory=list)
    """More training games (`train-*.json`), which the finishing epochs leave out."""

    @property
    def games(self) -> list[Game]:
        """The games of every split, whose tables all feed the timelines."""
        return self.train + self.extra + self.valid + self.test + self.history

    @property
    def domain(self) -> Domain | None:
        """The schema file that all the games follow; None for basketball."""
        domains = list({id(game.domain): game.domain for game in self.games}.values()) or [None]
        if others := [domain for domain in domains if domain != domains[0]]:
            raise InputError(f"the games follow two schemas: {kind_of(domains[0])} and {kind_of(others[0])}")
        return domains[0]

    @property
    def schema(self) -> Schema:
        return domain.schema if (domain := self.domain) else BASKETBALL

    def without_shared(self) -> "Splits":
        """Without the training entries that are write-ups of a validation or test game."""
        held_out = {game.key for game in self.valid + self.test}
        return dataclasses.replace(
            self,
            train=[game for game in self.train if game.key not in held_out],
            extra=[game for game in self.extra if game.key not in held_out],
        )

    def fingerprint(self) -> str:
        """A hash of all that training reads. It does not depend on how the files were saved."""
        digest = hashlib.sha256()
        for name in ("train", "extra", "valid", "test", "history"):
            for game in getattr(self, name):
                text = game.summary if name in WITH_TEXTS else ()
                rows = [(row.entity, row.feature, row.values) for row in game.rows]
                digest.update(repr((name, str(game.date), rows, text)).encode())
        return digest.hexdigest()

    def __repr__(self) -> str:
        sizes = ", ".join(f"{len(getattr(self, f.name))} {f.name}" for f in dataclasses.fields(self))
        return f"<Splits: {sizes}>"


def load_splits(folder: PathLike, domain: Domain | None = None) -> Splits:
    """Reads `train.json` and `valid.json`, and any `train-*.json`, `test.json` and `history.json`.

    They may all be spreadsheets of box scores instead or, with a `domain` or a `schema.toml` in the folder,
    spreadsheets of that domain.
    """
    root = Path(folder)
    if not root.is_dir():
        cause = "is a file" if root.exists() else "no such folder"
        raise InputError(f"{folder}: {cause}; expected a folder with train.json and valid.json")
    if domain or ((root / SCHEMA_FILE).exists() and not (root / "train.json").exists()):
        return _domain_splits(root, domain)
    suffix = next((end for end in _SUFFIXES if (root / f"train{end}").exists()), ".json")

    def optional(name: str) -> list[Game]:
        return load_games(root / f"{name}{suffix}") if (root / f"{name}{suffix}").exists() else []

    return Splits(
        train=_with_summaries(root / f"train{suffix}"),
        valid=_with_summaries(root / f"valid{suffix}"),
        test=optional("test"),
        history=optional("history"),
        extra=[game for file in sorted(root.glob(f"train-*{suffix}")) for game in _with_summaries(file)],
    )


def _domain_splits(root: Path, domain: Domain | None) -> Splits:
    # Imported late: a host that only trains on JSON needs no library for workbooks.
    from t2tlib.data.domains.folder import read_folder
    from t2tlib.data.domains.schema_file import load_domain

    return Splits(**read_folder(root, domain or load_domain(root / SCHEMA_FILE)))


def _with_summaries(path: Path) -> list[Game]:
    try:
        games = load_games(path)
    except WrongKindOfFile as error:
        raise InputError(f"{error}. Tables of another domain need a {SCHEMA_FILE} beside them") from None
    for index, game in enumerate(games):
        if not game.summary:
            raise InputError(
                f"{path}: game {index} has no summary; such games belong in history{path.suffix}"
            )
    return games
