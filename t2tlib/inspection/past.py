"""The earlier games behind a summary: each row's timeline, and how much of a word's attention reaches it."""

from __future__ import annotations

import datetime
from collections import Counter
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from t2tlib.config import Config
from t2tlib.data.domain import domain_of
from t2tlib.data.examples import prepare
from t2tlib.data.findings import Finding
from t2tlib.data.game import Game, Row, are_namesakes
from t2tlib.data.names import entity_key
from t2tlib.model.trace import Trace

if TYPE_CHECKING:
    from t2tlib.generation.summary import Summary

SHOWN = 8
"""The length of a timeline, unless the model or a claim reaches further back."""


def past_attention(trace: Trace, position: int) -> NDArray[np.float32]:
    """(row column games_ago): the word's alpha on a cell, times the cell's time weight, times its attention
    to that game. It is the share of what the word read that came along the timelines."""
    assert trace.time_attention is not None
    share = np.float32(1 / len(trace.dimensions))  # without a gate, the views are averaged
    if trace.fusion is not None:
        share = trace.fusion[..., trace.dimensions.index("time")]
    reaching: NDArray[np.float32] = (trace.alpha[position] * share)[..., None] * trace.time_attention.values
    return reaching


def cell_read(trace: Trace, position: int) -> tuple[int, int]:
    """The cell that a token copied, or else attended to most."""
    alpha = trace.alpha[position]
    row, column = trace.sources[position] or divmod(alpha.argmax(), alpha.shape[1])
    return int(row), int(column)


@lru_cache(maxsize=256)  # each what-if shows the same earlier games again
def _prepared(game: Game, config: Config) -> Game:
    return prepare(game, domain_of(game).schema, config)


class Played(NamedTuple):
    """A row's entity in an earlier game."""

    game: Game
    values: tuple[str | None, ...]
    """Under the columns of tonight's row."""


class Place(NamedTuple):
    """A cell of a timeline. `ago` is 0 for the latest earlier game, as on a trace's `games_ago` axis,
    and -1 for tonight."""

    row: int
    column: int
    ago: int


class Past:
    """What lies behind the rows of a summary's game."""

    def __init__(self, summary: Summary) -> None:
        self.summary, self._domain = summary, domain_of(summary.game)
        self.rows = (summary.trace.game if summary.trace else summary.game).rows
        findings = summary.check.findings if summary.check else ()
        self.claims = [found for found in findings if found.earlier or found.past]
        """The text's claims about earlier games."""

    @cached_property
    def timelines(self) -> list[list[Played]]:
        """For each row, its earlier games, the latest first. The model read the first `window(row)`."""
        return [self._timeline(row) for row in range(len(self.rows))]

    def window(self, row: int) -> int:
        return len(self.summary.trace.earlier[row]) if self.summary.trace else 0

    def editable(self, row: int) -> int:
        """How many earlier games to offer for a what-if. A phrasebook draws on all of them."""
        model = self.summary.model
        reads_all = model is not None and model.config.affected_by("phrasebook")
        return min(len(self.timelines[row]), SHOWN) if reads_all else self.window(row)

    def columns(self, row: int) -> list[int]:
        """Those that have a past, which names do not."""
        return self._columns[row]

    def deciding(self, claim: Finding) -> list[Place]:
        """The cells of the timelines on which the claim's verdict rests."""
        earlier = [
            (row, column, ago)
            for past in claim.past
            for there, column in past.cells
            for row, ago in self._places.get((entity_key(past.game.rows[there].entity), past.game.when), ())
        ]
        tonight = [(row, column, -1) for row, column in claim.cells] if earlier else []
        return [
            Place(row, self.rows[row].columns.index(column), ago)
            for row, column, ago in earlier + tonight
            if column in self.rows[row].columns
        ]

    def claim_at(self, position: int) -> Finding | None:
        return next((claim for claim in self.claims if claim.start <= position < claim.end), None)

    def cell_of(self, position: int) -> tuple[int, int]:
        """The cell whose timeline a token is about: that of its claim, or else the one that it read."""
        claim, trace = self.claim_at(position), self.summary.trace
        if claim and (cells := Counter(place[:2] for place in self.deciding(claim))):
            return cells.most_common(1)[0][0]
        row, column = cell_read(trace, position) if trace else (0, 0)
        return row, column if column in self.columns(row) else self.first_column(row)

    def first_column(self, row: int) -> int:
        """The one to show of a row: the kind that the text copies most, or the one that varies most."""
        return self._first_columns[row]

    @cached_property
    def _first_columns(self) -> list[int]:
        sources = self.summary.trace.sources if self.summary.trace else ()
        copies = Counter(self.rows[cell[0]].columns[cell[1]] for cell in sources if cell)

        def interest(row: int, column: int) -> tuple[int, int]:
            values = (played.values[column] or "" for played in self.timelines[row])
            numbers = [int(value) for value in values if value.isdecimal()] or [0]
            return copies[self.rows[row].columns[column]], max(numbers) - min(numbers)

        return [max(own, key=partial(interest, row), default=0) for row, own in enumerate(self._columns)]

    @cached_property
    def _columns(self) -> list[list[int]]:
        names = self._domain.schema.name_columns
        return [
            [
                column
                for column, name in enumerate(row.columns)
                if name not in names and any(played.values[column] for played in line)
            ]
            for row, line in zip(self.rows, self.timelines, strict=True)
        ]

    @cached_property
    def _places(self) -> dict[tuple[str, object], list[tuple[int, int]]]:
        places: dict[tuple[str, object], list[tuple[int, int]]] = {}
        for row, line in enumerate(self.timelines):
            for ago, played in enumerate(line):
                places.setdefault((entity_key(self.rows[row].entity), played.game.when), []).append(
                    (row, ago)
                )
        return places

    @cached_property
    def _first_cited(self) -> dict[str, tuple[datetime.date, int]]:
        """For each entity, the oldest game on which a claim rests."""
        cited = sorted(
            (past for claim in self.claims for past in claim.past), key=lambda past: past.game.when
        )
        return {
            entity_key(past.game.rows[there].entity): past.game.when
            for past in reversed(cited)
            for there, _ in past.cells
        }

    def _timeline(self, place: int) -> list[Played]:
        row, tonight = self.rows[place], self.summary.game.when
        key, known = entity_key(row.entity), self.summary._history.of([row])
        games = {past.when: past for past in reversed(known) if past.when < tonight}
        oldest, order = self._first_cited.get(key, tonight), sorted(games, reverse=True)
        line = list(filter(None, (self._played(row, games[when]) for when in order if when >= oldest)))
        older = filter(None, (self._played(row, games[when]) for when in order if when < oldest))
        return line + list(islice(older, max(SHOWN - len(line), self.window(place) - len(line), 0)))

    def _played(self, tonight: Row, game: Game) -> Played | None:
        """With the model's derived columns, but for those that need a past of their own."""
        model, key = self.summary.model, entity_key(tonight.entity)
        for row in (_prepared(game, model.config) if model else game).rows:
            is_same = entity_key(row.entity) == key and not are_namesakes((row.id, tonight.id))
            if is_same and self._domain.took_part(row):
                values = dict(zip(row.columns, row.values, strict=True))
                return Played(game, tuple(map(values.get, tonight.columns)))
        return None
