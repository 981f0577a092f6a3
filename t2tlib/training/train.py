"""`train`: from games and settings to a run's folder."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import torch

from t2tlib.config import Config
from t2tlib.config.registry import PARTS
from t2tlib.data.domain import Domain, domain_of, stored_form
from t2tlib.data.game import UNDATED
from t2tlib.data.splits import Splits
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike
from t2tlib.model.devices import choose_device
from t2tlib.runs.inventory import take_inventory
from t2tlib.runs.run import Run
from t2tlib.training.corpus import Corpus, make_corpus
from t2tlib.training.distributed import Processes, join_processes
from t2tlib.training.learner import make_learner
from t2tlib.training.machine import tuned_for_training
from t2tlib.training.resume import is_finished, require_resumable, require_same_vocabulary
from t2tlib.training.trainer import Trainer


def train(
    splits: Splits,
    out: PathLike,
    config: Config,
    *,
    resume: bool = False,
    device: str | torch.device = "auto",
    progress: bool = True,
) -> Run:
    """Trains into the folder `out`. With `resume`, a run already there is continued instead of refused."""
    run, target = Run(out), choose_device(device)
    with join_processes(target) as processes, trainer_of(splits, run, config, processes, resume) as trainer:
        if trainer:
            with tuned_for_training(processes.device):
                trainer().fit(progress)
    return run


@contextmanager
def trainer_of(
    splits: Splits,
    run: Run,
    config: Config,
    processes: Processes,
    resume: bool,
    corpus_of: Callable[[Splits, Config], Corpus] = make_corpus,
) -> Iterator[Callable[[], Trainer] | None]:
    """Locks and prepares the run's folder. Yields what makes its trainer, or None if it needs no training."""
    config, data = _fitted(config, splits), _described(splits, config)
    with run.locked() if processes.leads else nullcontext():
        if processes.agree(processes.leads and _settle(run, config, splits, data, resume)):
            yield None
            return
        corpus = corpus_of(splits, config)
        if processes.leads:
            require_same_vocabulary(run, corpus.vocabulary)
            run.create(config, data | {"training_games": corpus.size}, corpus.vocabulary)
            if not run.inventory_file.exists():
                run.save_inventory(take_inventory(splits))
        yield lambda: Trainer(make_learner(corpus, processes), run)
        processes.wait()


def _described(splits: Splits, config: Config) -> dict[str, Any]:
    data = {"fingerprint": splits.fingerprint(), "simulated": any(game.simulated for game in splits.train)}
    parts, stored = config.plugged_parts(), splits.domain and stored_form(splits.domain)
    if stored and "domain" in stored:
        parts.append(("domain", stored["domain"]))
        if stored["domain"] not in PARTS["domain"]:
            raise InputError(
                f"domain {stored['domain']!r}: register it first, so that its runs can be opened"
            )
    plugins = [{"kind": kind, "name": name, "origin": PARTS[kind][name].origin} for kind, name in parts]
    return data | {key: value for key, value in (("schema", stored), ("plugins", plugins)) if value}


def _fitted(config: Config, splits: Splits) -> Config:
    """Widens the presets' bounds to admit the texts of a domain that they were not chosen for, and
    switches off what its games give no ground for."""
    games = [game for game in splits.train if not domain_of(game).suits_presets]
    lengths = [len(text) for game in games for text in game.references]
    if games and config.time and all(game.date == UNDATED for game in splits.games):
        config = config.updated(time=False)
    if type(domain_of(splits)).news is Domain.news:  # or games without a text would teach an empty one
        config = config.updated(statements=0.0)
    return config.updated(
        min_length=min([config.min_length, *lengths]), max_length=max([config.max_length, *lengths])
    )


def _settle(run: Run, config: Config, splits: Splits, data: dict[str, Any], resume: bool) -> bool:
    """Refuses a folder that may not be used. Returns whether the run is complete without any training."""
    if run.manifest_file.exists():
        if not resume:
            raise InputError(
                f"{run.folder}: already holds a run; resume it (--resume) or choose another folder"
            )
        require_resumable(run, config, splits, data["fingerprint"])
        data = run.manifest()["data"] | data
    else:
        run.require_vacant()
    if config.is_trained:
        stood = run.progress()
        if not is_finished(stood, config) or not run.vocabulary_file.exists():
            return False
        run.save_log(stood)
    run.create(config, data, None)
    return True
