"""The LSTM decoder with input feeding and dual attention (section 3.4)."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from t2tlib.config.groups import DecoderSettings
from t2tlib.data.batches import Records
from t2tlib.model.attention import MASKED
from t2tlib.model.encoder import Encoding
from t2tlib.model.rows import masked_mean


class Memory(NamedTuple):
    """What the decoder attends to. It is made once per game and shared by all of that game's hypotheses."""

    cells: Tensor  # game row column width
    cell_bias: Tensor  # game row column: 0, or MASKED for padding
    row_keys: Tensor | None  # game row width; None makes the attention flat
    row_bias: Tensor  # game row


class State(NamedTuple):
    hidden: Tensor  # layer game hypothesis width
    carry: Tensor  # layer game hypothesis width: the LSTM's cell state
    attentional: Tensor  # game hypothesis width: the paper's d-tilde, which input feeding passes on

    def take(self, *index: Tensor) -> "State":
        """Of some games, or of some games' hypotheses: `index` applies to those two axes."""
        by_layer: tuple[slice | Tensor, ...] = (slice(None), *index)
        return State(self.hidden[by_layer], self.carry[by_layer], self.attentional[index])


class Attention(NamedTuple):
    alpha: Tensor  # game query row column
    beta: Tensor | None = None  # game query row
    gamma: Tensor | None = None  # game query row column
    delta: Tensor | None = None  # game query row column date: of a model that copies from earlier games


def attend(memory: Memory, states: Tensor, cell_queries: Tensor) -> Attention:
    """Equation 9, for states and their projections (game query width): a row by beta, its cell by gamma."""
    grid = memory.cell_bias.shape[1:]
    bias = memory.cell_bias.flatten(1).unsqueeze(1)
    scores = torch.baddbmm(bias, cell_queries, memory.cells.flatten(1, 2).mT)
    if memory.row_keys is None:
        return Attention(scores.softmax(-1).unflatten(-1, grid))
    beta = torch.baddbmm(memory.row_bias.unsqueeze(1), states, memory.row_keys.mT).softmax(-1)
    gamma = scores.unflatten(-1, grid).softmax(-1)
    return Attention(beta.unsqueeze(-1) * gamma, beta, gamma)


class Decoder(nn.Module):
    def __init__(self, config: DecoderSettings) -> None:
        super().__init__()
        width, self.plain_loop = config.width, config.plain_loop
        self.in_c = False  # only training sets it, so that a run opens where there is no compiler
        self.initial = (
            nn.Linear(width, 2 * config.layers * width) if config.first_state == "projected" else None
        )
        self.lstm = nn.ModuleList(
            nn.LSTMCell(width if layer else 2 * width, width) for layer in range(config.layers)
        )
        self.cell_query = nn.Linear(width, width, bias=False)
        self.row_key = nn.Linear(width, width, bias=False) if config.row_encoder else None
        self.combine = nn.Linear(2 * width, width, bias=False)
        self.dropout = nn.Dropout(config.dropout)

    def begin(self, encoding: Encoding, records: Records) -> tuple[Memory, State]:
        """The memory, and a first state with one hypothesis per game, made from the mean row."""
        cells, rows = encoding.cells, encoding.rows
        memory = Memory(
            cells=cells,
            cell_bias=~records.real_cells * cells.new_full((), MASKED),
            row_keys=None if self.row_key is None else self.row_key(rows),
            row_bias=~records.real_rows * cells.new_full((), MASKED),
        )
        overview = masked_mean(
            masked_mean(cells, records.real_cells) if rows is None else rows, records.real_rows
        )
        layers = len(self.lstm)
        start = overview.repeat(1, 2 * layers) if self.initial is None else torch.tanh(self.initial(overview))
        hidden, carry = start.unflatten(-1, (2, layers, 1, -1)).permute(1, 2, 0, 3, 4)
        return memory, State(hidden, carry, torch.zeros_like(hidden[0]))

    def forward(self, words: Tensor, state: State, memory: Memory) -> tuple[State, Attention]:
        """One step, from the embeddings of the previous words (game hypothesis width)."""
        below = torch.cat([words, state.attentional], -1).flatten(0, 1)
        layers = []
        for lstm, hidden, carry in zip(self.lstm, state.hidden, state.carry, strict=True):
            layers.append(lstm(below, (hidden.flatten(0, 1), carry.flatten(0, 1))))
            below = self.dropout(layers[-1][0])
        hidden, carry = (torch.stack(part).view_as(state.hidden) for part in zip(*layers, strict=True))

        attention = attend(memory, hidden[-1], self.cell_query(hidden[-1]))
        context = attention.alpha.flatten(2) @ memory.cells.flatten(1, 2)
        attentional = self.dropout(torch.tanh(self.combine(torch.cat([hidden[-1], context], -1))))
        return State(hidden, carry, attentional), attention
