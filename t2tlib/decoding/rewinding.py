"""Takes one game of a batch back to an earlier step, while the others go on."""

import math
from collections import deque
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from t2tlib.decoding.beams import Beams

_EVERY, _KEPT = 4, 24  # steps between snapshots, and how many are kept beside the first


class Snapshots:
    """No step changes a tensor in place, so a snapshot is a reference and costs no time."""

    def __init__(self, beams: Beams) -> None:
        self._first = beams, list(range(len(beams.scores)))
        self._latest: deque[tuple[Beams, list[int]]] = deque(maxlen=_KEPT)

    def keep(self, beams: Beams, games: list[int]) -> None:
        if beams.read.shape[-1] % _EVERY == 0:
            self._latest.append((beams, games))

    def rewind(self, beams: Beams, games: list[int], place: int, script: list[int]) -> Beams:
        """`beams` with one hypothesis left to the game at `place`: the longest kept beginning of `script`."""
        _, earlier, row, hypothesis = max(
            (
                (len(written), snapshot, then.index(games[place]), hypothesis)
                for snapshot, then in (self._first, *self._latest)
                for hypothesis, written in snapshot.alive(then.index(games[place])).items()
                if written == script[: len(written)]
            ),
            key=lambda found: found[0],
        )
        zeros = torch.zeros_like(beams.length[:1])
        one = earlier.take(zeros[:, :1] + row, zeros + hypothesis)
        one.scores[:, 1:] = -math.inf
        rewound: Beams = _put(beams, one, place)
        return rewound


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
