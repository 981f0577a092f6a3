"""Epochs, validation and checkpoints."""

import math
import time
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.utils.data import DataLoader

from t2tlib.errors import InputError
from t2tlib.io.progress import progress_bar
from t2tlib.runs.run import Progress, Run
from t2tlib.training.learner import Learner, Step
from t2tlib.training.resume import is_finished

_READ_EVERY = 20  # steps between looks at the loss on a GPU, where each look waits for all queued work


class Trainer:
    """Takes a learner through its epochs, and keeps the run's folder up to date."""

    def __init__(self, learner: Learner, run: Run) -> None:
        self.learner, self.config, self.processes, self.run = learner, learner.config, learner.processes, run
        self.progress = Progress()
        if self.processes.leads and not run.checkpoint_file.exists():
            self.save()
        self.processes.wait()
        self.progress = run.load_checkpoint(learner.network, learner.optimizer)
        learner.log = self.progress.log
        if not run.weights_file.exists():
            self.progress.best_loss = None
        if self.processes.leads:
            run.save_log(self.progress)

    def plan(self) -> list[Step]:
        steps: list[Step] = []
        for epoch in range(1, self.config.epochs + self.config.extra_epochs + 1):
            batches, before = self.learner.corpus.epoch(epoch), min(epoch, self.config.epochs) - 1
            for index, games in enumerate(batches):
                done = before + index / len(batches)
                steps.append(Step(len(steps), games, epoch, done, index + 1 == len(batches)))
        return steps[: self.config.max_steps or None]

    def fit(self, show: bool) -> None:
        for _ in self.steps(show):
            pass

    def steps(self, show: bool) -> Iterator[None]:
        """Trains, and pauses after each step, so that other runs can take theirs. Pauses are not timed."""
        steps, progress, on_gpu = self.plan(), self.progress, self.processes.device.type == "cuda"
        started, left = time.monotonic() - progress.seconds, steps[progress.step :]
        batches = DataLoader[Any](left, batch_size=None, collate_fn=self.learner.prepare, pin_memory=on_gpu)  # type: ignore[arg-type]
        scheduled = sum(step.epoch <= self.config.epochs for step in steps)
        unread: list[tuple[Step, Tensor]] = []
        doing = f"resumed at step {progress.step}" if progress.step else "training"
        with progress_bar(
            desc=doing, total=scheduled, initial=progress.step, unit="step", smoothing=0.02,
            mininterval=1, disable=not (show and self.processes.leads),
        ) as bar:  # fmt: skip
            for step, prepared in zip(left, batches, strict=True):
                unread.append((step, self.learner.take(step, prepared)))
                validates = step.ends_epoch or step is steps[-1]
                saves = validates or (step.number + 1) % self.config.save_every == 0
                if saves or not on_gpu or len(unread) == _READ_EVERY:
                    self.book(unread)
                    unread = []
                    status = f"epoch {step.epoch}, loss {progress.epoch_loss / progress.epoch_words:.3f}"
                    if saves:
                        self.require_finite_weights(step)
                    if validates:
                        self.validate(step, started)
                    if progress.log:
                        status += f", validation {progress.log[-1]['valid_loss']:.3f}"
                    bar.set_postfix_str(status, refresh=False)
                if saves:
                    progress.seconds = time.monotonic() - started
                    self.save()
                bar.total = max(scheduled, step.number + 1)
                bar.update()
                paused = time.monotonic()
                yield
                started += time.monotonic() - paused
                if validates and is_finished(progress, self.config):
                    return

    def book(self, taken: Sequence[tuple[Step, Tensor]]) -> None:
        """Adds steps to the progress."""
        for step, loss in taken:
            self.progress.epoch_loss += self.finite(loss.item(), step)
            self.progress.epoch_words += self.learner.corpus.words(step.games)
            self.progress.step += 1

    def finite(self, loss: float, step: Step) -> float:
        if not math.isfinite(loss):
            raise self.broken(f"the loss became {loss}", step)
        return loss

    def require_finite_weights(self, step: Step) -> None:
        """A step with a finite loss can still break the weights, which then must not reach the disk."""
        if not torch.stack([weight.isfinite().all() for weight in self.learner.network.parameters()]).all():
            raise self.broken("the weights became infinite or nan", step)

    def broken(self, event: str, step: Step) -> InputError:
        saved = self.run.progress().step
        kept = f"the last good weights are kept, up to step {saved}" if saved else "no step had been saved"
        return InputError(
            f"{self.run.folder}: {event} at step {step.number + 1}; {kept}. "
            "Train into another folder with a lower learning_rate"
        )

    def save(self) -> None:
        if self.processes.leads:
            self.run.save_checkpoint(self.learner.network, self.learner.optimizer, self.progress)

    def validate(self, step: Step, started: float) -> None:
        """Logs the losses per word, and keeps the weights if they are the best so far."""
        progress, network = self.progress, self.learner.network
        with self.learner.averaged():
            loss = self.finite(self.learner.validation_loss(), step)
            if (
                progress.best_loss is None
                or loss < progress.best_loss
                or self.learner.keeps_any_weights(step)
            ):
                progress.best_loss = loss
                if self.processes.leads:
                    self.run.save_weights(network)
            fusion = self.learner.fusion()
        progress.log.append(
            {
                "epoch": step.epoch,
                "step": progress.step,
                "train_loss": progress.epoch_loss / progress.epoch_words,
                "valid_loss": loss,
                "learning_rate": self.learner.rate(step),
                "seconds": round(time.monotonic() - started, 1),
                **fusion,
            }
        )
        if step.ends_epoch:
            progress.epoch_loss, progress.epoch_words = 0.0, 0
