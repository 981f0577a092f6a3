"""A GPU gives the CPU's results. These tests are skipped without one."""

import pytest
import torch
from samples import small_config, small_splits
from systems import GAME, GAMES, SYSTEMS, corpus_of, random_model

import t2tlib

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
EVERY_SYSTEM = (*SYSTEMS, "cnn", "sa", "mhsa")
SPLITS = small_splits()


def loss_of(network, corpus, games):
    return network(*(part.to(network.device) for part in corpus.batch(games)))


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_gradients_texts_and_explanations_agree_with_the_cpu(system):
    corpus = corpus_of(system)

    def results(device):
        model = random_model(corpus)
        network = model.network.to(device)
        loss = loss_of(network, corpus, [0, 7, 23])
        gradients = torch.autograd.grad(loss, network.parameters(), materialize_grads=True)
        summary = model.describe(GAME, GAMES)
        maps = summary.trace.alpha, summary.attribution(3, steps=4, occlusions=4).integrated_gradients
        texts = [each.tokens for each in (summary, *model.describe_all(GAMES[20:], GAMES))]
        return texts, [*(gradient.cpu() for gradient in gradients), *(each.values for each in maps)]

    on_cpu, on_cuda = results("cpu"), results("cuda")
    assert on_cuda[0] == on_cpu[0]
    torch.testing.assert_close(on_cuda[1], on_cpu[1], atol=1e-5, rtol=1e-5)


@pytest.mark.parametrize("precision", ["float32", "bfloat16"])
@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_a_run_learns_on_a_gpu_and_goes_on_without_one(system, precision, tmp_path):
    config = small_config(system, precision=precision, dropout=0.1, epochs=4)
    t2tlib.train(SPLITS, tmp_path, config.replace(max_steps=9), device="cuda", progress=False)
    assert t2tlib.load_model(tmp_path, "cuda").describe(GAME, GAMES).tokens
    log = t2tlib.train(SPLITS, tmp_path, config, resume=True, device="cpu", progress=False).log()
    assert [entry["step"] for entry in log] == [3, 6, 9, 12]
    assert log[2]["valid_loss"] < log[0]["valid_loss"]


def test_graphs_change_no_loss_in_training(tmp_path):
    runs = (
        t2tlib.train(SPLITS, tmp_path / str(on), small_config(cuda_graphs=on), device="cuda", progress=False)
        for on in (True, False)
    )
    with_graphs, without = ([entry["valid_loss"] for entry in run.log()] for run in runs)
    assert with_graphs == pytest.approx(without, rel=1e-3)


def test_a_compiled_search_writes_the_same():
    model = random_model(corpus_of("full"))
    model.network.to("cuda")
    plain, compiled = (model.describe_all(GAMES[20:], GAMES, compile=on) for on in (False, True))
    assert [summary.tokens for summary in compiled] == [summary.tokens for summary in plain]
