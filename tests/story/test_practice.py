import pytest
import torch

import t2tlib
from t2tlib.story.rewards import Rewards

SMALL = {"width": 16, "epochs": 2, "practice_epochs": 1, "length": 80, "save_every": 1}


def test_the_references_words_and_facts_earn_more_than_others(league):
    game, other = league.train[40:42]
    gains, whole = Rewards(game)(game.summary)
    assert min(gains) > 0
    assert whole > 2 * Rewards(game)(other.summary)[1]
    turned = [*game.summary[game.summary.index(".") + 1 :], *game.summary[: game.summary.index(".") + 1]]
    assert Rewards(game)(turned)[1] < whole


def test_practice_changes_the_weights_and_resumes_exactly(league, tmp_path):
    splits = t2tlib.Splits(league.train[40:56], league.valid[:2], [], history=league.train[:40])

    def weights(name, **settings):
        config = t2tlib.make_config("story", "story", SMALL | settings)
        t2tlib.train(splits, tmp_path / name, config, resume=True, progress=False)
        return torch.cat([p.flatten() for p in t2tlib.load_model(tmp_path / name).network.parameters()])

    taught = weights("paused", max_steps=2)
    weights("paused", max_steps=3)
    assert torch.equal(weights("paused"), practised := weights("whole"))
    assert not torch.equal(taught, practised)


def test_practice_needs_a_lesson_first():
    with pytest.raises(t2tlib.InputError, match=r"practice_epochs .* must be below epochs"):
        t2tlib.make_config("story", "story", {"epochs": 1})
