"""`Decoder.forward` over a whole known text, with its gradient derived by hand. Only speed depends on this.

Input feeding makes the decoder a loop of thin matrix products. Autograd would form the gradient of every
weight, and of the whole table, anew at each word. Here the backward loop carries only the recurrent
gradients, and each of the others is one large product after it. The tests hold it to the literal equations.
"""

import math
from typing import Any, cast

import torch
from torch import Tensor, nn
from torch.autograd.function import once_differentiable
from torch.nn import functional as F

from t2tlib.model.attention import MASKED
from t2tlib.model.decoder import Decoder, Memory, State, attend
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
        F.linear(words.transpose(0, 1), lstm[0].weight_ih[:, :width]),
        torch.stack([torch.cat([cell.weight_ih[:, -width:], cell.weight_hh], 1) for cell in lstm]),
        torch.stack([cell.bias_ih + cell.bias_hh for cell in lstm]),
        decoder.cell_query.weight,
        decoder.combine.weight,
        state.hidden.squeeze(2),
        state.carry.squeeze(2),
        state.attentional.squeeze(1).detach(),
        *memory,
        _dropout_mask(decoder.dropout, words.new_empty(len(lstm), words.shape[1], games, width)),
    )
    # Under mixed precision the recurrence keeps the weights' type: rounding would build up over the words.
    arguments = (*(None if tensor is None else tensor.to(words.dtype) for tensor in tensors), bptt)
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
    ) -> tuple[Tensor, ...]:
        layers, length, games, width = keep.shape
        memory, flat_cells = Memory(cells, cell_bias, row_keys, row_bias), cells.flatten(1, 2)
        inputs = keep.new_zeros(layers, length + 1, games, 2 * width)  # [from below; own last state]
        carry = keep.new_empty(layers, length + 1, games, width)
        gates = biases[:, None, None].expand(-1, length, games, -1).clone()
        gates[0] += word_gates
        inputs[:, 0, :, width:], carry[:, 0] = first_hidden, first_carry
        inputs[0, 0, :, :width] = first_attentional
        combined = keep.new_empty(length, games, 2 * width)  # [top state; context]
        squashed = keep.new_empty(length, games, width)

        # Indexing a tensor costs as much as a small operation on it, so the views are made in bulk.
        at_input = _views(inputs.unsqueeze(2).expand(-1, -1, 4, -1, -1))
        at_gates = _views(gates.unflatten(-1, (4, width)).transpose(2, 3))
        at_carry, at_keep = _views(carry), _views(keep)
        at_below, at_hidden = map(_views, inputs.chunk(2, -1))
        at_in, at_forget, at_new, at_out = map(_views, gates.chunk(4, -1))
        at_in_and_forget = _views(gates[..., : 2 * width])
        # Thin products are bound by reading the weights, which is quicker from one block per gate.
        by_gate = weights.unflatten(1, (4, width)).mT.contiguous().unbind()
        query_t, combine_t = cell_query.T.contiguous(), combine.T.contiguous()
        attentions = []
        for t in range(length):
            for layer in range(layers):
                at_gates[layer][t].add_(torch.bmm(at_input[layer][t], by_gate[layer]))
                at_in_and_forget[layer][t].sigmoid_()
                new_carry = torch.mul(at_forget[layer][t], at_carry[layer][t], out=at_carry[layer][t + 1])
                new_carry.addcmul_(at_in[layer][t], at_new[layer][t].tanh_())
                hidden = torch.mul(at_out[layer][t].sigmoid_(), new_carry.tanh(), out=at_hidden[layer][t + 1])
                if layer + 1 < layers:
                    torch.mul(hidden, at_keep[layer][t], out=at_below[layer + 1][t])
            attention = attend(memory, hidden.unsqueeze(1), (hidden @ query_t).unsqueeze(1))
            context = torch.bmm(attention.alpha.flatten(2), flat_cells).squeeze(1)
            output = torch.mm(torch.cat([hidden, context], 1, out=combined[t]), combine_t, out=squashed[t])
            torch.mul(output.tanh_(), at_keep[-1][t], out=at_below[0][t + 1])
            attentions.append(attention)

        alpha, beta, gamma, _ = (
            None if part[0] is None else torch.stack(part).squeeze(2)
            for part in zip(*attentions, strict=True)
        )
        assert alpha is not None
        ctx.bptt = bptt
        ctx.save_for_backward(
            *(weights, cell_query, combine, cells, row_keys, keep),
            *(inputs, carry, gates, combined, squashed, alpha, beta, gamma),
        )
        return combined[..., :width].clone(), squashed * keep[-1], alpha, inputs[..., width:].clone(), carry

    @staticmethod
    @once_differentiable
    def backward(
        ctx: Any, d_top: Tensor, d_attentional: Tensor, d_alpha: Tensor, *_: Tensor
    ) -> tuple[Tensor | None, ...]:
        weights, cell_query, combine, cells, row_keys, keep = ctx.saved_tensors[:6]
        inputs, carry, gates, combined, squashed, alpha, beta, gamma = ctx.saved_tensors[6:]
        layers, length, games, width = keep.shape
        flat_cells = cells.flatten(1, 2)

        # Each buffer starts as a local derivative, which the loop multiplies by the gradient that arrives.
        d_gates, hidden_to_carry, forget = _lstm_derivatives(gates, carry)
        d_squashed = keep[-1] * (1 - squashed.square())
        d_scores = d_alpha.clone(memory_format=torch.contiguous_format)
        d_row_scores = alpha.new_empty(alpha.shape[:3])
        d_combined = F.pad(d_top, (0, width)).contiguous()
        d_queries = torch.empty_like(squashed)

        # No gradient crosses from one block into another, so all blocks go backwards side by side. The
        # weights and the table, whose reading is most of the time, are then read once for several words.
        block = min(ctx.bptt or length, length)
        d_inputs = keep.new_zeros(layers, math.ceil(length / block), games, 2 * width)
        d_carry = torch.zeros_like(d_inputs[..., :width])
        for offset in reversed(range(block)):
            t = slice(offset, None, block)
            d_output, d_score = d_squashed[t], d_scores[t]
            of_inputs, of_carry = d_inputs[:, : len(d_output)], d_carry[:, : len(d_output)]
            d_below, d_hidden = of_inputs.chunk(2, -1)

            d_output.mul_(d_attentional[t] + d_below[0])
            d_state, d_context = d_combined[t].add_(_times(d_output, combine)).chunk(2, -1)
            d_score.flatten(2).add_(_times_own(d_context, flat_cells.mT))
            by_row = d_score.mul_(alpha[t]).sum(-1)
            overall = by_row.sum(-1, keepdim=True)
            if row_keys is None:
                d_score.addcmul_(alpha[t], overall.unsqueeze(-1), value=-1)
            else:
                d_score.addcmul_(gamma[t], by_row.unsqueeze(-1), value=-1)
                d_row_scores[t] = by_row.addcmul_(beta[t], overall, value=-1)
                d_state = d_state + _times_own(by_row, row_keys)
            d_queries[t] = _times_own(d_score.flatten(2), flat_cells)
            d_state = d_state + _times(d_queries[t], cell_query)

            for layer in reversed(range(layers)):
                d_state += d_hidden[layer]
                d_cell = of_carry[layer].addcmul_(d_state, hidden_to_carry[layer, t])
                d_gate = d_gates[layer, t].mul_(torch.cat([d_cell, d_cell, d_cell, d_state], -1))
                d_cell.mul_(forget[layer, t])
                torch.mm(d_gate.flatten(0, 1), weights[layer], out=of_inputs[layer].flatten(0, 1))
                if layer:
                    d_state = d_below[layer] * keep[layer - 1, t]

        top = combined[..., :width]
        d_cells = _per_game(alpha.flatten(2), d_combined[..., width:])
        d_cells.baddbmm_(d_scores.flatten(2).permute(1, 2, 0), _times(top, cell_query.T).transpose(0, 1))
        return (
            d_gates[0],
            d_gates.flatten(1, 2).mT @ inputs[:, :-1].flatten(1, 2),
            d_gates.sum((1, 2)),
            d_queries.flatten(0, 1).T @ top.flatten(0, 1),
            d_squashed.flatten(0, 1).T @ combined.flatten(0, 1),
            d_inputs[:, 0, :, width:],
            d_carry[:, 0],
            None,
            d_cells.view_as(cells),
            None,
            None if row_keys is None else _per_game(d_row_scores, top),
            *(None, None, None),
        )


