import json
import sys

import pytest
import torch
from samples import untrained

from t2tlib import InputError
from t2tlib.bench.literal import LiteralNetwork
from t2tlib.bench.suite import benchmark, waits
from t2tlib.bench.timing import gigaflops, interleave, timed
from t2tlib.bench.workload import Workload
from t2tlib.config import make_config
from t2tlib.decoding.beam import beam_search
from t2tlib.model import torch_loop, unrolled

SMALL = Workload(games=5, players=3, words=12, vocabulary=20, seconds=0)


@pytest.mark.parametrize("system", ["full", "cc"])
def test_in_float32_the_rival_has_the_same_loss_gradients_and_text(system):
    corpus, model = untrained(system, bptt=20)
    ours = model.network.float()
    rival = LiteralNetwork.like(ours, corpus.vocabulary).eval()
    batch = corpus.batch([0, 7, 23])
    results = [(loss := net(*batch), *torch.autograd.grad(loss, net.parameters())) for net in (ours, rival)]
    torch.testing.assert_close(*results, rtol=1e-3, atol=1e-3)
    found = beam_search(ours, corpus.examples[:8], corpus.vocabulary, corpus.config)
    assert [best.words for best in found] == [rival.search(e, corpus.vocabulary) for e in corpus.examples[:8]]


def test_the_workload_has_the_stated_size():
    corpus = Workload().corpus(make_config("paper"))
    records, _ = corpus.batch(range(32))
    assert records.real_cells.sum((1, 2)).tolist() == [26 * 22 + 2 * 15] * 32
    assert {len(example.game.summary) for example in corpus.examples[:32]} == {340}
    assert (records.features != 0).all()
    assert 5000 < corpus.vocabulary.generated < 5200


def test_operations_in_place_are_counted():
    left, right, total = torch.ones(3, 4, 5), torch.ones(3, 5, 6), torch.ones(3, 4, 6)
    work = lambda: (total.baddbmm_(left, right), total[0].addmm_(left[0], right[0]), left[0] @ right[0])  # noqa: E731
    assert gigaflops(work) * 1e9 == pytest.approx(5 * 2 * 4 * 5 * 6)


def test_products_by_a_packed_matrix_are_counted():
    times = torch_loop._multiplier(torch.ones(512, 256), 6)
    assert gigaflops(lambda: times(torch.ones(2, 3, 256))) * 1e9 == pytest.approx(2 * 6 * 512 * 256)


@pytest.mark.parametrize(("seconds", "steps"), [(0, 1), (4, 3)])
def test_short_work_is_repeated(monkeypatch, seconds, steps):
    done = []
    monkeypatch.setattr("time.perf_counter", lambda: 1.5 * len(done))
    assert timed(lambda: done.append(1), 30, torch.device("cpu"), seconds)() == 20
    assert len(done) == steps


def test_rivals_take_turns():
    calls = iter(range(9))
    assert interleave({"a": calls.__next__, "b": calls.__next__}, 3, False) == {
        "a": [0, 2, 4],
        "b": [1, 3, 5],
    }


def test_the_command_reports_the_promised_keys(t2t, monkeypatch):
    monkeypatch.setattr("t2tlib.bench.suite.Workload", lambda: SMALL)
    status, out, _ = t2t("bench", "--quick", "--json", "--set", "width=8")
    report = json.loads(out)
    assert status == 0
    for key in ("train_vs_literal", "decode_vs_literal", "share_of_matmul"):
        assert 0 < report["ratios"][key]["low"] <= report[key] <= report["ratios"][key]["high"]
    assert "tokens/s" in t2t("bench", "--quick", "--set", "width=8")[1]


def test_ours_is_counted_and_timed_through_the_fast_loop(monkeypatch):
    verdicts, holds = [], unrolled.fast_loop_holds
    monkeypatch.setattr(unrolled, "fast_loop_holds", lambda *given: verdicts.append(holds(*given)) or True)
    benchmark(True, "cpu", None, {"width": 8}, SMALL, progress=False)
    assert set(verdicts) == {True}


def test_an_environment_without_opennmt_is_explained():
    with pytest.raises(InputError, match="No module named 'onmt'"):
        benchmark(True, "cpu", sys.executable, {"width": 8}, SMALL, progress=False)


def test_a_batch_larger_than_the_workload_is_refused():
    with pytest.raises(InputError, match="batch_size of at most 5"):
        benchmark(True, "cpu", None, {"batch_size": 6}, SMALL)


def test_the_notebook_runs(t2t, tmp_path):
    settings = "width=4 score_width=4 layers=1 min_length=5 max_length=5"
    assert t2t("run", "benchmark", "-p", "settings", settings, "--out", tmp_path)[0] == 0
    assert json.loads((tmp_path / "benchmark.json").read_text())["rates"]["train"]["unit"] == "tokens/s"
    assert "data:image/png" in (tmp_path / "benchmark.html").read_text()


def test_the_waits_for_one_game():
    report = waits("cpu", SMALL, history=12, settings={"width": 8}, rounds=1, progress=False)
    assert {"what_if", "what_if_guarded", "generate_command", "inspect_command"} < report["rates"].keys()
    assert all(rate["median"] > 0 and rate["unit"] == "s" for rate in report["rates"].values())
    assert report["ratios"]["decode_one_vs_literal"]["median"] > 0
