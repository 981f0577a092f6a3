"""A run's folder (docs/training.md). Every file is replaced atomically, and nothing is ever unpickled."""

import dataclasses
import json
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from t2tlib.config import Config
from t2tlib.data.domain import or_default
from t2tlib.data.schema import Schema
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.errors import InputError
from t2tlib.io.files import (
    PathLike,
    parse_json_values,
    read_bytes,
    read_json,
    read_text,
    write_atomically,
    write_json,
)
from t2tlib.runs.inventory import Inventory
from t2tlib.runs.locking import sole_writer
from t2tlib.runs.manifest import FORMAT, MANIFEST_FILE, read_manifest, require_plugins, stored_domain
from t2tlib.runs.tensor_files import intact, load_tensors, save_tensors


@dataclass
class Progress:
    """Where training stands. With the weights and the optimiser's state, it is all that a resume needs."""

    step: int = 0
    seconds: float = 0.0
    best_loss: float | None = None
    epoch_loss: float = 0.0
    epoch_words: int = 0
    log: list[dict[str, Any]] = field(default_factory=list)


class Run:
    def __init__(self, folder: PathLike) -> None:
        self.folder = Path(folder)
        self.manifest_file = self.folder / MANIFEST_FILE
        self.vocabulary_file = self.folder / "vocabulary.json"
        self.weights_file = self.folder / "model.safetensors"
        self.checkpoint_file = self.folder / "checkpoint.safetensors"
        self.log_file = self.folder / "log.jsonl"
        self.inventory_file = self.folder / "inventory.json"
        self._lock_file = self.folder / ".lock"
        self._files = (
            *(self.manifest_file, self.weights_file, self.checkpoint_file),
            *(self.vocabulary_file, self.log_file, self.inventory_file),
        )

    def __fspath__(self) -> str:
        return str(self.folder)

    def __repr__(self) -> str:
        return f"Run({str(self.folder)!r})"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other trainings out, and clears away what a killed one left half written."""
        with sole_writer(self._lock_file, "training"):
            for file in self._files:
                for left_by_a_kill in self.folder.glob(f".{file.name}.*.partial"):
                    left_by_a_kill.unlink()
            yield

    def require_vacant(self) -> None:
        """Refuses a folder in which a new run would replace anything."""
        if self.manifest_file.exists():
            raise InputError(f"{self.folder}: already holds a run; choose another folder")
        if found := [file.name for file in self._files if file.exists()]:
            raise InputError(
                f"{self.folder}: holds {', '.join(found)} but no {MANIFEST_FILE}; choose another folder"
            )

    def create(self, config: Config, data: Mapping[str, Any], vocabulary: Vocabulary | None) -> None:
        """The manifest comes first, so that whatever a kill leaves is a run that can be resumed."""
        manifest = {"format": FORMAT, "config": config.to_dict(), "data": data}
        if not self.manifest_file.exists() or self.manifest() != manifest:
            write_json(self.manifest_file, manifest)
        if vocabulary is not None:
            write_atomically(self.vocabulary_file, json.dumps(dataclasses.asdict(vocabulary)) + "\n")

    def manifest(self) -> dict[str, Any]:
        return read_manifest(self.folder)

    def config(self) -> Config:
        require_plugins(self)
        settings = self.manifest()["config"]
        try:
            return Config.stored(settings)
        except InputError as error:
            raise InputError(f"{self.manifest_file}: {error}") from None

    def vocabulary(self) -> Vocabulary:
        stored = read_json(self.vocabulary_file)
        with intact(self.vocabulary_file):
            generated = int(stored.pop("generated"))
            return Vocabulary(generated=generated, **{name: tuple(items) for name, items in stored.items()})

    def schema(self) -> Schema:
        """The kind of table that the run was trained on."""
        return or_default(stored_domain(self)).schema

    def inventory(self) -> Inventory | None:
        """What the games were when training began. Runs of the first release have no record of it."""
        return read_json(self.inventory_file) if self.inventory_file.exists() else None

    def save_inventory(self, inventory: Inventory) -> None:
        write_json(self.inventory_file, inventory)

    def log(self) -> list[dict[str, Any]]:
        """One entry per validation, oldest first."""
        if not self.log_file.exists():
            return []
        entries = parse_json_values(read_text(self.log_file), self.log_file)
        if not all(isinstance(entry, dict) for entry in entries):
            raise InputError(f"{self.log_file}: is damaged (each line must hold a JSON object)")
        return entries

    def save_log(self, progress: Progress) -> None:
        content = "".join(json.dumps(entry) + "\n" for entry in progress.log).encode()
        if content and not (self.log_file.exists() and read_bytes(self.log_file) == content):
            write_atomically(self.log_file, content)

    def save_weights(self, network: nn.Module) -> None:
        save_tensors(self.weights_file, network.state_dict())

    def export(self, folder: PathLike) -> "Run":
        """A small copy to pass on: the best weights in half precision, and nothing to resume from."""
        copy, manifest = Run(folder), self.manifest()
        weights = self._weights()[1] if self.config().is_trained else None
        copy.require_vacant()
        with copy.locked():
            copy.require_vacant()
            if weights is not None:
                save_tensors(copy.weights_file, {name: weight.half() for name, weight in weights.items()})
                write_atomically(copy.vocabulary_file, read_bytes(self.vocabulary_file))
                copy.save_log(Progress(log=self.log()))
            write_json(copy.manifest_file, manifest)
        copy._lock_file.unlink(missing_ok=True)  # no training will ever write here
        return copy

    def load_weights(self, network: nn.Module) -> None:
        file, weights = self._weights()
        with intact(file):
            network.load_state_dict(weights)

    def _weights(self) -> tuple[Path, dict[str, Tensor]]:
        """The best weights, or those of the checkpoint if training stopped before its first validation."""
        if self.weights_file.exists():
            return self.weights_file, load_tensors(self.weights_file)[0]
        if self.checkpoint_file.exists():
            weights, _, progress = self._checkpoint()
            if progress.step:
                warnings.warn(
                    f"{self.folder}: has no {self.weights_file.name}; using the weights of its checkpoint, "
                    f"from step {progress.step}",
                    stacklevel=4,
                )
                return self.checkpoint_file, weights
        raise InputError(f"{self.folder}: has no weights yet; they are written with the first checkpoint")

    def save_checkpoint(
        self, network: nn.Module, optimizer: torch.optim.Optimizer, progress: Progress
    ) -> None:
        """One file, so that its parts can never be from different steps."""
        tensors = {f"model/{name}": weight for name, weight in network.state_dict().items()}
        for index, state in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{index}/{name}": value for name, value in state.items()}
        save_tensors(self.checkpoint_file, tensors, {"progress": json.dumps(dataclasses.asdict(progress))})
        self.save_log(progress)

    def load_checkpoint(self, network: nn.Module, optimizer: torch.optim.Optimizer) -> Progress:
        weights, state, progress = self._checkpoint()
        with intact(self.checkpoint_file):
            network.load_state_dict(weights)
            optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
        return progress

    def progress(self) -> Progress:
        """Where training stood at the last checkpoint."""
        return self._checkpoint()[2] if self.checkpoint_file.exists() else Progress()

    def _checkpoint(self) -> tuple[dict[str, Tensor], dict[int, dict[str, Tensor]], Progress]:
        weights: dict[str, Tensor] = {}
        state: dict[int, dict[str, Tensor]] = {}
        tensors, notes = load_tensors(self.checkpoint_file)
        with intact(self.checkpoint_file):
            for key, tensor in tensors.items():
                kind, *path = key.split("/")
                home = weights if kind == "model" else state.setdefault(int(path[0]), {})
                home[path[-1]] = tensor.clone()
            return weights, state, Progress(**json.loads(notes["progress"]))
