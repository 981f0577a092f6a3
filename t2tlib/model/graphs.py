"""CUDA graphs for the decoder's loop, which on a GPU waits on kernel launches rather than on arithmetic.

`torch.cuda.make_graphed_callables` does not serve here. It keeps a copy of every input, output and gradient
for each shape, and its capture fails when another thread pins the next batch.
"""

import gc
from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager
from typing import Any

import torch
from torch import Tensor
from torch.autograd.function import once_differentiable

Loop = Callable[..., tuple[Tensor, ...]]


class Graphs:
    """One captured loop per shape of its arguments. Only one runs at a time, so they share their memory."""

    def __init__(self, coarse: bool = False) -> None:
        self.coarse = coarse
        """Whether to pad more, for fewer shapes: a capture stalls all that the GPU is doing."""
        self.captured: dict[Hashable, Loop] = {}
        self._spaces: dict[torch.device, _Space] = {}

    def run(self, loop: Loop, *arguments: Any) -> tuple[Tensor, ...]:
        """`loop(*arguments)`, for a loop that draws no random numbers."""
        places = [place for place, argument in enumerate(arguments) if isinstance(argument, Tensor)]
        key = tuple(
            (a.shape, a.dtype, a.device, a.requires_grad) if isinstance(a, Tensor) else a for a in arguments
        )
        tensors = tuple(arguments[place] for place in places)
        if key not in self.captured:
            fixed = [None if isinstance(argument, Tensor) else argument for argument in arguments]

            def of_tensors(*given: Tensor) -> tuple[Tensor, ...]:
                by_place = dict(zip(places, given, strict=True))
                return loop(*(by_place.get(place, value) for place, value in enumerate(fixed)))

            self.captured[key] = capture(of_tensors, tensors, self._spaces)
        return self.captured[key](*tensors)


def capture(
    loop: Loop, samples: tuple[Tensor, ...], spaces: "dict[torch.device, _Space] | None" = None
) -> Loop:
    """`loop`'s forward and backward passes as two graphs that replay on inputs shaped like `samples`.
    Loops that are captured with the same `spaces` share their memory."""
    if not _can_capture(samples[0].device) or not any(sample.requires_grad for sample in samples):
        return loop
    device, spaces = samples[0].device, {} if spaces is None else spaces
    with torch.cuda.device(device):
        if device not in spaces:
            spaces[device] = _Space(loop, samples)
        passes = _Passes(loop, samples, spaces[device])
    return lambda *inputs: _Replayed.apply(passes, *inputs)


def _can_capture(device: torch.device) -> bool:
    return device.type == "cuda"


def _capturing_stream() -> torch.cuda.Stream:
    """A graph keeps the cuBLAS workspace of the stream that captured it, so runs that overlap must each
    capture on their own. The default stream cannot capture."""
    current = torch.cuda.current_stream()
    return torch.cuda.Stream() if current == torch.cuda.default_stream() else current


class _Space:
    """The memory of several graphs: a pool for their working, and buffers for what goes in and out."""

    def __init__(self, loop: Loop, samples: Sequence[Tensor]) -> None:
        self.pool, self.stream = torch.cuda.graph_pool_handle(), _capturing_stream()
        self.buffers: dict[Hashable, Tensor] = {}
        self.holds: object = None  # the call whose forward pass left its working in the pool
        gc.collect()  # a graph that the collector destroys during a capture would spoil that capture
        torch.cuda.synchronize()
        with torch.cuda.stream(self.stream):  # cuBLAS cannot set itself up during a capture
            inputs = [sample.detach().requires_grad_(sample.requires_grad) for sample in samples]
            outputs = loop(*inputs)
            _gradients(outputs, inputs, outputs)
        torch.cuda.synchronize()

    def recording(self, graph: torch.cuda.CUDAGraph) -> AbstractContextManager[None]:
        return torch.cuda.graph(graph, self.pool, self.stream, capture_error_mode="thread_local")

    def hold(self, role: str, tensors: Sequence[Tensor]) -> list[Tensor]:
        """Copies at fixed addresses. A buffer that is outgrown lives on in the graphs that use it."""
        copies = []
        for place, tensor in enumerate(tensors):
            key, size = (role, place, tensor.dtype), tensor.numel()
            if key not in self.buffers or len(self.buffers[key]) < size:
                self.buffers[key] = tensor.new_empty(size * (2 if key in self.buffers else 1))
            copies.append(self.buffers[key][:size].view(tensor.shape).copy_(tensor.detach()))
        return copies


class _Passes:
    def __init__(self, loop: Loop, samples: Sequence[Tensor], space: _Space) -> None:
        self.space, self.inputs = space, space.hold("input", samples)
        self.onwards, self.backwards = torch.cuda.CUDAGraph(), torch.cuda.CUDAGraph()
        leaves = [
            held.detach().requires_grad_(sample.requires_grad)
            for held, sample in zip(self.inputs, samples, strict=True)
        ]
        with space.recording(self.onwards):
            outputs = loop(*leaves)
            self.outputs = space.hold("output", outputs)
        self.arriving = space.hold("arriving", outputs)
        with space.recording(self.backwards):
            self.gradients = space.hold("gradient", _gradients(outputs, leaves, self.arriving))

    def forward(self, call: object, inputs: Sequence[Tensor]) -> None:
        _copy(self.inputs, inputs)
        self.onwards.replay()
        self.space.holds = call

    def backward(self, arriving: Sequence[Tensor]) -> None:
        _copy(self.arriving, arriving)
        self.backwards.replay()
        self.space.holds = None


class _Replayed(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, passes: _Passes, *inputs: Tensor) -> tuple[Tensor, ...]:
        ctx.passes, ctx.call = passes, object()
        ctx.save_for_backward(*inputs)
        passes.forward(ctx.call, inputs)
        return tuple(output.clone() for output in passes.outputs)

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, *arriving: Tensor) -> tuple[Tensor | None, ...]:
        if ctx.passes.space.holds is not ctx.call:  # another pass has used the memory since
            ctx.passes.forward(ctx.call, ctx.saved_tensors)
        ctx.passes.backward(arriving)
        gradients = iter(ctx.passes.gradients)
        return tuple(next(gradients).clone() if needed else None for needed in ctx.needs_input_grad)


def _gradients(
    outputs: Sequence[Tensor], inputs: Sequence[Tensor], arriving: Sequence[Tensor]
) -> tuple[Tensor, ...]:
    wanted = [tensor for tensor in inputs if tensor.requires_grad]
    return torch.autograd.grad(outputs, wanted, [a.detach() for a in arriving], materialize_grads=True)


def _copy(targets: Sequence[Tensor], sources: Sequence[Tensor]) -> None:
    for target, source in zip(targets, sources, strict=True):
        target.copy_(source)
