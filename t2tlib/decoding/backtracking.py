"""Takes one game of a batch back to an earlier step, while the others go on."""

import math
from collections import deque
from typing import Any

from torch import Tensor
from torch.nn import functional as F

from t2tlib.decoding.hypotheses import Beams

_EVERY, _KEPT = 4, 24  # steps between snapshots, and how many are kept

Snapshot = tuple[Beams, list[int]]
"""The beams of a step, and the game at each of their places."""


class Snapshots:
    """No step changes a tensor in place, so a snapshot is a reference and costs no time."""

    def __init__(self, beams: Beams) -> None:
        games = list(range(len(beams.scores)))
        self._latest: deque[Snapshot] = deque(maxlen=_KEPT)
        # What outlasts the deque, so that many tries at one sentence never replay the whole text.
        self._anchors: dict[int, Snapshot] = dict.fromkeys(games, (beams, games))

    def keep(self, beams: Beams, games: list[int]) -> None:
        if beams.read.shape[-1] % _EVERY == 0:
            self._latest.append((beams, games))

    def rewind(self, beams: Beams, games: list[int], place: int, forced: list[int], settled: int) -> Beams:
        """`beams` with one hypothesis left to the game at `place`: the longest kept beginning of `forced`.
        No later rewind of this game will undo the first `settled` words."""
        game, width = games[place], beams.scores.shape[1]
        one = self._ancestor(game, forced, width)
        self._anchors[game] = self._ancestor(game, forced[:settled], width), [game]
        rewound: Beams = _put(beams, one, place)
        return rewound

    def _ancestor(self, game: int, forced: list[int], width: int) -> Beams:
        """As a batch of one game, whose other places on the beam are empty."""
        _, earlier, row, hypothesis = max(
            (
                (len(written), snapshot, games.index(game), hypothesis)
                for snapshot, games in (self._anchors[game], *self._latest)
                if snapshot.length[games.index(game), 0] <= len(forced)
                for hypothesis, written in snapshot.alive(games.index(game)).items()
                if written == forced[: len(written)]
            ),
            key=lambda found: found[0],
        )
        zeros = earlier.length.new_zeros(1, width)
        one = earlier.take(zeros[:, :1] + row, zeros + hypothesis)
        one.scores[:, 1:] = -math.inf
        return one


def _put(many: Any, one: Any, place: int) -> Any:
    """Nested tuples of tensors, with one game replaced. A system's state may have its game axis anywhere."""
    if many is None:
        return None
    if not isinstance(many, Tensor):
        return type(many)(*(_put(whole, part, place) for whole, part in zip(many, one, strict=True)))
    one = F.pad(one, (many.shape[-1] - one.shape[-1], 0))
    for axis, (games, single) in enumerate(zip(many.shape, one.shape, strict=True)):
        if games != single:
            return many.slice_scatter(one, axis, place, place + 1)
    return one
