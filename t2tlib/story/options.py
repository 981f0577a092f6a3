"""Between an outline's tokens and the network: each token is a generated word or, after those, a cell."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from t2tlib.data.batches import Records
from t2tlib.data.game import Cell
from t2tlib.data.vocabulary import END, NO_VALUE, UNKNOWN, Vocabulary
from t2tlib.model.copying import mixture
from t2tlib.model.system import NO_CELL, Prediction, Previous
from t2tlib.story.outline import Outline
from t2tlib.story.parser import Place
from t2tlib.story.phrasebook import Token

FLOOR = 1e-12  # a word that the outline demands is written however unlikely the network finds it
_REPETITION_PENALTY = (1.0, 0.3, 0.003, 0.0003)  # scales the chance of a word repeated so often


class Options:
    def __init__(self, vocabulary: Vocabulary, records: Records) -> None:
        self._ids, self._generated = vocabulary.word_ids, vocabulary.generated
        self._width = records.columns.shape[2]

    def of(self, token: Token | None) -> int:
        """None is the end of the report."""
        if token is None:
            return END
        if token.cell:
            return self._generated + token.cell[0] * self._width + token.cell[1]
        word = self._ids.get(token.text, UNKNOWN)
        return word if word < self._generated else UNKNOWN

    def cell(self, option: int) -> Cell | None:
        return divmod(option - self._generated, self._width) if option >= self._generated else None

    def previous(self, options: Tensor) -> Previous:
        """What the decoder reads after these options."""
        is_copy = options >= self._generated
        return Previous(
            options.masked_fill(is_copy, NO_VALUE), torch.where(is_copy, options - self._generated, NO_CELL)
        )

    def chances(self, prediction: Prediction) -> Tensor:
        """(game any option)."""
        return torch.cat(prediction.terms()[::-1], -1)

    def chances_at(self, prediction: Prediction, games: Tensor, steps: Tensor, options: Tensor) -> Tensor:
        """Some entries of `chances`. For whole texts, all of it and its gradient would take much memory."""
        attention, copy, _, generate = prediction
        gate, cells = copy[games, steps, 0], options - self._generated
        copied = attention.alpha.flatten(2)[games, steps, cells.clamp(min=0)]
        generated = generate[games, steps, options.clamp(max=self._generated - 1)]
        return torch.where(cells >= 0, *mixture(gate, copied, generated))

    def allowed(self, place: Place) -> list[tuple[int, float]]:
        """The option of each token that may come next, and the factor on its chance."""
        return [
            (self.of(token), _REPETITION_PENALTY[min(place.repetitions(token), len(_REPETITION_PENALTY) - 1)])
            for token in place.next_tokens
        ]

    def shares(self, place: Place, chances: NDArray[np.floating] | None) -> list[tuple[Token | None, float]]:
        """The tokens that may come next, with chances that sum to one. A lone one needs no `chances`."""
        if chances is None or len(place.next_tokens) == 1:
            return [(place.next_tokens[0], 1.0)]
        own = [(chances.item(option) + FLOOR) * factor for option, factor in self.allowed(place)]
        total = sum(own)
        return [(token, chance / total) for token, chance in zip(place.next_tokens, own, strict=True)]


def aiming(memory: Any, outlines: Sequence[Outline]) -> Any:
    """The decoder's memory, with each game's own length to aim for."""
    return memory._replace(length=memory.length.new_tensor([outline.aim for outline in outlines]))
