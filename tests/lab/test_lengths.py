import t2tlib
from t2tlib.lab.lengths import aimed_length, length_notes
from t2tlib.metrics.comparison import compare


def test_the_default_model_is_scored_at_the_length_of_simulated_references(league):
    games, story = league.test[:4], t2tlib.load_model()
    written = {
        "model": story.describe_all(games, league.games, length=aimed_length(story, games)),
        "template": t2tlib.load_model("template").describe_all(games),
    }
    texts = {name: [summary.text for summary in summaries] for name, summaries in written.items()}
    comparison = compare(texts, games, relexicalised=False, resamples=1)
    assert comparison.scores["bleu"].idxmax() == "model"
    [note] = length_notes(comparison)
    assert note.startswith("The template's texts are") and note.endswith("CS precision.")
    assert aimed_length(t2tlib.load_model("template"), games) == 0
