"""A decoder that reads the cell it has copied, and knows what it has said and how much room is left.

All of that follows from the text, so unlike input feeding it lets training take a whole text at once. One
`forward` serves both uses: its inputs are (game hypothesis word), and one of the last two axes has length 1.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from t2tlib.config.groups import DecoderSettings
from t2tlib.data.batches import Records
from t2tlib.model.attention import MASKED
from t2tlib.model.baselines.sequences import pick
from t2tlib.model.decoder import Attention
from t2tlib.model.encoder import Encoding
from t2tlib.model.rows import masked_mean
from t2tlib.model.system import NO_CELL

_MILESTONES = (-10, 0, 10, 20, 35, 55, 80, 110, 150, 200, 260, 330)  # words
_MEMORY_SPANS = (3, 15, 60, 1e6)  # words after which a row's mention has faded to 1/e


class Memory(NamedTuple):
    cells: Tensor  # game row column width
    cell_bias: Tensor  # game row column
    rows: Tensor  # game row width
    row_bias: Tensor  # game row
    sides: Tensor  # game row: the row's feature
    length: Tensor  # game: the words to aim for, or 0 for no aim
    date_keys: Tensor | None = None  # both as `DateAttention.begin` makes them
    date_bias: Tensor | None = None


class State(NamedTuple):
    hidden: Tensor  # game hypothesis layer width
    carry: Tensor  # game hypothesis layer width
    position: Tensor  # game hypothesis: words read
    mentioned: Tensor  # game hypothesis row: the position of the row's last copy, or 0
    copied: Tensor  # game hypothesis cell

    def take(self, *index: Tensor) -> "State":
        return State(*(part[index] for part in self))


class TrackingDecoder(nn.Module):
    milestones: Tensor
    spans: Tensor

    def __init__(self, config: DecoderSettings) -> None:
        super().__init__()
        narrow, width = config.width, config.width * config.decoder_scale
        self.tracking = config.tracking
        self.cell_norm, self.row_norm = nn.LayerNorm(narrow), nn.LayerNorm(narrow)
        self.initial = nn.Linear(narrow, 2 * config.layers * width)
        self.read = nn.Linear(2 * narrow + 2 * len(_MILESTONES), width, bias=False)
        self.lstm = nn.ModuleList(nn.LSTM(width, width) for _ in range(config.layers))
        self.query_sizes = narrow, narrow, len(_MEMORY_SPANS) + 2, 1
        self.query = nn.Linear(width, sum(self.query_sizes))
        self.combine = nn.Linear(width + 2 * narrow, width)
        self.dropout = nn.Dropout(config.dropout)
        self.register_buffer("milestones", torch.tensor(_MILESTONES).float(), persistent=False)
        self.register_buffer("spans", torch.tensor(_MEMORY_SPANS), persistent=False)

    def begin(self, encoding: Encoding, records: Records, length: Tensor) -> tuple[Memory, State]:
        cells = self.cell_norm(encoding.cells)
        rows = self.row_norm(
            masked_mean(cells, records.real_cells) if encoding.rows is None else encoding.rows
        )
        never = cells.new_full((), MASKED)
        memory = Memory(
            cells,
            ~records.real_cells * never,
            rows,
            ~records.real_rows * never,
            records.features[..., 0],
            length,
        )
        start = torch.tanh(self.initial(masked_mean(rows, records.real_rows))).to(self.initial.weight.dtype)
        hidden, carry = start.unflatten(-1, (2, 1, len(self.lstm), -1)).unbind(1)
        mentioned = torch.zeros_like(records.tables).unsqueeze(1)
        copied = torch.zeros_like(records.real_cells).flatten(1).unsqueeze(1)
        return memory, State(hidden, carry, mentioned[..., 0], mentioned, copied)

    def forward(
        self, words: Tensor, cells: Tensor, state: State, memory: Memory
    ) -> tuple[State, Tensor, Attention]:
        """From embeddings and copied cells to the last state, the outputs (game query width) and the
        attention, where a query is a hypothesis or a word."""
        _, rows, columns, _ = memory.cells.shape
        position, mentioned, copied = _track(cells, state, rows, columns)
        last = position[..., -1], mentioned[:, :, -1], copied[:, :, -1]
        position, mentioned, copied = (part.flatten(1, 2) for part in (position, mentioned, copied))
        latest, subject = mentioned.max(-1)

        cell = _pick(memory.cells.flatten(1, 2), cells.flatten(1).clamp(min=0), cells.flatten(1) != NO_CELL)
        row = _pick(memory.rows, subject, (latest > 0) & self.tracking)
        inputs = words + self.read(torch.cat([cell, row, self._clock(position, memory)], -1)).view_as(words)
        top, hidden, carry = self._recur(inputs, state)

        for_cell, for_row, of_mentions, of_copies = self.query(top).split(self.query_sizes, -1)
        scale = memory.rows.shape[-1] ** -0.5
        row_scores = torch.baddbmm(memory.row_bias.unsqueeze(1), for_row * scale, memory.rows.mT)
        cell_scores = torch.baddbmm(
            memory.cell_bias.flatten(1).unsqueeze(1), for_cell * scale, memory.cells.flatten(1, 2).mT
        )
        if self.tracking:
            mentions = self._mentions(position, mentioned, subject, memory)
            row_scores = row_scores + 2 * (mentions * of_mentions.unsqueeze(2)).sum(-1)
            cell_scores = torch.addcmul(cell_scores, copied, 2 * of_copies)
        beta, gamma = row_scores.softmax(-1), cell_scores.unflatten(-1, (rows, columns)).softmax(-1)
        alpha = beta.unsqueeze(-1) * gamma

        contexts = alpha.flatten(2) @ memory.cells.flatten(1, 2), beta @ memory.rows
        output = top + torch.tanh(self.combine(torch.cat([top, *contexts], -1)))
        return State(hidden, carry, *last), self.dropout(output), Attention(alpha, beta, gamma)

    def _clock(self, position: Tensor, memory: Memory) -> Tensor:
        """Which milestones the words written and the words left have passed."""
        length = memory.length.unsqueeze(1)
        written, left = (
            torch.tanh((words.unsqueeze(-1) - self.milestones) / (8 + self.milestones.abs() / 5))
            for words in (position, length - position)
        )
        return torch.cat([written, left * (length > 0).unsqueeze(-1)], -1)

    def _mentions(self, position: Tensor, mentioned: Tensor, subject: Tensor, memory: Memory) -> Tensor:
        """(game query row feature): how lately the row came up; whether it is the subject, or on its side."""
        faded = torch.exp((mentioned - position.unsqueeze(-1)).unsqueeze(-1) / self.spans)
        is_subject = F.one_hot(subject, mentioned.shape[-1]).unsqueeze(-1)
        on_side = memory.sides.unsqueeze(1) == memory.sides.gather(1, subject).unsqueeze(-1)
        own = torch.cat([faded, is_subject], -1) * (mentioned > 0).unsqueeze(-1)
        return torch.cat([own, (on_side & mentioned.any(-1, keepdim=True)).unsqueeze(-1)], -1)

    def _recur(self, inputs: Tensor, state: State) -> tuple[Tensor, Tensor, Tensor]:
        """The top layer's states (game query width), and each layer's last hidden state and carry."""
        below, ends = inputs.flatten(0, 1).transpose(0, 1).to(state.hidden.dtype), []
        starts = zip(state.hidden.flatten(0, 1).unbind(1), state.carry.flatten(0, 1).unbind(1), strict=True)
        # The recurrence keeps the weights' type, and cuDNN gives no gradients outside training.
        with torch.autocast(inputs.device.type, enabled=False), torch.backends.cudnn.flags(self.training):
            for layer, (lstm, (hidden, carry)) in enumerate(zip(self.lstm, starts, strict=True)):
                if len(below) == 1:  # the sequence kernel would rearrange the weights for each word
                    hidden, carry = torch.lstm_cell(below[0], (hidden, carry), *lstm.parameters())
                    states = hidden.unsqueeze(0)
                else:
                    start = hidden.unsqueeze(0).contiguous(), carry.unsqueeze(0).contiguous()
                    states, ((hidden,), (carry,)) = lstm(self.dropout(below), start)
                below = states + below if layer else states
                ends.append((hidden, carry))
        hidden, carry = (torch.stack(part, 1).view_as(state.hidden) for part in zip(*ends, strict=True))
        return below.transpose(0, 1).reshape(len(inputs), -1, inputs.shape[-1]), hidden, carry


def _track(cells: Tensor, state: State, rows: int, columns: int) -> tuple[Tensor, Tensor, Tensor]:
    """`State`'s position, mentioned and copied after each word, with the word axis third."""
    position = state.position.unsqueeze(-1) + 1 + torch.arange(cells.shape[-1], device=cells.device)
    in_row = (cells // columns).unsqueeze(-1) == torch.arange(rows, device=cells.device)
    mentioned = (in_row * position.unsqueeze(-1)).cummax(2).values.maximum(state.mentioned.unsqueeze(2))
    never = torch.iinfo(position.dtype).max
    first = position.new_full(state.copied.shape, never).scatter_reduce_(
        2, cells.clamp(min=0), position.masked_fill(cells == NO_CELL, never), "amin"
    )
    return position, mentioned, first.masked_fill_(state.copied, 0).unsqueeze(2) <= position.unsqueeze(-1)


def _pick(items: Tensor, places: Tensor, real: Tensor) -> Tensor:
    """(game item width) at `places` (game query); zeros where not `real`."""
    return pick(items, places) * real.unsqueeze(-1)
