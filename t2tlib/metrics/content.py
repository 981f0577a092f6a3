"""What one summary adds to RG, CS and CO (Wiseman et al. 2017), and to the measures of repetition."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import OSA

from t2tlib.data.findings import Fact
from t2tlib.data.game import Game
from t2tlib.data.text import sentence_spans

Triple = tuple[str, str, float]


class ContentCounts(NamedTuple):
    stated: int
    distinct: int
    confirmed: int
    in_reference: int
    shared: int
    order: float
    """One minus the normalised edit distance to the reference's facts."""


class WordingCounts(NamedTuple):
    tokens: int
    sentences: int
    repeated_sentences: int
    ngrams: int
    repeated_ngrams: int


def distinct(facts: Sequence[Fact]) -> list[Triple]:
    """Each fact once, in the order of first mention."""
    return list(dict.fromkeys((fact.entity, fact.type, fact.value) for fact in facts))


def confirmed(triples: Sequence[Triple], game: Game) -> list[Triple]:
    rows = {row.entity: row for row in game.rows}
    return [
        (entity, column, value)
        for entity, column, value in triples
        if entity in rows and column in rows[entity].columns and rows[entity].holds(column, value)
    ]


def content_counts(facts: Sequence[Fact], reference: Sequence[Fact], game: Game) -> ContentCounts:
    own, expected = distinct(facts), distinct(reference)
    # The field's scorer swaps only adjacent facts and edits none twice, which is optimal string alignment.
    order = OSA.normalized_similarity(own, expected)
    shared = len(set(own) & set(expected))
    return ContentCounts(len(facts), len(own), len(confirmed(own, game)), len(expected), shared, order)


def wording_counts(tokens: Sequence[str], n: int = 4) -> WordingCounts:
    sentences = [tuple(tokens[span]) for span in sentence_spans(tokens)]
    ngrams = [tuple(tokens[index : index + n]) for index in range(len(tokens) - n + 1)]
    return WordingCounts(
        len(tokens),
        len(sentences),
        len(sentences) - len(set(sentences)),
        len(ngrams),
        len(ngrams) - len(set(ngrams)),
    )
