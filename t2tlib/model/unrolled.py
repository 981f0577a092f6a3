"""`Decoder.forward` over a whole known text, with its gradient derived by hand. Only speed depends on this.

Input feeding makes the decoder a loop of thin matrix products. Autograd would form the gradient of every
weight, and of the whole table, anew at each word. Here the backward loop carries only the recurrent
gradients, and each of the others is one large product after it. The tests hold it to the literal equations.
"""

from typing import Any, cast

import torch
from torch import Tensor, nn
from torch.autograd.function import once_differentiable
from torch.nn import functional as F

from t2tlib.model.decoder import Decoder, Memory, State, attend


def unroll(decoder: Decoder, words: Tensor, state: State, memory: Memory, bptt: int) -> tuple[Tensor, ...]:
    """From the previous words' embeddings (game word width) to the top LSTM states, the attentional states
    (both game word width) and alpha (game word row column). No gradient crosses a multiple of `bptt`."""
    games, length, width = words.shape
    lstm = cast(list[nn.LSTMCell], list(decoder.lstm))
    word_weights = lstm[0].weight_ih[:, :width]
    outputs = _Unrolled.apply(
        F.linear(words.transpose(0, 1), word_weights),
        torch.stack([torch.cat([cell.weight_ih[:, -width:], cell.weight_hh], 1) for cell in lstm]),
        torch.stack([cell.bias_ih + cell.bias_hh for cell in lstm]),
        decoder.cell_query.weight,
        decoder.combine.weight,
        state.hidden.squeeze(2),
        state.carry.squeeze(2),
        *memory,
        decoder.dropout(words.new_ones(len(lstm), length, games, width)),
        bptt,
    )
    return tuple(output.transpose(0, 1) for output in outputs)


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
        cells: Tensor,
        cell_bias: Tensor,
        row_keys: Tensor | None,
        row_bias: Tensor,
        keep: Tensor,
        bptt: int,
    ) -> tuple[Tensor, Tensor, Tensor]:
        layers, length, games, width = keep.shape
        memory, flat_cells = Memory(cells, cell_bias, row_keys, row_bias), cells.flatten(1, 2)
        inputs = keep.new_zeros(layers, length + 1, games, 2 * width)  # [from below; own last state]
        carry = keep.new_empty(layers, length + 1, games, width)
        gates = biases[:, None, None].repeat(1, length, games, 1)
        gates[0] += word_gates
        inputs[:, 0, :, width:], carry[:, 0] = first_hidden, first_carry
        combined = keep.new_empty(length, games, 2 * width)  # [top state; context]
        squashed = keep.new_empty(length, games, width)

        # Indexing a tensor costs as much as a small operation on it, so the views are made in bulk.
        at_input, at_gates, at_carry, at_keep = map(_views, (inputs, gates, carry, keep))
        at_below, at_hidden = map(_views, inputs.chunk(2, -1))
        at_in, at_forget, at_new, at_out = map(_views, gates.chunk(4, -1))
        at_in_and_forget = _views(gates[..., : 2 * width])
        lstm_t, query_t, combine_t = (
            weights.mT.contiguous().unbind(),
            cell_query.T.contiguous(),
            combine.T.contiguous(),
        )
        attentions = []
        for t in range(length):
            for layer in range(layers):
                at_gates[layer][t].addmm_(at_input[layer][t], lstm_t[layer])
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

        alpha, beta, gamma = (
            None if part[0] is None else torch.stack(part).squeeze(2)
            for part in zip(*attentions, strict=True)
        )
        assert alpha is not None
        ctx.bptt = bptt
        ctx.save_for_backward(
            *(weights, cell_query, combine, cells, row_keys, keep),
            *(inputs, carry, gates, combined, squashed, alpha, beta, gamma),
        )
        return combined[..., :width].clone(), squashed * keep[-1], alpha

    @staticmethod
    @once_differentiable
    def backward(
        ctx: Any, d_top: Tensor, d_attentional: Tensor, d_alpha: Tensor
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
        d_inputs = keep.new_zeros(layers, games, 2 * width)
        d_carry = keep.new_zeros(layers, games, width)

        at_gates, at_to_carry, at_forget, at_keep = map(_views, (d_gates, hidden_to_carry, forget, keep))
        at_state, at_context = (half.unbind() for half in d_combined.chunk(2, -1))
        d_below, d_hidden = (half.unbind() for half in d_inputs.chunk(2, -1))
        of_inputs, of_carry, lstm = d_inputs.unbind(), d_carry.unbind(), weights.unbind()
        for t in reversed(range(length)):
            if ctx.bptt and (t + 1) % ctx.bptt == 0:
                d_inputs.zero_()
                d_carry.zero_()
            d_combined[t].addmm_(d_squashed[t].mul_(d_attentional[t] + d_below[0]), combine)
            d_score = d_scores[t]
            flat_score = d_score.view(games, 1, -1)
            flat_score += torch.bmm(at_context[t].unsqueeze(1), flat_cells.mT)
            by_row = d_score.mul_(alpha[t]).sum(-1)
            overall = by_row.sum(-1, keepdim=True)
            d_state = at_state[t]
            if row_keys is None:
                d_score.addcmul_(alpha[t], overall.unsqueeze(-1), value=-1)
            else:
                d_score.addcmul_(gamma[t], by_row.unsqueeze(-1), value=-1)
                d_row = torch.addcmul(by_row, beta[t], overall, value=-1, out=d_row_scores[t])
                d_state = d_state + torch.bmm(d_row.unsqueeze(1), row_keys).squeeze(1)
            d_query = torch.bmm(flat_score, flat_cells, out=d_queries[t].unsqueeze(1)).squeeze(1)
            d_state = torch.addmm(d_state, d_query, cell_query)
            for layer in reversed(range(layers)):
                d_state += d_hidden[layer]
                d_cell = of_carry[layer].addcmul_(d_state, at_to_carry[layer][t])
                d_gate = at_gates[layer][t].mul_(torch.cat([d_cell, d_cell, d_cell, d_state], 1))
                d_cell.mul_(at_forget[layer][t])
                torch.mm(d_gate, lstm[layer], out=of_inputs[layer])
                if layer:
                    d_state = d_below[layer] * at_keep[layer - 1][t]

        top = combined[..., :width]
        d_cells = _per_game(alpha.flatten(2), d_combined[..., width:])
        d_cells += _per_game(d_scores.flatten(2), top @ cell_query.T)
        return (
            d_gates[0],
            d_gates.flatten(1, 2).mT @ inputs[:, :-1].flatten(1, 2),
            d_gates.sum((1, 2)),
            d_queries.flatten(0, 1).T @ top.flatten(0, 1),
            d_squashed.flatten(0, 1).T @ combined.flatten(0, 1),
            d_inputs[..., width:],
            d_carry,
            d_cells.view_as(cells),
            None,
            None if row_keys is None else _per_game(d_row_scores, top),
            *(None, None, None),
        )


def _views(buffer: Tensor) -> list[tuple[Tensor, ...]]:
    return [layer.unbind() for layer in buffer.unbind()]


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
