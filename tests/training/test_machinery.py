"""The parts that exist for speed change no result."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from samples import SMALL, small_config, small_splits, untrained
from systems import SYSTEMS

import t2tlib
from t2tlib.decoding import beam
from t2tlib.domains.basketball.schema import BASKETBALL
from t2tlib.training.corpus import Corpus
from t2tlib.training.distributed import Processes
from t2tlib.training.learner import Learner, Step
from t2tlib.training.machine import mixed_precision

SPLITS = small_splits()
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
DEVICES = ["cpu", pytest.param("cuda", marks=needs_gpu)]


def loss_and_gradients(network, batch):
    torch.manual_seed(0)
    loss = network.train()(*(part.to(network.device) for part in batch))
    return loss.detach().clone(), [g.clone() for g in torch.autograd.grad(loss, network.parameters())]


def test_two_processes_learn_what_one_does(tmp_path):
    # Batches of 23 and 1: uneven shares, then a process without any game.
    settings = SMALL | {
        "epochs": 2,
        "batch_size": 23,
        "optimizer": "adagrad",
        "person_dropout": 0,
        "group_dropout": 0,
    }
    for name in ("train", "valid"):
        t2tlib.save_games(getattr(SPLITS, name), tmp_path / f"data/{name}.json")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
    command += [f"--master-port={port}", "-m", "t2tlib", "train", "--preset=tiny", "--device=cpu"]
    command += [
        f"--data={tmp_path / 'data'}",
        f"--out={tmp_path / 'two'}",
        *(f"--set={k}={v}" for k, v in settings.items()),
    ]
    loopback = {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}
    result = subprocess.run(command, env=os.environ | loopback, capture_output=True, text=True, timeout=300)
    assert result.stdout == f"{tmp_path / 'two'}\n", result.stderr

    one = t2tlib.train(SPLITS, tmp_path / "one", small_config(**settings), device="cpu", progress=False)
    two = t2tlib.Run(tmp_path / "two")
    torch.testing.assert_close(
        load_file(two.checkpoint_file), load_file(one.checkpoint_file), atol=1e-6, rtol=1e-4
    )
    for key in ("train_loss", "valid_loss"):
        assert [entry[key] for entry in two.log()] == pytest.approx(
            [entry[key] for entry in one.log()], rel=1e-5
        )


def test_a_whole_step_reads_nothing_back_from_the_device(monkeypatch):
    """Meta tensors have no values, so any look at one would raise."""
    monkeypatch.setattr("t2tlib.model.unrolled.fast_loop_holds", lambda *given: True)  # it needs numbers
    learner = Learner(
        Corpus(SPLITS, BASKETBALL, small_config(optimizer="adagrad")), Processes(torch.device("meta"))
    )
    step = Step(0, [0, 1], 1, 0.0, False)
    assert learner.take(step, learner.prepare(step)).device.type == "meta"


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("system", SYSTEMS)
def test_bfloat16_stays_close_to_float32(system, device):
    learner = Learner(
        Corpus(SPLITS, BASKETBALL, small_config(system, width=32)), Processes(torch.device(device))
    )
    batch = learner.corpus.batch([0, 7, 23])
    loss, gradients = loss_and_gradients(learner.network, batch)
    with mixed_precision("bfloat16", torch.device(device)):
        torch.manual_seed(0)
        mixed = learner.network(*(part.to(device) for part in batch))
    assert mixed != loss
    assert mixed.item() == pytest.approx(loss.item(), rel=0.01)
    flat = [
        torch.cat([g.flatten() for g in gs])
        for gs in (gradients, torch.autograd.grad(mixed, learner.network.parameters()))
    ]
    assert torch.cosine_similarity(*flat, dim=0) > 0.999


def test_the_decoder_step_compiles_as_one_graph_and_writes_the_same(monkeypatch):
    compile_ = torch.compile
    monkeypatch.setattr(
        torch, "compile", lambda step, **given: compile_(step, **given, backend="aot_eager", fullgraph=True)
    )
    _, model = untrained()
    plain, compiled = (model.describe_all(SPLITS.valid[:2], compile=flag) for flag in (False, True))
    assert [summary.tokens for summary in compiled] == [summary.tokens for summary in plain]


def test_looking_for_finished_games_less_often_changes_no_text(monkeypatch):
    model = t2tlib.load_model(Path(__file__).parent / "format-1", "cpu")
    each_word = [summary.tokens for summary in model.describe_all(SPLITS.games)]
    assert len(set(map(len, each_word))) > 1
    monkeypatch.setitem(beam._LOOK_EVERY, "cpu", 16)
    assert [summary.tokens for summary in model.describe_all(SPLITS.games)] == each_word
