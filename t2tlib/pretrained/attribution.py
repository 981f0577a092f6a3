"""Which cells a language model's word depends on.

The gradients scale what the word's own steps read from a cell's tokens: their values, in every layer. So no
step of the integral reads the prompt again, and what reached the word through other tokens is not counted.
Occlusion does count that: it puts a question mark in the cell's place, and reads again.
"""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from t2tlib.inspection.attribution import (
    Attribution,
    PastAttribution,
    _integrated_gradients,
    in_turn,
    require_arguments,
)
from t2tlib.model.trace import Weights
from t2tlib.pretrained.passage import Passage
from t2tlib.pretrained.trace import PromptTrace, dated_attention

_AT_ONCE = 2  # variants; each holds a copy of the network's memory


def attribute(
    passage: Passage, trace: PromptTrace, position: int, steps: int, occlusions: int | None
) -> Attribution:
    require_arguments(trace, position, steps, occlusions)
    seen, places, word = dated_attention(trace)[position], passage.places, trace.tokens[position]
    is_past = passage.network.tensor([bool(ago) for *_, ago in places])

    def named(values: NDArray[Any], axes: tuple[str, ...] = ("row", "column", "games_ago")) -> Weights:
        labels = {"games_ago": range(1, seen.shape[-1])}
        return Weights(values.astype(np.float32), axes[: values.ndim], trace.game, labels)

    def lost(*without: tuple[int, int, int]) -> float:
        return passage.log_chances[position] - passage.log_chance_without(position, without)

    def measure(chosen: torch.Tensor, dates: int | slice) -> tuple[Weights, Weights, Weights, float, bool]:
        """The chosen places are taken away with the others left whole."""

        def chance(presence: torch.Tensor) -> torch.Tensor:
            return passage.log_chance_scaled(position, presence + ~chosen)

        whole, at = chosen.float(), passage.prompt.places
        gradients, occlusion = np.zeros((2, *seen.shape))  # a cell that is not in the prompt does nothing
        gradients[at], occlusion[at] = (
            _integrated_gradients(chance, whole, steps, _AT_ONCE) * whole.cpu().numpy(),
            np.nan,
        )
        for place in in_turn(seen[at], abs(gradients[at]), chosen)[:occlusions]:
            occlusion[places[place]] = lost(places[place])
        with torch.no_grad():
            present, absent = chance(torch.stack([whole, 0 * whole])).tolist()
        attention, gradients, occlusion = (part[..., dates] for part in (seen, gradients, occlusion))
        return named(attention), named(gradients), named(occlusion), present - absent, False

    def past() -> PastAttribution | None:
        if not is_past.any():
            return None
        found = measure(is_past, slice(1, None))
        by_game, row = np.full(seen[:, 0, 1:].shape, np.nan), int(seen[..., 1:].sum((1, 2)).argmax())
        for ago in {ago for i, _, ago in places if i == row and ago}:
            by_game[row, ago - 1] = lost(*(place for place in places if place[::2] == (row, ago)))
        return PastAttribution(position, word, *found, trace.earlier, named(by_game, ("row", "games_ago")))

    return Attribution(position, word, *measure(~is_past, 0), past)
