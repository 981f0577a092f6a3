"""The training loop. A step's batch and randomness follow from the seed and the step's number alone, which is
why a resumed run ends with the same weights as an unbroken one."""

import dataclasses
import math
import time
from typing import Any, NamedTuple

import numpy as np
import torch
from tqdm import tqdm

from t2tlib.config import DECODING_SETTINGS, Config
from t2tlib.data.basketball import BASKETBALL
from t2tlib.data.splits import Splits
from t2tlib.errors import InputError
from t2tlib.files import PathLike
from t2tlib.model.network import Network
from t2tlib.training.corpus import Corpus
from t2tlib.training.machine import choose_device, tuned_for_training
from t2tlib.training.recipe import learning_rate, make_optimizer
from t2tlib.training.run import Progress, Run

_FREE_ON_RESUME = {"max_steps", "save_every", *DECODING_SETTINGS}  # none changes what a step computes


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
    data = {"fingerprint": splits.fingerprint(), "simulated": any(game.simulated for game in splits.train)}
    with run.locked():
        if run.manifest_file.exists():
            _check_resumable(run, config, data, resume)
        if config.system == "template":
            run.create(config, data, None)
            return run
        corpus = Corpus(splits, BASKETBALL, config)
        run.create(config, data | {"training_games": corpus.size}, corpus.vocabulary)
        with tuned_for_training(target):
            _Trainer(corpus, run, target).fit(progress)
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


class _Step(NamedTuple):
    games: list[int]
    epochs_done: float
    ends_epoch: bool

    @property
    def epoch(self) -> int:
        return int(self.epochs_done) + 1


class _Trainer:
    def __init__(self, corpus: Corpus, run: Run, device: torch.device) -> None:
        self.corpus, self.config, self.run, self.device = corpus, corpus.config, run, device
        torch.manual_seed(self.config.seed)
        self.network = Network(self.config, corpus.vocabulary).to(device)
        self.optimizer = make_optimizer(self.network, self.config)
        if run.checkpoint_file.exists():
            self.progress = run.load_checkpoint(self.network, self.optimizer)
            run.save_log(self.progress)
        else:
            self.progress = Progress()
            run.save_checkpoint(self.network, self.optimizer, self.progress)

    def plan(self) -> list[_Step]:
        steps = []
        for epoch in range(self.config.epochs):
            batches = self.corpus.epoch(epoch + 1)
            steps += [
                _Step(b, epoch + i / len(batches), i + 1 == len(batches)) for i, b in enumerate(batches)
            ]
        return steps[: self.config.max_steps or None]

    def fit(self, show: bool) -> None:
        steps, progress = self.plan(), self.progress
        started = time.monotonic() - progress.seconds
        with tqdm(
            desc="training", total=len(steps), initial=progress.step, unit="step", smoothing=0.02,
            mininterval=1, disable=not show,
        ) as bar:  # fmt: skip
            for step in steps[progress.step :]:
                self.take(step)
                last = progress.step == len(steps)
                status = f"epoch {step.epoch}, loss {progress.epoch_loss / progress.epoch_words:.3f}"
                if step.ends_epoch or last:
                    self.validate(step, started)
                if progress.log:
                    status += f", validation {progress.log[-1]['valid_loss']:.3f}"
                if step.ends_epoch or last or progress.step % self.config.save_every == 0:
                    progress.seconds = time.monotonic() - started
                    self.run.save_checkpoint(self.network, self.optimizer, progress)
                bar.set_postfix_str(status, refresh=False)
                bar.update()

    def take(self, step: _Step) -> None:
        config, progress = self.config, self.progress
        random = np.random.default_rng([config.seed, 0, progress.step])
        torch.manual_seed(int(random.integers(2**62)))
        records, texts = self.corpus.batch(step.games, random)
        self.network.train()
        self.optimizer.zero_grad()
        loss = self.network(records.to(self.device), texts.to(self.device))
        loss.backward()
        norm = torch.nn.utils.clip_grad_norm_(self.network.parameters(), config.max_gradient_norm)
        self.require_finite((loss + norm).item())
        for group in self.optimizer.param_groups:
            group["lr"] = learning_rate(config, step.epochs_done)
        self.optimizer.step()
        progress.step += 1
        progress.epoch_loss += loss.item() * len(step.games)
        progress.epoch_words += self.corpus.words(step.games)

    def require_finite(self, loss: float) -> None:
        if not math.isfinite(loss):
            raise InputError(
                f"{self.run.folder}: the loss became {loss} at step {self.progress.step + 1}; "
                "the last good weights are kept. Train again with a lower learning_rate"
            )

    @torch.no_grad()
    def validate(self, step: _Step, started: float) -> None:
        """Logs the losses per word, and keeps the weights if they are the best so far."""
        self.network.eval()
        progress, total, words = self.progress, 0.0, 0
        for games in self.corpus.validation():
            records, texts = self.corpus.batch(games)
            total += self.network(records.to(self.device), texts.to(self.device)).item() * len(games)
            words += self.corpus.words(games)
        loss = total / words
        self.require_finite(loss)
        if progress.best_loss is None or loss < progress.best_loss:
            progress.best_loss = loss
            self.run.save_weights(self.network)
        progress.log.append(
            {
                "epoch": step.epoch,
                "step": progress.step,
                "train_loss": progress.epoch_loss / progress.epoch_words,
                "valid_loss": loss,
                "learning_rate": learning_rate(self.config, step.epochs_done),
                "seconds": round(time.monotonic() - started, 1),
            }
        )
        if step.ends_epoch:
            progress.epoch_loss, progress.epoch_words = 0.0, 0
