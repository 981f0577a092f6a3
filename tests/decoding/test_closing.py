import dataclasses

import pytest
from samples import small_config, with_rows

import t2tlib

BODY, CLOSE = "They won . It was fun .", "They will travel ."


@pytest.fixture(scope="module")
def model(league, tmp_path_factory):
    """Its texts are the body, perhaps once more its last sentence, and then the close."""
    texts = [f"{BODY} {'It was fun . ' * (n % 3 == 0)}{CLOSE}".split() for n in range(32)]
    games = [
        dataclasses.replace(with_rows(g, [0], [0]), summary=tuple(t))
        for g, t in zip(league.train, texts, strict=False)
    ]
    config = small_config("cc", width=24, epochs=20, learning_rate=0.03, max_length=200, drop_shared=False)
    folder = tmp_path_factory.mktemp("run")
    return t2tlib.load_model(t2tlib.train(t2tlib.Splits(games, games[:8]), folder, config, progress=False))


def test_an_early_close_is_taken_back_whole(model, league):
    game = with_rows(league.test[0], [0], [0])
    assert " ".join(model.describe(game).tokens) == f"{BODY} {CLOSE}"
    for guard in (False, True):
        held = model.describe(game, closing_from=10, guard=guard)
        assert " ".join(held.tokens) == f"{BODY} It was fun . {CLOSE}"
        assert held.refusals == ()


def test_a_small_table_may_close_sooner_whatever_its_batch_mates(model, league):
    small, large = with_rows(league.test[0], [0], [0]), league.test[1]
    together = model.describe_all([small, large], closing_from=120)
    assert together[0].tokens == model.describe(small, [large], closing_from=120).tokens
    assert len(together[0].tokens) < 100
