"""Choosing the precision, and keeping the machine out of its slow paths."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import torch

from t2tlib.model.devices import without_denormals

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_MMAP_MAX = -1, -3, -4  # from glibc's malloc.h


@contextmanager
def _reusing_memory() -> Iterator[None]:
    """Otherwise glibc hands each step's large buffers back, and the next step faults them in again."""
    if platform.libc_ver()[0] != "glibc":
        yield
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_MMAP_MAX, 0)
    libc.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)
    try:
        yield
    finally:  # glibc's defaults, with the thresholds at the top of the range in which it would move them
        libc.mallopt(_M_MMAP_MAX, 65536)
        libc.mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        libc.mallopt(_M_TRIM_THRESHOLD, 64 << 20)
        libc.malloc_trim(0)


@contextmanager
def tuned_for_training(device: torch.device) -> Iterator[None]:
    """Also leaves the caller's random generators as they were."""
    gpus = [device] if device.type == "cuda" else []
    gc.freeze()  # the games are many small objects, which the collector would walk again and again
    try:
        with _reusing_memory(), without_denormals(), torch.random.fork_rng(gpus):
            yield
    finally:
        gc.unfreeze()


def has_fast_bfloat16(device: torch.device) -> bool:
    """Whether the hardware multiplies in bfloat16. Where it is emulated it is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return any(torch.cpu.get_capabilities().get(feature) for feature in ("amx_bf16", "avx512_bf16"))


def mixed_precision(precision: str, device: torch.device) -> AbstractContextManager[object]:
    """Inside it the large matrix products run in `precision`. Weights and the recurrence stay in float32."""
    if precision == "bfloat16" or (precision == "auto" and has_fast_bfloat16(device)):
        return torch.autocast(device.type, torch.bfloat16)
    return nullcontext()
