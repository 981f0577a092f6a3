"""Everything that the model weighed while it wrote one summary. Views read this and nothing else."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from t2tlib.data.examples import Example
from t2tlib.data.game import Cell, Game
from t2tlib.data.timeline import Appearance

if TYPE_CHECKING:
    import pandas as pd

ALTERNATIVES = 5
"""How many of each step's likeliest words a trace keeps."""

_AXES = {
    "alpha": ("word", "row", "column"),
    "beta": ("word", "row"),
    "gamma": ("word", "row", "column"),
    "delta": ("word", "row", "column", "games_ago"),
    "copy": ("word",),
    "chance": ("word",),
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


class Alternative(NamedTuple):
    word: str
    chance: float


class Odds(NamedTuple):
    """Of one step."""

    chance: float
    alternatives: list[Alternative]
    choices: int
    overruled: Alternative | None = None


class Rule(NamedTuple):
    """The entry of a phrasebook that gave the tokens from `start` to `stop`, and the row they are about."""

    entry: str
    row: int
    start: int
    stop: int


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
    copy: Weights | None = None
    beta: Weights | None = None
    gamma: Weights | None = None
    delta: Weights | None = None
    """Of a model that copies from earlier games: over each cell's dates, from 0 for tonight."""
    row_attention: Weights | None = None
    column_attention: Weights | None = None
    time_attention: Weights | None = None
    fusion: Weights | None = None
    row_gate: Weights | None = None
    chance: Weights | None = None
    """Of each word, by equation 1: before the search's rules and the guard. Under a phrasebook, it is the
    word's share among the allowed ones."""
    sources: Sequence[Cell | None] = ()
    """For each token, the row and column of the cell that it copied."""
    games_ago: Sequence[int] = ()
    """For each token, the date of that cell: 0 for tonight, and for a token that is no copy."""
    alternatives: Sequence[Sequence[Alternative]] = ()
    """For each token, the likeliest words at its step, falling. The written word may be among them."""
    choices: Sequence[int] = ()
    """For each token, how many words were open at its step: those that a phrasebook allowed, or else all
    that the model can write. 1 means that a rule chose."""
    overruled: Sequence[Alternative | None] = ()
    """For each token that was chosen among words to which the network gave less than half of its chance,
    the forbidden word that it preferred."""
    rules: Sequence[Rule] = ()
    """The sentences of a text that a phrasebook gave."""

    @property
    def ruled(self) -> NDArray[np.bool_]:
        """For each token, whether a rule chose it. The network's weights at such a step decided nothing."""
        return np.equal(self.choices or [0] * len(self.tokens), 1)

    @property
    def guided(self) -> NDArray[np.bool_]:
        """For each token, whether it is ruled or overruled, so that the attention is not its reason."""
        return np.logical_or(self.ruled, list(map(bool, self.overruled)) or [False])

    def rule_at(self, position: int) -> Rule | None:
        return next((rule for rule in self.rules if rule.start <= position < rule.stop), None)

    def reasons(self) -> Trace:
        """The trace with NaN for the attention and the copy switch of each guided token."""
        blanked: dict[str, Any] = {}
        for name in ("alpha", "beta", "gamma", "delta", "copy"):
            if self.guided.any() and (part := getattr(self, name)) is not None:
                blanked[name] = replace(part, values=part.values.copy())
                blanked[name].values[self.guided] = np.nan
        return replace(self, **blanked)

    def to_frame(self) -> pd.DataFrame:
        """A line per token: its chance, the cell and date that it copied, the likeliest other word, and
        how many words were open."""
        import pandas as pd

        rows, lines = self.game.rows, []
        chances, copies = (
            part.values if part else [np.nan] * len(self.tokens) for part in (self.chance, self.copy)
        )
        by_token = zip_longest(self.tokens, self.sources, self.alternatives, chances, copies)
        for position, (token, cell, alternatives, chance, copy) in enumerate(by_token):
            source = (rows[cell[0]].entity, rows[cell[0]].columns[cell[1]]) if cell else (None, None)
            others = (other for other in alternatives or () if np.float32(other.chance) != chance)
            lines.append((position, token, chance, copy, *source, *next(others, (None, np.nan))))
        columns = ["position", "word", "chance", "copy", "row", "column", "runner_up", "runner_up_chance"]
        frame = pd.DataFrame(lines, columns=columns)
        games_ago = pd.Series(self.games_ago, dtype="Int64").where(frame["row"].notna())
        return frame.assign(games_ago=games_ago, choices=pd.Series(self.choices, dtype="Int64"))

    def alternatives_frame(self) -> pd.DataFrame:
        import pandas as pd

        lines = [
            (position, self.tokens[position], rank, *alternative)
            for position, alternatives in enumerate(self.alternatives)
            for rank, alternative in enumerate(alternatives, 1)
        ]
        return pd.DataFrame(lines, columns=["position", "word", "rank", "alternative", "chance"])

    def __repr__(self) -> str:
        parts = [f.name for f in fields(self) if isinstance(getattr(self, f.name), Weights)]
        return f"<Trace of {len(self.tokens)} tokens on {self.game}: {', '.join(parts)}>"


def make_trace(
    example: Example,
    words: Sequence[str],
    recorded: Mapping[str, NDArray[Any]],
    dimensions: tuple[str, ...],
    sources: Sequence[Cell | None] = (),
    alternatives: Sequence[Sequence[Alternative]] = (),
    games_ago: Sequence[int] = (),
    choices: Sequence[int] = (),
    overruled: Sequence[Alternative | None] = (),
) -> Trace:
    """From one game's arrays, whose word axis runs over `words`. Arrays with other names are left out."""
    tokens = " ".join(words).split()
    steps = np.repeat(np.arange(len(words)), [len(word.split()) for word in words] or 0)
    labels: dict[str, Sequence[Any]] = {"word": tokens, "dimension": dimensions}
    parts: dict[str, Any] = {}
    for name in _AXES.keys() & recorded.keys():
        axes, values = _AXES[name], recorded[name]
        if name == "fusion":
            values = values * (example.columns != 0)[..., None]
        values = values[steps] if axes[0] == "word" else values
        dates = {"games_ago": range(name != "delta", example.values.shape[-1])}
        parts[name] = Weights(values.astype(np.float32), axes, example.game, labels | dates)
    return Trace(
        example.game,
        tokens,
        example.earlier,
        dimensions,
        **parts,
        sources=[sources[step] for step in steps.tolist() if sources],
        games_ago=[games_ago[step] if games_ago else 0 for step in steps.tolist()],
        alternatives=[alternatives[step] for step in steps.tolist() if alternatives],
        choices=[choices[step] for step in steps.tolist() if choices],
        overruled=[overruled[step] for step in steps.tolist() if overruled],
    )
