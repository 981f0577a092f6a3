"""Runs that share a process. The lanes here are imitations; on a GPU they are streams."""

import time
import weakref
from contextlib import contextmanager

import pytest
import torch
from safetensors.torch import load_file
from samples import small_config, small_splits

import t2tlib
from t2tlib.training import together
from t2tlib.training.corpus import corpus_key, make_corpus
from t2tlib.training.learner import Learner
from t2tlib.training.together import interleave, train_together


class Slow:
    """Is busy for so many looks after each step."""

    current = None

    def __init__(self, looks):
        self.looks, self.left = looks, 0

    def is_idle(self):
        self.left = max(0, self.left - 1)
        return not self.left

    @contextmanager
    def entered(self):
        assert not self.left
        Slow.current, self.left = self, self.looks
        yield


def test_a_busy_lane_holds_up_no_other_and_a_failure_ends_one_job():
    taken = []

    def job(name, steps, fails=False):
        for _ in range(steps):
            taken.append((name, Slow.current))
            yield
        if fails:
            raise ValueError(name)

    slow, quick = Slow(20), Slow(1)
    ended = list(interleave([job("a", 2), job("b", 3, fails=True), job("c", 2)], [slow, quick]))
    assert ended == [(1, "b"), (2, None), (0, None)]
    assert taken == [("a", slow), *[("b", quick)] * 3, *[("c", quick)] * 2, ("a", slow)]


@pytest.mark.parametrize("fails", [True, False])
def test_a_run_is_gone_before_the_next_takes_its_lane(fails):
    class Graph:
        pass

    alive = weakref.WeakSet()

    def job():
        assert not alive
        graph = Graph()
        graph.cycle = graph
        alive.add(graph)
        yield
        if fails:
            raise ValueError("out of memory")

    cause = "out of memory" if fails else None
    assert list(interleave([job(), job()], [Slow(1)])) == [(0, cause), (1, cause)]


def test_a_lane_that_fails_ends_its_own_job_alone():
    class Broken(Slow):
        def is_idle(self):
            raise RuntimeError("CUDA error")

    def jobs():
        return [(None for _ in range(2)) for _ in range(3)]

    assert list(interleave(jobs(), [Broken(1), Slow(1)])) == [(0, "CUDA error"), (1, None), (2, None)]
    assert [place for place, failure in interleave(jobs(), [Broken(1)]) if failure] == [0, 1, 2]


def test_a_run_s_minutes_leave_out_the_others(tmp_path, monkeypatch):
    clock, take = [0], Learner.take

    def slow(learner, *arguments):
        clock[0] += learner.config.seed
        return take(learner, *arguments)

    monkeypatch.setattr(Learner, "take", slow)
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    runs = [(tmp_path / str(seed), small_config(epochs=1, seed=seed)) for seed in (1, 100)]
    list(train_together(small_splits(), runs, 2, "cpu"))
    assert [t2tlib.Run(folder).log()[-1]["seconds"] for folder, _ in runs] == [3, 300]


def test_runs_that_train_together_end_as_they_would_alone(tmp_path, monkeypatch):
    splits, built = small_splits(), []
    changes = {"seed": 2, "dropout": 0.2}, {"person_dropout": 0.6, "batch_size": 5}, {"time": False}
    configs = [small_config(epochs=2, **own) for own in changes]
    runs = [(tmp_path / str(place), config) for place, config in enumerate(configs)]
    monkeypatch.setattr(together, "make_corpus", lambda *given: built.append(1) or make_corpus(*given))

    broken = train_together(splits, runs, 2, "cpu")
    assert next(broken) == (0, None)
    broken.close()  # which must free the other runs' locks
    assert len(built) == 1
    assert sorted(train_together(splits, runs, 2, "cpu")) == [(0, None), (1, None), (2, None)]
    for folder, config in runs:
        alone = t2tlib.train(splits, folder / "alone", config, device="cpu", progress=False)
        torch.testing.assert_close(
            load_file(t2tlib.Run(folder).checkpoint_file), load_file(alone.checkpoint_file), rtol=0, atol=0
        )


@pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
def test_streams_give_the_losses_of_one_run_at_a_time(tmp_path):
    splits = small_splits()
    runs = [(tmp_path / system, small_config(system, epochs=2)) for system in ("full", "cc", "ncp", "plus")]
    assert [error for _, error in train_together(splits, runs, 4, "cuda")] == [None] * 4
    for folder, config in runs:
        alone = t2tlib.train(splits, folder / "alone", config, device="cuda", progress=False)
        assert t2tlib.Run(folder).log()[-1]["valid_loss"] == pytest.approx(
            alone.log()[-1]["valid_loss"], rel=1e-2
        )


def test_the_key_covers_every_setting_that_a_corpus_reads():
    read, config, splits = set(), small_config("plus", valid_games=2), small_splits()

    class Spy:
        def __getattr__(self, name):
            read.add(name)
            return getattr(config, name)

    corpus_key(Spy())
    keyed = set(read)
    make_corpus(splits, Spy())
    assert read == keyed
