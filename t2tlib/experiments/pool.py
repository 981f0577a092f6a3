"""Runs experiments as papermill notebooks on Dask."""

import json
import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import dask.config
from dask.system import CPU_COUNT
from distributed import Client, KilledWorker, LocalCluster, as_completed
from filelock import FileLock, Timeout

from t2tlib.errors import InputError
from t2tlib.experiments.experiment import Experiment
from t2tlib.experiments.result import Result
from t2tlib.lab.batch import run_notebook
from t2tlib.lab.workspace import packaged_notebooks

_CONNECT_SECONDS = 10
_ORPHAN_SECONDS = 10  # a killed worker's kernel needs a moment to notice, and to free its run
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS")
_LOCAL_POOL = {
    # Dask would set its own thread limits in the caller's environment too, and leave them there.
    "distributed.nanny.pre-spawn-environ": {},
    # A worker only waits for its kernel, and watching it wait would take time from the training.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "500ms",
    "distributed.admin.system-monitor.interval": "5s",
}


def perform(experiment: Experiment, data: str) -> str | None:
    """A worker's task. Returns why the run failed, if it did. The run has a kernel of its own, so its crash
    ends no other, and Dask may start it again: it goes on from what its folder holds."""
    folder, file = Path(experiment.out), experiment.result_file
    parameters = json.loads(json.dumps(vars(experiment))) | {"progress": False}  # papermill takes no tuples
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".sweep.lock"):  # a second sweep waits, then finds the run finished
            if file.exists() and Result.read(file).completes(experiment, data):
                return None
            with suppress(Timeout), FileLock(folder / ".lock", timeout=_ORPHAN_SECONDS):
                pass
            run_notebook(str(packaged_notebooks()["experiment"]), parameters, folder, as_page=False)
    except (InputError, OSError) as error:
        return str(error)
    return None


def perform_all(
    experiments: Sequence[Experiment], data: str, scheduler: str | None, workers: int | None
) -> Iterator[tuple[int, str | None]]:
    """As each experiment ends: its place in `experiments`, and why it failed if it did."""
    with _remote(scheduler) if scheduler else _local(workers, experiments) as client:
        places = {
            client.submit(perform, experiment, data, pure=False, priority=-place): place
            for place, experiment in enumerate(experiments)
        }
        for future in as_completed(places, loop=client.loop):
            try:
                failure = future.result()
            except KilledWorker:
                failure = "every worker that took it died; it may need more memory"
            except Exception as error:  # the scheduler is gone, or a worker lacks t2tlib
                failure = f"{type(error).__name__}: {error}"
            yield places[future], failure


@contextmanager
def _remote(address: str) -> Iterator[Client]:
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"{address}: no Dask scheduler answers there ({error})") from None
    with client:
        yield client


@contextmanager
def _local(workers: int | None, experiments: Sequence[Experiment]) -> Iterator[Client]:
    """The workers share the cores, unless OMP_NUM_THREADS says otherwise. They listen on loopback only."""
    from t2tlib.model.devices import choose_device  # the workers import this module, and need no torch

    workers = workers or (CPU_COUNT if choose_device(experiments[0].device).type == "cpu" else 1)
    count = min(workers, len(experiments))
    threads = os.environ.get("OMP_NUM_THREADS") or str(max(1, CPU_COUNT // count))
    with (
        dask.config.set(_LOCAL_POOL),
        LocalCluster(
            n_workers=count,
            threads_per_worker=1,
            memory_limit=0,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.CRITICAL,
            env=dict.fromkeys(_THREAD_VARIABLES, threads),
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client
