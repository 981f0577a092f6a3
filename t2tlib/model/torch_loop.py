"""The two loops of fast_loop.py, onwards over the words and back, in torch. c_loop.py has the same two."""

import math
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional as F

from t2tlib.model.decoder import Memory, attend

aten = torch.ops.aten  # `f_backward(d, y)` is d times the derivative of f, where its value is y
_WORTH_PACKING = 2**16  # weights; with fewer, oneDNN's call costs more than it saves


def forward(
    matrices: tuple[Tensor, ...], memory: Memory, keep: Tensor, working: tuple[Tensor, ...]
) -> tuple[Tensor | None, ...]:
    """Fills the buffers of `working`, and returns alpha, beta and gamma."""
    (weights, cell_query, combine), (inputs, carry, gates, combined, squashed) = matrices, working
    layers, length, games, width = keep.shape
    memory = Memory._make(None if part is None else part.to(keep.dtype) for part in memory)
    flat_cells = memory.cells.flatten(1, 2)
    # Indexing a tensor costs as much as a small operation on it, so the views are made in bulk.
    at_input, at_gates, at_carry, at_keep = map(_views, (inputs, gates, carry, keep))
    at_below, at_hidden = map(_views, inputs.chunk(2, -1))
    at_in, at_forget, at_new, at_out = map(_views, gates.chunk(4, -1))
    at_in_and_forget = _views(gates[..., : 2 * width])
    *to_gates, to_query, to_output = (_multiplier(m, games) for m in (*weights, cell_query, combine))
    attentions = []
    for t in range(length):
        for layer in range(layers):
            at_gates[layer][t].add_(to_gates[layer](at_input[layer][t]))
            at_in_and_forget[layer][t].sigmoid_()
            new_carry = torch.mul(at_forget[layer][t], at_carry[layer][t], out=at_carry[layer][t + 1])
            new_carry.addcmul_(at_in[layer][t], at_new[layer][t].tanh_())
            hidden = torch.mul(at_out[layer][t].sigmoid_(), new_carry.tanh(), out=at_hidden[layer][t + 1])
            if layer + 1 < layers:
                torch.mul(hidden, at_keep[layer][t], out=at_below[layer + 1][t])
        attention = attend(memory, hidden.unsqueeze(1), to_query(hidden).unsqueeze(1))
        context = torch.bmm(attention.alpha.flatten(2), flat_cells).squeeze(1)
        output = to_output(torch.cat([hidden, context], 1, out=combined[t]))
        torch.mul(torch.tanh(output, out=squashed[t]), at_keep[-1][t], out=at_below[0][t + 1])
        attentions.append(attention[:3])
    parts = zip(*attentions, strict=True)
    return tuple(None if part[0] is None else torch.stack(part).squeeze(2) for part in parts)


def backward(
    matrices: tuple[Tensor, ...],
    memory: Memory,
    keep: Tensor,
    working: tuple[Tensor, ...],
    arriving: tuple[Tensor, ...],
    block: int,
) -> tuple[Tensor, ...]:
    """Adds to the gradient that arrives for `combined`, and turns alpha's into the scores'. Returns those of
    the gates, `squashed`, the rows' scores and the queries, and of the first inputs and carry."""
    (weights, cell_query, combine), (carry, gates, squashed, alpha, beta, gamma) = matrices, working
    d_attentional, d_combined, d_scores = arriving
    layers, length, games, width = keep.shape
    flat_cells = memory.cells.flatten(1, 2).to(keep.dtype)
    row_keys = None if memory.row_keys is None else memory.row_keys.to(keep.dtype)

    # Each buffer starts as a local derivative, which the loop multiplies by the gradient that arrives.
    d_gates, hidden_to_carry, forget = _lstm_derivatives(gates, carry)
    d_squashed = aten.tanh_backward(keep[-1], squashed)
    d_row_scores, d_queries = alpha.new_empty(alpha.shape[:3]), torch.empty_like(squashed)

    # No gradient crosses from one block into another, so all blocks go backwards side by side. The
    # weights and the table, whose reading is most of the time, are then read once for several words.
    d_inputs = keep.new_zeros(layers, math.ceil(length / block), games, 2 * width)
    d_carry = torch.zeros_like(d_inputs[..., :width])
    rows = d_inputs[0, ..., 0].numel()
    *from_gates, from_query, from_output = (_multiplier(m.T, rows) for m in (*weights, cell_query, combine))
    for offset in reversed(range(block)):
        t = slice(offset, None, block)
        d_output, d_score = d_squashed[t], d_scores[t]
        of_inputs, of_carry = d_inputs[:, : len(d_output)], d_carry[:, : len(d_output)]
        d_below, d_hidden = of_inputs.chunk(2, -1)

        d_output.mul_(d_attentional[t] + d_below[0])
        d_state, d_context = d_combined[t].add_(from_output(d_output)).chunk(2, -1)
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
        d_state = d_state + from_query(d_queries[t])

        for layer in reversed(range(layers)):
            d_state += d_hidden[layer]
            d_cell = of_carry[layer].addcmul_(d_state, hidden_to_carry[layer, t])
            d_gate = d_gates[layer, t].mul_(torch.cat([d_cell, d_cell, d_cell, d_state], -1))
            d_cell.mul_(forget[layer, t])
            of_inputs[layer] = from_gates[layer](d_gate)
            if layer:
                d_state = d_below[layer] * keep[layer - 1, t]
    return d_gates, d_squashed, d_row_scores, d_queries, d_inputs[:, 0], d_carry[:, 0]


def _views(buffer: Tensor) -> list[tuple[Tensor, ...]]:
    return [layer.unbind() for layer in buffer.unbind()]


def _multiplier(matrix: Tensor, rows: int) -> Callable[[Tensor], Tensor]:
    """`F.linear` by a matrix (n m), for about so many rows at a time.

    A thin product is bound by reading the matrix, so oneDNN lays it out once, as under torch.compile."""
    is_packable = matrix.is_cpu and matrix.dtype == torch.float32 and torch.backends.mkldnn.is_available()
    if is_packable and matrix.numel() >= _WORTH_PACKING:
        packed = torch.ops.mkldnn._reorder_linear_weight(matrix.contiguous(), rows)
        return lambda x: torch.ops.mkldnn._linear_pointwise.default(x, packed, None, "none", [], "")
    return lambda x: F.linear(x.contiguous(), matrix)  # a slice would get one product for each word


def _times_own(rows: Tensor, matrices: Tensor) -> Tensor:
    """(word game m) by each game's own matrix (game m n)."""
    return torch.bmm(rows.transpose(0, 1).contiguous(), matrices).transpose(0, 1)


def _lstm_derivatives(gates: Tensor, carry: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Of the new carry by the first three gates' inputs and of the state by the fourth's, side by side;
    of the state by the carry; and of the new carry by the old."""
    into, forget, new, out = gates.chunk(4, -1)
    squashed = carry[:, 1:].tanh()
    by_gate = (
        aten.sigmoid_backward(new, into),
        aten.sigmoid_backward(carry[:, :-1], forget),
        aten.tanh_backward(into, new),
        aten.sigmoid_backward(squashed, out),
    )
    return torch.cat(by_gate, -1), aten.tanh_backward(out, squashed), forget
