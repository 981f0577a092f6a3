"""Many runs at once on one GPU.

One run at a small batch is a chain of tiny kernels that leaves most of the card idle, and separate processes
only take turns on it. Here each run has a stream of its own, and one thread gives a run its next step
whenever its stream is idle. Threads would share the random generator and spoil the capture of graphs.
"""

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
from t2tlib.training.corpus import Corpus, corpus_key
from t2tlib.training.distributed import Processes
from t2tlib.training.loop import trainer_of
from t2tlib.training.machine import tuned_for_training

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


def interleave(jobs: Sequence[Job], lanes: Sequence[Lane]) -> Iterator[tuple[int, Exception | None]]:
    """As each job ends: its place in `jobs`, and what it raised. The next job takes over its lane."""
    waiting, running = deque(range(len(jobs))), dict[Lane, int]()
    while waiting or running:
        idle = [lane for lane in lanes if (waiting or lane in running) and lane.is_idle()]
        if not idle:
            time.sleep(_PAUSE)
        for lane in idle:
            if lane not in running and waiting:
                running[lane] = waiting.popleft()
            if lane in running:
                try:
                    with lane.entered():
                        next(jobs[running[lane]])
                except Exception as error:
                    yield running.pop(lane), None if isinstance(error, StopIteration) else error


def train_together(
    splits: Splits, runs: Sequence[tuple[PathLike, Config]], at_once: int, device: str | torch.device = "auto"
) -> Iterator[tuple[int, Exception | None]]:
    """Starts or resumes a run in each folder, as `train` would, and yields as `interleave` does."""
    target, corpora = choose_device(device), dict[tuple[object, ...], Corpus]()

    def shared_corpus(splits: Splits, config: Config) -> Corpus:
        if (key := corpus_key(config)) not in corpora:
            corpora[key] = Corpus(splits, splits.schema, config)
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
