"""Several systems side by side, as tables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import pandas as pd

from t2tlib.data.game import Game
from t2tlib.errors import InputError
from t2tlib.metrics.evaluation import FIDELITY, LENGTH, QUALITY, REPETITION, RESAMPLES, Evaluation, Scorer
from t2tlib.metrics.texts import require_one_each


@dataclass(frozen=True, eq=False)
class Comparison:
    """Columns are the keys of `t2t evaluate --json`; rows are systems unless said otherwise."""

    scores: pd.DataFrame
    intervals: pd.DataFrame
    """A row for each system and metric: `score`, `low` and `high`."""
    significance: pd.DataFrame
    """A row for each metric and pair of systems: `difference`, `low`, `high`, `p` and `p_holm`."""
    repetition: pd.DataFrame
    length: pd.DataFrame
    unseen: pd.DataFrame
    """Scores on the games that are not training games, and how many `games` those are. Empty without any."""
    relexicalised: pd.DataFrame
    """Empty unless asked for."""
    fidelity: pd.DataFrame = field(default_factory=pd.DataFrame)
    """PARENT's precision, recall and F1."""

    @property
    def table(self) -> pd.DataFrame:
        """The scores with their intervals, as text for reading: "17.15 [16.70, 17.61]"."""
        cells = pd.Series(
            [
                "n/a" if pd.isna(score) else f"{score:.2f} [{low:.2f}, {high:.2f}]"
                for score, low, high in self.intervals.to_numpy()
            ],
            index=self.intervals.index,
        )
        return (
            cells.unstack()
            .loc[self.scores.index, list(QUALITY)]
            .rename(columns=QUALITY)
            .rename_axis(columns=None)
        )


def compare(
    systems: Mapping[str, Sequence[str]],
    games: Sequence[Game],
    train: Iterable[Game] | None = None,
    *,
    relexicalised: bool = True,
    lowercase: bool = False,
    resamples: int = RESAMPLES,
    seed: int = 0,
) -> Comparison:
    """Scores each system's texts, one for each of `games`, and tests every pair of systems."""
    if not systems:
        raise InputError("there are no systems to compare")
    for name, texts in systems.items():
        require_one_each(texts, games, name)
    results = _evaluate_all(systems, Scorer(games, lowercase=lowercase))
    trained_on = None if train is None else list(train)
    unseen = {
        name: part
        for name, result in results.items()
        if trained_on is not None and (part := result.unseen(trained_on))
    }
    rewritten = _evaluate_all(systems, Scorer(games, True, lowercase)) if relexicalised else {}
    return Comparison(
        scores=_frame(results, QUALITY),
        intervals=_intervals(results, resamples, seed),
        significance=_significance(results, resamples, seed),
        repetition=_frame(results, REPETITION),
        length=_frame(results, LENGTH),
        unseen=_frame(unseen, QUALITY).assign(games=[len(part.games) for part in unseen.values()]),
        relexicalised=_frame(rewritten, QUALITY),
        fidelity=_frame(results, FIDELITY),
    )


def _evaluate_all(systems: Mapping[str, Sequence[str]], scorer: Scorer) -> dict[str, Evaluation]:
    return {name: scorer.evaluate(texts, name) for name, texts in systems.items()}


def _frame(results: Mapping[str, Evaluation], keys: Iterable[str]) -> pd.DataFrame:
    rows = [result.scores for result in results.values()]
    return pd.DataFrame(rows, index=pd.Index(list(results), name="system"), columns=list(keys))


def _intervals(results: Mapping[str, Evaluation], resamples: int, seed: int) -> pd.DataFrame:
    rows = [
        (name, key, result.scores[key], *bounds)
        for name, result in results.items()
        for key, bounds in result.intervals(resamples, seed).items()
        if key in QUALITY
    ]
    return pd.DataFrame(rows, columns=["system", "metric", "score", "low", "high"]).set_index(
        ["system", "metric"]
    )


def _significance(results: Mapping[str, Evaluation], resamples: int, seed: int) -> pd.DataFrame:
    from statsmodels.stats.multitest import multipletests

    tests = {
        pair: results[pair[0]].against(results[pair[1]], resamples, seed) for pair in combinations(results, 2)
    }
    rows = []
    for key in QUALITY if tests else ():
        holm = multipletests([test[key]["p"] for test in tests.values()], method="holm")[1]
        for ((system, other), test), adjusted in zip(tests.items(), holm, strict=True):
            rows.append({"metric": key, "system": system, "other": other, **test[key], "p_holm": adjusted})
    index = ["metric", "system", "other"]
    table = pd.DataFrame(rows, columns=[*index, "difference", "low", "high", "p", "p_holm"])
    return table.dropna(subset="p").set_index(index)
