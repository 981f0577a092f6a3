"""A data folder of spreadsheets, split for training."""

from pathlib import Path
from typing import TYPE_CHECKING

from t2tlib.data.game import Game
from t2tlib.domains.tabular.reading import read_games
from t2tlib.domains.tabular.table_sheets import sources_in
from t2tlib.errors import InputError

if TYPE_CHECKING:
    from t2tlib.domains.tabular.domain import TabularDomain


def read_folder(root: Path, domain: "TabularDomain") -> dict[str, list[Game]]:
    """The games under each field of `Splits`."""
    sources = [((p.name if p.is_dir() else p.stem).casefold(), p) for p in sources_in(root, domain)]

    def read(name: str, needs_texts: bool) -> list[Game]:
        paths = [path for stem, path in sources if stem == name]
        if len(paths) > 1:
            raise InputError(f"{root}: holds both {paths[0].name} and {paths[1].name}; keep one")
        if not paths and needs_texts:
            raise InputError(f"{root}: has no {name}.csv, {name}.xlsx or folder {name} with the tables")
        games = read_games(paths[0], domain) if paths else []
        if needs_texts and (bare := [game for game in games if not game.summary]):
            raise InputError(
                f"{paths[0]}: {bare[0]} has no text under the heading {domain.text!r} ({len(bare)} of "
                f"{len(games)} have none); such rows belong in history.csv"
            )
        return games

    named = {name: read(name, name in ("train", "valid")) for name in ("train", "valid", "test", "history")}
    more = sorted({stem for stem, _ in sources if stem.startswith("train-")})
    return named | {"extra": [game for name in more for game in read(name, True)]}
