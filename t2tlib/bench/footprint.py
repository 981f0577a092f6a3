"""Peak memory and growth with the data. Each measurement has a fresh process, since a peak never falls."""

import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import torch

from t2tlib.bench.workload import Workload
from t2tlib.config import Config, make_config
from t2tlib.data.splits import Splits
from t2tlib.domains.basketball.league import simulate
from t2tlib.training.distributed import Processes
from t2tlib.training.learner import Learner, Step
from t2tlib.training.machine import tuned_for_training
from t2tlib.training.train import train

Figures = dict[str, float]


def in_fresh_process(measure: Callable[..., Figures], *arguments: Any) -> Figures:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(measure, *arguments).result()


def _peak_megabytes() -> float:
    if sys.platform == "linux":  # getrusage would report the parent's peak too
        status = Path("/proc/self/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) * 1024 / 1e6
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return float("nan")


def training_peak(workload: Workload, config: Config, device: torch.device) -> Figures:
    """Three steps on `workload`."""
    with tuned_for_training(device):
        learner = Learner(workload.corpus(config), Processes(device))
        step = Step(0, list(range(workload.games)), 1, 0.0, False)
        for _ in range(3):
            learner.take(step, learner.prepare(step))
    on_gpu = {"gpu_peak_mb": torch.cuda.max_memory_allocated(device) / 1e6} if device.type == "cuda" else {}
    return {"peak_mb": _peak_megabytes(), **on_gpu}


def one_epoch(seasons: int, device: torch.device) -> Figures:
    """An epoch of the tiny preset on so many simulated seasons, from the games to the saved run."""
    before = _peak_megabytes()
    games = simulate(seasons)
    games_mb, start = _peak_megabytes() - before, time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        config = make_config("tiny", settings={"epochs": 1})
        train(Splits(games[8:], games[:8]), folder, config, device=device, progress=False)
    seconds = time.perf_counter() - start
    return {"games": len(games), "seconds": seconds, "games_mb": games_mb, "peak_mb": _peak_megabytes()}
