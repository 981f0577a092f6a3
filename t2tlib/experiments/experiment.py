"""One run of a sweep, and the record of its scores. Nothing here needs torch."""

import dataclasses
import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from t2tlib.config import Config, make_config
from t2tlib.errors import InputError, unknown
from t2tlib.io.files import PathLike, read_bytes, read_json, write_atomically
from t2tlib.plugins import load_plugin

FORMAT = 2
GOLD = "gold"
"""A system for sweeps only: its texts are the references."""
SPLITS = ("valid", "test")
RELEXICALISED = "-relexicalised"
SIMULATED = "simulated"


@dataclass(frozen=True)
class Experiment:
    """Its fields are the parameters of the `experiment` notebook."""

    out: str
    data: str = ""
    preset: str = "tiny"
    system: str = "full"
    settings: Mapping[str, Any] = field(default_factory=dict)
    splits: tuple[str, ...] = ("test",)
    games: int = 0  # of each split; 0 is all
    relexicalised: bool = False
    device: str = "auto"
    plugins: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for split in self.splits or [""]:
            if split not in SPLITS:
                raise unknown("split", split, SPLITS)
        if self.games < 0:
            raise InputError(f"games: expected a whole number from 0 up, found {self.games}")

    def load_plugins(self) -> None:
        for plugin in self.plugins:
            load_plugin(plugin)

    @property
    def config(self) -> Config:
        self.load_plugins()  # one may add the system, or a setting
        system = "template" if self.system == GOLD else self.system
        return make_config(self.preset, system, self.settings, warn=False)

    @property
    def scorings(self) -> list[str]:
        """The keys of its scores: each split, and each again for relexicalised texts."""
        return [
            split + form for split in self.splits for form in ("", RELEXICALISED)[: 1 + self.relexicalised]
        ]

    @property
    def result_file(self) -> Path:
        return Path(self.out) / "result.json"


@dataclass(frozen=True)
class Result:
    system: str
    preset: str
    settings: dict[str, Any]
    data: str  # see `data_digest`
    games: int  # as in `Experiment`
    training: dict[str, Any]  # games, steps, seconds, valid_loss and last_fall; empty if it is not trained
    scores: dict[str, Any]  # by scoring: games, and by metric the scores, intervals and left_out

    @classmethod
    def read(cls, path: PathLike) -> Self:
        stored = read_json(path)
        try:
            if (version := stored.pop("format")) > FORMAT:
                raise InputError(f"{path}: has a newer format than this t2tlib reads; upgrade t2tlib")
            result = cls(**stored)
            for part in result.scores.values():
                if not all(isinstance(part[key], dict) for key in ("scores", "intervals", "left_out")):
                    raise TypeError
                if version < 2:
                    _count_right_facts_only(part)
            result.settings["seed"]
        except (AttributeError, KeyError, TypeError):
            raise InputError(f"{path}: is not a run's result; delete it to score the run again") from None
        return result

    def write(self, path: PathLike) -> None:
        text = json.dumps({"format": FORMAT, **dataclasses.asdict(self)}, indent=1, allow_nan=False)
        lists_in_line = re.sub(r"\[\n[^\]]*\]", lambda found: "".join(found[0].split()), text)
        write_atomically(path, lists_in_line + "\n")

    def is_of(self, experiment: Experiment, data: str) -> bool:
        """Whether it holds scores of that very experiment, though perhaps not all of them."""
        wanted = experiment.system, experiment.preset, experiment.games, data
        if (self.system, self.preset, self.games, self.data) != wanted:
            return False
        return experiment.config == Config.stored(self.settings)

    def completes(self, experiment: Experiment, data: str) -> bool:
        return self.is_of(experiment, data) and set(experiment.scorings) <= set(self.scores)


def _count_right_facts_only(part: dict[str, Any]) -> None:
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


def data_digest(folder: str) -> str:
    """A hash of a data folder's files, which is far quicker than reading the games."""
    if not folder:
        return SIMULATED
    if not Path(folder).is_dir():
        raise InputError(f"{folder}: no such folder; expected one with train.json and valid.json")
    digest = hashlib.sha256()
    for file in sorted(Path(folder).iterdir()):
        if file.is_file() and file.suffix != ".md" and not file.name.startswith("."):
            digest.update(file.name.encode() + read_bytes(file))
    return digest.hexdigest()[:16]
