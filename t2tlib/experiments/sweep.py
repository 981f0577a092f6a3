"""Runs what a sweep still lacks, and keeps its report up to date."""

import os
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import t2tlib
from t2tlib.errors import InputError
from t2tlib.experiments.archive import Archive
from t2tlib.experiments.experiment import data_digest
from t2tlib.experiments.report import FILES, Report, report_folder
from t2tlib.experiments.result import Result
from t2tlib.experiments.sweep_file import REPORT, Entry, Sweep, load_sweep
from t2tlib.io.files import PathLike

# The paper's grid as we ran it. Like the notebooks, its results install into the package.
_SHIPPED = Path(t2tlib.__path__[-1], "reports", "reproduction")
_SCORING_AT_ONCE = 4


class Outcome(NamedTuple):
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
    archive, data = Archive(Path(report or sweep.out / REPORT), sweep), data_digest(sweep.data)
    report_folder(archive.folder).require_free(FILES)
    for entry in sweep.entries:
        archive.require_free(entry, data if report else None)
    for entry in sweep.entries:
        archive.add(entry, data)

    def is_finished(entry: Entry) -> bool:
        """A report that is kept apart also speaks for runs that were made elsewhere."""
        file = archive.result_file(entry.name) if report else entry.experiment.result_file
        result = Result.find(file, entry.experiment, data)
        return result is not None and result.completes(entry.experiment, data)

    waiting, failures = [entry for entry in sweep.chosen if not is_finished(entry)], {}
    _say(f"{len(waiting)} to run, {len(sweep.chosen) - len(waiting)} already finished")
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
    return _saved(
        archive, {name: result for name, result in found.items() if result and result.parts}, failures
    )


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
    archive = Archive(Path(report or sweep.out / REPORT), sweep)
    if not archive.results():
        raise InputError(f"{archive.folder}: holds no result of this sweep")
    for name in archive.rescore() if rescore else ():
        _say(f"{name} is scored again")
    return _saved(archive, archive.results(), {})


def shipped_report() -> Report:
    """The paper's grid as we ran it. It needs neither the data nor any training."""
    sweep = load_sweep("paper")
    return Report(sweep, Archive(_SHIPPED, sweep).results())


def _saved(archive: Archive, results: Mapping[str, Result], failures: Mapping[str, str]) -> Outcome:
    """The conclusion of the paper's grid speaks of the results that ship, and of no others."""
    sweep = archive.sweep
    if sweep.is_the_papers and results != Archive(_SHIPPED, sweep).results():
        sweep = replace(sweep, conclusion="")
    report = Report(sweep, results)
    return Outcome(report, report.save(archive.folder), failures)


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
