"""What a sweep measures beside the paper's metrics: the references' likelihood, and claims about the past."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from t2tlib.data.findings import Check
from t2tlib.data.game import Game
from t2tlib.experiments.differences import group_numbers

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

Ratios = dict[str, tuple[NDArray[Any], NDArray[Any]]]
"""By metric: what each game adds to its numerator and to its denominator."""


def past_ratios(checks: Sequence[Check]) -> Ratios:
    verdicts = [[found.verdict for found in check.findings if found.earlier] for check in checks]
    made = np.array(list(map(len, verdicts)))
    true, false = (np.array([own.count(v) for own in verdicts]) for v in ("supported", "contradicted"))
    return {
        "past_claims": (made, np.ones(len(checks))),
        "past_checked": (100 * (true + false), made),
        "past_true": (100 * true, true + false),
    }


def add_ratios(part: dict[str, Any], ratios: Ratios, games: Sequence[Game]) -> None:
    """Adds them to one scoring of a result, each also with every group of games left out."""
    groups = group_numbers(games)
    for key, by_game in ratios.items():
        top, bottom = (np.bincount(groups, counts) for counts in by_game)
        if bottom.sum():
            score = top.sum() / bottom.sum()
            rest = bottom.sum() - bottom
            left_out = np.divide(top.sum() - top, rest, out=np.full(len(rest), score), where=rest > 0)
            part["scores"][key], part["left_out"][key] = round(float(score), 6), left_out.round(6).tolist()
