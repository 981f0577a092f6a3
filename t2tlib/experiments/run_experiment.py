"""The steps of one experiment, as the `experiment` notebook takes them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from t2tlib.data.splits import Splits
from t2tlib.errors import InputError
from t2tlib.experiments.experiment import GOLD, SPLITS, Experiment, data_digest, texts_name
from t2tlib.experiments.result import Result, stored_settings
from t2tlib.experiments.scoring import Ratios, SplitScorer, splits_of
from t2tlib.generation.loading import load_model
from t2tlib.inspection.likelihood import KINDS, likelihood
from t2tlib.io.files import read_text, write_atomically
from t2tlib.runs.run import Run
from t2tlib.training.train import train


def load_data(experiment: Experiment) -> Splits:
    """Refuses a split that cannot be scored, before any time goes into training."""
    experiment.load_plugins()  # one may be the data's domain
    splits = splits_of(experiment.data)
    for name in experiment.splits:
        if not any(game.summary for game in getattr(splits, name)[: experiment.games or None]):
            raise InputError(f"{experiment.data}: has no {name} games with summaries to score against")
    return splits


def train_run(experiment: Experiment, splits: Splits, progress: bool = False) -> Run:
    """Starts or resumes the training. A finished one is only checked."""
    return train(
        splits, experiment.out, experiment.config, resume=True, device=experiment.device, progress=progress
    )


def score_run(experiment: Experiment, splits: Splits, run: Run, progress: bool = False) -> Result:
    """Adds the scorings that the run's result lacks. It is saved after each, so none is done twice."""
    result = _result_so_far(experiment, run)
    model = cache(lambda: load_model(run, experiment.device))
    scorer = cache(lambda split: SplitScorer(splits, split, experiment.games))

    @cache
    def likelihoods(split: str) -> Ratios:
        if not experiment.config.affected_by("min_count"):  # it has no vocabulary of ours
            return {}
        found = likelihood(model(), scorer(split).games, splits.games)
        return {f"likelihood_{kind}": (found.sums[:, k], found.words[:, k]) for k, kind in enumerate(KINDS)}

    def write(split: str, changes: Mapping[str, Any]) -> str:
        if experiment.system == GOLD:
            return scorer(split).references
        summaries = model().describe_all(scorer(split).games, splits.games, progress=progress, **changes)
        return "".join(f"{' '.join(summary.tokens)}\n" for summary in summaries)

    for search, config in experiment.search_configs.items():
        changes = {k: v for k, v in experiment.searches.get(search, {}).items() if config.affected_by(k)}
        result.searches[search] = stored_settings(config, "decoding")
        done = result.scores.setdefault(search, {})
        for scoring in (each for each in experiment.scorings if each not in done):
            split = scoring.partition("-")[0]
            file = Path(experiment.out) / texts_name(split, search)
            if split not in done or not file.exists():
                write_atomically(file, write(split, changes))
            more = likelihoods(split) if scoring in SPLITS else {}
            done |= scorer(split).score(read_text(file), scoring, str(file), more)
            result.write(experiment.result_file)
    return result


def _result_so_far(experiment: Experiment, run: Run) -> Result:
    """It is saved at once: the texts that an older result vouches for are about to be replaced."""
    data, file = data_digest(experiment.data), experiment.result_file
    result = Result.read(file).valid_for(experiment, data) if file.exists() else None
    if result is None:
        settings = stored_settings(experiment.config, "training")
        result = Result(
            experiment.system, experiment.preset, settings, data, experiment.games, _training(run)
        )
    result.write(file)
    return result


def _training(run: Run) -> dict[str, Any]:
    if not (log := run.log()):
        return {}
    *before, last = {entry["epoch"]: entry["valid_loss"] for entry in log}.values()
    return {
        "games": run.manifest()["data"].get("training_games"),
        "steps": log[-1]["step"],
        "seconds": log[-1]["seconds"],
        "valid_loss": round(min(entry["valid_loss"] for entry in log), 4),
        "last_fall": round(min(before) - last, 6) if before else None,
    }
