"""What every neural system offers to training, to the search and to the inspector."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import torch
from torch import Tensor, nn

from t2tlib.config import Config
from t2tlib.data.batches import Records, Texts
from t2tlib.model.copying import mixture
from t2tlib.model.decoder import Attention
from t2tlib.model.encoder import Encoder, Encoding

NO_CELL = -1


class Previous(NamedTuple):
    """The words that the decoder reads. The second axis is of hypotheses in a step, of words in a replay."""

    words: Tensor  # game any: word ids
    cells: Tensor  # game any: what each copied, as (games ago * rows + row) * columns + column, or NO_CELL


class Prediction(NamedTuple):
    """The parts of equation 1 for the words that come next."""

    attention: Attention
    copy: Tensor  # game any 1
    spell: Tensor  # game any 1: whether a copied number is written as a word
    generate: Tensor  # game any word

    def terms(self) -> tuple[Tensor, Tensor]:
        """The chances of copying each cell (game any cell), numbered as in `Previous`, and of generating
        each word (game any word)."""
        alpha, _, _, delta = self.attention
        dated = alpha if delta is None else alpha.unsqueeze(2) * delta.movedim(-1, 2)
        return mixture(self.copy, dated.flatten(2), self.generate)

    @classmethod
    def joined(cls, steps: Sequence[Self]) -> Self:
        """The steps of one text, side by side."""
        by_part = zip(*((*step.attention, *step[1:]) for step in steps), strict=True)
        parts: list[Any] = [None if part[0] is None else torch.cat(part, 1) for part in by_part]
        return cls(Attention(*parts[:4]), *parts[4:])


class System(nn.Module):
    """A system's memory is a named tuple of tensors that start with the game axis. Adding MASKED to its
    `row_bias` and `cell_bias` keeps the attention off those places. Its state has a method `take`, like
    `State`'s."""

    config: Config
    encoder: Encoder

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @property
    def dimensions(self) -> tuple[str, ...]:
        """The views that its encoder fuses, in the order of the fusion weights."""
        return tuple(self.encoder.dimensions)

    def forward(self, records: Records, texts: Texts) -> Tensor:
        """The training loss, per game."""
        raise NotImplementedError

    def begin(self, encoding: Encoding, records: Records, config: Config) -> tuple[Any, Any]:
        """The memory, and a state with one hypothesis per game. `config` holds the decoding settings."""
        raise NotImplementedError

    def step(self, previous: Previous, state: Any, memory: Any) -> tuple[Any, Prediction]:
        raise NotImplementedError

    def aims(self, memory: Any) -> list[float]:
        """For each game, the length in words that the system is writing towards, or 0."""
        return [0.0] * len(memory.row_bias)

    def replay(self, previous: Previous, state: Any, memory: Any) -> Prediction:
        """Every step of one known text per game. Gradients flow through it."""
        steps = []
        for words, cells in zip(previous.words.split(1, 1), previous.cells.split(1, 1), strict=True):
            state, prediction = self.step(Previous(words, cells), state, memory)
            steps.append(prediction)
        return Prediction.joined(steps)

    def teacher_force(self, records: Records, texts: Texts, previous: Previous) -> tuple[Prediction, Tensor]:
        """For the texts' likelihood: their steps, and the log-chances (game word) of whatever those steps
        were told about the texts in advance."""
        memory, state = self.begin(self.encoder(records), records, self.config.updated(length=0))
        return self.replay(previous, state, memory), torch.zeros_like(texts.words)

    @torch.no_grad()
    def record(self, records: Records, previous: Tensor, cells: Tensor | None = None) -> dict[str, Tensor]:
        """Every weight of a pass that reads `previous` (game word), under the names that `Trace` uses."""
        encoding: Encoding = self.encoder(records)
        memory, state = self.begin(encoding, records, self.config)
        read = Previous(previous, torch.full_like(previous, NO_CELL) if cells is None else cells)
        prediction = self.replay(read, state, memory)
        attention = {name: part for name, part in prediction.attention._asdict().items() if part is not None}
        return encoding.weights | attention | {"copy": prediction.copy.squeeze(-1)}
