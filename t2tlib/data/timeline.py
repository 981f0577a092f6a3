"""Each entity's earlier records (section 2.2). Timelines hold tables only, never any text."""

import datetime
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from t2tlib.data.game import Game, Row
from t2tlib.data.names import entity_key
from t2tlib.data.rotowire import load_games
from t2tlib.errors import InputError
from t2tlib.files import PathLike

Appearance = tuple[datetime.date, Row]


class Timelines:
    """A game listed twice counts once, and a row without any number (a player who sat out) not at all."""

    def __init__(self, games: Iterable[Game]) -> None:
        by_date: dict[str, dict[datetime.date, Row]] = defaultdict(dict)
        for game in games:
            for row in game.rows:
                if any(value and value[0].isdecimal() for value in reversed(row.values)):
                    by_date[entity_key(row.entity)].setdefault(game.date, row)
        self._timelines = {entity: sorted(rows.items()) for entity, rows in by_date.items()}

    def before(self, entity: str, date: datetime.date, window: int) -> list[Appearance]:
        """The entity's last `window` appearances strictly before `date`, the latest first."""
        timeline = self._timelines.get(entity_key(entity), [])
        end = bisect_left(timeline, date, key=lambda appearance: appearance[0])
        return timeline[max(0, end - window) : end][::-1]


def game_files(path: PathLike) -> list[Path]:
    """`path` itself, or every `.json` and `.jsonl` file in it if it is a folder."""
    if not Path(path).is_dir():
        return [Path(path)]
    files = sorted(
        file
        for file in Path(path).iterdir()
        if file.suffix.lower() in (".json", ".jsonl") and not file.name.startswith(".")
    )
    if not files:
        raise InputError(f"{path}: the folder holds no .json or .jsonl file of games")
    return files


def load_history(path: PathLike) -> list[Game]:
    """The games of one file, or of all files in a folder."""
    return [game for file in game_files(path) for game in load_games(file)]
