"""Verdicts on claims that some systems score higher than others. docs/reproduction.md has the rule."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from t2tlib.experiments.differences import LEVEL, Estimate, Sample, Variance, estimate, seed_variance
from t2tlib.experiments.experiment import DEFAULT_SEARCH, SPLITS
from t2tlib.experiments.result import Part, Result

HOLDS, FAILS, UNTOLD, NOT_RUN = "holds", "does not hold", "cannot be told at this scale", "not run yet"
_Names = Annotated[list[str], Field(min_length=1)]


def on_other_split(scoring: str) -> str:
    split, dash, form = scoring.partition("-")
    return SPLITS[1 - SPLITS.index(split)] + dash + form


@dataclass(frozen=True)
class Claim:
    says: str
    metrics: _Names
    higher: _Names
    lower: _Names
    scoring: str = "test"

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

    def text(self, digits: int = 2) -> str:
        return self.lead.text("+", digits) + {1: " ✓", 0: "", -1: " ✗"}[self.side()] if self.lead else ""

    def to_dict(self) -> dict[str, Any]:
        values = (self.lead.value, self.lead.margin(), self.lead.detectable) if self.lead else [math.nan] * 3
        known = (round(value, 4) if math.isfinite(value) else None for value in values)
        return self._asdict() | dict(zip(("lead", "margin", "detectable"), known, strict=True))


class Verdict(NamedTuple):
    claim: Claim
    outcome: str
    contrasts: list[Contrast]

    def leads_needed(self, measured: "Verdict") -> dict[str, float]:
        """For each metric that leaves this verdict open, the largest lead that one of its comparisons needs.
        `measured` has the intervals, which count only the games where the seeds' noise is unknown."""
        needed: dict[str, float] = {}
        for judged, each in zip(self.contrasts, measured.contrasts, strict=True):
            if self.outcome == UNTOLD and judged.side() <= 0 and each.lead:
                needed[each.metric] = max(needed.get(each.metric, 0), each.lead.detectable)
        return needed

    def to_dict(self) -> dict[str, Any]:
        comparisons = [each.to_dict() for each in self.contrasts]
        return {"claim": self.claim.says, "verdict": self.outcome, "comparisons": comparisons}


@dataclass(frozen=True)
class Standings:
    """The finished runs of a sweep under one search, gathered by system."""

    runs: Mapping[str, Sequence[Result]]
    """By variant: the results of its seeds."""
    search: str = DEFAULT_SEARCH

    def parts(self, variant: str, scoring: str) -> list[Part]:
        return [part for run in self.runs[variant] if (part := run.scores.get(self.search, {}).get(scoring))]

    def sample(self, variant: str, scoring: str, metric: str) -> Sample | None:
        parts = self.parts(variant, scoring)
        if not parts or any(metric not in part["left_out"] for part in parts):
            return None
        scores, left_out = ([part[key][metric] for part in parts] for key in ("scores", "left_out"))
        return Sample(scores, left_out, trained=bool(self.runs[variant][0].training))

    def texts(self, variant: str, scoring: str, metrics: Iterable[str], digits: int = 2) -> list[str]:
        """Its scores, with intervals over games alone. One that it lacks is empty."""
        samples = (self.sample(variant, scoring, metric) for metric in metrics)
        return [estimate(sample).text("", digits) if sample else "" for sample in samples]

    @property
    def has_seeds(self) -> bool:
        """Whether the noise between seeds is known."""
        return any(
            sum(bool(run.training and run.scores.get(self.search)) for run in results) > 1
            for results in self.runs.values()
        )

    def seed_variance(self, scoring: str, metric: str) -> Variance:
        """Pooled over the systems. One whose seeds lack this scoring lends them from the nearest other."""
        nearest = scoring, on_other_split(scoring), *SPLITS
        samples = ([each for s in nearest if (each := self.sample(v, s, metric))] for v in self.runs)
        return seed_variance(max(own, key=lambda each: len(each.scores)) for own in samples if own)

    def contrast(self, higher: str, lower: str, metric: str, wanted: str, over_seeds: bool) -> Contrast:
        """On the claim's own split if both systems were scored on it, else on the other."""
        for scoring in (wanted, on_other_split(wanted)):
            first, second = (self.sample(variant, scoring, metric) for variant in (higher, lower))
            if first and second:
                lead = estimate(first, second, self.seed_variance(scoring, metric) if over_seeds else None)
                return Contrast(higher, lower, metric, scoring, lead)
        return Contrast(higher, lower, metric, wanted, None)

    def judge(self, claim: Claim, over_seeds: bool = True) -> Verdict:
        """A claim holds if all its contrasts do. One reversal refutes it, after Bonferroni's correction.

        Without `over_seeds` only the games count as chance, so the verdict is on these very runs.
        """
        each = itertools.product(claim.higher, claim.lower, claim.metrics)
        contrasts = [self.contrast(*compared, claim.scoring, over_seeds) for compared in each]
        if any(one.side(1 - (1 - LEVEL) / len(contrasts)) < 0 for one in contrasts):
            return Verdict(claim, FAILS, contrasts)
        if any(one.lead is None for one in contrasts):
            return Verdict(claim, NOT_RUN, contrasts)
        return Verdict(claim, HOLDS if all(one.side() > 0 for one in contrasts) else UNTOLD, contrasts)
