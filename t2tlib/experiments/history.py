"""Does the time encoder make statements about history true? The full model against `time=false`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from t2tlib.config import make_config
from t2tlib.data.game import Game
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

Texts = Sequence[Sequence[str]]


def write_test_games(
    splits: Splits, out: PathLike, seeds: Sequence[int], settings: Mapping[str, Any], device: str = "auto"
) -> dict[str, list[Texts]]:
    """Trains both systems with each seed, or resumes them, and returns each run's test summaries."""
    if not seeds or len(set(seeds)) < len(seeds):
        raise InputError(f"seeds: expected one or more, all different, found {list(seeds)}")
    written: dict[str, list[Texts]] = {FULL: [], TIMELESS: []}
    for seed in seeds:
        for system, name in ((FULL, "full"), (TIMELESS, "no-time")):
            config = make_config(settings={**RECIPE, **settings, "seed": seed, "time": system == FULL})
            folder = Path(out) / f"{name}-{seed}"
            run = train(splits, folder, config, resume=True, device=device, progress=False)
            summaries = load_model(run, device).describe_all(splits.test, splits.games)
            written[system].append([summary.tokens for summary in summaries])
    return written


@dataclass(frozen=True)
class Truthfulness:
    """As the value of a notebook cell it shows its table."""

    games: int
    shares: dict[str, dict[str, Sample]]
    """By system and kind of statement: the percentage that is true."""
    statements: dict[str, dict[str, list[int]]]
    """By system, kind and seed: how many were made."""

    @classmethod
    def measure(cls, written: Mapping[str, Sequence[Texts]], splits: Splits) -> "Truthfulness":
        """The base rate is the references' own statements, all turned to their commoner side."""
        games, timelines = splits.test, Timelines(splits.games)
        references = [game.summary for game in games]
        counts = {
            system: np.array([_count(texts, games, timelines) for texts in runs])
            for system, runs in {**written, BASE_RATE: [references]}.items()
        }
        shares: dict[str, dict[str, Sample]] = {system: {} for system in counts}
        statements: dict[str, dict[str, list[int]]] = {system: {} for system in counts}
        for system, counted in counts.items():
            for kind, (made, true, well) in zip(KINDS, counted.transpose(2, 3, 0, 1), strict=True):
                if system == BASE_RATE:
                    true = max(well, made - well, key=np.sum)
                shares[system][kind] = _share(true, made, games, trained=system != BASE_RATE)
                statements[system][kind] = made.sum(1).tolist()
        return cls(len(games), shares, statements)

    def share(self, system: str, kind: str, minus: str | None = None) -> Estimate:
        """A system's percentage of true statements, or its lead over another system."""
        sample, other = self.shares[system][kind], self.shares[minus][kind] if minus else None
        return estimate(sample, other, seed_variance(filter(None, (sample, other))))

    def markdown(self) -> str:
        rows = [
            [system, *(self.share(system, kind).text(digits=1) for kind in KINDS)] for system in self.shares
        ]
        rows.append(
            [
                "**lead of the full model**",
                *(self.share(FULL, k, TIMELESS).text("+", 1) for k in KINDS),
            ]
        )
        by_seed = [[system, *(self._by_seed(system, kind) for kind in KINDS)] for system in (FULL, TIMELESS)]
        kinds = ["a team won or lost its previous game", "a player's previous game was strong or quiet"]
        parts = [
            "# Statements about history, on the simulated league",
            f"The percentage that is true, on {self.games} held-out games. The 95% intervals count the "
            "sampling of games and the noise between seeds. The base rate always says the commoner thing.",
            table(["system", *kinds], rows),
            "Each seed's percentage, and the number of statements that it made:",
            table(["system", *kinds], by_seed),
        ]
        return "\n\n".join(parts) + "\n"

    def save(self, folder: PathLike) -> None:
        write_atomically(Path(folder) / "history.md", self.markdown())
        figures = {
            system: {
                kind: {
                    "true": [round(score, 2) for score in sample.scores],
                    "of": self.statements[system][kind],
                }
                for kind, sample in by_kind.items()
            }
            for system, by_kind in self.shares.items()
        }
        write_json(
            Path(folder) / "history.json", {"simulated": True, "games": self.games, "systems": figures}
        )

    def _by_seed(self, system: str, kind: str) -> str:
        pairs = zip(self.shares[system][kind].scores, self.statements[system][kind], strict=True)
        return ", ".join(f"{share:.1f} of {count}" for share, count in pairs)

    def _repr_markdown_(self) -> str:
        return self.markdown()


def _count(texts: Texts, games: Sequence[Game], timelines: Timelines) -> Any:
    """(game kind 3): the statements made, those that are true, and those that say the game went well."""
    counts = np.zeros((len(games), len(KINDS), 3), int)
    for place, (text, game) in enumerate(zip(texts, games, strict=True)):
        for statement in find_statements(text, game, timelines):
            counts[place, KINDS.index(statement.kind)] += 1, statement.true, statement.says_well
    return counts


def _share(true: Any, made: Any, games: Sequence[Game], trained: bool) -> Sample:
    """From counts (seed game). A run that makes no such statement has none that is true."""
    scores, left_out = leave_groups_out(
        games,
        lambda kept: {
            str(seed): ratio(100 * true[seed], made[seed], kept) if made[seed].any() else 0.0
            for seed in range(len(made))
        },
    )
    return Sample(list(scores.values()), list(left_out.values()), trained)
