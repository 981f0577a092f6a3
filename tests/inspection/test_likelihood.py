import dataclasses

import numpy as np
import pytest
import torch
from samples import invented_game
from systems import GAMES, corpus_of, model_of

import t2tlib
from t2tlib.inspection.likelihood import KINDS, likelihood
from t2tlib.model.system import NO_CELL, Previous


@pytest.mark.parametrize("system", ["full", "cc", "opatt", "ncp"])
def test_it_is_the_loss_of_training_game_by_game(system):
    model, corpus = model_of(system), corpus_of(system)
    found = likelihood(model, GAMES[20:24], GAMES)
    losses = [model.network(*corpus.batch([game])).item() for game in range(20, 24)]
    assert -found.sums[:, 0] == pytest.approx(losses, rel=1e-3)
    assert found.words[:, 0].tolist() == [corpus.words([game]) for game in range(20, 24)]
    assert found.sums[:, 1:4].sum(1) == pytest.approx(found.sums[:, 0])


@pytest.mark.parametrize("system", ["full", "plus", "ncp", "del"])
def test_each_word_counts_under_its_kind(system):
    text = "The Night Owls won . Al Ash had 21 points . He has averaged 18 points over his last three games ."
    game = invented_game({"Al Ash": {"PTS": 21}}, {"Bo Birch": {}}, text)
    found = likelihood(model_of(system), [game, dataclasses.replace(game, summary=())])
    assert dict(zip(KINDS, found.words[0], strict=True)) == {
        "all": 22,
        "figures": 1,
        "names": 3,
        "generated": 18,
        "past": 11,
    }
    assert not found.words[1].any()
    assert np.isfinite(found.to_frame()["log_likelihood"]).all()


def test_the_delayed_copy_pays_for_choosing_between_a_name_and_a_number():
    network = model_of("del").network
    records, texts = corpus_of("del").batch([20])
    copyable, first = records.copyable.flatten().nonzero().flatten().tolist(), []
    for cell in copyable:
        previous = Previous(texts.previous[:, :2], torch.tensor([[NO_CELL, cell]]))
        with torch.no_grad():
            prediction, told = network.teacher_force(records, texts, previous)
        first.append(float(prediction.attention.alpha[0, 0].flatten()[cell] * told[0, 0].exp()))
    assert sum(first) == pytest.approx(1, abs=1e-4)


def test_the_template_has_none():
    with pytest.raises(t2tlib.InputError, match="the template system has no network"):
        likelihood(t2tlib.load_model("template"), GAMES[:1])
