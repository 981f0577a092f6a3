"""The steps of one experiment, as the `experiment` notebook takes them."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from t2tlib.data.domain import domain_of
from t2tlib.data.game import Game
from t2tlib.data.splits import Splits
from t2tlib.domains.basketball.league import simulated_splits
from t2tlib.domains.reading import load_splits
from t2tlib.errors import InputError
from t2tlib.experiments.differences import group_numbers
from t2tlib.experiments.experiment import GOLD, RELEXICALISED, Experiment, Result, data_digest
from t2tlib.experiments.finer_scores import Ratios, add_ratios, past_ratios
from t2tlib.generation.loading import load_model
from t2tlib.inspection.likelihood import KINDS, likelihood
from t2tlib.io.files import read_text, write_atomically
from t2tlib.metrics.checks import check_all
from t2tlib.metrics.evaluation import QUALITY, Evaluation, Scorer
from t2tlib.runs.run import Run
from t2tlib.training.train import train


def load_data(experiment: Experiment) -> Splits:
    """Refuses a split that cannot be scored, before any time goes into training."""
    experiment.load_plugins()  # one may be the data's domain
    splits = load_splits(experiment.data) if experiment.data else simulated_splits()
    for name in experiment.splits:
        if not any(game.summary for game in _games(experiment, splits, name)):
            raise InputError(f"{experiment.data}: has no {name} games with summaries to score against")
    return splits


def train_run(experiment: Experiment, splits: Splits) -> Run:
    """Starts or resumes the training. A finished one is only checked."""
    return train(
        splits, experiment.out, experiment.config, resume=True, device=experiment.device, progress=False
    )


def score_run(experiment: Experiment, splits: Splits, run: Run) -> Result:
    """Adds the scorings that the run's result lacks. It is saved after each, so none is done twice."""
    data, file = data_digest(experiment.data), experiment.result_file
    result = Result.read(file) if file.exists() else None
    if result is None or not result.is_of(experiment, data):
        settings = experiment.config.to_dict()
        result = Result(
            experiment.system, experiment.preset, settings, data, experiment.games, _training(run), {}
        )
        result.write(file)  # the texts that an older result vouches for are about to be replaced
    for scoring in experiment.scorings:
        if scoring in result.scores:
            continue
        name = scoring.removesuffix(RELEXICALISED)
        games, texts = _games(experiment, splits, name), Path(experiment.out) / f"{name}.txt"
        if name not in result.scores or not texts.exists():
            write_atomically(
                texts, "".join(f"{' '.join(t)}\n" for t in _write(experiment, games, splits, run))
            )
        scorer = Scorer(games, relexicalised=scoring != name)
        lines = read_text(texts).splitlines()
        part = result.scores[scoring] = _summed_up(scorer.evaluate(lines, str(texts)))
        if scoring == name:
            add_ratios(part, _finer(experiment, lines, games, splits, run), games)
        result.write(file)
    return result


def _games(experiment: Experiment, splits: Splits, name: str) -> list[Game]:
    games: list[Game] = getattr(splits, name)
    return games[: experiment.games or None]


def _write(experiment: Experiment, games: list[Game], splits: Splits, run: Run) -> list[Sequence[str]]:
    if experiment.system == GOLD:
        return [game.summary for game in games]
    return [
        summary.tokens for summary in load_model(run, experiment.device).describe_all(games, splits.games)
    ]


def _finer(experiment: Experiment, texts: list[str], games: list[Game], splits: Splits, run: Run) -> Ratios:
    ratios = past_ratios(check_all(texts, games, splits.games)) if domain_of(splits).has_extractor else {}
    if experiment.config.is_trained:
        found = likelihood(load_model(run, experiment.device), games, splits.games)
        ratios |= {
            f"likelihood_{kind}": (found.sums[:, k], found.words[:, k]) for k, kind in enumerate(KINDS)
        }
    return ratios


def _training(run: Run) -> dict[str, Any]:
    if not (log := run.log()):
        return {}
    *before, last = {entry["epoch"]: entry["valid_loss"] for entry in log}.values()
    return {
        "games": run.manifest()["data"].get("training_games"),
        "steps": log[-1]["step"],
        "seconds": log[-1]["seconds"],
        "valid_loss": round(min(entry["valid_loss"] for entry in log), 4),
        "last_fall": round(min(before) - last, 4) if before else None,
    }


def _summed_up(evaluation: Evaluation) -> dict[str, Any]:
    """Without the metrics that do not apply to these games."""
    games, groups = evaluation.games, group_numbers(evaluation.games)
    parts = [
        evaluation.unseen(game for game, own in zip(games, groups, strict=True) if own == group)
        for group in sorted(set(groups))
    ]
    scores = {key: round(score, 4) for key, score in evaluation.scores.items() if math.isfinite(score)}
    keys, intervals = [key for key in QUALITY if key in scores], evaluation.intervals()
    left_out = {key: [part.scores[key] for part in parts if part] for key in keys}
    return {
        "games": len(games),
        "scores": scores,
        "intervals": {key: [round(x, 4) for x in intervals[key] if math.isfinite(x)] for key in keys},
        "left_out": {
            key: [round(x, 4) if math.isfinite(x) else scores[key] for x in left_out[key]] for key in keys
        },
    }
