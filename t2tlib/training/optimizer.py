"""The optimiser and its learning rate."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import nn

from t2tlib.config import Config

_ADAGRAD_ACCUMULATOR = 0.1  # from the authors' published commands
_WARM_UP = 0.02  # share of the epochs


class _MuonAndAdam(torch.optim.Optimizer):
    """Muon for the hidden layers' matrices and AdamW for the rest, with one state for the checkpoint."""

    def __init__(self, network: nn.Module, config: Config) -> None:
        by_word = {m.weight for m in network.modules() if isinstance(m, nn.Embedding)}
        by_word.add(network.get_parameter("output.generator.weight"))
        hidden = [p for p in network.parameters() if p.ndim == 2 and min(p.shape) > 1 and p not in by_word]
        rest = [p for p in network.parameters() if p not in set(hidden)]
        self._parts = (
            torch.optim.Muon(
                hidden, config.learning_rate, config.weight_decay, adjust_lr_fn="match_rms_adamw"
            ),
            _adamw(rest, config),
        )
        super().__init__([group for part in self._parts for group in part.param_groups], {})

    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for part, groups in zip(self._parts, (self.param_groups[:1], self.param_groups[1:]), strict=True):
            part.param_groups, part.state = groups, self.state  # loading a checkpoint replaces both
            part.step()


def _adamw(weights: list[nn.Parameter], config: Config) -> torch.optim.AdamW:
    groups = [
        {"params": [p for p in weights if (p.ndim > 1) == decays], "weight_decay": rate}
        for decays, rate in ((True, config.weight_decay), (False, 0.0))
    ]
    return torch.optim.AdamW(groups, config.learning_rate, betas=(0.9, 0.98), fused=True)


def make_optimizer(network: nn.Module, config: Config) -> torch.optim.Optimizer:
    if config.optimizer == "muon":
        return _MuonAndAdam(network, config)
    if config.optimizer == "adagrad":
        return torch.optim.Adagrad(
            network.parameters(),
            config.learning_rate,
            weight_decay=config.weight_decay,
            initial_accumulator_value=_ADAGRAD_ACCUMULATOR,
        )
    if config.weight_decay:
        return _adamw(list(network.parameters()), config)
    return torch.optim.Adam(network.parameters(), config.learning_rate, betas=(0.9, 0.98), fused=True)


def learning_rate(
    config: Config, epochs_done: float, log: Sequence[Mapping[str, Any]] = (), epochs: int = 0
) -> float:
    """The rate of the step that is taken after `epochs_done` epochs, counted in fractions. A linear schedule
    ends after `epochs`, by default the setting's."""
    if config.schedule == "exponential":
        epoch, first = int(epochs_done) + 1, config.decay_from
        if config.decay_on_rise:
            losses = {entry["epoch"]: entry["valid_loss"] for entry in log}
            first = min([first, *(e + 1 for e, loss in losses.items() if loss > losses.get(e - 1, loss))])
        return config.learning_rate * config.decay ** max(0, epoch - first + 1)
    done = epochs_done / (epochs or config.epochs)
    return config.learning_rate * min(0.01 + done / _WARM_UP, 1 - done)
