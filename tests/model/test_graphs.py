"""Captured loops give the plain loop's gradients: on a GPU, and on a CPU with tapes in place of graphs."""

from contextlib import contextmanager, nullcontext

import pytest
import torch
from samples import small_config, small_splits
from systems import corpus_of, random_model
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from t2tlib.domains.basketball.schema import BASKETBALL
from t2tlib.model import graphs
from t2tlib.training.corpus import Corpus


def tensors_in(*trees):
    return [leaf for leaf in tree_leaves(trees) if isinstance(leaf, torch.Tensor)]


class Tape(TorchDispatchMode):
    """As unforgiving as a CUDA graph: it replays operations on the tensors that it first saw, a capture
    computes nothing, and a replay spoils what other graphs of the pool had worked out."""

    def __init__(self):
        super().__init__()
        self.calls, self.made = [], []

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        assert operation is not torch.ops.aten._local_scalar_dense.default, "a capture cannot read a value"
        result = operation(*args, **(kwargs or {}))
        given = {tensor.untyped_storage().data_ptr() for tensor in tensors_in(args, kwargs)}
        new = [t.data for t in tensors_in(result) if t.untyped_storage().data_ptr() not in given]
        if new or operation._schema.is_mutable:
            self.calls.append((operation, args, kwargs or {}, new))
        self.made += new
        return result

    def spoil(self):
        for tensor in self.made:
            tensor.fill_(torch.nan if tensor.is_floating_point() else 0)

    @torch.no_grad()
    def replay(self):
        place = self.pool.index(self)
        for other in {*self.pool} - {self, self.pool[place - place % 2]}:  # a backward pass reads its forward
            other.spoil()
        for operation, args, kwargs, new in self.calls:
            for target, value in zip(new, tensors_in(operation(*args, **kwargs)), strict=False):
                target.copy_(value)


@contextmanager
def taping(tape, pool, stream, capture_error_mode):
    tape.pool = pool
    pool.append(tape)
    with tape:
        yield
    tape.spoil()


@pytest.fixture(params=["cpu", "cuda"])
def device(request, monkeypatch):
    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("no GPU")
    if request.param == "cpu":
        monkeypatch.setattr(graphs, "_can_capture", lambda device: True)
        stand_ins = {"CUDAGraph": Tape, "graph": taping, "graph_pool_handle": list, "Stream": object}
        stand_ins |= {"device": nullcontext, "stream": nullcontext, "synchronize": lambda: None}
        stand_ins |= dict.fromkeys(("current_stream", "default_stream"), int)
        for name, stand_in in stand_ins.items():
            monkeypatch.setattr(torch.cuda, name, stand_in)
    return request.param


def gradients(network, corpus, *batches):
    torch.manual_seed(0)
    loss = sum(network.train()(*(part.to(network.device) for part in corpus.batch(b))) for b in batches)
    return loss.detach(), torch.autograd.grad(loss, network.parameters())


@pytest.mark.parametrize("system", ["full", "cc", "ncp", "opatt", "del"])
def test_the_captured_loop_equals_the_plain_one(system, device):
    corpus = Corpus(small_splits(), BASKETBALL, small_config(system, bptt=7))
    plain, captured = (random_model(corpus).network.to(device) for _ in range(2))
    captured.graphs = graphs.Graphs()
    for games in ([0, 1], [2, 3], [7, 23], [0, 1]):
        torch.testing.assert_close(gradients(captured, corpus, games), gradients(plain, corpus, games))
        for parameter in (*plain.parameters(), *captured.parameters()):
            parameter.data *= 0.9
    assert len(captured.graphs.captured) == 2


def test_several_captured_passes_may_wait_for_one_backward_pass(device):
    corpus, batches = corpus_of("full"), ([0, 1], [2, 3], [7, 22, 23], [4])
    plain, captured = (random_model(corpus).network.to(device) for _ in range(2))
    captured.graphs = graphs.Graphs()
    torch.testing.assert_close(gradients(captured, corpus, *batches), gradients(plain, corpus, *batches))
