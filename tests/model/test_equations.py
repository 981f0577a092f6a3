"""The network against the literal version of the paper's equations."""

import numpy as np
import pytest
import torch
from literal import Literal
from samples import untrained

from t2tlib.data.vocabulary import START
from t2tlib.model.unrolled import unroll

GAMES = [0, 7, 23]  # a lone home player without history; one earlier game; a full window
VARIANTS = {
    "full": {},
    "cc": {"system": "cc"},
    "truncated": {"bptt": 7},
    "one layer": {"layers": 1, "bptt": 0},
    "three layers": {"layers": 3, "history": 5},
    "strangers": {"person_dropout": 1, "derived_records": False},
    "row alone": {"column": False, "time": False},
} | {
    f"no {part}": {part: False}
    for part in ("row", "column", "time", "position_embedding", "fusion_gate", "row_encoder")
}


@pytest.mark.parametrize("settings", VARIANTS.values(), ids=VARIANTS)
def test_loss_and_gradients_equal_the_literal_ones(settings, monkeypatch):
    monkeypatch.setattr("t2tlib.model.copying.FLOOR", 1e-300)
    corpus, model = untrained(**settings)
    network = model.network
    fast = network(*corpus.batch(GAMES))
    slow = sum(Literal(network, corpus.examples[i]).loss(corpus.references[i]) for i in GAMES) / len(GAMES)
    torch.testing.assert_close(fast, slow)
    parameters = dict(network.named_parameters())
    gradients = [
        dict(zip(parameters, torch.autograd.grad(loss, parameters.values()), strict=True))
        for loss in (fast, slow)
    ]
    torch.testing.assert_close(*gradients)
    assert all(gradient.any() for gradient in gradients[0].values())


def test_the_trace_holds_the_literal_weights():
    corpus, model = untrained()
    games = [example.game for example in corpus.examples]
    trace = model.describe(games[23], games).trace
    literal = Literal(model.network, corpus.examples[23])
    for name, by_cell in literal.weights.items():
        for cell, weights in by_cell.items():
            recorded = getattr(trace, name)[cell]
            np.testing.assert_allclose(recorded[recorded > 0], weights.detach(), atol=1e-6)
    _, alpha = literal.step(START, literal.start())
    for row, weights in enumerate(alpha):
        np.testing.assert_allclose(trace.alpha[0, row, : len(weights)], weights.detach(), atol=1e-6)


@pytest.mark.parametrize("system", ["full", "cc"])
def test_the_derived_gradient_is_right_under_dropout(system):
    corpus, model = untrained(system, dropout=0.4)
    network = model.network.train()
    records, texts = corpus.batch(GAMES)
    memory, state = network.decoder.begin(network.encoder(records), records)

    def outputs(words, cells):
        torch.manual_seed(3)
        return unroll(network.decoder, words, state, memory._replace(cells=cells), bptt=0)[:3]

    inputs = network.embed(texts.previous[:, :5]), memory.cells
    assert (outputs(*inputs)[1] == 0).any()
    assert torch.autograd.gradcheck(outputs, [x.detach().requires_grad_() for x in inputs], fast_mode=True)
