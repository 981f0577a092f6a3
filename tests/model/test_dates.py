"""The attention over a cell's dates."""

import numpy as np
import pytest
import torch
from systems import GAME, GAMES, corpus_of, model_of
from torch.nn import functional as F

from t2tlib.data.batches import collate_records, collate_texts
from t2tlib.data.game import Word
from t2tlib.data.text import SPELLED
from t2tlib.generation.history import History
from t2tlib.model.system import NO_CELL, Previous

POINTS = GAME.rows[0].columns.index("PTS")


@pytest.fixture
def fond_of_the_past():
    """An untrained model that copies all it can from two games ago."""
    model = model_of("plus")
    dates, switch = model.network.dates, model.network.output.switch
    before = {name: weight.clone() for name, weight in model.network.state_dict().items()}
    with torch.no_grad():
        dates.query.weight.zero_(), dates.query.bias.fill_(1), switch.bias.fill_(30)
        dates.positions.weight.copy_(torch.tensor([[-50], [50], [-50]]))
    yield model
    model.network.load_state_dict(before)


def test_delta_is_shared_among_the_dates_that_have_a_number():
    trace = (
        model_of("plus")
        .describe(GAME, [g for g in GAMES[:23] if GAME.rows[0].entity in [r.entity for r in g.rows]][-2:])
        .trace
    )
    assert trace.delta.axes == ("word", "row", "column", "games_ago")
    np.testing.assert_allclose(trace.delta.values.sum(-1), 1, atol=1e-5)
    assert not trace.delta[:, 0, 0, 1:].any()  # a first name
    known = len(trace.earlier[0])
    assert 0 < known < 3 and trace.delta[:, 0, POINTS, known].all()
    assert not trace.delta[:, 0, POINTS, known + 1 :].any()
    assert set(trace.delta.to_frame()["games_ago"]) == {0, 1, 2, 3}


def test_the_loss_of_an_earlier_copy_is_its_chance_in_the_search():
    model, corpus = model_of("plus"), corpus_of("plus")
    [example] = model.examples([GAME], History([GAME], GAMES))
    words = [Word(example.earlier[0][1][1]["PTS"], ((0, POINTS),), games_ago=2), Word(".")]
    records = collate_records([example])
    texts = collate_texts([example], [corpus.tensoriser.reference(words)])
    cell = 2 * example.columns.size + POINTS
    memory, state = model.network.begin(
        model.network.encoder(records), records, model.config.updated(length=3)
    )
    read = Previous(texts.previous, torch.tensor([[NO_CELL, cell, NO_CELL]]))
    prediction = model.network.replay(read, state, memory)
    copying, generating = prediction.terms()
    as_digits = 1 - prediction.spell[0, 0, 0]
    expected = (copying[0, 0, cell] * as_digits).log() - F.nll_loss(
        generating[0, 1:].log(), texts.words[0, 1:], reduction="sum"
    )
    torch.testing.assert_close(model.network(records, texts), -expected)


def test_an_earlier_copy_is_traced_and_follows_an_edit(fond_of_the_past):
    summary = fond_of_the_past.describe(GAME, GAMES, beam=1)
    copied = summary.trace.to_frame().query("games_ago == 2").iloc[0]
    row = [own.entity for own in GAME.rows].index(copied.row)
    value = summary.trace.earlier[row][1][1][copied.column]
    assert copied.word in (value, SPELLED.get(value))

    read = fond_of_the_past.read(GAME, summary.tokens, GAMES).trace
    assert read.games_ago[copied.position] == 2


def test_without_a_history_every_copy_is_tonights(fond_of_the_past):
    frame = fond_of_the_past.describe(GAME).trace.to_frame()
    assert set(frame["games_ago"].dropna()) == {0}
    assert frame["games_ago"].isna().tolist() == frame["row"].isna().tolist()


def test_tonights_records_are_told_nothing_of_the_past():
    alone, known = (model_of("plus").read(GAME, GAME.summary, games).trace for games in ([], GAMES))
    assert alone.game.tables == known.game.tables
    np.testing.assert_allclose(alone.row_attention, known.row_attention, atol=1e-9)
    assert not np.allclose(alone.fusion, known.fusion)


def test_the_window_ends_where_a_game_may_be_missing():
    team = GAME.rows[-1]
    own = [game for game in GAMES[:23] if team.entity in [row.entity for row in game.rows]]
    whole, holed = (model_of("plus").describe(GAME, games).trace for games in (own, own[:-2] + own[-1:]))
    assert (len(whole.earlier[-1]), len(holed.earlier[-1])) == (3, 1)
    assert max(map(len, holed.earlier[-4:-2])) == 1
