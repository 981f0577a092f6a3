"""Choosing the device, and keeping the processor out of its slow paths."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager

import torch

from t2tlib.errors import InputError

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h


def choose_device(name: str | torch.device = "auto") -> torch.device:
    """`auto` is CUDA where there is a GPU, and the CPU elsewhere."""
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        device = torch.device(name)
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
def tuned_for_training(device: torch.device) -> Iterator[None]:
    """Also leaves the caller's random generators as they were."""
    if platform.libc_ver()[0] == "glibc":
        # Otherwise each step hands its large buffers back to the system, and the next faults them in again.
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        libc.mallopt(_M_TRIM_THRESHOLD, 1 << 30)
    gc.freeze()  # the games are many small objects, which the collector would walk again and again
    try:
        with without_denormals(), torch.random.fork_rng([device] if device.type == "cuda" else []):
            yield
    finally:
        gc.unfreeze()
