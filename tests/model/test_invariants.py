import dataclasses

import numpy as np
import pytest
import torch
from samples import small_splits, untrained, with_rows

from t2tlib.model.network import Network

GAMES = small_splits().games


@pytest.fixture(scope="module")
def model():
    return untrained()[1]


def test_weights_sum_to_one_and_padding_gets_none(model):
    trace = model.describe(GAMES[23], GAMES).trace
    real = np.array([[j < len(row.columns) for j in range(22)] for row in trace.game.rows])
    assert not real.all()
    np.testing.assert_allclose(trace.alpha.values.sum((1, 2)), 1, atol=1e-5)
    np.testing.assert_allclose(trace.beta.values.sum(1), 1, atol=1e-5)
    np.testing.assert_allclose(trace.gamma.values.sum(2), 1, atol=1e-5)
    np.testing.assert_allclose(trace.alpha, trace.beta[..., None] * trace.gamma.values, atol=1e-6)
    assert not trace.alpha[:, ~real].any()
    for part in (trace.fusion, trace.row_attention, trace.column_attention):
        np.testing.assert_allclose(part.values.sum(-1), real, atol=1e-5)
    has_history = np.array([[bool(window)] for window in trace.earlier])
    np.testing.assert_allclose(trace.time_attention.values.sum(-1), real & has_history, atol=1e-5)


def test_a_record_attends_neither_to_itself_nor_to_another_table(model):
    trace = model.describe(GAMES[23], GAMES).trace
    in_row, in_column = trace.row_attention.to_frame(), trace.column_attention.to_frame()
    table_of = dict(zip(in_column["row"], in_column["table"], strict=True))
    assert not in_row.query("column == other_column")["weight"].any()
    assert not in_column.query("row == other_row")["weight"].any()
    assert not in_column[in_column["other_row"].map(table_of) != in_column["table"]]["weight"].any()


def test_no_neighbour_and_no_history_give_zeros(model):
    trace = model.describe(GAMES[0]).trace
    assert not trace.column_attention[0].any()
    assert not trace.time_attention.values.any()
    assert np.isfinite(trace.alpha).all()


@pytest.mark.parametrize("system", ["full", "cc"])
def test_padding_and_batch_mates_change_nothing(system):
    corpus, model = untrained(system)
    alone = [model.network(*corpus.batch([game])) for game in range(6)]
    torch.testing.assert_close(model.network(*corpus.batch(range(6))), sum(alone) / 6)
    together = model.describe_all(GAMES[18:], GAMES)
    assert [s.tokens for s in together] == [model.describe(game, GAMES).tokens for game in GAMES[18:]]


@pytest.mark.parametrize("person_dropout", [0, 1], ids=["known players", "strangers"])
def test_shuffling_players_permutes_the_result(person_dropout):
    _, model = untrained(person_dropout=person_dropout)
    before = model.describe(GAMES[23], GAMES)
    after = model.describe(with_rows(GAMES[23], [2, 0, 1], [1, 2, 0]), GAMES)
    order = [2, 0, 1, 4, 5, 3, 6, 7]
    assert after.tokens == before.tokens
    np.testing.assert_allclose(after.trace.alpha, before.trace.alpha[:, order], atol=1e-6)
    np.testing.assert_allclose(after.trace.fusion, before.trace.fusion[order], atol=1e-6)


def test_only_earlier_tables_change_a_summary(model):
    game = GAMES[14]
    earlier = [dataclasses.replace(other, summary=()) for other in GAMES if other.date < game.date]
    with_all, with_earlier = model.describe(game, GAMES + GAMES), model.describe(game, earlier)
    assert with_all.tokens == with_earlier.tokens
    np.testing.assert_array_equal(with_all.trace.alpha, with_earlier.trace.alpha)
    assert not np.allclose(model.describe(game).trace.fusion, with_all.trace.fusion)


def test_a_trace_names_its_axes_and_lacks_what_the_model_lacks(model):
    summary = model.describe(GAMES[23], GAMES)
    frame = summary.trace.alpha.to_frame()
    assert summary.trace.alpha.axes == ("word", "row", "column")
    assert len(frame) == len(summary.tokens) * (6 * 22 + 2 * 17)
    cell = frame.query("position == 2 and table == 'teams' and column == 'TEAM-PTS'").iloc[1]
    assert (cell["word"], cell["row"]) == (summary.tokens[2], GAMES[23].rows[7].entity)
    assert cell["weight"] == summary.trace.alpha[2, 7, 4]
    assert set(summary.trace.fusion.to_frame()["dimension"]) == {"row", "column", "time"}
    assert set(summary.trace.time_attention.to_frame()["games_ago"]) == {1, 2, 3}
    flat = untrained("cc")[1].describe(GAMES[23]).trace
    assert (flat.beta, flat.gamma, flat.fusion, flat.row_gate) == (None,) * 4


@pytest.mark.parametrize("fast", [True, False])
def test_a_training_step_stays_on_the_device_it_is_given(fast, monkeypatch):
    monkeypatch.setattr("t2tlib.model.unrolled.fast_loop_holds", lambda *given: fast)  # it needs numbers
    corpus, _ = untrained()
    network = Network(corpus.config, corpus.vocabulary).to("meta")
    loss = network(*(part.to("meta") for part in corpus.batch([0, 1])))
    loss.backward()
    assert {loss.device.type, *(parameter.grad.device.type for parameter in network.parameters())} == {"meta"}
