"""Runs what a sweep still lacks, and keeps its report up to date."""

import os
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from t2tlib.errors import InputError
from t2tlib.experiments.experiment import Result, data_digest
from t2tlib.experiments.report import FILES, Report, report_folder
from t2tlib.experiments.sweep_file import REPORT, Entry, Sweep
from t2tlib.io.files import PathLike
from t2tlib.io.output_folder import contains, not_ours
from t2tlib.runs.manifest import MANIFEST_FILE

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
    folder, data = Path(report or sweep.out / REPORT), data_digest(sweep.data)
    _require_free(sweep, folder)
    if report:
        _require_same_kind(sweep, folder, data)
    finished = _collect(sweep, folder, data)
    waiting = [
        entry
        for entry in sweep.chosen
        if entry.name not in finished or not finished[entry.name].completes(entry.experiment, data)
    ]
    _say(f"{len(waiting)} to run, {len(sweep.chosen) - len(waiting)} already finished")
    failures = {}
    if waiting:
        from t2tlib.experiments.pool import perform_all

        if not scheduler and together and _train_together(waiting, together):
            workers = workers or min(os.cpu_count() or 1, _SCORING_AT_ONCE)
        ends = perform_all([entry.experiment for entry in waiting], data, scheduler, workers)
        for count, (place, failure) in enumerate(ends, 1):
            entry, finished = waiting[place], _collect(sweep, folder, data)
            if failure is None and entry.name not in finished:
                failure = f"{entry.experiment.result_file} is missing; the workers must share this folder"
            if failure is not None:
                failures[entry.name] = failure
            _say(f"[{count}/{len(waiting)}] {entry.name} {f'failed: {failure}' if failure else 'finished'}")
    made = Report(sweep, _results(sweep, data, lambda entry: _copy_of(entry.name, folder)))
    return Outcome(made, made.save(folder), failures)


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


def rebuild_report(sweep: Sweep, report: PathLike | None = None) -> Outcome:
    """From the results in the report's folder alone: it needs neither the data nor the runs."""
    folder = Path(report or sweep.out / REPORT)
    files = {entry.name: _copy_of(entry.name, folder) for entry in sweep.entries}
    results = {name: Result.read(file) for name, file in files.items() if file.exists()}
    if not results:
        raise InputError(f"{folder}: holds no result of this sweep")
    first, *others = results
    for name in others:
        for key in ("data", "preset", "games"):
            if getattr(results[name], key) != getattr(results[first], key):
                raise InputError(f"{files[name]}: cannot be compared with {files[first].name}: {key} differs")
    made = Report(sweep, results)
    return Outcome(made, made.save(folder), {})


def _copy_of(name: str, report: Path) -> Path:
    return report / "results" / f"{name}.json"


def _require_free(sweep: Sweep, report: Path) -> None:
    """Before any time goes into training."""
    report_folder(report).require_free(FILES)
    for entry in sweep.entries:
        out, copy = Path(entry.experiment.out), _copy_of(entry.name, report)
        if copy.is_file() and not contains(copy, b'"scores"'):
            raise not_ours(copy)
        for texts in (out / f"{split}.txt" for split in entry.experiment.splits):
            if (
                texts.exists()
                and not (out / MANIFEST_FILE).exists()
                and not entry.experiment.result_file.exists()
            ):
                raise not_ours(texts)


def _require_same_kind(sweep: Sweep, report: Path, data: str) -> None:
    """A report that is kept apart from its runs may hold the only copy of their results."""
    for entry in sweep.entries:
        if (file := _copy_of(entry.name, report)).exists():
            kept = Result.read(file)
            if (kept.data, kept.preset) != (data, entry.experiment.preset):
                raise InputError(
                    f"{file}: is a result on other data or at another preset; "
                    "choose another --report folder, or use --report-only"
                )


def _collect(sweep: Sweep, report: Path, data: str) -> dict[str, Result]:
    """The results in the runs' folders, copied beside the report, which may also keep other machines'."""
    results = _results(sweep, data, lambda entry: entry.experiment.result_file)
    for name, result in results.items():
        result.write(_copy_of(name, report))
    return results


def _results(sweep: Sweep, data: str, file_of: Callable[[Entry], Path]) -> dict[str, Result]:
    """Those that belong to this sweep as it now stands."""
    results = {}
    for entry in sweep.entries:
        with suppress(InputError):  # missing, or damaged: then its own run fails with the message
            result = Result.read(file_of(entry))
            if result.scores and result.is_of(entry.experiment, data):
                results[entry.name] = result
    return results


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
