import dataclasses
import math

import numpy as np
import pytest
import torch
from samples import small_config, small_splits, with_rows

import t2tlib
from t2tlib.domains.basketball.renaming import renamed
from t2tlib.domains.basketball.schema import BASKETBALL
from t2tlib.generation.neural import NeuralModel
from t2tlib.model.network import make_network
from t2tlib.model.plus.network import planning_loss
from t2tlib.model.plus.records import numeric_features
from t2tlib.model.system import NO_CELL, Previous, System
from t2tlib.training.corpus import Corpus

SPLITS = small_splits()
GAMES = SPLITS.games


def untrained_plus(**settings):
    corpus = Corpus(SPLITS, BASKETBALL, small_config("plus", **settings))
    torch.manual_seed(0)
    network = make_network(corpus.config, corpus.vocabulary).double()
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter, std=0.6)
    return corpus, NeuralModel(network, corpus.vocabulary, corpus.schema)


@pytest.fixture(scope="module")
def plus():
    return untrained_plus(length=15)


def test_a_whole_text_at_once_equals_one_word_at_a_time(plus):
    corpus, model = plus
    records, texts = corpus.batch([20, 21, 22])
    is_copy, cells = texts.sources.flatten(2).max(-1)
    assert is_copy.any()
    previous = Previous(texts.previous[:, 1:], cells.masked_fill(~is_copy, NO_CELL)[:, :-1])
    memory, state = model.network.begin(model.network.encoder(records), records, corpus.config)
    at_once = model.network.replay(previous, state, memory)
    torch.testing.assert_close(at_once, System.replay(model.network, previous, state, memory))


def test_padding_and_batch_mates_change_nothing(plus):
    corpus, model = plus
    alone = [model.network(*corpus.batch([game])) for game in range(6)]
    torch.testing.assert_close(model.network(*corpus.batch(range(6))), sum(alone) / 6)
    together = model.describe_all(GAMES[24:], GAMES)
    assert [s.tokens for s in together] == [model.describe(game, GAMES).tokens for game in GAMES[24:]]


def test_names_change_nothing(plus):
    _, model = plus
    others = renamed(GAMES)
    before, after = model.describe(GAMES[23], GAMES).trace, model.describe(others[23], others).trace
    assert {row.entity for row in before.game.rows}.isdisjoint(row.entity for row in after.game.rows)
    np.testing.assert_allclose(after.fusion, before.fusion, atol=1e-6)
    np.testing.assert_allclose(after.alpha[0], before.alpha[0], atol=1e-6)


def test_shuffling_players_permutes_the_result(plus):
    _, model = plus
    before = model.describe(GAMES[23], GAMES)
    after = model.describe(with_rows(GAMES[23], [2, 0, 1], [1, 2, 0]), GAMES)
    assert after.tokens == before.tokens
    np.testing.assert_allclose(after.trace.alpha, before.trace.alpha[:, [2, 0, 1, 4, 5, 3, 6, 7]], atol=1e-6)


def test_later_games_change_nothing(plus):
    _, model = plus
    earlier = [game for game in GAMES if game.date < GAMES[15].date]
    with_all, with_earlier = (model.describe(GAMES[15], known).trace for known in (GAMES, earlier))
    assert with_all.game == with_earlier.game
    np.testing.assert_array_equal(with_all.alpha, with_earlier.alpha)


def test_ranks_count_inside_a_table_and_skip_missing_values():
    today = torch.tensor([12, 30, math.nan, 12, 50])
    magnitudes = torch.stack([today, torch.full((5,), math.nan)], -1)[None, :, None]
    features = numeric_features(magnitudes, torch.tensor([[1, 1, 1, 1, 2]]))[0, :, 0]
    assert features[:, :2].tolist() == [[0, 1], [1, 0], [0, 0], [0, 1], [1, 0]]
    assert not features[2].any()
    assert features.isfinite().all()


def test_the_planning_loss_looks_at_the_next_copy_only():
    alpha = torch.tensor([[0.5, 0.5], [0.75, 0.25], [0.9, 0.1], [0.2, 0.8], [0.3, 0.7], [0.1, 0.9]])
    cells = torch.tensor([[NO_CELL, NO_CELL, 1, NO_CELL, 0, NO_CELL]])
    assert planning_loss(alpha[None, :, None], cells).item() == pytest.approx(-math.log(0.5 * 0.25 * 0.2))


def test_learning_from_validation_leaves_out_the_kept_slice_and_the_test_games():
    valid = [*GAMES[20:28], dataclasses.replace(GAMES[20], summary=GAMES[21].summary)]
    splits = t2tlib.Splits(GAMES[:20], valid, test=GAMES[27:])
    corpus = Corpus(splits, BASKETBALL, small_config("plus", learn_from_valid=True, valid_games=3))
    keys = [example.game.key for example in corpus.examples]
    assert keys[: corpus.size] == [game.key for game in GAMES[:20] + GAMES[23:27]]
    assert keys[corpus.size :] == [game.key for game in GAMES[20:23]]
    with pytest.raises(t2tlib.InputError, match="needs valid_games"):
        Corpus(splits, BASKETBALL, small_config("plus", learn_from_valid=True))


def test_a_resumed_run_with_averaged_weights_ends_like_an_unbroken_one(tmp_path):
    def train(name, resume=False, **settings):
        config = small_config("plus", **{"epochs": 2, "average": 0.9, "dropout": 0.1} | settings)
        return t2tlib.train(SPLITS, tmp_path / name, config, resume=resume, device="cpu", progress=False)

    whole = train("whole")
    train("broken", max_steps=3)
    assert train("broken", resume=True).weights_file.read_bytes() == whole.weights_file.read_bytes()
    assert train("plain", average=0).weights_file.read_bytes() != whole.weights_file.read_bytes()
    assert whole.log()[-1]["valid_loss"] < whole.log()[0]["valid_loss"]


def test_record_gives_the_weights_of_the_trace(plus):
    corpus, model = plus
    records, texts = corpus.batch([23])
    recorded = model.network.record(records, texts.previous[:, :1])
    trace = model.describe(GAMES[23], GAMES).trace
    np.testing.assert_allclose(recorded["alpha"][0, 0], trace.alpha[0], atol=1e-6)
    np.testing.assert_allclose(recorded["fusion"][0, 0], trace.fusion[0], atol=1e-6)
