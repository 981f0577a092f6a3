"""Everything that the model weighed while it wrote one summary. Views read this and nothing else."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from t2tlib.data.examples import Example
from t2tlib.data.game import Game
from t2tlib.data.timeline import Appearance

if TYPE_CHECKING:
    import pandas as pd

_AXES = {
    "alpha": ("word", "row", "column"),
    "beta": ("word", "row"),
    "gamma": ("word", "row", "column"),
    "copy": ("word",),
    "row_attention": ("row", "column", "other_column"),
    "column_attention": ("row", "column", "other_row"),
    "time_attention": ("row", "column", "games_ago"),
    "fusion": ("row", "column", "dimension"),
    "row_gate": ("row", "unit"),
}


@dataclass(frozen=True, eq=False)
class Weights:
    """An array with named axes. `row` runs over `Game.rows`, and `column` over a row's own columns; a row
    that is narrower than the widest is filled with zeros."""

    values: NDArray[np.float32]
    axes: tuple[str, ...]
    game: Game = field(repr=False)
    labels: Mapping[str, Sequence[Any]] = field(repr=False)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.values.shape

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __getitem__(self, index: Any) -> Any:
        return self.values[index]

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return f"<Weights {', '.join(f'{a}: {n}' for a, n in zip(self.axes, self.shape, strict=True))}>"

    def to_frame(self) -> pd.DataFrame:
        """One line per weight, without the filling: a labelled column per axis, then `weight`. Words also
        get their `position` in the text, and rows their `table`."""
        import pandas as pd

        index = dict(zip(self.axes, np.indices(self.shape).reshape(len(self.axes), -1), strict=True))
        rows = self.game.rows
        names = np.array(list(zip_longest(*(row.columns for row in rows))), object).T
        frame: dict[str, Any] = {}
        for axis, places in index.items():
            if axis == "word":
                frame["position"] = places
            if axis == "row":
                frame["table"] = np.array([t.name for t in self.game.tables for _ in t.rows], object)[places]
            if axis.endswith("column"):
                frame[axis] = names[index["row"], places]
            elif axis.endswith("row"):
                frame[axis] = np.array([row.entity for row in rows], object)[places]
            else:
                frame[axis] = np.asarray(self.labels.get(axis, range(self.shape[-1])))[places]
        return pd.DataFrame(frame | {"weight": self.values.ravel()}).dropna(ignore_index=True)


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """A part that the model lacks is None. Each token of a name such as "Trail Blazers" has the weights of
    the one step that wrote it."""

    game: Game
    """As the model read it, so with the derived records if it uses them."""
    tokens: list[str]
    earlier: list[list[Appearance]]
    """For each row, the dates and rows of its history window, the latest first."""
    dimensions: tuple[str, ...]
    alpha: Weights
    copy: Weights
    beta: Weights | None = None
    gamma: Weights | None = None
    row_attention: Weights | None = None
    column_attention: Weights | None = None
    time_attention: Weights | None = None
    fusion: Weights | None = None
    row_gate: Weights | None = None

    def __repr__(self) -> str:
        parts = [f.name for f in fields(self) if isinstance(getattr(self, f.name), Weights)]
        return f"<Trace of {len(self.tokens)} tokens on {self.game}: {', '.join(parts)}>"


def make_trace(
    example: Example, words: Sequence[str], recorded: Mapping[str, NDArray[Any]], dimensions: tuple[str, ...]
) -> Trace:
    """From `Network.record`'s arrays for one game, whose word axis runs over `words`."""
    tokens = " ".join(words).split()
    steps = np.repeat(np.arange(len(words)), [len(word.split()) for word in words] or 0)
    labels: dict[str, Sequence[Any]] = {"word": tokens, "dimension": dimensions}
    labels["games_ago"] = range(1, example.values.shape[-1])
    parts = {}
    for name, values in recorded.items():
        axes = _AXES[name]
        if name == "fusion":
            values = values * (example.columns != 0)[..., None]
        values = values[steps] if axes[0] == "word" else values
        parts[name] = Weights(values.astype(np.float32), axes, example.game, labels)
    return Trace(example.game, tokens, example.earlier, dimensions, **parts)
