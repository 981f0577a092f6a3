"""The optimiser and its learning rate."""

import torch
from torch import nn

from t2tlib.config import Config

_ADAGRAD_ACCUMULATOR = 0.1  # from the authors' published commands
_WARM_UP = 0.02  # share of the epochs


def make_optimizer(network: nn.Module, config: Config) -> torch.optim.Optimizer:
    if config.optimizer == "adagrad":
        return torch.optim.Adagrad(
            network.parameters(),
            config.learning_rate,
            weight_decay=config.weight_decay,
            initial_accumulator_value=_ADAGRAD_ACCUMULATOR,
        )
    if config.weight_decay:
        groups = [
            {"params": [p for p in network.parameters() if (p.ndim > 1) == decays], "weight_decay": rate}
            for decays, rate in ((True, config.weight_decay), (False, 0.0))
        ]
        return torch.optim.AdamW(groups, config.learning_rate, betas=(0.9, 0.98), fused=True)
    return torch.optim.Adam(network.parameters(), config.learning_rate, betas=(0.9, 0.98), fused=True)


def learning_rate(config: Config, epochs_done: float) -> float:
    """The rate of the step that is taken after `epochs_done` epochs, counted in fractions."""
    if config.schedule == "exponential":
        epoch = int(epochs_done) + 1
        return config.learning_rate * config.decay ** max(0, epoch - config.decay_from + 1)
    done = epochs_done / config.epochs
    return config.learning_rate * min(0.01 + done / _WARM_UP, 1 - done)
