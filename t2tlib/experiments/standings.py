"""The finished runs of a sweep, gathered by system."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from t2tlib.experiments.differences import Sample, Variance, seed_variance
from t2tlib.experiments.experiment import SPLITS, Result


def on_other_split(scoring: str) -> str:
    split, dash, form = scoring.partition("-")
    return SPLITS[1 - SPLITS.index(split)] + dash + form


@dataclass(frozen=True)
class Standings:
    runs: Mapping[str, Sequence[Result]]
    """By variant: the results of its seeds."""

    def sample(self, variant: str, scoring: str, metric: str) -> Sample | None:
        results = self.runs.get(variant, ())
        parts = [run.scores[scoring] for run in results if scoring in run.scores]
        if not parts or any(metric not in part["left_out"] for part in parts):
            return None
        scores, left_out = ([part[key][metric] for part in parts] for key in ("scores", "left_out"))
        return Sample(scores, left_out, trained=bool(results[0].training))

    @property
    def has_seeds(self) -> bool:
        """Whether the noise between seeds is known."""
        return any(len(results) > 1 and results[0].training for results in self.runs.values())

    def seed_variance(self, scoring: str, metric: str) -> Variance:
        return seed_variance(filter(None, (self.sample(variant, scoring, metric) for variant in self.runs)))
