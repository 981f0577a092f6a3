"""Does the time encoder make statements about history true? The full model against `time=false`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, Self

import numpy as np

from t2tlib.config import make_config
from t2tlib.data.splits import Splits
from t2tlib.data.timeline import Timelines
from t2tlib.errors import InputError
from t2tlib.experiments.differences import Estimate, Sample, estimate, leave_groups_out, ratio, seed_variance
from t2tlib.experiments.history_league import KINDS, find_statements
from t2tlib.generation.loading import load_model
from t2tlib.io.files import PathLike, write_atomically, write_json
from t2tlib.io.markdown import table
from t2tlib.training.train import train

FULL, TIMELESS, BASE_RATE = "full model", "time=false", "base rate"
RECIPE = {
    "width": 32,
    "epochs": 15,
    "batch_size": 16,
    "learning_rate": 0.004,
    "person_dropout": 0,
    "group_dropout": 0,
    "min_length": 0,
    "max_length": 40,
    "save_every": 1000,
}

Written = Mapping[str, list[Sequence[Sequence[str]]]]
"""By system, seed and test game: the summary's tokens."""


def write_test_games(
    splits: Splits, out: PathLike, seeds: Sequence[int], settings: Mapping[str, Any], device: str = "auto"
) -> Written:
    """Trains both systems with each seed, or resumes them, and returns each run's test summaries."""
    if isinstance(seeds, str | int) or not seeds or len(set(seeds)) < len(seeds):
        raise InputError(f"seeds: expected a list of one or more, all different, found {seeds!r}")
    written: Written = {FULL: [], TIMELESS: []}
    for seed, (system, name) in product(seeds, ((FULL, "full"), (TIMELESS, "no-time"))):
        config = make_config(settings={**RECIPE, **settings, "seed": seed, "time": system == FULL})
        run = train(splits, Path(out, f"{name}-{seed}"), config, resume=True, device=device)
        summaries = load_model(run, device).describe_all(splits.test, splits.games)
        written[system].append([summary.tokens for summary in summaries])
    return written


@dataclass(frozen=True)
class Truthfulness:
    """As the value of a notebook cell it shows its table."""

    games: int
    shares: dict[tuple[str, str], Sample]
    """By system and kind of statement: the percentage that is true."""
    statements: dict[tuple[str, str], list[int]]
    """By system, kind and seed: how many were made."""

    @classmethod
    def measure(cls, written: Written, splits: Splits) -> Self:
        """The base rate is the references' own statements, all turned to their commoner side."""
        games, timelines, found = splits.test, Timelines(splits.games), cls(len(splits.test), {}, {})
        references: Written = {BASE_RATE: [[game.summary for game in games]]}
        for system, runs in {**written, **references}.items():
            counts = np.zeros((len(KINDS), 3, len(runs), len(games)), np.int64)
            for seed, (place, game) in product(range(len(runs)), enumerate(games)):
                for said in find_statements(runs[seed][place], game, timelines):
                    counts[KINDS.index(said.kind), :, seed, place] += 1, said.true, said.says_well
            for kind, (made, true, well) in zip(KINDS, counts, strict=True):
                if system == BASE_RATE:
                    true = max(well, made - well, key=np.sum)
                found.shares[system, kind] = _share(true, made, splits, trained=system != BASE_RATE)
                found.statements[system, kind] = made.sum(1).tolist()
        return found

    def share(self, system: str, kind: str, minus: str | None = None) -> Estimate:
        """A system's percentage of true statements, or its lead over another system."""
        sample, other = self.shares[system, kind], self.shares[minus, kind] if minus else None
        return estimate(sample, other, seed_variance(filter(None, (sample, other))))

    def markdown(self) -> str:
        def by_seed(system: str, kind: str) -> str:
            pairs = zip(self.shares[system, kind].scores, self.statements[system, kind], strict=True)
            return ", ".join(f"{share:.1f} of {count}" for share, count in pairs)

        kinds = ["a team won or lost its previous game", "a player's previous game was strong or quiet"]
        rows = [[s, *(self.share(s, k).text("", 1) for k in KINDS)] for s in (FULL, TIMELESS, BASE_RATE)]
        lead = ["**lead of the full model**", *(self.share(FULL, k, TIMELESS).text("+", 1) for k in KINDS)]
        parts = [
            "# Statements about history, on the simulated league",
            f"The percentage that is true, on {self.games} held-out games. The 95% intervals count the "
            "sampling of games and the noise between seeds. The base rate always says the commoner thing.",
            table(["system", *kinds], [*rows, lead]),
            "Each seed's percentage, and the number of statements that it made:",
            table(["system", *kinds], [[s, *(by_seed(s, k) for k in KINDS)] for s in (FULL, TIMELESS)]),
        ]
        return "\n\n".join(parts) + "\n"

    _repr_markdown_ = markdown

    def save(self, folder: PathLike) -> None:
        figures: dict[str, dict[str, Any]] = {}
        for (system, kind), sample in self.shares.items():
            true = [round(score, 2) for score in sample.scores]
            figures.setdefault(system, {})[kind] = {"true": true, "of": self.statements[system, kind]}
        write_json(Path(folder, "history.json"), {"simulated": True, "games": self.games, "systems": figures})
        write_atomically(Path(folder, "history.md"), self.markdown())


def _share(true: Any, made: Any, splits: Splits, trained: bool) -> Sample:
    """From counts (seed game). A run that makes no such statement has none that is true."""
    scores, left_out = leave_groups_out(
        splits.test,
        lambda kept: {
            str(s): ratio(100 * true[s], own, kept) if own.any() else 0.0 for s, own in enumerate(made)
        },
    )
    return Sample(list(scores.values()), list(left_out.values()), trained)
