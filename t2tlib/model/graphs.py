"""CUDA graphs for the decoder's loop, which on a GPU waits on kernel launches rather than on arithmetic."""

from collections.abc import Callable, Hashable
from typing import Any

import torch
from torch import Tensor

Loop = Callable[..., tuple[Tensor, ...]]


def capture(loop: Loop, samples: tuple[Tensor, ...]) -> Loop:
    """`loop`'s forward and backward passes as two graphs that replay on inputs shaped like `samples`."""
    if not samples[0].is_cuda:
        return loop
    graphed: Any = torch.cuda.make_graphed_callables(loop, samples)
    return graphed  # type: ignore[no-any-return]


class Graphs:
    """One captured loop per shape of its arguments. Each holds on to its buffers, so keep the shapes few."""

    def __init__(self) -> None:
        self.captured: dict[Hashable, Loop] = {}

    def run(self, loop: Loop, *arguments: Any) -> tuple[Tensor, ...]:
        """`loop(*arguments)`. The result is valid until the next call with the same shapes."""
        places = [place for place, argument in enumerate(arguments) if isinstance(argument, Tensor)]
        key = tuple(a.shape if isinstance(a, Tensor) else a for a in arguments)
        tensors = [arguments[place] for place in places]
        if key not in self.captured:
            fixed = [None if isinstance(argument, Tensor) else argument for argument in arguments]

            def of_tensors(*given: Tensor) -> tuple[Tensor, ...]:
                by_place = dict(zip(places, given, strict=True))
                return loop(*(by_place.get(place, value) for place, value in enumerate(fixed)))

            samples = tuple(t.detach().clone().requires_grad_(t.requires_grad) for t in tensors)
            self.captured[key] = capture(of_tensors, samples)
        return self.captured[key](*tensors)
