import sacrebleu
from samples import invented_game

import t2tlib
from t2tlib.metrics.texts import as_tokens


def test_it_tells_the_result_and_the_six_top_scorers():
    home = {f"Remy Oak{letter}": {"PTS": 10 + i, "REB": 1} for i, letter in enumerate("abcd")}
    away = {f"Ivo Elm{letter}": {"PTS": 20 + i, "FGM": 9, "FGA": 19} for i, letter in enumerate("abcd")}
    sentences = t2tlib.load_model("template").describe(invented_game(home, away)).text.split(". ")
    assert sentences[0] == "The Highcairn Night Owls defeated the Juniper Bay Gulls 101-99"
    assert sentences[1] == "Ivo Elmd scored 23 points (9-19 FG, 0-0 3PT, 0-0 FT) to go with 0 rebounds"
    assert sentences[6] == "Remy Oakc scored 12 points (0-0 FG, 0-0 3PT, 0-0 FT) to go with 1 rebound."
    assert len(sentences) == 7


def test_it_scores_near_the_published_template(shared):
    games = t2tlib.load_games(shared / "rotowire/test.json")
    texts = [summary.text for summary in t2tlib.load_model("template").describe_all(games)]
    written, references = map(" ".join, as_tokens(texts)), [" ".join(game.summary) for game in games]
    assert 6 < sacrebleu.corpus_bleu(list(written), [references], tokenize="none", force=True).score < 9