def _views(buffer: Tensor) -> list[tuple[Tensor, ...]]:
    return [layer.unbind() for layer in buffer.unbind()]


def _times(rows: Tensor, matrix: Tensor) -> Tensor:
    """(word game m) by (m n), as one product. Left to itself, matmul would make one per word of a slice."""
    return (rows.flatten(0, 1) @ matrix).view(*rows.shape[:2], -1)


def _times_own(rows: Tensor, matrices: Tensor) -> Tensor:
    """(word game m) by each game's own matrix (game m n)."""
    return torch.bmm(rows.transpose(0, 1).contiguous(), matrices).transpose(0, 1)


def _per_game(left: Tensor, right: Tensor) -> Tensor:
    """Sums outer products over the words: (word game m) and (word game n) to (game m n)."""
    return left.permute(1, 2, 0) @ right.transpose(0, 1)


def _lstm_derivatives(gates: Tensor, carry: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Of the new carry by the first three gates' inputs and of the state by the fourth's, side by side;
    of the state by the carry; and of the new carry by the old."""
    into, forget, new, out = gates.chunk(4, -1)
    squashed = carry[:, 1:].tanh()
    by_gate = (
        new * into * (1 - into),
        carry[:, :-1] * forget * (1 - forget),
        into * (1 - new.square()),
        squashed * out * (1 - out),
    )
    return torch.cat(by_gate, -1), out * (1 - squashed.square()), forget
