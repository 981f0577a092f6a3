"""What the `evaluate` notebook does about texts of another length than their references."""

from collections.abc import Sequence
from statistics import fmean

from t2tlib.data.game import Game
from t2tlib.domains.basketball.league import simulated_splits
from t2tlib.generation.model import Model
from t2tlib.metrics.comparison import Comparison

_FAR = 1.5


def aimed_length(model: Model, games: Sequence[Game]) -> int:
    """For a model that aims at a length, on simulated games: that of the league's training references, which
    are a third as long as real reports. Otherwise 0."""
    if not (model.config.length and games[0].simulated):
        return 0
    length = round(fmean(len(game.summary) for game in simulated_splits().train))
    print(
        f"The model aims at the {length} tokens of a simulated reference, not its own {model.config.length}."
    )
    return length


def length_notes(comparison: Comparison) -> list[str]:
    """A sentence for each system whose length decides much of its scores."""
    return [
        f"The {name}'s texts are {ratio:.1f} times as long as the references, which lowers its BLEU "
        f"and CS {'precision' if ratio > 1 else 'recall'}."
        for name, ratio in (comparison.length["length_ratio"].dropna() / 100).items()
        if not 1 / _FAR < ratio < _FAR
    ]
