"""PARENT (Dhingra et al. 2019): n-gram precision and recall against the reference and the table together.

This is the word-overlap variant, with the defaults of the authors' script. Case does not count.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import chain, repeat
from statistics import fmean, geometric_mean
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from t2tlib.data.domain import domain_of
from t2tlib.data.game import Game
from t2tlib.data.text import tokenise

ORDER = 4
TABLE_WEIGHT = 0.5
"""The paper's lambda: how much of the recall is that of the table."""
SMOOTHING = 1e-5

_Ngrams = Counter[tuple[str, ...]]


class Parent(NamedTuple):
    """Each is from 0 to 1."""

    precision: float
    recall: float
    f1: float


def parent(tokens: Sequence[str], references: Sequence[Sequence[str]], game: Game) -> Parent:
    """The scores of one text, against the reference that gives it the best F1."""
    silent = domain_of(game).schema.silent_columns
    values = [
        _words(value)
        for row in game.rows
        for column, value in zip(row.columns, row.values, strict=True)
        if value and column not in silent
    ]
    text, known = [token.lower() for token in tokens], {word for value in values for word in value}
    table_recall = _table_recall(text, list(filter(None, values)))
    own = _ngrams(text)
    scores = []
    for reference in references:
        theirs = _ngrams([token.lower() for token in reference])
        precisions, recalls = zip(*map(_precision_and_recall, own, theirs, repeat(known)), strict=True)
        precision = _mean(precisions)
        recall = (_mean(recalls) or SMOOTHING) ** (1 - TABLE_WEIGHT) * table_recall**TABLE_WEIGHT
        scores.append(Parent(precision, recall, 2 * precision * recall / (precision + recall)))
    return max(scores, key=lambda score: score.f1, default=Parent(0, 0, 0))


@lru_cache(maxsize=1 << 16)
def _words(value: str) -> tuple[str, ...]:
    return tuple(token.lower() for token in tokenise(value))


def _ngrams(words: Sequence[str]) -> list[_Ngrams]:
    return [Counter(zip(*(words[start:] for start in range(n)), strict=False)) for n in range(1, ORDER + 1)]


def _entailed(ngrams: _Ngrams, known: Collection[str]) -> float:
    """How many n-grams there are, if each counts by the share of its words that stand in the table."""
    order = len(next(iter(ngrams), (None,)))
    return sum(map(known.__contains__, chain.from_iterable(ngrams.elements()))) / order


def _precision_and_recall(own: _Ngrams, reference: _Ngrams, known: Collection[str]) -> tuple[float, float]:
    """An n-gram is right if the reference has it, and otherwise as far as the table entails it.

    The reference's n-grams are to be recalled as far as the table entails them.
    """
    shared = own & reference
    found, whole = _entailed(shared, known), _entailed(reference, known)
    precision = (shared.total() + _entailed(own, known) - found) / own.total() if own else 0.0
    return precision, found / whole if whole else 1.0


def _table_recall(text: Sequence[str], values: Sequence[Sequence[str]]) -> float:
    """How much of each cell the text has, by their longest common subsequence."""
    words = set(text)
    shares = [
        LCSseq.similarity(value, text) / len(value) if len(value) > 1 else value[0] in words
        for value in values
    ]
    return (fmean(shares) if shares else 0) or SMOOTHING


def _mean(by_order: Sequence[float]) -> float:
    """Geometric. Only the orders above the first are smoothed."""
    return (
        geometric_mean([by_order[0], *(score or SMOOTHING for score in by_order[1:])]) if by_order[0] else 0.0
    )
