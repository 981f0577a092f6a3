"""Scores one system's summaries: BLEU, RG, CS, CO, PARENT, length and repetition."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from t2tlib.data.domain import Domain, domain_of
from t2tlib.data.findings import Fact
from t2tlib.data.game import Game
from t2tlib.errors import InputError
from t2tlib.metrics import resampling
from t2tlib.metrics.bleu import bleu_counts, bleu_from_counts
from t2tlib.metrics.content import ContentCounts, WordingCounts, content_counts, wording_counts
from t2tlib.metrics.parent import parent
from t2tlib.metrics.texts import as_tokens, is_uncased, reference_tokens, require_case, require_one_each

QUALITY = {
    "bleu": "BLEU",
    "rg_precision": "RG precision",
    "rg_count": "RG count",
    "cs_precision": "CS precision",
    "cs_recall": "CS recall",
    "cs_f1": "CS F1",
    "co": "CO",
}
FIDELITY = {
    "parent_precision": "PARENT precision",
    "parent_recall": "PARENT recall",
    "parent_f1": "PARENT F1",
}
LENGTH = {
    "tokens": "tokens",
    "sentences": "sentences",
    "facts": "facts, right or wrong",
    "length_ratio": "length against reference",
}
REPETITION = {
    "repeated_facts": "repeated facts",
    "repeated_sentences": "repeated sentences",
    "repeated_4grams": "repeated 4-grams",
}
METRICS = QUALITY | FIDELITY | LENGTH | REPETITION
"""Keys and labels. Counts are per summary, and the rest are percentages."""
RESAMPLES = 1000

_FROM_FACTS = (*(key for key in QUALITY if key != "bleu"), "facts", "repeated_facts")
_COUNTS = (
    "games",
    "extracted",
    "references",
    "compared",
    *ContentCounts._fields,
    *WordingCounts._fields,
    *FIDELITY,
)


def _scores(sums: NDArray[np.float64]) -> NDArray[np.float64]:
    """From summed counts [sample, count] to [sample, metric]. NaN without references, or an extractor."""
    count = dict(zip(_COUNTS, sums.T, strict=False))
    bleu = sums[:, len(_COUNTS) :]

    def per(part: NDArray[np.float64], whole: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.divide(part, whole, out=np.zeros_like(part), where=whole > 1e-9)

    against_reference = {
        "bleu": np.array([bleu_from_counts(row) for row in bleu.tolist()]),
        "cs_precision": 100 * per(count["shared"], count["compared"]),
        "cs_recall": 100 * per(count["shared"], count["in_reference"]),
        "cs_f1": 200 * per(count["shared"], count["compared"] + count["in_reference"]),
        "co": 100 * per(count["order"], count["references"]),
        **{key: 100 * per(count[key], count["references"]) for key in FIDELITY},
        "length_ratio": 100 * per(bleu[:, -2], bleu[:, -1]),
    }
    scores = {
        "rg_precision": 100 * per(count["confirmed"], count["distinct"]),
        "rg_count": per(count["confirmed"], count["games"]),
        "facts": per(count["distinct"], count["games"]),
        "tokens": per(count["tokens"], count["games"]),
        "sentences": per(count["sentences"], count["games"]),
        "repeated_facts": 100 * per(count["stated"] - count["distinct"], count["stated"]),
        "repeated_sentences": 100 * per(count["repeated_sentences"], count["sentences"]),
        "repeated_4grams": 100 * per(count["repeated_ngrams"], count["ngrams"]),
    } | {key: np.where(count["references"] > 0, value, np.nan) for key, value in against_reference.items()}
    scores |= {key: np.where(count["extracted"] > 0, scores[key], np.nan) for key in _FROM_FACTS}
    return np.stack([scores[key] for key in METRICS], axis=1)


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """One system's counts on each game, from which any score, interval or test follows."""

    games: tuple[Game, ...]
    _counts: NDArray[np.float64]

    @cached_property
    def scores(self) -> dict[str, float]:
        """By the keys of `METRICS`. A score that needs references is NaN if no game has one."""
        return dict(zip(METRICS, _scores(self._counts.sum(0, keepdims=True))[0].tolist(), strict=True))

    def intervals(self, resamples: int = RESAMPLES, seed: int = 0) -> dict[str, tuple[float, float]]:
        """95% bootstrap intervals over games."""
        low, high = resampling.interval(self._bootstrap(resamples, seed)).tolist()
        return dict(zip(METRICS, zip(low, high, strict=True), strict=True))

    def against(
        self, other: Evaluation, resamples: int = RESAMPLES, seed: int = 0
    ) -> dict[str, dict[str, float]]:
        """For `QUALITY` and `FIDELITY`: the `difference` from `other`, its `low` and `high`, and `p`."""
        if [game.key for game in self.games] != [game.key for game in other.games]:
            raise InputError("a paired test needs both systems to be scored on the same games")
        low, high = resampling.interval(
            self._bootstrap(resamples, seed) - other._bootstrap(resamples, seed)
        ).tolist()
        p = resampling.paired_p(self._counts, other._counts, _scores, resamples, seed).tolist()
        return {
            key: {
                "difference": self.scores[key] - other.scores[key],
                "low": low[at],
                "high": high[at],
                "p": p[at],
            }
            for at, key in enumerate(QUALITY | FIDELITY)
        }

    def unseen(self, train: Iterable[Game]) -> Evaluation | None:
        """The evaluation on the games that are not among `train`, or None if there are none."""
        seen = {game.identity for game in train}
        kept = [index for index, game in enumerate(self.games) if game.identity not in seen]
        return Evaluation(tuple(self.games[index] for index in kept), self._counts[kept]) if kept else None

    def _bootstrap(self, resamples: int, seed: int) -> NDArray[np.float64]:
        if resamples < 1 or seed < 0:
            raise InputError(f"resamples must be 1 or more and seed 0 or more, found {resamples} and {seed}")
        return resampling.bootstrap(self._counts, _scores, resamples, seed)

    def __repr__(self) -> str:
        shown = ", ".join(f"{label} {self.scores[key]:.2f}" for key, label in QUALITY.items())
        return f"<Evaluation on {len(self.games)} games: {shown}>"


