"""Where a decoder looks over many texts: by kind of word, by a row's rank, by record type and by date.

A guided word, which a rule chose or in which it overruled the network, counts in none of these tables. For a
model with flat attention, beta is alpha summed over a row, and gamma a cell's share of that sum.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from t2tlib.data.domain import domain_of
from t2tlib.data.game import Game
from t2tlib.data.text import NUMBER_WORDS, figure
from t2tlib.errors import InputError
from t2tlib.inspection.means import mean_over_games
from t2tlib.model.trace import Trace

COPIED = ("copied name", "copied number", "earlier number", "other copy")
KINDS = (*COPIED, "generated number", "generated word", "punctuation")
_ORIGINS = {"copied": COPIED, "generated": KINDS[len(COPIED) :]}
_RANKS = 9  # the last stands for all lower ones too


@dataclass(frozen=True)
class Digest:
    """What these tables need of one trace, in a fiftieth of its memory."""

    game: Game
    words: pd.DataFrame
    """`Trace.to_frame`, with `kind`, `guided`, the top row's `beta`, and the top `gamma` in that row."""
    alpha: dict[str, NDArray[np.float32]]
    """For each kind of word in the text, (row column) summed over those words."""
    dates: list[tuple[str, int, float]]
    """Lines of `attention`, `games_ago` and `weight`."""


Digests = Mapping[int, Digest]
"""By the game's number."""


def digest(trace: Trace) -> Digest:
    alpha, is_free = trace.alpha.values, ~trace.guided
    kinds = np.array([_kind(trace, position) for position in range(len(trace.tokens))], str)
    top = alpha[np.arange(len(alpha)), alpha.sum(2).argmax(1)]  # word column
    lines = trace.to_frame().assign(
        kind=kinds, guided=~is_free, beta=top.sum(1), gamma=top.max(1) / top.sum(1)
    )
    sums = {kind: alpha[is_free & (kinds == kind)].sum(0) for kind in KINDS if kind in kinds[is_free]}
    return Digest(trace.game, lines, sums, list(_dates(trace, np.where(is_free, kinds, ""))))


def _kind(trace: Trace, position: int) -> str:
    word, cell = trace.tokens[position], trace.sources[position] if trace.sources else None
    if cell is None:
        if figure(word) is not None or word.lower() in NUMBER_WORDS:
            return "generated number"
        return "generated word" if any(map(str.isalnum, word)) else "punctuation"
    row = trace.game.rows[cell[0]]
    if trace.games_ago and trace.games_ago[position]:
        return "earlier number"
    if row.columns[cell[1]] in domain_of(trace.game).schema.name_columns:
        return "copied name"
    return "other copy" if figure(row.values[cell[1]] or "") is None else "copied number"


def _dates(trace: Trace, kinds: NDArray[np.str_]) -> Iterator[tuple[str, int, float]]:
    """Only rows with a whole window count, since the others cannot but favour the latest games."""
    if (time := trace.time_attention) is not None:
        for row, earlier, weights in zip(trace.game.rows, trace.earlier, time.values, strict=True):
            filled = [place for place, value in enumerate(row.values) if value is not None]
            if filled and len(earlier) == time.shape[-1]:
                yield from (("time encoder", *date) for date in enumerate(weights[filled].mean(0), 1))
    if (delta := trace.delta) is not None:
        for kind in ("copied number", "earlier number"):
            for position in np.flatnonzero(kinds == kind).tolist():
                if (cell := trace.sources[position]) and len(trace.earlier[cell[0]]) == delta.shape[-1] - 1:
                    yield from ((kind, *date) for date in enumerate(delta[position, *cell]))


def words(digests: Digests) -> pd.DataFrame:
    return stacked({number: own.words for number, own in digests.items()})


def stacked(frames: Mapping[int, pd.DataFrame]) -> pd.DataFrame:
    """One frame, with each one's number as `game`."""
    return pd.concat(frames, names=["game"]).reset_index("game").reset_index(drop=True)


