"""The stored record of a run's scores, and whether it still holds for an experiment."""

import dataclasses
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from t2tlib.config.groups import LEVEL_LOSS
from t2tlib.config.settings import Config, declarations, decoding_settings
from t2tlib.errors import InputError
from t2tlib.experiments.experiment import DEFAULT_SEARCH, Experiment
from t2tlib.io.files import PathLike, read_json, write_atomically

FORMAT = 3


Part = dict[str, Any]
"""One scoring: the number of `games`, and by metric the `scores`, `intervals` and `left_out` scores."""

# These two decide a result otherwise than their stage says: a paused run is not the finished one, and a
# compiled search is the same search.
_STAGES = {"max_steps": "training", "compile": "running"}
_RUNNING_BEFORE_FORMAT_3 = ("save_every", "precision", "compile", "cuda_graphs", "plain_loop")


@dataclass(frozen=True)
class Result:
    system: str
    preset: str
    settings: dict[str, Any]  # those of training
    data: str  # see `data_digest`
    games: int  # as in `Experiment`
    training: dict[str, Any]  # games, steps, seconds, valid_loss and last_fall; empty if it is not trained
    searches: dict[str, dict[str, Any]] = field(default_factory=dict)  # each one's decoding settings
    scores: dict[str, dict[str, Part]] = field(default_factory=dict)  # by search and scoring

    @classmethod
    def read(cls, path: PathLike) -> Self:
        stored = read_json(path)
        try:
            if (version := stored.pop("format")) > FORMAT:
                raise InputError(f"{path}: has a newer format than this t2tlib reads; upgrade t2tlib")
            result = cls(**(stored if version == FORMAT else _with_one_search(stored)))
            for search, _, part in result.parts:
                tables = [result.searches[search], part["scores"], part["intervals"], part["left_out"]]
                if not all(isinstance(table, dict) for table in tables):
                    raise TypeError
                if version < 2:
                    _count_right_facts_only(part)
            result.settings["seed"]
        except (AttributeError, KeyError, TypeError):
            raise InputError(f"{path}: is not a run's result; delete it to score the run again") from None
        return result

    @classmethod
    def find(cls, path: PathLike, experiment: Experiment, data: str) -> Self | None:
        """What the file holds of that experiment. A damaged one holds nothing, and its run will say why."""
        try:
            return cls.read(path).valid_for(experiment, data)
        except InputError:
            return None

    def write(self, path: PathLike) -> None:
        text = json.dumps({"format": FORMAT, **dataclasses.asdict(self)}, indent=1, allow_nan=False)
        lists_in_line = re.sub(r"\[\n[^\]]*\]", lambda found: "".join(found[0].split()), text)
        write_atomically(path, lists_in_line + "\n")

    @property
    def parts(self) -> list[tuple[str, str, Part]]:
        """Each with its search and its scoring."""
        return [(search, *each) for search, parts in self.scores.items() for each in parts.items()]

    @property
    def converged(self) -> bool | None:
        """None if that is not known, as after a single epoch."""
        fall = self.training.get("last_fall")
        return None if fall is None else bool(fall < LEVEL_LOSS)

    def changes(self, experiment: Experiment) -> list[str]:
        """How the experiment's settings differ from those of this result, in words."""
        found = list(_changes(self.settings, experiment.config, "training"))
        for name, config in experiment.search_configs.items():
            found += _changes(self.searches[name], config, "decoding") if name in self.searches else ()
        return found

    def valid_for(self, experiment: Experiment, data: str) -> Self | None:
        """Without the searches whose settings have changed; None if it is of another training altogether."""
        wanted = experiment.system, experiment.preset, experiment.games, data
        if (self.system, self.preset, self.games, self.data) != wanted:
            return None
        if any(_changes(self.settings, experiment.config, "training")):
            return None
        configs = experiment.search_configs
        searches = {
            name: settings
            for name, settings in self.searches.items()
            if name not in configs or not any(_changes(settings, configs[name], "decoding"))
        }
        scores = {name: parts for name, parts in self.scores.items() if name in searches}
        return dataclasses.replace(self, searches=searches, scores=scores)

    def completes(self, experiment: Experiment, data: str) -> bool:
        valid = self.valid_for(experiment, data)
        return valid is not None and all(
            set(experiment.scorings) <= set(valid.scores.get(name, ())) for name in experiment.search_configs
        )


def stored_settings(config: Config, stage: Literal["training", "decoding"]) -> dict[str, Any]:
    """No setting of how the machine is used is among them, so that a release may change or drop those."""
    return {name: value for name, value in config.to_dict().items() if _stage(name) == stage}


def _stage(name: str) -> str:
    return _STAGES.get(name, declarations()[name].stage)


def _changes(stored: Mapping[str, Any], config: Config, stage: str) -> Iterator[str]:
    """A setting that was added since has its default, and one without effect on the system does not count."""
    declared = declarations()
    for name, setting in declared.items():
        was, now = stored.get(name, setting.default), getattr(config, name)
        if was != now and _stage(name) == stage and config.affected_by(name):
            yield f"{name} was {was} and is now {now}"
    yield from (f"{name} is no longer a setting" for name in stored if name not in declared)


def _with_one_search(stored: dict[str, Any]) -> dict[str, Any]:
    """Formats 1 and 2 kept all settings together, and the scores of those alone."""
    settings = {k: v for k, v in stored["settings"].items() if k not in _RUNNING_BEFORE_FORMAT_3}
    search = {name: settings.pop(name) for name in decoding_settings() if name in settings}
    return stored | {
        "settings": settings,
        "searches": {DEFAULT_SEARCH: search},
        "scores": {DEFAULT_SEARCH: stored["scores"]},
    }


def _count_right_facts_only(part: Part) -> None:
    """Format 1's RG count held wrong facts too. It becomes `facts`, and its share that is right the count.

    That is exact for the score and the left-out scores. The interval is scaled by the overall precision.
    """
    if "rg_count" not in (scores := part["scores"]):
        return
    precisions = part["left_out"]["rg_precision"]
    for key, shares in (("left_out", precisions), ("intervals", [scores["rg_precision"]] * 2)):
        part[key]["facts"] = stated = part[key].get("rg_count", [])
        part[key]["rg_count"] = [round(n * share / 100, 4) for n, share in zip(stated, shares, strict=False)]
    scores["facts"] = scores["rg_count"]
    scores["rg_count"] = round(scores["facts"] * scores["rg_precision"] / 100, 4)
