"""A data set: games to train, validate and test on, and further games for the timelines."""

import dataclasses
import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from t2tlib.data.game import Game
from t2tlib.data.rotowire import load_games
from t2tlib.errors import InputError
from t2tlib.files import PathLike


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
                text = game.summary if name in ("train", "extra", "valid") else ()
                rows = [(row.entity, row.feature, row.values) for row in game.rows]
                digest.update(repr((name, str(game.date), rows, text)).encode())
        return digest.hexdigest()

    def __repr__(self) -> str:
        sizes = ", ".join(f"{len(getattr(self, f.name))} {f.name}" for f in dataclasses.fields(self))
        return f"<Splits: {sizes}>"


def load_splits(folder: PathLike) -> Splits:
    """Reads `train.json` and `valid.json`, and any `train-*.json`, `test.json` and `history.json`."""
    root = Path(folder)
    if not root.is_dir():
        cause = "is a file" if root.exists() else "no such folder"
        raise InputError(f"{folder}: {cause}; expected a folder with train.json and valid.json")

    def optional(name: str) -> list[Game]:
        return load_games(root / name) if (root / name).exists() else []

    return Splits(
        train=_with_summaries(root / "train.json"),
        valid=_with_summaries(root / "valid.json"),
        test=optional("test.json"),
        history=optional("history.json"),
        extra=[game for file in sorted(root.glob("train-*.json")) for game in _with_summaries(file)],
    )


def _with_summaries(path: Path) -> list[Game]:
    games = load_games(path)
    for index, game in enumerate(games):
        if not game.summary:
            raise InputError(f"{path}: game {index} has no summary; such games belong in history.json")
    return games
