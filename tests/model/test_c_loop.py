"""The loops in C give the losses and gradients of those in torch."""

import platform
import shutil
from functools import cache

import pytest
import torch
from samples import small_config, small_splits

import t2tlib
from t2tlib.domains.basketball.schema import BASKETBALL
from t2tlib.errors import InputError
from t2tlib.model import c_loop
from t2tlib.training.corpus import Corpus
from t2tlib.training.distributed import Processes
from t2tlib.training.learner import Learner
from t2tlib.training.machine import mixed_precision

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="no C compiler")


def gradients(system="full", games=7, precision="float32", change=lambda network: None, **settings):
    corpus = Corpus(small_splits(), BASKETBALL, small_config(system, **{"width": 32} | settings))
    network = Learner(corpus, Processes(torch.device("cpu"))).network.train()
    with torch.no_grad():
        for parameter in network.parameters():
            parameter.normal_(std=0.2)
        change(network)
    with mixed_precision(precision, network.device):
        loss = network(*corpus.batch(range(games)))
    return loss.detach(), *torch.autograd.grad(loss, network.parameters())


def assert_same(tolerance=1e-3, **settings):
    in_c, in_torch = (gradients(c_loop=on, **settings) for on in (True, False))
    assert not all(map(torch.equal, in_c, in_torch)), "the same loop ran twice"
    for ours, theirs in zip(in_c, in_torch, strict=True):
        assert (ours - theirs).norm() <= tolerance * theirs.norm() + 1e-6


@pytest.mark.parametrize("system", ["full", "cc", "ncp", "opatt", "del"])
def test_every_kind_of_attention(system):
    assert_same(system=system, layers=2, dropout=0.3, bptt=7)


@pytest.mark.parametrize(("games", "layers", "bptt"), [(1, 1, 0), (6, 3, 1), (13, 2, 1000)])
def test_any_number_of_games_layers_and_blocks(games, layers, bptt):
    assert_same(games=games, layers=layers, bptt=bptt)


def test_a_table_in_bfloat16():
    assert_same(0.03, precision="bfloat16", width=64)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the flags are those of x86")
@pytest.mark.parametrize("without", ["avx512f", "avx"])
def test_narrower_registers(without, monkeypatch):
    monkeypatch.setenv("CC", f"cc -mno-{without}")
    monkeypatch.setattr(c_loop, "_library", cache(c_loop._library.__wrapped__))
    assert_same()


def test_saturated_gates_and_sharp_attention():
    def sharpen(network):
        network.decoder.lstm[0].bias_ih[::3] *= 1000
        network.decoder.cell_query.weight *= 30

    assert_same(0.01, change=sharpen, bptt=3)


def test_a_broken_weight_shows_in_the_loss():
    def broken(network):
        network.decoder.lstm[0].weight_hh[0, 0] = torch.nan

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("t2tlib.model.unrolled.fast_loop_holds", lambda *given: True)
        assert gradients(c_loop=True, change=broken)[0].isnan()


def test_only_training_needs_a_compiler(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="multiple of 32, not 24"):
        gradients(c_loop=True, width=24)
    config, splits = small_config(width=32, c_loop=True, max_steps=2), small_splits()
    run = t2tlib.train(splits, tmp_path, config, device="cpu", progress=False)
    c_loop._library.cache_clear()
    monkeypatch.setenv("CC", "no-such-compiler")
    assert t2tlib.load_model(run).describe(splits.valid[0]).trace.alpha[0].sum() == pytest.approx(1)
    with pytest.raises(InputError, match=r"needs GCC or Clang.*no-such-compiler"):
        gradients(c_loop=True)
