"""Runs a decoder over a known text: by autograd through its `forward`, or by the loop of fast_loop.py.

That loop restates our decoder and its gradient by hand. A researcher may have changed either, so it is used
only after it has given autograd's results for this very decoder.
"""

import copy
import warnings
from typing import NamedTuple
from weakref import WeakKeyDictionary

import torch
from torch import Tensor, nn

from t2tlib.model.decoder import Decoder, Memory, State
from t2tlib.model.fast_loop import fast_loop
from t2tlib.model.graphs import Graphs

_TRIAL_WORDS = 3
_TRIAL_SCALES = (1, 30, 1000)  # large scores show a clamp that only late training would meet
_verdicts: WeakKeyDictionary[Decoder, bool] = WeakKeyDictionary()


class Unrolled(NamedTuple):
    states: Tensor  # game word width: the top LSTM layer's
    attentional: Tensor  # game word width
    alpha: Tensor  # game word row column
    last: State  # after the last word; no gradient flows through it


def unroll(
    decoder: Decoder,
    words: Tensor,
    state: State,
    memory: Memory,
    bptt: int,
    graphs: Graphs | None = None,
    grid_steps: tuple[int, int] = (8, 1),
) -> Unrolled:
    """From the previous words' embeddings (game word width). No gradient crosses a multiple of `bptt`.

    A graph has one shape, so with `graphs` the rows and columns are rounded up to `grid_steps`."""
    if not decoder.plain_loop and fast_loop_holds(decoder, state, memory):
        return Unrolled(*fast_loop(decoder, words, state, memory, bptt, graphs, grid_steps))
    return _plain_loop(decoder, words, state, memory, bptt)


def _plain_loop(decoder: Decoder, words: Tensor, state: State, memory: Memory, bptt: int) -> Unrolled:
    steps = []
    for position, word in enumerate(words.split(1, 1)):
        if bptt and position and position % bptt == 0:
            state = _detached(state)
        state, attention = decoder(word, state, memory)
        steps.append((state.hidden[-1], state.attentional, attention.alpha))
    states, attentional, alpha = (torch.cat(part, 1) for part in zip(*steps, strict=True))
    return Unrolled(states, attentional, alpha, _detached(state))


def _detached(state: State) -> State:
    return type(state)(*(part.detach() for part in state))


def fast_loop_holds(decoder: Decoder, state: State, memory: Memory) -> bool:
    """Whether the fast loop may stand in for this decoder. Training asks once, and again at each validation.

    The fast loop calls neither `forward` nor hooks, which may have effects that no number shows."""
    is_overridden = getattr(decoder.forward, "__func__", None) is not Decoder.forward
    if is_overridden or any(m._forward_hooks or m._forward_pre_hooks for m in decoder.modules()):
        return False
    if decoder not in _verdicts or not decoder.training:
        with torch.inference_mode(False), torch.autocast("cpu", enabled=False), torch.random.fork_rng([]):
            _verdicts[decoder] = _agrees_with_autograd(decoder, state, memory)
    return _verdicts[decoder]


class _FixedDropout(nn.Module):
    """Scales each feature the same way every time, so that two loops can be compared."""

    def forward(self, features: Tensor) -> Tensor:
        return features * torch.linspace(0.5, 1.5, features.shape[-1], dtype=features.dtype)


@torch.enable_grad()
def _agrees_with_autograd(decoder: Decoder, state: State, memory: Memory) -> bool:
    """Compares the outputs and all gradients on a few words about the first game, in double precision."""

    def leaf(tensor: Tensor) -> Tensor:
        return tensor.detach().to("cpu", torch.float64, copy=True).requires_grad_()

    torch.default_generator.manual_seed(0)
    try:
        trial = copy.deepcopy(decoder).to("cpu", torch.float64).train().requires_grad_()
        if type(trial.dropout) is nn.Dropout:
            trial.add_module("dropout", _FixedDropout())
        games = len(_TRIAL_SCALES)
        first = State(*map(leaf, state.take(torch.zeros(games, dtype=torch.long))))
        cells, cell_bias, keys, row_bias = (None if t is None else leaf(t[[0] * games]) for t in memory)
        assert cells is not None and cell_bias is not None and row_bias is not None
        scales = torch.tensor(_TRIAL_SCALES).view(-1, 1, 1)
        cells, keys = leaf(cells * scales[..., None]), None if keys is None else leaf(keys * scales)
        table = Memory(cells, cell_bias.detach(), keys, row_bias.detach())
        words = leaf(torch.randn(games, _TRIAL_WORDS, cells.shape[-1]))
        inputs = [t for t in (words, *first[:2], cells, keys, *trial.parameters()) if t is not None]
        fast, plain = (loop(trial, words, first, table, 0)[:3] for loop in (fast_loop, _plain_loop))
        arriving = [torch.randn_like(output) for output in plain]
        results = [
            (*outputs, *torch.autograd.grad(outputs, inputs, arriving, materialize_grads=True))
            for outputs in (fast, plain)
        ]
    except Exception as error:  # a layer or state that the loop does not know; true faults recur in `forward`
        warnings.warn(f"the fast loop cannot run this decoder, so autograd does: {error!r}", stacklevel=2)
        return False
    return all(torch.allclose(a, b, rtol=1e-6, atol=1e-8) for a, b in zip(*results, strict=True))
