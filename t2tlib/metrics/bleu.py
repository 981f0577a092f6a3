"""Corpus BLEU as multi-bleu.perl gives it: four-grams, case kept, no smoothing, the corpus's own tokens."""

from collections.abc import Sequence

from sacrebleu.metrics.bleu import BLEU

ORDER = 4
# `force` silences sacrebleu's warning about tokenised input, which is what we mean to give it.
_BLEU = BLEU(tokenize="none", force=True, max_ngram_order=ORDER)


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
