"""Scores a run's texts on one split: the paper's metrics, and the claims about earlier games."""

import copy
import hashlib
import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from t2tlib.data.domain import domain_of
from t2tlib.data.findings import Check
from t2tlib.data.game import Game
from t2tlib.data.splits import Splits
from t2tlib.domains.basketball.league import simulated_splits
from t2tlib.domains.reading import load_splits
from t2tlib.experiments.differences import Kept, leave_groups_out, ratio
from t2tlib.experiments.experiment import RELEXICALISED, UNSEEN
from t2tlib.experiments.result import Part
from t2tlib.metrics.checks import check_all
from t2tlib.metrics.evaluation import QUALITY, Evaluation, Scorer

LIKELIHOOD = {
    "likelihood_all": "all words",
    "likelihood_figures": "copied figures",
    "likelihood_names": "copied names",
    "likelihood_generated": "generated words",
    "likelihood_past": "sentences about earlier games",
}
PAST = {
    "past_claims": "claims a summary",
    "past_checked": "of them checkable, %",
    "past_true": "of those true, %",
}

Ratios = Mapping[str, tuple[NDArray[Any], NDArray[Any]]]
"""By metric: what each game adds to its numerator and to its denominator."""


def splits_of(folder: str) -> Splits:
    return load_splits(folder) if folder else simulated_splits()


class SplitScorer:
    """For the first `limit` games of a split, or all. It reads their references once, and scores no text
    twice: the template writes the same under every search."""

    def __init__(self, splits: Splits, split: str, limit: int = 0) -> None:
        self.splits = splits
        self.games: list[Game] = getattr(splits, split)[: limit or None]
        trained_on = {game.identity for game in splits.train + splits.extra}
        self.seen = [place for place, game in enumerate(self.games) if game.identity in trained_on]
        self._scorer = cache(lambda relexicalised: Scorer(self.games, relexicalised))
        self._scored: dict[tuple[Any, ...], dict[str, Part]] = {}

    @property
    def references(self) -> str:
        return "".join(f"{' '.join(game.summary)}\n" for game in self.games)

    @property
    def digest(self) -> str:
        """Of which games these are, in their order, whatever else the data folder holds."""
        return hashlib.sha256(repr([game.label for game in self.games]).encode()).hexdigest()[:16]

    def score(
        self, text: str, scoring: str, source: str, more: Ratios, seen: Sequence[int] | None = None
    ) -> dict[str, Part]:
        """That scoring of `text`, which has a line a game. If only some games were `seen` in training, a
        split comes with the scoring of the others."""
        seen = list(self.seen if seen is None else seen)
        if (key := (text, scoring, *seen)) not in self._scored:
            self._scored[key] = self._parts(text, scoring, source, more, seen)
        return copy.deepcopy(self._scored[key])

    def _parts(self, text: str, scoring: str, source: str, more: Ratios, seen: list[int]) -> dict[str, Part]:
        lines, relexicalised = text.splitlines(), scoring.endswith(RELEXICALISED)
        evaluation = self._scorer(relexicalised).evaluate(lines, source)
        if relexicalised:
            return {scoring: summed_up(evaluation, {})}
        if domain_of(self.splits).has_extractor:
            more = {**past_ratios(check_all(lines, self.games, self.splits.games)), **more}
        parts = {scoring: summed_up(evaluation, more) | {"digest": self.digest, "seen": seen}}
        if seen and (unseen := evaluation.unseen(self.games[place] for place in seen)):
            parts[scoring + UNSEEN] = summed_up(unseen, {})
        return parts


def past_ratios(checks: Sequence[Check]) -> Ratios:
    verdicts = [[found.verdict for found in check.findings if found.earlier] for check in checks]
    made = np.array(list(map(len, verdicts)))
    true, false = (np.array([own.count(v) for own in verdicts]) for v in ("supported", "contradicted"))
    return {
        "past_claims": (made, np.ones(len(checks))),
        "past_checked": (100 * (true + false), made),
        "past_true": (100 * true, true + false),
    }


def summed_up(evaluation: Evaluation, ratios: Ratios) -> Part:
    """Without the metrics that do not apply to these games."""

    def score(kept: Kept) -> dict[str, float]:
        part = evaluation.unseen(compress(evaluation.games, ~kept))
        own = part.scores if part else dict.fromkeys(evaluation.scores, math.nan)
        finer = {key: round(ratio(*by_game, kept), 6) for key, by_game in ratios.items()}
        return {key: round(value, 4) for key, value in own.items()} | finer

    scores, left_out = leave_groups_out(evaluation.games, score)
    return {
        "games": len(evaluation.games),
        "scores": scores,
        "intervals": {
            key: [round(end, 4) for end in ends if math.isfinite(end)]
            for key, ends in evaluation.intervals().items()
            if key in QUALITY and key in scores
        },
        "left_out": {key: values for key, values in left_out.items() if key in QUALITY or key in ratios},
    }
