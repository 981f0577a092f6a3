"""`train`: from games and settings to a run's folder."""

from contextlib import nullcontext
from typing import Any

import torch

from t2tlib.config import Config
from t2tlib.data.inventory import take_inventory
from t2tlib.data.splits import Splits
from t2tlib.errors import InputError
from t2tlib.files import PathLike
from t2tlib.training.corpus import Corpus
from t2tlib.training.learner import Learner
from t2tlib.training.machine import choose_device, tuned_for_training
from t2tlib.training.resuming import is_finished, require_resumable, require_same_vocabulary
from t2tlib.training.run import Run
from t2tlib.training.team import join_team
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
    run, config, data = Run(out), _with_fitting_lengths(config, splits), _described(splits)
    with join_team(choose_device(device)) as team, run.locked() if team.leads else nullcontext():
        if team.agree(team.leads and _settle(run, config, splits, data, resume)):
            return run
        corpus = Corpus(splits, splits.schema, config)
        if team.leads:
            require_same_vocabulary(run, corpus.vocabulary)
            run.create(config, data | {"training_games": corpus.size}, corpus.vocabulary)
            if not run.inventory_file.exists():
                run.save_inventory(take_inventory(splits))
        with tuned_for_training(team.device):
            Trainer(Learner(corpus, team), run).fit(progress)
        team.wait()
    return run


def _described(splits: Splits) -> dict[str, Any]:
    data = {"fingerprint": splits.fingerprint(), "simulated": any(game.simulated for game in splits.train)}
    return data | ({"schema": splits.domain.to_mapping()} if splits.domain else {})


def _with_fitting_lengths(config: Config, splits: Splits) -> Config:
    """The presets' bounds suit basketball. Another domain's are widened to admit its own texts."""
    lengths = [len(game.summary) for game in splits.train if game.domain]
    return config.replace(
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
    if config.system != "template":
        stood = run.progress()
        if not is_finished(stood, config) or not run.vocabulary_file.exists():
            return False
        run.save_log(stood)
    run.create(config, data, None)
    return True
