"""`Decoder.forward` over a whole known text, with its gradient derived by hand. Only speed depends on this.

Input feeding makes the decoder a loop of thin matrix products. Autograd would form the gradient of every
weight, and of the whole table, anew at each word. Here the backward loop carries only the recurrent
gradients, and each of the others is one large product after it. The tests hold it to the literal equations.
"""

from types import ModuleType
from typing import Any, cast

import torch
from torch import Tensor, nn
from torch.autograd.function import once_differentiable
from torch.nn import functional as F

from t2tlib.model import c_loop, torch_loop
from t2tlib.model.attention import MASKED
from t2tlib.model.decoder import Decoder, Memory, State
from t2tlib.model.graphs import Graphs

_WORD_STEP = 50
_COARSE_WORD_STEP, _COARSE_ROW_STEP = 100, 32


def fast_loop(
    decoder: Decoder,
    words: Tensor,
    state: State,
    memory: Memory,
    bptt: int,
    graphs: Graphs | None = None,
    grid_steps: tuple[int, int] = (8, 1),
) -> tuple[Tensor, Tensor, Tensor, State]:
    """As `unroll`, which decides whether this may be used."""
    games, length, width = words.shape
    _, rows, columns = memory.cell_bias.shape
    if graphs is not None:
        row_step = _COARSE_ROW_STEP if graphs.coarse and grid_steps[0] > 1 else grid_steps[0]
        words = F.pad(words, (0, 0, 0, -length % (_COARSE_WORD_STEP if graphs.coarse else _WORD_STEP)))
        memory = _padded(memory, -rows % row_step, -columns % grid_steps[1])
    lstm = cast(list[nn.LSTMCell], list(decoder.lstm))
    tensors = (
        # Without gradients, torch would copy the weights for each word of a mere view.
        F.linear(words.transpose(0, 1).contiguous(), lstm[0].weight_ih[:, :width]),
        torch.stack([torch.cat([cell.weight_ih[:, -width:], cell.weight_hh], 1) for cell in lstm]),
        torch.stack([cell.bias_ih + cell.bias_hh for cell in lstm]),
        decoder.cell_query.weight,
        decoder.combine.weight,
        state.hidden.squeeze(2),
        state.carry.squeeze(2),
        state.attentional.squeeze(1).detach(),
    )
    keep = _dropout_mask(decoder.dropout, words.new_empty(len(lstm), words.shape[1], games, width))
    in_c = decoder.in_c and words.is_cpu and words.dtype == torch.float32
    # Under mixed precision the recurrence keeps the weights' type: rounding would build up over the words.
    arguments = *(t.to(words.dtype) for t in tensors), *memory, keep, bptt, c_loop if in_c else torch_loop
    with torch.autocast("cuda" if words.is_cuda else "cpu", enabled=False):
        outputs = _Unrolled.apply(*arguments) if graphs is None else graphs.run(_Unrolled.apply, *arguments)
    states, attentional, alpha = (output[:length].transpose(0, 1) for output in outputs[:3])
    hidden, carry = (output[:, length, :, None].detach() for output in outputs[3:])
    return (
        states,
        attentional,
        alpha[:, :, :rows, :columns],
        State(hidden, carry, attentional[:, -1:].detach()),
    )


def _dropout_mask(dropout: nn.Module, mask: Tensor) -> Tensor:
    if type(dropout) is not nn.Dropout:
        return cast(Tensor, dropout(mask.fill_(1)))
    if not dropout.training or not dropout.p:
        return mask.fill_(1)
    return mask.uniform_().ge_(dropout.p).div_(1 - dropout.p)  # quicker than torch.dropout on a CPU


def _padded(memory: Memory, rows: int, columns: int) -> Memory:
    return Memory(
        cells=F.pad(memory.cells, (0, 0, 0, columns, 0, rows)),
        cell_bias=F.pad(memory.cell_bias, (0, columns, 0, rows), value=MASKED),
        row_keys=None if memory.row_keys is None else F.pad(memory.row_keys, (0, 0, 0, rows)),
        row_bias=F.pad(memory.row_bias, (0, rows), value=MASKED),
    )


