"""Corpus BLEU as the RotoWire papers report it: four-grams, case kept, on the corpus's own tokens."""

from collections.abc import Sequence

from sacrebleu.metrics.bleu import BLEU

from t2tlib.data.game import Game
from t2tlib.metrics.texts import as_tokens, require_one_each, require_references


def corpus_bleu(texts: Sequence[str], games: Sequence[Game]) -> float:
    """BLEU of `texts` against the games' summaries, from 0 to 100. Prose is tokenised first."""
    require_one_each(texts, games)
    require_references(games, "BLEU")
    if not games:
        return 0.0
    outputs = [" ".join(tokens) for tokens in as_tokens(texts)]
    references = [" ".join(game.summary) for game in games]
    # `force` silences sacrebleu's warning about tokenised input, which is what we mean to give it.
    return float(BLEU(tokenize="none", force=True).corpus_score(outputs, [references]).score)
