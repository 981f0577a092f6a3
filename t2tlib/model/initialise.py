"""The weights that training starts from."""

import math
from collections.abc import Mapping, Sequence

import torch
from torch import nn

from t2tlib.model.attention import NeighbourAttention
from t2tlib.model.records import WordEmbedding

_EMBEDDING_SPREAD = 0.5


@torch.no_grad()
def initialise(network: nn.Module, numbers: Mapping[int, int], scheme: str) -> None:
    """`uniform` draws everything from (-0.1, 0.1), as OpenNMT does. `scaled` suits short training."""
    if scheme == "uniform":
        for parameter in network.parameters():
            parameter.uniform_(-0.1, 0.1)
        return

    for module in network.modules():
        if isinstance(module, nn.Embedding):
            module.weight.normal_(std=_EMBEDDING_SPREAD)
        elif isinstance(module, nn.Linear):
            nn.init.xavier_uniform_(module.weight)
        elif isinstance(module, nn.LSTMCell):
            module.bias_hh.chunk(4)[1].fill_(1.0)  # the forget gate starts open
        elif isinstance(module, nn.LSTM):
            module.get_parameter("bias_hh_l0").chunk(4)[1].fill_(1.0)
    for module in network.modules():
        if isinstance(module, NeighbourAttention):
            module.bilinear.weight.mul_(0.1)  # the score is not divided by the width, and would saturate
    _order_numbers([m for m in network.modules() if isinstance(m, WordEmbedding)], numbers)


def _order_numbers(tables: Sequence[WordEmbedding], numbers: Mapping[int, int]) -> None:
    """Starts close numbers at close points. From random ones, a few thousand games barely teach 103 > 98.

    A number starts at the same point in every table, so that tonight's can be compared with the history's."""
    magnitudes = torch.tensor(list(numbers.values()), dtype=torch.float32).unsqueeze(1)
    waves = tables[0].embedding_dim * 3 // 4
    frequencies = torch.logspace(math.log10(0.01), math.log10(0.5), waves)  # radians per unit
    curves = torch.sin(magnitudes * frequencies + 2 * math.pi * torch.rand(waves))
    for table in tables:
        table.weight[list(numbers), :waves] = math.sqrt(2) * _EMBEDDING_SPREAD * curves
