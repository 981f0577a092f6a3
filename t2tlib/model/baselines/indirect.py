"""A CC decoder that attends to items made from the table, not to the table itself. NCP and OpAtt share it."""

from typing import Any, NamedTuple

from torch import Tensor

from t2tlib.config import Config
from t2tlib.data.batches import Records, Texts
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.model.attention import MASKED
from t2tlib.model.decoder import Attention, Memory, State
from t2tlib.model.network import Network
from t2tlib.model.system import Prediction, Previous, System
from t2tlib.model.unrolled import fast_loop_holds, unroll

_FLOOR = 1e-12  # the first group may get no weight at all
_GRID_STEPS = 1, 128  # the number of groups is fixed, and that of items varies widely


class Items(NamedTuple):
    """Items come in groups, which take the place of rows in the dual attention. Words are copied through
    the first group."""

    cells: Tensor  # game row column width: this and the two biases are the table's, as in `Memory`
    cell_bias: Tensor
    row_bias: Tensor
    items: Tensor  # game group item width
    real: Tensor  # game group item
    origins: Tensor  # game item: the cell that an item stands for
    group_keys: Tensor | None  # game group width; None for a single group

    def for_decoder(self) -> Memory:
        """An item is closed to the attention when its cell is."""
        of_cells = (self.cell_bias + self.row_bias.unsqueeze(2)).flatten(1).gather(1, self.origins)
        closed = self.cell_bias.new_full((), MASKED)
        bias = of_cells.unsqueeze(1) + ~self.real * (4 * closed)  # padding stays below any closed item
        return Memory(self.items, bias, self.group_keys, ~self.real.any(-1) * closed)

    def on_table(self, alpha: Tensor) -> Attention:
        """From weights on the items (game query group item) to the first group's, on their cells."""
        weights = alpha[:, :, 0] / (alpha[:, :, 0].sum(-1, keepdim=True) + _FLOOR)
        grid = self.cell_bias.shape[1:]
        table = weights.new_zeros(*weights.shape[:2], grid.numel())
        origins = self.origins.unsqueeze(1).expand_as(weights)
        return Attention(table.scatter_add_(2, origins, weights).unflatten(-1, grid))


class IndirectNetwork(Network):
    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        self.decoder.row_key = None  # the groups have keys of their own

    def text_loss(self, memory: Items, state: State, records: Records, texts: Texts) -> Tensor:
        """Summed over the games."""
        words, graphs = self.embed(texts.previous), self.graphs if self.training else None
        states, attentional, alpha, _ = unroll(
            self.decoder, words, state, memory.for_decoder(), self.config.bptt, graphs, _GRID_STEPS
        )
        return self.output.loss(states, attentional, memory.on_table(alpha).alpha, records, texts)

    def step(self, previous: Previous, state: State, memory: Any) -> tuple[State, Prediction]:
        state, prediction = super().step(previous, state, memory.for_decoder())
        return state, prediction._replace(attention=memory.on_table(prediction.attention.alpha))

    def replay(self, previous: Previous, state: State, memory: Any) -> Prediction:
        if not fast_loop_holds(self.decoder, state, memory.for_decoder()):
            return System.replay(self, previous, state, memory)
        prediction = super().replay(previous, state, memory.for_decoder())
        return prediction._replace(attention=memory.on_table(prediction.attention.alpha))
