"""Times rivals in turn, round after round, so that a slow moment of the machine hits all of them."""

import statistics
import time
from collections.abc import Callable, Mapping
from typing import Any

import torch
from torch.utils.flop_counter import FlopCounterMode

from t2tlib.io.progress import progress_bar

Trial = Callable[[], float]
"""Does some work and returns its rate, in units per second."""


def spread(values: list[float]) -> dict[str, float]:
    return {"median": statistics.median(values), "low": min(values), "high": max(values)}


def timed(work: Callable[[], object], units: float, device: torch.device, seconds: float = 0) -> Trial:
    """The work is repeated until `seconds` have passed."""

    def trial() -> float:
        start, done = time.perf_counter(), 0.0
        while not done or time.perf_counter() - start < seconds:
            work()
            if device.type == "cuda":
                torch.cuda.synchronize(device)
            done += units
        return done / (time.perf_counter() - start)

    return trial


def interleave(trials: Mapping[str, Trial], rounds: int, progress: bool) -> dict[str, list[float]]:
    """Each trial's rate in each round."""
    rates: dict[str, list[float]] = {name: [] for name in trials}
    for name in progress_bar([*trials] * rounds, desc="measuring", unit="trial", disable=not progress):
        rates[name].append(trials[name]())
    return rates


def matmul_trial(device: torch.device) -> Trial:
    """The machine's own rate in GFLOP a second: the best of many large float32 products, since a disturbed
    one would flatter whatever is compared with it."""
    size = 8192 if device.type == "cuda" else 2048
    left, right, product = torch.randn(3, size, size, device=device)
    once = timed(lambda: torch.mm(left, right, out=product), 2 * size**3 / 1e9, device)
    return lambda: max(once() for _ in range(15))


def gigaflops(work: Callable[[], object]) -> float:
    """The operations of the matrix products that `work` really does. Element-wise work is not counted."""

    def in_place(_: Any, left: torch.Size, right: torch.Size, *args: Any, **kwargs: Any) -> int:
        return 2 * left.numel() * right[-1]

    uncounted = dict.fromkeys((torch.ops.aten.addmm_, torch.ops.aten.baddbmm_), in_place)
    if torch.backends.mkldnn.is_available():
        uncounted[torch.ops.mkldnn._linear_pointwise] = lambda x, matrix, *_, **__: 2 * x.numel() * matrix[0]
    with FlopCounterMode(display=False, custom_mapping=uncounted) as counter:
        work()
    return float(counter.get_total_flops()) / 1e9
