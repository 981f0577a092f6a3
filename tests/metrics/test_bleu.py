import pytest

from t2tlib import load_games
from t2tlib.data.text import detokenise
from t2tlib.metrics.bleu import corpus_bleu
from t2tlib.metrics.texts import load_texts


@pytest.fixture(scope="module")
def real_games(shared):
    return load_games(shared / "rotowire/test.json")


@pytest.mark.parametrize(("system", "bleu"), [("template", 8.46), ("ed_cc", 15.00), ("hier", 17.15)])
def test_published_outputs_get_their_known_bleu(shared, real_games, system, bleu):
    texts = load_texts(shared / f"published/test.{system}.txt", real_games)
    assert round(corpus_bleu(texts, real_games), 2) == bleu


def test_prose_scores_like_its_tokens(real_games):
    games = real_games[:50]
    assert corpus_bleu([detokenise(game.summary) for game in games], games) > 98