class _Unrolled(torch.autograd.Function):
    """Buffers are (layer) word game width. `keep[l]` is the dropout mask on the input of layer l + 1,
    and the last one that on the attentional state."""

    @staticmethod
    def forward(
        ctx: Any,
        word_gates: Tensor,
        weights: Tensor,
        biases: Tensor,
        cell_query: Tensor,
        combine: Tensor,
        first_hidden: Tensor,
        first_carry: Tensor,
        first_attentional: Tensor,
        cells: Tensor,
        cell_bias: Tensor,
        row_keys: Tensor | None,
        row_bias: Tensor,
        keep: Tensor,
        bptt: int,
        loops: ModuleType,
    ) -> tuple[Tensor, ...]:
        layers, length, games, width = keep.shape
        inputs = keep.new_zeros(layers, length + 1, games, 2 * width)  # [from below; own last state]
        carry = keep.new_empty(layers, length + 1, games, width)
        gates = biases[:, None, None].expand(-1, length, games, -1).clone()
        gates[0] += word_gates
        inputs[:, 0, :, width:], carry[:, 0] = first_hidden, first_carry
        inputs[0, 0, :, :width] = first_attentional
        combined = keep.new_empty(length, games, 2 * width)  # [top state; context]
        squashed = keep.new_empty(length, games, width)

        matrices, memory = (weights, cell_query, combine), Memory(cells, cell_bias, row_keys, row_bias)
        attention = loops.forward(matrices, memory, keep, (inputs, carry, gates, combined, squashed))
        ctx.block, ctx.loops, alpha = min(bptt or length, length), loops, attention[0]
        ctx.save_for_backward(*matrices, keep, inputs, combined, carry, gates, squashed, *attention, *memory)
        return combined[..., :width].clone(), squashed * keep[-1], alpha, inputs[..., width:].clone(), carry

    @staticmethod
    @once_differentiable
    def backward(
        ctx: Any, d_top: Tensor, d_attentional: Tensor, d_alpha: Tensor, *_: Tensor
    ) -> tuple[Tensor | None, ...]:
        weights, cell_query, combine, keep, inputs, combined, *rest = ctx.saved_tensors
        carry, gates, squashed, alpha, beta, gamma, *table = rest
        matrices, working = (weights, cell_query, combine), (carry, gates, squashed, alpha, beta, gamma)
        memory, width = Memory(*table), keep.shape[-1]
        d_combined = F.pad(d_top, (0, width)).contiguous()
        d_scores = d_alpha.clone(memory_format=torch.contiguous_format)
        d_gates, d_squashed, d_row_scores, d_queries, d_inputs, d_carry = ctx.loops.backward(
            matrices, memory, keep, working, (d_attentional, d_combined, d_scores), ctx.block
        )

        top = combined[..., :width].contiguous()
        d_cells = _per_game(alpha.flatten(2), d_combined[..., width:])
        d_cells.baddbmm_(d_scores.flatten(2).permute(1, 2, 0), F.linear(top, cell_query).transpose(0, 1))
        return (
            d_gates[0],
            d_gates.flatten(1, 2).mT @ inputs[:, :-1].flatten(1, 2),
            d_gates.sum((1, 2)),
            d_queries.flatten(0, 1).T @ top.flatten(0, 1),
            d_squashed.flatten(0, 1).T @ combined.flatten(0, 1),
            d_inputs[..., width:],
            d_carry,
            None,
            d_cells.view_as(memory.cells),
            None,
            None if memory.row_keys is None else _per_game(d_row_scores, top),
            *(None, None, None, None),
        )


def _per_game(left: Tensor, right: Tensor) -> Tensor:
    """Sums outer products over the words: (word game m) and (word game n) to (game m n)."""
    return left.permute(1, 2, 0) @ right.transpose(0, 1)
