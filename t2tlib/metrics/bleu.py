"""Corpus BLEU as multi-bleu.perl gives it: four-grams, case kept, no smoothing, the corpus's own tokens."""

from collections.abc import Sequence

from sacrebleu.metrics.bleu import BLEU

from t2tlib.data.game import Game
from t2tlib.metrics.texts import (
    as_tokens,
    is_uncased,
    reference_tokens,
    require_case,
    require_one_each,
    require_references,
)

ORDER = 4
# `force` silences sacrebleu's warning about tokenised input, which is what we mean to give it.
_BLEU = BLEU(tokenize="none", force=True, max_ngram_order=ORDER)


def corpus_bleu(texts: Sequence[str], games: Sequence[Game], lowercase: bool = False) -> float:
    """BLEU of `texts` against all the games' references, from 0 to 100. Prose is tokenised first."""
    require_one_each(texts, games)
    require_references(games, "BLEU")
    written = as_tokens(texts)
    if not (lowercase := lowercase or is_uncased(games)):
        require_case(written, games, "texts")
    counts = [
        bleu_counts(tokens, *references, lowercase=lowercase)
        for tokens, references in zip(written, reference_tokens(games), strict=True)
    ]
    return bleu_from_counts([sum(column) for column in zip(*counts, strict=True)]) if counts else 0.0


def bleu_counts(
    tokens: Sequence[str], reference: Sequence[str], *others: Sequence[str], lowercase: bool = False
) -> list[int]:
    """What one text adds to a corpus's BLEU: its matching n-grams, all its n-grams, and both lengths."""
    lines = [" ".join(one).lower() if lowercase else " ".join(one) for one in (tokens, reference, *others)]
    score = _BLEU.corpus_score(lines[:1], [[line] for line in lines[1:]])
    return [*score.counts, *score.totals, score.sys_len, score.ref_len]


def bleu_from_counts(counts: Sequence[float]) -> float:
    whole = [round(count) for count in counts]
    score = BLEU.compute_bleu(whole[:ORDER], whole[ORDER:-2], whole[-2], whole[-1], smooth_method="none")
    return min(float(score.score), 100.0)
