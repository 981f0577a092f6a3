"""The earlier games behind a summary: each row's timeline, and how much of a word's attention reaches it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from t2tlib.data.domain import domain_of
from t2tlib.data.examples import prepare
from t2tlib.data.findings import Finding
from t2tlib.data.game import Game, Row
from t2tlib.data.names import entity_key
from t2tlib.model.trace import Trace

if TYPE_CHECKING:
    from t2tlib.generation.summary import Summary

SHOWN = 8
"""The length of a timeline, unless the model or a claim reaches further back."""


class Played(NamedTuple):
    """An entity's row in an earlier game."""

    game: Game
    row: Row


def past_attention(trace: Trace, position: int) -> NDArray[np.float32]:
    """(row column games_ago): the word's alpha on a cell, times the cell's time weight, times its attention
    to that game. It is the share of what the word read that came along the timelines."""
    assert trace.time_attention is not None
    share = np.float32(1 / len(trace.dimensions))  # without a gate, the views are averaged
    if trace.fusion is not None:
        share = trace.fusion[..., trace.dimensions.index("time")]
    reaching: NDArray[np.float32] = (trace.alpha[position] * share)[..., None] * trace.time_attention.values
    return reaching


def past_claims(summary: Summary) -> list[Finding]:
    """The text's claims about earlier games."""
    return [found for found in summary.check.findings if found.earlier or found.past] if summary.check else []


def timelines(summary: Summary) -> list[list[Played]]:
    """For each row, its earlier games, the latest first. Those that the model read are the first
    `len(trace.earlier[row])`. They have the model's derived columns, but for those that need a past."""
    game, model, domain = summary.game, summary.model, domain_of(summary.game)
    read = summary.trace.earlier if summary.trace else []
    cited = {
        (entity_key(past.game.rows[row].entity), past.game.when)
        for claim in past_claims(summary)
        for past in claim.past
        for row, _ in past.cells
    }
    prepared: dict[int, Game] = {}

    def played(past: Game, key: str) -> Played | None:
        if id(past) not in prepared:
            prepared[id(past)] = prepare(past, domain.schema, model.config) if model else past
        rows = (row for row in prepared[id(past)].rows if entity_key(row.entity) == key)
        return next((Played(past, row) for row in rows if domain.took_part(row)), None)

    def timeline(place: int, row: Row) -> list[Played]:
        key = entity_key(row.entity)
        games = {past.when: past for past in reversed(summary._history.of([row])) if past.when < game.when}
        order = sorted(games, reverse=True)
        oldest = min((when for entity, when in cited if entity == key), default=game.when)
        found = filter(None, (played(games[when], key) for when in order if when >= oldest))
        older = filter(None, (played(games[when], key) for when in order if when < oldest))
        line, least = list(found), max(SHOWN, len(read[place]) if read else 0)
        return line + list(islice(older, max(least - len(line), 0)))

    return [timeline(place, row) for place, row in enumerate(game.rows)]


def deciding_cells(claim: Finding, lines: Sequence[Sequence[Played]]) -> list[tuple[int, int, str]]:
    """The cells of the timelines `lines` that decide `claim`: the row, the place in its line, the column."""
    places = {
        (entity_key(row.entity), game.when): (i, k)
        for i, line in enumerate(lines)
        for k, (game, row) in enumerate(line)
    }
    return [
        (*place, column)
        for past in claim.past
        for row, column in past.cells
        if (place := places.get((entity_key(past.game.rows[row].entity), past.game.when)))
    ]
