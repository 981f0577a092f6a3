"""A short record of each game in a data set, from which a later reader can say what has changed."""

import dataclasses
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence

from t2tlib.data.game import Game
from t2tlib.data.splits import WITH_TEXTS, Splits, texts_of
from t2tlib.data.text import counted

Inventory = dict[str, dict[str, str]]
"""By split and game: the marks of its text and of each of its rows, joined."""

_MARK = 6  # hexadecimal digits


def take_inventory(splits: Splits) -> Inventory:
    return {
        name: {label: _marks(game, name) for label, game in games.items()}
        for name, games in _labelled(splits)
    }


def differences(before: Inventory, splits: Splits) -> Iterator[str]:
    """One phrase for each kind of change in each split, with its first instance."""
    for name, games in _labelled(splits):
        old = before.get(name, {})
        if gone := [label for label in old if label not in games]:
            yield f"{name} has lost {_some(gone)}"
        if new := [label for label in games if label not in old]:
            yield f"{name} has gained {_some(new)}"
        kept = {label: _marks(game, name) for label, game in games.items() if label in old}
        if changed := [label for label, marks in kept.items() if marks != old[label]]:
            first = changed[0]
            part = _changed_part(games[first], old[first], kept[first])
            yield f"{name} has changes in {_some([f'{first}: {part}', *changed[1:]])}"
        if list(kept) != [label for label in old if label in games]:
            yield f"{name} is in another order"


def _labelled(splits: Splits) -> Iterator[tuple[str, dict[str, Game]]]:
    for field in dataclasses.fields(splits):
        seen: Counter[str] = Counter()
        games = {}
        for game in getattr(splits, field.name):
            label = game.label
            seen[label] += 1
            games[label if seen[label] == 1 else f"{label}, write-up {seen[label]}"] = game
        yield field.name, games


def _marks(game: Game, split: str) -> str:
    parts = [
        texts_of(game) if split in WITH_TEXTS else (),
        *((r.entity, r.feature, r.values) for r in game.rows),
    ]
    return "".join(f"{zlib.crc32(repr(part).encode()):08x}"[:_MARK] for part in parts)


def _changed_part(game: Game, old: str, new: str) -> str:
    before, now = ([marks[at : at + _MARK] for at in range(0, len(marks), _MARK)] for marks in (old, new))
    if before[:1] != now[:1]:
        return "its summary"
    if len(before) != len(now):
        return f"it had {counted(len(before) - 1, 'row')} and has {len(now) - 1}"
    changed = (row for row, mark in zip(game.rows, now[1:], strict=True) if mark not in before[1:])
    return next((f"the row of {row.entity}" for row in changed), "the order of its rows")


def _some(labels: Sequence[str]) -> str:
    return f"{counted(len(labels), 'game')} ({'first ' * (len(labels) > 1)}{labels[0]})"
