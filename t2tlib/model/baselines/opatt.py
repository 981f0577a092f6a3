"""OpAtt (Nie et al. 2018): the decoder also attends to the results of operations on the table."""

from typing import Any

import torch
from torch import Tensor, nn

from t2tlib.config import Config
from t2tlib.data.batches import Records, Texts
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.model.baselines.indirect import IndirectNetwork, Items
from t2tlib.model.decoder import State
from t2tlib.model.encoder import Encoding
from t2tlib.model.initialise import initialise

NONE, MINUS, ARGMAX = range(3)
NOT_A_NUMBER = -1
_BINS = 5


def magnitude_table(vocabulary: Vocabulary) -> Tensor:
    """Each word's value as a number, or NOT_A_NUMBER."""
    return torch.tensor([vocabulary.numbers.get(word, NOT_A_NUMBER) for word in range(len(vocabulary.words))])


def execute(numbers: Tensor, tables: Tensor) -> tuple[Tensor, Tensor]:
    """Each cell's operation and its scalar result, from magnitudes (game row column) and `Records.tables`.

    In a table of two rows, a number has its lead over the other row's. In a longer one, the greatest number
    of a column is marked, unless it is 0."""
    same_table = tables.unsqueeze(2) == tables.unsqueeze(1)
    others = same_table & ~torch.eye(tables.shape[1], dtype=torch.bool, device=tables.device)
    rival = numbers.unsqueeze(1).masked_fill(~others.unsqueeze(3), NOT_A_NUMBER).amax(2)
    pair = (same_table.sum(2) == 2).unsqueeze(2)
    minus = pair & (numbers != NOT_A_NUMBER) & (rival != NOT_A_NUMBER)
    argmax = ~pair & (numbers > 0) & (numbers >= rival)
    return MINUS * minus + ARGMAX * argmax, (numbers - rival) * minus


class OperationNetwork(IndirectNetwork):
    """Records are the first group of items and operations the second, so that beta is the paper's gate."""

    magnitudes: Tensor

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        width = config.width
        self.register_buffer("magnitudes", magnitude_table(vocabulary), persistent=False)
        self.operations = nn.Embedding(1 + ARGMAX, width)
        self.quantise = nn.Linear(1, _BINS)
        self.bins = nn.Linear(_BINS, width, bias=False)
        self.argument = nn.Linear(width, width)
        self.gate = nn.Linear(width, 2, bias=False)
        initialise(self, vocabulary.numbers, config.init)

    def forward(self, records: Records, texts: Texts) -> Tensor:
        memory, state = self.begin(self.encoder(records), records, self.config)
        return self.text_loss(memory, state, records, texts) / len(texts.words)

    def begin(self, encoding: Encoding, records: Records, config: Config) -> tuple[Any, State]:
        cells = encoding.cells
        table, state = self.decoder.begin(Encoding(cells, None, {}), records)
        kinds, results = execute(self.magnitudes[records.values[..., 0]], records.tables)
        scalars = results.unsqueeze(-1).to(self.quantise.weight.dtype).asinh()  # or the bins start saturated
        quantised = self.bins(self.quantise(scalars).softmax(-1)) * (kinds == MINUS).unsqueeze(-1)
        operations = torch.tanh(self.operations(kinds) + self.argument(cells) + quantised)
        items = torch.stack([cells, operations.to(cells.dtype)], 1).flatten(2, 3)
        real = torch.stack([records.real_cells, kinds != NONE], 1).flatten(2)
        origins = torch.arange(real.shape[-1], device=real.device).expand(len(real), -1)
        keys = self.gate.weight.expand(len(real), -1, -1)
        return Items(cells, table.cell_bias, table.row_bias, items, real, origins, keys), state
