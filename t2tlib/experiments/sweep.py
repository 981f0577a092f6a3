"""Runs what a sweep still lacks, and keeps its report up to date."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from t2tlib.domains.basketball.league import simulated_splits
from t2tlib.domains.reading import load_splits
from t2tlib.errors import InputError
from t2tlib.experiments.archive import Archive, read_results
from t2tlib.experiments.experiment import data_digest
from t2tlib.experiments.report import FILES, Report, report_folder
from t2tlib.experiments.result import Result
from t2tlib.experiments.sweep_file import REPORT, Entry, Sweep
from t2tlib.io.files import PathLike

_SCORING_AT_ONCE = 4


@dataclass(frozen=True)
class Outcome:
    report: Report
    page: Path
    failures: Mapping[str, str]
    """Why each failed run failed, by name."""


def run_sweep(
    sweep: Sweep,
    report: PathLike | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
    together: int | None = None,
) -> Outcome:
    """A local pool starts processes, so a script must call this under `if __name__ == "__main__"`.

    `together` runs are trained at once in this process, before the pool scores them.
    """
    archive, data = Archive(Path(report or sweep.out / REPORT)), data_digest(sweep.data)
    report_folder(archive.folder).require_free(FILES)
    archive.require_free(sweep)
    if report:
        archive.require_same_kind(sweep, data)
    for entry in sweep.entries:
        archive.add(entry, data)

    def is_finished(entry: Entry) -> bool:
        """A report that is kept apart also speaks for runs that were made elsewhere."""
        file = archive.result_file(entry.name) if report else entry.experiment.result_file
        result = Result.find(file, entry.experiment, data)
        return result is not None and result.completes(entry.experiment, data)

    waiting = [entry for entry in sweep.chosen if not is_finished(entry)]
    _say(f"{len(waiting)} to run, {len(sweep.chosen) - len(waiting)} already finished")
    failures = {}
    if waiting:
        from t2tlib.experiments.pool import perform_all

        if not scheduler and together and _train_together(waiting, together):
            workers = workers or min(os.cpu_count() or 1, _SCORING_AT_ONCE)
        ends = perform_all([entry.experiment for entry in waiting], data, scheduler, workers)
        for count, (place, failure) in enumerate(ends, 1):
            archive.add(entry := waiting[place], data, anew=True)
            if failure is None and not is_finished(entry):
                failure = f"{entry.experiment.result_file} is missing; the workers must share this folder"
            if failure is not None:
                failures[entry.name] = failure
            _say(f"[{count}/{len(waiting)}] {entry.name} {f'failed: {failure}' if failure else 'finished'}")
    found = {e.name: Result.find(archive.result_file(e.name), e.experiment, data) for e in sweep.entries}
    made = _report(sweep, {name: result for name, result in found.items() if result and result.scores})
    return Outcome(made, made.save(archive.folder), failures)


def _train_together(entries: list[Entry], at_once: int) -> bool:
    """Returns whether all are trained now. The pool resumes, alone, any run that fails here."""
    trained = [entry for entry in entries if entry.experiment.config.is_trained]
    if at_once == 1 or len(trained) < 2:
        return False
    from t2tlib.experiments.run_experiment import load_data
    from t2tlib.training.together import train_together

    first, failed = trained[0].experiment, False
    runs = [(entry.experiment.out, entry.experiment.config) for entry in trained]
    for place, error in train_together(load_data(first), runs, at_once, first.device):
        failed |= error is not None
        _say(f"{trained[place].name} {f'will be tried alone: {error}' if error else 'is trained'}")
    return not failed


def rebuild_report(sweep: Sweep, report: PathLike | None = None, rescore: bool = False) -> Outcome:
    """From the report's folder, without the runs. `rescore` scores its texts again, and needs the data."""
    archive = Archive(Path(report or sweep.out / REPORT))
    if not (results := read_results(sweep, archive.results_folder)):
        raise InputError(f"{archive.folder}: holds no result of this sweep")
    if rescore:
        splits = load_splits(sweep.data) if sweep.data else simulated_splits()
        others = {entry.name for entry in sweep.entries} - {entry.name for entry in sweep.chosen}
        chosen = {name: result for name, result in results.items() if name not in others}
        for name in archive.rescore(chosen, splits, data_digest(sweep.data)):
            _say(f"{name} is scored again")
    made = _report(sweep, read_results(sweep, archive.results_folder))
    return Outcome(made, made.save(archive.folder), {})


def shipped_report(sweep: Sweep) -> Report:
    """Of the results that ship with a packaged sweep. For any other it has the published figures alone."""
    return Report(sweep, read_results(sweep, sweep.shipped) if sweep.shipped else {})


def _report(sweep: Sweep, results: Mapping[str, Result]) -> Report:
    """A packaged sweep's conclusion speaks of the results that ship, and of no others."""
    if sweep.shipped and results != shipped_report(sweep).results:
        sweep = replace(sweep, conclusion="")
    return Report(sweep, results)


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
