"""`train`: from games and settings to a run's folder."""

import dataclasses
from contextlib import nullcontext
from typing import Any

import torch

from t2tlib.config import DECODING_SETTINGS, Config
from t2tlib.data.basketball import BASKETBALL
from t2tlib.data.splits import Splits
from t2tlib.errors import InputError
from t2tlib.files import PathLike
from t2tlib.training.corpus import Corpus
from t2tlib.training.learner import Learner
from t2tlib.training.machine import choose_device, tuned_for_training
from t2tlib.training.run import Run
from t2tlib.training.team import join_team
from t2tlib.training.trainer import Trainer

# These say when to pause, how to use the machine and how to decode, not what to learn.
_FREE_ON_RESUME = {"max_steps", "save_every", "precision", *DECODING_SETTINGS}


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
    run = Run(out)
    data = {"fingerprint": splits.fingerprint(), "simulated": any(game.simulated for game in splits.train)}
    with join_team(choose_device(device)) as team, run.locked() if team.leads else nullcontext():
        if team.leads and run.manifest_file.exists():
            _check_resumable(run, config, data, resume)
        if config.system == "template":
            if team.leads:
                run.create(config, data, None)
            return run
        corpus = Corpus(splits, BASKETBALL, config)
        if team.leads:
            run.create(config, data | {"training_games": corpus.size}, corpus.vocabulary)
        with tuned_for_training(team.device):
            Trainer(Learner(corpus, team), run).fit(progress)
        team.wait()
    return run


def _check_resumable(run: Run, config: Config, data: dict[str, Any], resume: bool) -> None:
    if not resume:
        raise InputError(f"{run.folder}: already holds a run; resume it (--resume) or choose another folder")
    stored = run.config()
    changes = [
        f"{name} was {getattr(stored, name)} and is now {value}"
        for name, value in dataclasses.asdict(config).items()
        if value != getattr(stored, name) and name not in _FREE_ON_RESUME
    ]
    if run.manifest()["data"].get("fingerprint") != data["fingerprint"]:
        changes.append("the games differ from those it was started on")
    if run.weights_file.exists() and not run.checkpoint_file.exists():
        changes.append(f"it has weights but no {run.checkpoint_file.name}")
    if changes:
        raise InputError(f"{run.folder}: cannot resume: {'; '.join(changes)}")
