"""One training step. Its batch and randomness follow from the seed and the step's number alone, which is why
a resumed run ends with the same weights as an unbroken one."""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

import numpy as np
import torch
from torch import Tensor

from t2tlib.data.batches import Records, Texts
from t2tlib.model.decoder import Decoder
from t2tlib.model.devices import threads
from t2tlib.model.encoder import mean_fusion
from t2tlib.model.graphs import Graphs
from t2tlib.model.network import Network, make_network
from t2tlib.training.corpus import Corpus
from t2tlib.training.distributed import Processes
from t2tlib.training.machine import mixed_precision
from t2tlib.training.optimizer import learning_rate, make_optimizer

_VALIDATED_ON_A_GPU = 64  # games at once; a small batch would launch as many kernels


class Step(NamedTuple):
    number: int  # from 0
    games: list[int]
    epoch: int  # from 1
    epochs_done: float  # the place in the rate's schedule, whose last epoch the extra epochs repeat
    ends_epoch: bool


class Prepared(NamedTuple):
    """One process's share of a step."""

    batch: tuple[Records, Texts] | None  # None if the step has fewer games than there are processes
    seed: int


class Learner:
    """A network and its optimiser. Nothing here makes the host wait for the device."""

    def __init__(self, corpus: Corpus, processes: Processes) -> None:
        self.corpus, self.config, self.processes = corpus, corpus.config, processes
        torch.manual_seed(self.config.seed)
        self.network = make_network(self.config, corpus.vocabulary).to(processes.device)
        if self.config.cuda_graphs and processes.device.type == "cuda" and isinstance(self.network, Network):
            self.network.graphs = Graphs()
        for decoder in (part for part in self.network.modules() if isinstance(part, Decoder)):
            decoder.in_c = self.config.c_loop
        self._synchronised = processes.synchronised(self.network)
        self.optimizer = make_optimizer(self.network, self.config)
        self.log: list[dict[str, Any]] = []  # the validations so far, which may start the rate's decay
        is_asked = self.config.step_per_block and self.config.affected_by("step_per_block")
        if is_asked and not _learns_by_block(self.network):
            cause = f"the {self.config.system} system's network has a forward of its own"
            warnings.warn(f"setting step_per_block does nothing, because {cause}", stacklevel=2)

    def prepare(self, step: Step) -> Prepared:
        random = np.random.default_rng([self.config.seed, 0, step.number, self.processes.rank])
        seed, games = int(random.integers(2**62)), self.processes.share(step.games)
        return Prepared(self.corpus.batch(games, random) if games else None, seed)

    def rate(self, step: Step) -> float:
        return learning_rate(self.config, step.epochs_done, self.log)

    def keeps_any_weights(self, step: Step) -> bool:
        """Whether the weights after this step are kept even if they do not lower the validation loss."""
        return False

    def total_loss(self, records: Records, texts: Texts) -> Tensor:
        device = self.processes.device
        with mixed_precision(self.config.precision, device):
            loss: Tensor = self.network(records.to(device), texts.to(device))
        return loss * len(texts.words)

    def take(self, step: Step, prepared: Prepared) -> Tensor:
        """Updates the weights. Returns the summed loss of the step's games, or NaN for a broken gradient."""
        torch.manual_seed(prepared.seed)
        self.network.train()
        with threads(self.processes.device):
            losses = self._synchronised(self.losses(step, prepared))
            return torch.stack([self._update(step, loss) for loss in losses]).sum()

    def losses(self, step: Step, prepared: Prepared) -> Iterator[Tensor]:
        """The summed loss of each of a step's updates. All processes make equally many."""
        device, bptt = self.processes.device, self.config.bptt
        nothing, network = torch.zeros((), device=device), cast(Network, self.network)
        if not (self.config.step_per_block and bptt and _learns_by_block(network)):
            yield nothing if prepared.batch is None else self.total_loss(*prepared.batch)
            return
        left = math.ceil(max(self.corpus.words([game]) for game in step.games) / bptt)
        if prepared.batch is not None:
            records, state = prepared.batch[0].to(device), None
            for block in prepared.batch[1].blocks(bptt):
                with mixed_precision(self.config.precision, device):
                    loss, state = network.block_loss(records, block.to(device), state)
                left -= 1
                yield loss * len(block.words)
        yield from [nothing] * left

    def _update(self, step: Step, loss: Tensor) -> Tensor:
        self.optimizer.zero_grad()
        (loss * self.processes.size / len(step.games)).backward()  # the processes' gradients are averaged
        norm = torch.nn.utils.clip_grad_norm_(self.network.parameters(), self.config.max_gradient_norm)
        for group in self.optimizer.param_groups:
            group["lr"] = self.rate(step)
        self.optimizer.step()
        if self.config.average:
            self._update_average(min(self.config.average, step.number / (step.number + 9)))
        return self.processes.total(loss.detach()) + 0 * norm

    @torch.no_grad()
    def _update_average(self, kept: float) -> None:
        """The moving average lives in the optimiser's state, and so in the checkpoint."""
        for weight, state in self.optimizer.state.items():
            if "average" not in state:
                state["average"] = weight.detach().clone()
            state["average"].lerp_(weight, 1 - kept)

    @contextmanager
    def averaged(self) -> Iterator[None]:
        """Inside it the network has the moving average of its weights, if the run keeps one."""

        def swap() -> None:
            for weight, state in self.optimizer.state.items():
                if "average" in state:
                    weight.data, state["average"] = state["average"], weight.data

        swap()
        try:
            yield
        finally:
            swap()

    @torch.no_grad()
    def validation_loss(self) -> float:
        """Per word."""
        self.network.eval()
        on_gpu = self.processes.device.type == "cuda"
        batches, total = (
            self.corpus.validation(on_gpu * _VALIDATED_ON_A_GPU),
            torch.zeros((), device=self.processes.device),
        )
        for games in self.processes.share(batches):
            with threads(self.processes.device):
                total += self.total_loss(*self.corpus.batch(games))
        return self.processes.total(total).item() / sum(map(self.corpus.words, batches))

    def fusion(self) -> dict[str, float]:
        """The mean fusion weights on some validation games, for the log."""
        records = self.corpus.batch(self.corpus.validation()[0])[0].to(self.processes.device)
        return mean_fusion(self.network.encoder, records, self.network.dimensions)


def make_learner(corpus: Corpus, processes: Processes) -> Learner:
    learner: Learner = corpus.config.definition.builder("learner", Learner)(corpus, processes)
    return learner


def _learns_by_block(network: torch.nn.Module) -> bool:
    """Whether `block_loss` is the loss of its `forward`, a block at a time."""
    return type(network).forward is Network.forward
