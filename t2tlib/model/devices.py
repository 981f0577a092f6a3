"""Where a network runs."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import torch

from t2tlib.errors import InputError

_LOOK_EVERY = 10  # seconds between looks at the machine's load


def choose_device(name: str | torch.device = "auto") -> torch.device:
    """`auto` is CUDA where there is a GPU, and the CPU elsewhere."""
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        device = torch.device(name)
        if device.type not in ("cpu", "cuda"):  # Apple's MPS, for one, lacks operations that the models use
            raise InputError(f"device {str(name)!r}: t2tlib runs on the CPU and on CUDA only; try auto")
        torch.empty(0, device=device)
    except (RuntimeError, AssertionError, ImportError):
        raise InputError(f"device {str(name)!r} is not available here; try auto, cpu or cuda") from None
    return device


@contextmanager
def without_denormals() -> Iterator[None]:
    """Sharp attention underflows, and a processor's arithmetic on denormal numbers is very slow."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@contextmanager
def threads(device: torch.device, most: int = 0) -> Iterator[None]:
    """No more than `most`, nor than there are free cores: an operation waits for its last thread."""
    before = torch.get_num_threads()
    free = _free_cores(int(time.monotonic() / _LOOK_EVERY)) if device.type == "cpu" and before > 1 else before
    torch.set_num_threads(min(most or before, before, free))
    try:
        yield
    finally:
        torch.set_num_threads(before)


@lru_cache(maxsize=1)
def _free_cores(period: int) -> int:
    """Measured while this thread sleeps, so the load is that of other programs."""
    import psutil

    return max(1, round(sum(1 - load / 100 for load in psutil.cpu_percent(0.1, percpu=True))))


def lay_out_for_decoding(network: torch.nn.Module) -> None:
    """Stored column by column, a matrix multiplies a few hypotheses faster on a CPU. cuDNN refuses that."""
    for matrix in (p for part in ("decoder", "output") for p in network.get_submodule(part).parameters()):
        if matrix.ndim == 2 and matrix.is_cpu:
            matrix.data = matrix.data.T.contiguous().T