class Scorer:
    """Scores systems on one set of games, whose references it reads once."""

    def __init__(self, games: Sequence[Game], relexicalised: bool = False, lowercase: bool = False) -> None:
        if not games:
            raise InputError("there are no games to score against")
        self.games, self.relexicalised = tuple(games), relexicalised
        self.lowercase = lowercase or is_uncased(games)
        each = list(zip(reference_tokens(games), games, strict=True))
        self._references = [
            self._read(references[0] if references else (), game) for references, game in each
        ]
        self._others = [[self._spelt(other, game) for other in references[1:]] for references, game in each]
        if missing := sum(not game.summary for game in games):
            effect = (
                "are left out" if missing == len(games) else f"cover only the other {len(games) - missing}"
            )
            warnings.warn(
                f"{missing} of {len(games)} games have no reference summary, so PARENT, BLEU, CS and CO "
                f"{effect}",
                stacklevel=2,
            )

    def _read(self, tokens: Sequence[str], game: Game) -> tuple[Sequence[str], list[Fact]]:
        tokens = self._spelt(tokens, game)
        return tokens, domain_of(game).extract(tokens, game)

    def _spelt(self, tokens: Sequence[str], game: Game) -> Sequence[str]:
        return domain_of(game).relexicalise(tokens, game) if self.relexicalised else tokens

    def evaluate(self, texts: Sequence[str], source: str = "texts") -> Evaluation:
        require_one_each(texts, self.games, source)
        rows, written = [], as_tokens(texts)
        if not self.lowercase:
            require_case(written, self.games, source)
        for text, game, (reference, expected), others in zip(
            written, self.games, self._references, self._others, strict=True
        ):
            tokens, facts = self._read(text, game)
            content = content_counts(facts, expected, game)
            compared = [1, content.distinct, *content] if reference else [0, 0, *content._replace(order=0)]
            bleu = bleu_counts(tokens if reference else [], reference, *others, lowercase=self.lowercase)
            fidelity = parent(tokens, [reference, *others] if reference else [], game)
            rows.append(
                [1, domain_of(game).has_extractor, *compared, *wording_counts(tokens), *fidelity, *bleu]
            )
        return Evaluation(self.games, np.array(rows, dtype=np.float64))


def unscored_note(domain: Domain) -> str:
    """For a domain without an extractor."""
    return (
        "RG, CS, CO, repeated facts and relexicalising need a fact extractor, "
        f"and do not apply to {domain.name} tables"
    )


def evaluate(
    texts: Sequence[str], games: Sequence[Game], relexicalised: bool = False, lowercase: bool = False
) -> Evaluation:
    """Scores one summary for each game, tokenised or in prose. With `lowercase`, BLEU ignores case."""
    require_one_each(texts, games)
    return Scorer(games, relexicalised, lowercase).evaluate(texts)
