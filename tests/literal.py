"""The model written straight from the paper's equations: one cell or word at a time, plain autograd.

It reads the weights of a `Network` by name and shares no computation with it, so it is the oracle for values,
gradients and decoded text. Dropout is left out.
"""

import torch

from t2tlib.data.text import SPELLED
from t2tlib.data.vocabulary import END, PAD, START


class Literal:
    def __init__(self, network, example):
        self.w, self.config, self.example = dict(network.named_parameters()), network.config, example
        self.rows = example.game.rows
        self.cells = [(i, j) for i, row in enumerate(self.rows) for j in range(len(row.columns))]
        self.weights = {
            name: {} for name in ("row_attention", "column_attention", "time_attention", "fusion")
        }
        self.r = {cell: self.record(*cell, 0) for cell in self.cells}
        fused = {cell: self.fuse(*cell) for cell in self.cells}
        self.fused = [
            torch.stack([fused[i, j] for j in range(len(r.columns))]) for i, r in enumerate(self.rows)
        ]
        self.pooled = [records.mean(0) for records in self.fused]  # equation 8
        if self.config.row_encoder:
            self.pooled = [self.select(i) for i in range(len(self.rows))]

    def linear(self, name, x):
        return self.w[f"{name}.weight"] @ x + self.w.get(f"{name}.bias", 0)

    def record(self, i, j, date):
        e = self.example
        ids = {"entities": e.entities[i], "columns": e.columns[i, j]}
        ids |= {"words": e.values[i, j, date], "features": e.features[i, date]}
        parts = [self.w[f"encoder.records.{name}.weight"][index] for name, index in ids.items()]
        return torch.relu(self.linear("encoder.records.project", torch.cat(parts)))

    def context(self, name, item, others):
        """Equations 2 and 3."""
        if not others:
            return torch.zeros_like(item), item.new_zeros(0)
        others = torch.stack(others)
        weights = torch.softmax(others @ self.w[f"{name}.attention.bilinear.weight"] @ item, 0)
        return weights @ others, weights

    def score(self, name, query, key):
        joined = torch.cat([self.w[f"{name}.query.weight"], self.w[f"{name}.key.weight"]], 1)
        hidden = torch.tanh(joined @ torch.cat([query, key]) + self.w[f"{name}.query.bias"])
        return self.linear(f"{name}.score", hidden)[0]

    def history(self, name, i, j):
        """Equations 4 and 5."""

        def placed(date):
            position = self.w[f"{name}.positions.weight"][date] if self.config.position_embedding else 0
            return self.record(i, j, date) + position

        today, past = placed(0), [placed(k + 1) for k in range(len(self.example.earlier[i]))]
        if not past:
            return torch.zeros_like(today), today.new_zeros(0)
        weights = torch.softmax(torch.stack([self.score(f"{name}.score", today, p) for p in past]), 0)
        return weights @ torch.stack(past), weights

    def view(self, dimension, i, j):
        name, tables = f"encoder.dimensions.{dimension}", self.example.tables
        if dimension == "time":
            context, weights = self.history(name, i, j)
        else:
            if dimension == "row":
                others = [(i, k) for k in range(len(self.rows[i].columns)) if k != j]
            else:
                others = [(k, j) for k in range(len(self.rows)) if k != i and tables[k] == tables[i]]
            context, weights = self.context(name, self.r[i, j], [self.r[other] for other in others])
        self.weights[f"{dimension}_attention"][i, j] = weights
        return torch.tanh(self.linear(f"{name}.merge.project", torch.cat([self.r[i, j], context])))

    def fuse(self, i, j):
        """Equations 6 and 7."""
        views = [self.view(dimension, i, j) for dimension in self.config.dimensions] or [self.r[i, j]]
        if len(views) == 1 or not self.config.fusion_gate:
            return sum(views) / len(views)
        general = torch.tanh(self.linear("encoder.fusion.blend", torch.cat(views)))
        weights = torch.softmax(
            torch.stack([self.score("encoder.fusion.score", general, v) for v in views]), 0
        )
        self.weights["fusion"][i, j] = weights
        return sum(weight * view for weight, view in zip(weights, views, strict=True))

    def select(self, i):
        row, others = self.pooled[i], self.pooled[:i] + self.pooled[i + 1 :]
        context, _ = self.context("encoder.row_encoder", row, others)
        return torch.sigmoid(self.linear("encoder.row_encoder.gate", torch.cat([row, context]))) * row

    def start(self):
        first = torch.tanh(self.linear("decoder.initial", torch.stack(self.pooled).mean(0)))
        hidden, carry = first.view(2, self.config.layers, -1)
        return list(hidden), list(carry), torch.zeros_like(hidden[0])

    def step(self, word, state):
        """The next state, and alpha as one vector per row (equation 9)."""
        x, hidden, carry = torch.cat([self.w["encoder.records.words.weight"][word], state[2]]), [], []
        for layer, (h, c) in enumerate(zip(state[0], state[1], strict=True)):
            w = {
                part: self.w[f"decoder.lstm.{layer}.{part}"]
                for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
            }
            i, f, g, o = (w["weight_ih"] @ x + w["bias_ih"] + w["weight_hh"] @ h + w["bias_hh"]).chunk(4)
            carry.append(f.sigmoid() * c + i.sigmoid() * g.tanh())
            x = o.sigmoid() * carry[-1].tanh()
            hidden.append(x)
        scores = [records @ self.linear("decoder.cell_query", x) for records in self.fused]
        if self.config.row_encoder:
            beta = torch.softmax(
                torch.stack([x @ self.linear("decoder.row_key", row) for row in self.pooled]), 0
            )
            alpha = [b * torch.softmax(s, 0) for b, s in zip(beta, scores, strict=True)]
        else:
            alpha = torch.softmax(torch.cat(scores), 0).split([len(s) for s in scores])
        context = torch.cat(alpha) @ torch.cat(self.fused)
        return (hidden, carry, torch.tanh(self.linear("decoder.combine", torch.cat([x, context])))), alpha

    def switches(self, state):
        copy = torch.sigmoid(self.linear("output.switch", state[0][-1]))[0]
        spell = torch.sigmoid(self.linear("output.speller", state[2]))[0]
        return copy, spell, torch.softmax(self.linear("output.generator", state[2]), 0)

    def loss(self, reference):
        """Equations 1 and 10, for one game."""
        state, previous, total = self.start(), START, 0
        for t, word in enumerate(reference.words):
            if self.config.bptt and t and t % self.config.bptt == 0:
                state = [h.detach() for h in state[0]], [c.detach() for c in state[1]], state[2].detach()
            state, alpha = self.step(previous, state)
            copy, spell, generate = self.switches(state)
            sources = [(i, j) for position, i, j in reference.sources if position == t]
            previous = word
            if not sources:
                total = total - torch.log((1 - copy) * generate[word])
                continue
            probability = copy * sum(alpha[i][j] for i, j in sources)
            if reference.spelled[t]:
                probability = probability * spell
            else:
                i, j = sources[-1]
                previous = self.example.values[i, j, 0]
                probability = probability * (1 - spell if self.rows[i].values[j] in SPELLED else 1)
            total = total - torch.log(probability)
        return total

    def next_words(self, previous, state, vocabulary):
        """The next state, and for each possible word its probability and the id to read after it."""
        state, alpha = self.step(previous, state)
        copy, spell, generate = (p.tolist() for p in self.switches(state))
        chance = {
            vocabulary.words[i]: (1 - copy) * p for i, p in enumerate(generate) if i > END + 1 or i == END
        }
        read, strongest = {word: vocabulary.word_ids.get(word, PAD) for word in chance}, {}
        for i, j in self.cells:
            if self.example.copyable[i, j]:
                value, weight = self.rows[i].values[j], copy * alpha[i][j].item()
                if value in SPELLED:
                    word = SPELLED[value]
                    chance[word], read[word] = chance.get(word, 0) + weight * spell, vocabulary.word_ids[word]
                chance[value] = chance.get(value, 0) + weight * (1 - spell if value in SPELLED else 1)
                if weight > strongest.get(value, -1):
                    strongest[value], read[value] = weight, self.example.values[i, j, 0]
        return state, {word: (chance[word], read[word]) for word in chance}
