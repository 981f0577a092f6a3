"""The hypotheses of a search: those that go on, and each game's best one that has ended."""

import math
from typing import Any, NamedTuple, TypeVar

import torch
from torch import Tensor
from torch.nn import functional as F

from t2tlib.data.vocabulary import PAD, START
from t2tlib.decoding.blocking import BlockingState
from t2tlib.decoding.lexicon import Lexicon
from t2tlib.model.system import NO_CELL, Previous

_Tensors = TypeVar("_Tensors", bound=tuple[Any, ...])


def take(tensors: _Tensors, *index: Tensor) -> _Tensors:
    """Some games, or some games' hypotheses, of a named tuple whose tensors start with those axes."""
    parts: list[Any] = [None if part is None else part[index] for part in tensors]
    return type(tensors)(*parts)


class Path(NamedTuple):
    """One hypothesis, word by word."""

    options: list[int]
    previous: list[int]
    cells: list[int]


class Beams(NamedTuple):
    """A game that was rewound has fewer words than the others, and is filled with PAD from the left."""

    scores: Tensor  # game hypothesis: log-probability so far, falling; minus infinity for an empty place
    length: Tensor  # game hypothesis: words so far
    tokens: Tensor  # game hypothesis: tokens so far
    read: Tensor  # game hypothesis word: the ids that the decoder has read, from the start mark on
    cells: Tensor  # game hypothesis word: the cells that those words copied
    blocking: BlockingState
    state: Any

    @classmethod
    def begin(cls, lexicon: Lexicon, state: Any, dtype: torch.dtype) -> "Beams":
        zeros = lexicon.written.new_zeros(len(lexicon.written), 1)
        first = zeros.unsqueeze(2)
        return cls(
            zeros.to(dtype),
            zeros,
            zeros,
            first + START,
            first + NO_CELL,
            BlockingState.nothing(lexicon),
            state,
        )

    @property
    def previous(self) -> Previous:
        return Previous(self.read[..., -1], self.cells[..., -1])

    def take(self, *index: Tensor) -> "Beams":
        scores, length, tokens, read, cells = (part[index] for part in self[:5])
        return Beams(
            scores, length, tokens, read, cells, take(self.blocking, *index), self.state.take(*index)
        )

    def extend(
        self, scores: Tensor, options: Tensor, cells: Tensor, copied: Tensor, lexicon: Lexicon
    ) -> "Beams":
        """After one more word each: its option, its likeliest cell, and whether it was a copy."""
        return Beams(
            scores=scores,
            length=self.length + 1,
            tokens=self.tokens + lexicon.sizes.gather(1, options),
            read=torch.cat([self.read, lexicon.read(options, cells).unsqueeze(2)], 2),
            cells=torch.cat([self.cells, cells.masked_fill(~copied, NO_CELL).unsqueeze(2)], 2),
            blocking=self.blocking.extend(options, cells, copied, lexicon),
            state=self.state,
        )

    def alive(self, game: int) -> dict[int, list[int]]:
        """The options that each of a game's hypotheses has written, by its place on the beam."""
        options = self.blocking.options[game]
        written = options[:, options.shape[1] - int(self.length[game, 0]) :].tolist()
        scores = self.scores[game].tolist()
        return {place: words for place, words in enumerate(written) if scores[place] > -math.inf}

    def leading(self) -> list[list[int]]:
        """The options that each game's most probable hypothesis has written."""
        rows = zip(self.blocking.options[:, 0].tolist(), self.length[:, 0].tolist(), strict=True)
        return [options[len(options) - length :] for options, length in rows]

    def leader(self, game: int) -> Path:
        parts = self.blocking.options[game, 0], self.read[game, 0, :-1], self.cells[game, 0, 1:]
        return _path(parts, int(self.length[game, 0]))


class Best(NamedTuple):
    """Each game's best ended hypothesis. It stays on the device, so that no step has to wait for it."""

    score: Tensor  # game: as in `Hypothesis`
    length: Tensor  # game
    options: Tensor  # game word
    read: Tensor  # game word
    cells: Tensor  # game word
    done: Tensor  # game: whether its most probable hypothesis has ended

    @classmethod
    def none(cls, beams: Beams) -> "Best":
        zeros, nothing = beams.length[:, 0], beams.length[:, :0]
        return cls(beams.scores[:, 0] - math.inf, zeros, nothing, nothing, nothing, zeros.bool())

    def update(
        self, scores: Tensor, parents: Tensor, ends: Tensor, beams: Beams, per_word: bool = True
    ) -> "Best":
        """With the candidates (game candidate) that are on the beam, in falling order of score."""
        score, rank = scores.masked_fill(~ends, -math.inf).max(1, keepdim=True)
        score = score.squeeze(1) / (beams.length[:, 0] + 1 if per_word else 1)
        better = (score > self.score) & ~self.done
        parent = torch.arange(len(scores), device=scores.device), parents.gather(1, rank).squeeze(1)

        def chosen(new: Tensor, old: Tensor) -> Tensor:
            return torch.where(
                better.unsqueeze(1), new, F.pad(old, (new.shape[1] - old.shape[1], 0), value=PAD)
            )

        return Best(
            score=torch.where(better, score, self.score),
            length=torch.where(better, beams.length[:, 0], self.length),
            options=chosen(beams.blocking.options[parent], self.options),
            read=chosen(beams.read[parent][:, :-1], self.read),
            cells=chosen(beams.cells[parent][:, 1:], self.cells),
            done=self.done | ends[:, 0],
        )

    def without(self, game: int) -> "Best":
        score, done = self.score.clone(), self.done.clone()
        score[game], done[game] = -math.inf, False
        return self._replace(score=score, done=done)

    def path(self, game: int) -> Path:
        return _path((self.options[game], self.read[game], self.cells[game]), int(self.length[game]))


def _path(parts: tuple[Tensor, Tensor, Tensor], length: int) -> Path:
    return Path(*(part[len(part) - length :].tolist() for part in parts))
