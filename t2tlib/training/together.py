"""Many runs at once on one GPU.

One run at a small batch is a chain of tiny kernels that leaves most of the card idle, and separate processes
only take turns on it. Here each run has a stream of its own, and one thread gives a run its next step
whenever its stream is idle. Threads would share the random generator and spoil the capture of graphs.
"""

import gc
import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext

import torch

from t2tlib.config import Config
from t2tlib.data.splits import Splits
from t2tlib.io.files import PathLike
from t2tlib.model.devices import choose_device
from t2tlib.runs.run import Run
from t2tlib.training.corpus import Corpus, corpus_key, make_corpus
from t2tlib.training.distributed import Processes
from t2tlib.training.machine import tuned_for_training
from t2tlib.training.train import trainer_of

MOST_AT_ONCE = 32  # torch hands out this many streams before it repeats one
_PAUSE = 0.0002  # seconds, when every stream is busy

Job = Generator[None, None, None]
"""Queues one more step each time that it is advanced."""


class Lane:
    """Where one run at a time queues its work. On a CPU it is always idle."""

    def __init__(self, device: torch.device) -> None:
        self._stream = torch.cuda.Stream(device) if device.type == "cuda" else None

    def is_idle(self) -> bool:
        return self._stream is None or self._stream.query()

    def entered(self) -> AbstractContextManager[object]:
        return torch.cuda.stream(self._stream) if self._stream else nullcontext()


def interleave(jobs: Sequence[Job], lanes: Sequence[Lane]) -> Iterator[tuple[int, str | None]]:
    """As each job ends: its place in `jobs`, and why it failed if it did. The next job takes over its lane,
    unless the lane itself has failed. Jobs for which no lane is left fail too."""
    waiting, running, lanes = deque(range(len(jobs))), dict[Lane, int](), list(lanes)
    while lanes and (waiting or running):
        all_busy = True
        for lane in list(lanes):
            if lane not in running and waiting:
                running[lane] = waiting.popleft()
            if lane not in running:
                continue
            is_idle = False
            try:
                if is_idle := lane.is_idle():
                    all_busy = False
                    with lane.entered():
                        next(jobs[running[lane]])
                continue
            except StopIteration:
                failure = None
            except Exception as error:  # only its text is kept, since its traceback holds the run's graphs
                failure = str(error) or type(error).__name__
            if not is_idle:
                lanes.remove(lane)
            # Destroying a graph frees its stream's cuBLAS workspace (pytorch issue 193402), so this run's
            # must be gone before the next one captures its own there.
            jobs[running[lane]].close()
            gc.collect()
            yield running.pop(lane), failure
        if all_busy:
            time.sleep(_PAUSE)
    yield from ((place, "every stream of the GPU has failed") for place in waiting)


def train_together(
    splits: Splits, runs: Sequence[tuple[PathLike, Config]], at_once: int, device: str | torch.device = "auto"
) -> Iterator[tuple[int, str | None]]:
    """Starts or resumes a run in each folder, as `train` would, and yields as `interleave` does."""
    target, corpora = choose_device(device), dict[tuple[object, ...], Corpus]()

    def shared_corpus(splits: Splits, config: Config) -> Corpus:
        if (key := corpus_key(config)) not in corpora:
            corpora[key] = make_corpus(splits, config)
        return corpora[key].configured(config)

    def job(out: PathLike, config: Config) -> Job:
        with trainer_of(splits, Run(out), config, Processes(target), True, shared_corpus) as make:
            if make:
                trainer = make()
                if graphs := getattr(trainer.learner.network, "graphs", None):
                    graphs.coarse = True
                yield from trainer.steps(show=False)

    with tuned_for_training(target), ExitStack() as unlocking:
        jobs = [job(out, config) for out, config in runs]
        for each in jobs:
            unlocking.callback(each.close)
        yield from interleave(jobs, [Lane(target) for _ in range(min(at_once, MOST_AT_ONCE))])
    torch.cuda.empty_cache()
