"""One run of a sweep: what is trained, and how it is decoded and scored. Nothing here needs torch."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from t2tlib.config.settings import Config, decoding_settings, make_config
from t2tlib.errors import InputError, unknown
from t2tlib.io.files import read_bytes
from t2tlib.plugins import load_plugin

GOLD = "gold"
"""A system for sweeps only: its texts are the references."""
SPLITS = ("valid", "test")
RELEXICALISED = "-relexicalised"
UNSEEN = "-unseen"
"""Ends the scoring of a split's games that have no write-up among the training games."""
DEFAULT_SEARCH = "default"
SIMULATED = "simulated"
NAME = re.compile(r"[A-Za-z0-9][\w.-]*")
"""Of a run or a search, which becomes part of a file's name."""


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
    searches: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By name: changes to the decoding settings. Without any, the run is decoded with its own."""

    def __post_init__(self) -> None:
        for split in self.splits or [""]:
            if split not in SPLITS:
                raise unknown("split", split, SPLITS)
        if self.games < 0:
            raise InputError(f"games: expected a whole number from 0 up, found {self.games}")
        for name in self.searches:
            if not NAME.fullmatch(name):
                raise InputError(f"{name!r} cannot name a search, since it becomes part of a file's name")

    def load_plugins(self) -> None:
        for plugin in self.plugins:
            load_plugin(plugin)

    @property
    def config(self) -> Config:
        self.load_plugins()  # one may add the system, or a setting
        system = "template" if self.system == GOLD else self.system
        return make_config(self.preset, system, self.settings, warn=False)

    @property
    def search_configs(self) -> dict[str, Config]:
        config = self.config
        for changes in self.searches.values():
            for name in changes:
                if name not in decoding_settings():
                    raise unknown("decoding setting", name, decoding_settings())
        searches = self.searches or {DEFAULT_SEARCH: {}}
        return {name: config.updated(**changes) for name, changes in searches.items()}

    @property
    def scorings(self) -> list[str]:
        """What each search is scored on: each split, and each again for relexicalised texts."""
        return [
            split + form for split in self.splits for form in ("", RELEXICALISED)[: 1 + self.relexicalised]
        ]

    @property
    def result_file(self) -> Path:
        return Path(self.out) / "result.json"


def texts_name(split: str, search: str) -> str:
    """The file with a run's texts, one a line."""
    return f"{split}.txt" if search == DEFAULT_SEARCH else f"{split}-{search}.txt"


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
