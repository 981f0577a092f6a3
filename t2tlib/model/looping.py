"""Runs a decoder over a known text: by autograd through its `forward`, or by the faster loop of unrolled.py.

That loop restates our decoder by hand, so it serves only a decoder that is exactly ours.
"""

import inspect
import zlib
from collections.abc import Callable
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn

from t2tlib.model.decoder import Decoder, Memory, State

_DERIVED_FROM = 253808046  # the checksum of the `Decoder.forward` that unrolled.py was derived from
_PARTS = {"cell_query": nn.Linear, "combine": nn.Linear, "dropout": nn.Dropout}


def is_ours(decoder: Decoder) -> bool:
    """False if `forward` was edited, overridden or hooked, or if a layer that it calls was replaced."""
    parts = [(getattr(decoder, name, None), kind) for name, kind in _PARTS.items()]
    parts += [(cell, nn.LSTMCell) for cell in decoder.lstm]
    return (
        _checksum(getattr(decoder.forward, "__func__", decoder.forward)) == _DERIVED_FROM
        and all(
            type(part) is kind and not torch.is_tensor(getattr(part, "bias", None)) for part, kind in parts
        )
        and not any(m._forward_hooks or m._forward_pre_hooks for m in decoder.modules())
    )


@cache
def _checksum(function: Callable[..., Any]) -> int | None:
    try:
        return zlib.crc32(inspect.getsource(function.__code__).encode())
    except (OSError, AttributeError):  # defined at a prompt, or no plain function
        return None


def plain_loop(
    decoder: Decoder, words: Tensor, state: State, memory: Memory, bptt: int
) -> tuple[Tensor, Tensor, Tensor, State]:
    """As `unroll_onwards`."""
    steps = []
    for position, word in enumerate(words.split(1, 1)):
        if bptt and position and position % bptt == 0:
            state = _detached(state)
        state, attention = decoder(word, state, memory)
        steps.append((state.hidden[-1], state.attentional, attention.alpha))
    states, attentional, alpha = (torch.cat(part, 1) for part in zip(*steps, strict=True))
    return states, attentional, alpha, _detached(state)


def _detached(state: State) -> State:
    return type(state)(*(part.detach() for part in state))
