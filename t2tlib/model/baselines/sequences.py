"""Layers that read a sequence. Each maps items (sequence item width), of which the real ones (sequence item)
come first, to a context for each item. Padding changes no real item's context."""

import math
from contextlib import nullcontext

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from t2tlib.errors import InputError
from t2tlib.model.attention import masked_softmax

_KERNEL = 3


def pick(items: Tensor, places: Tensor) -> Tensor:
    """(sequence item width) at `places` (sequence any)."""
    return items.gather(1, places.unsqueeze(-1).expand(-1, -1, items.shape[-1]))


def recur(lstm: nn.LSTM, items: Tensor) -> Tensor:
    """The LSTM's states. Like the decoder's, they keep the weights' type under mixed precision."""
    explaining = torch.is_grad_enabled() and not lstm.training  # cuDNN gives gradients only in training
    kernels = torch.backends.cudnn.flags(enabled=False) if explaining else nullcontext()
    with torch.autocast("cuda" if items.is_cuda else "cpu", enabled=False), kernels:
        states: Tensor = lstm(items.to(next(lstm.parameters()).dtype))[0]
    return states


class BiLSTM(nn.Module):
    """Each direction has half the width."""

    def __init__(self, width: int, layers: int = 1) -> None:
        super().__init__()
        self.onwards = nn.LSTM(width, width - width // 2, layers, batch_first=True)
        self.backwards = nn.LSTM(width, width // 2, layers, batch_first=True)

    def forward(self, items: Tensor, real: Tensor) -> Tensor:
        # Mirroring only the real items keeps the padding last. Packing would need the lengths on the host.
        places = torch.arange(items.shape[1], device=items.device)
        mirror = torch.where(real, real.sum(1, keepdim=True) - 1 - places, places)
        backwards = pick(recur(self.backwards, pick(items, mirror)), mirror)
        return torch.cat([recur(self.onwards, items), backwards], -1)


class GatedConvolutions(nn.Module):
    """Convolutions with gated linear units and residual connections (Gehring et al. 2017)."""

    def __init__(self, width: int, layers: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(_KERNEL * width, 2 * width) for _ in range(layers))

    def forward(self, items: Tensor, real: Tensor) -> Tensor:
        for layer in self.layers:
            padded = F.pad(items * real.unsqueeze(-1), (0, 0, _KERNEL // 2, _KERNEL // 2))
            windows = torch.cat([padded.narrow(1, start, items.shape[1]) for start in range(_KERNEL)], -1)
            items = items + F.glu(layer(windows)) / math.sqrt(len(self.layers))
        return items


class Transformer(nn.Module):
    """Multi-head self-attention and feed-forward layers (Vaswani et al. 2017), normalised before each."""

    def __init__(self, width: int, layers: int, heads: int) -> None:
        super().__init__()
        if width % heads:
            raise InputError(f"setting heads ({heads}) must divide width ({width})")
        self.heads = heads
        self.project = nn.ModuleList(nn.Linear(width, 3 * width) for _ in range(layers))
        self.join = nn.ModuleList(nn.Linear(width, width) for _ in range(layers))
        self.feed = nn.ModuleList(
            nn.Sequential(nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width))
            for _ in range(layers)
        )

    def forward(self, items: Tensor, real: Tensor) -> Tensor:
        width = items.shape[-1:]
        for project, join, feed in zip(self.project, self.join, self.feed, strict=True):
            parts = project(F.layer_norm(items, width)).unflatten(-1, (3, self.heads, -1))
            queries, keys, values = parts.permute(2, 0, 3, 1, 4)
            # On a CPU in bfloat16, the gradient of torch's fused attention is slow for such short sequences.
            weights = masked_softmax(queries @ keys.mT / math.sqrt(keys.shape[-1]), real[:, None, None])
            items = items + join((weights @ values).transpose(1, 2).flatten(2))
            items = items + feed(F.layer_norm(items, width))
        return F.layer_norm(items, width)