def by_kind(digests: Digests) -> pd.DataFrame:
    lines = words(digests).query("not guided").sort_values("kind", key=lambda kinds: kinds.map(KINDS.index))
    lines = lines.melt(["game", "kind"], ["beta", "gamma"], "attention", "weight")
    return _means(lines, ["kind", "attention"], "words")


def by_rank(digests: Digests, column: str) -> pd.DataFrame:
    lines, ranks = [], _ranks(digests, column)
    for number, own in digests.items():
        for origin, kinds in _ORIGINS.items():
            if sums := [own.alpha[kind] for kind in kinds if kind in own.alpha]:
                beta = np.sum(sums, (0, 2)) / np.sum(sums)
                lines += [(number, origin, *row) for row in zip(ranks[number], beta, strict=True)]
    frame = pd.DataFrame(lines, columns=["game", "words", "rank", "weight"])
    return _means(frame.sort_values("rank", kind="stable"), ["rank", "words"], "rows")


def types_by_kind(digests: Digests) -> pd.DataFrame:
    lines = []
    for number, own in digests.items():
        cells = [(i, j, name) for i, row in enumerate(own.game.rows) for j, name in enumerate(row.columns)]
        rows, columns, names = zip(*cells, strict=True)
        places, types = pd.factorize(np.array(names))
        for kind, alpha in own.alpha.items():
            shares = np.bincount(places, alpha[rows, columns]) / alpha.sum()
            lines += [(number, kind, *share) for share in zip(types.tolist(), shares, strict=True)]
    lines.sort(key=lambda line: KINDS.index(line[1]))
    return _means(
        pd.DataFrame(lines, columns=["game", "kind", "column", "weight"]), ["kind", "column"], "texts"
    )


def types_by_rank(digests: Digests, column: str) -> pd.DataFrame:
    lines, ranks = [], _ranks(digests, column)
    for number, own in digests.items():
        alpha = sum(own.alpha.values(), np.zeros((len(own.game.rows), 1)))
        for row, rank, weights in zip(own.game.rows, ranks[number], alpha, strict=True):
            if total := weights.sum():
                lines += [(number, rank, *cell) for cell in zip(row.columns, weights / total, strict=False)]
    frame = pd.DataFrame(lines, columns=["game", "rank", "column", "weight"])
    return _means(frame.sort_values("rank", kind="stable"), ["rank", "column"], "rows")


def by_date(digests: Digests) -> pd.DataFrame:
    lines = [(number, *date) for number, own in digests.items() for date in own.dates]
    if not lines:
        raise InputError("the model attends to no earlier games, or no row has a whole window of them")
    frame = pd.DataFrame(lines, columns=["game", "attention", "games_ago", "weight"])
    frame = frame.sort_values("games_ago", kind="stable")
    return mean_over_games(frame, ["attention", "games_ago"], "count")


def _means(lines: pd.DataFrame, by: list[str], unit: str) -> pd.DataFrame:
    if lines.empty:
        raise InputError("rules chose every word of these texts, so they show nothing of the attention")
    return mean_over_games(lines, by, unit)


def _ranks(digests: Digests, column: str) -> dict[int, list[str]]:
    """Of each row within its table, from the highest value. Equals share the better rank, and the rows of a
    table without the column go by their role."""
    ranks: dict[int, list[str]] = {number: [] for number in digests}
    for number, own in digests.items():
        for table in own.game.tables:
            if column not in table.columns:
                ranks[number] += [domain_of(own.game).role(table, row) for row in table.rows]
                continue
            values = [figure(row[column] or "") for row in table.rows]
            for value in values:
                if value is None:
                    ranks[number].append("empty")
                else:
                    rank = 1 + sum(other is not None and other > value for other in values)
                    ranks[number].append(str(rank) if rank < _RANKS else f"{_RANKS}+")
    return ranks
