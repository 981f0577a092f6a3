"""Verdicts on claims that some systems score higher than others. docs/reproduction.md has the rule."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from t2tlib.experiments.differences import LEVEL, Estimate, Sample, Variance, estimate, seed_variance
from t2tlib.experiments.experiment import DEFAULT_SEARCH, SPLITS
from t2tlib.experiments.result import Result

HOLDS, FAILS, UNTOLD, NOT_RUN = "holds", "does not hold", "cannot be told at this scale", "not run yet"


def on_other_split(scoring: str) -> str:
    split, dash, form = scoring.partition("-")
    return SPLITS[1 - SPLITS.index(split)] + dash + form


@dataclass(frozen=True)
class Standings:
    """The finished runs of a sweep under one search, gathered by system."""

    runs: Mapping[str, Sequence[Result]]
    """By variant: the results of its seeds."""
    search: str = DEFAULT_SEARCH

    def sample(self, variant: str, scoring: str, metric: str) -> Sample | None:
        results = self.runs.get(variant, ())
        parts = [part for run in results if (part := run.scores.get(self.search, {}).get(scoring))]
        if not parts or any(metric not in part["left_out"] for part in parts):
            return None
        scores, left_out = ([part[key][metric] for part in parts] for key in ("scores", "left_out"))
        return Sample(scores, left_out, trained=bool(results[0].training))

    @property
    def has_seeds(self) -> bool:
        """Whether the noise between seeds is known."""
        return any(
            sum(bool(run.training and run.scores.get(self.search)) for run in results) > 1
            for results in self.runs.values()
        )

    def seed_variance(self, scoring: str, metric: str) -> Variance:
        return seed_variance(filter(None, (self.sample(variant, scoring, metric) for variant in self.runs)))


@dataclass(frozen=True)
class Claim:
    says: str
    scoring: str
    metrics: Sequence[str]
    higher: Sequence[str]
    lower: Sequence[str]

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return list(itertools.product(self.higher, self.lower))


class Contrast(NamedTuple):
    higher: str
    lower: str
    metric: str
    scoring: str
    lead: Estimate | None  # None while one of the two has no score

    def side(self, level: float = LEVEL) -> int:
        """1 or -1 if the lead's whole interval lies above or below zero; else 0."""
        if self.lead is None or abs(self.lead.value) <= self.lead.margin(level):
            return 0
        return int(math.copysign(1, self.lead.value))


class Verdict(NamedTuple):
    claim: Claim
    outcome: str
    contrasts: list[Contrast]


def judge(claim: Claim, standings: Standings, over_seeds: bool = True) -> Verdict:
    """A claim holds if all its contrasts do. One reversal refutes it, after Bonferroni's correction.

    Without `over_seeds` only the games count as chance, so the verdict is on these very runs.
    """
    contrasts = [
        contrast(higher, lower, metric, claim.scoring, standings, over_seeds)
        for higher, lower in claim.pairs
        for metric in claim.metrics
    ]
    if any(each.side(1 - (1 - LEVEL) / len(contrasts)) < 0 for each in contrasts):
        outcome = FAILS
    elif any(each.lead is None for each in contrasts):
        outcome = NOT_RUN
    else:
        outcome = HOLDS if all(each.side() > 0 for each in contrasts) else UNTOLD
    return Verdict(claim, outcome, contrasts)


def contrast(
    higher: str, lower: str, metric: str, wanted: str, standings: Standings, over_seeds: bool
) -> Contrast:
    """On the claim's own split if both systems were scored on it, else on the other."""
    for scoring in (wanted, on_other_split(wanted)):
        first, second = (standings.sample(variant, scoring, metric) for variant in (higher, lower))
        if first and second:
            lead = estimate(first, second, standings.seed_variance(scoring, metric) if over_seeds else None)
            return Contrast(higher, lower, metric, scoring, lead)
    return Contrast(higher, lower, metric, wanted, None)
