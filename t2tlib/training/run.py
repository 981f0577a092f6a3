"""A run's folder (docs/training.md). Every file is replaced atomically, and nothing is ever unpickled."""

import dataclasses
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from filelock import FileLock, Timeout
from safetensors import SafetensorError
from torch import Tensor, nn

from t2tlib.config import Config
from t2tlib.data.basketball import BASKETBALL
from t2tlib.data.schema import Schema
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.errors import InputError
from t2tlib.files import (
    PathLike,
    parse_json_values,
    read_bytes,
    read_json,
    read_text,
    write_atomically,
    write_json,
)

FORMAT = 1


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
        self.manifest_file = self.folder / "run.json"
        self.vocabulary_file = self.folder / "vocabulary.json"
        self.weights_file = self.folder / "model.safetensors"
        self.checkpoint_file = self.folder / "checkpoint.safetensors"
        self.log_file = self.folder / "log.jsonl"

    def __fspath__(self) -> str:
        return str(self.folder)

    def __repr__(self) -> str:
        return f"Run({str(self.folder)!r})"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other trainings out. The system frees the lock if this process is killed."""
        lock = FileLock(self.folder / ".lock", blocking=False)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise InputError(f"{self.folder}: another training is writing to this folder") from None
        except OSError as error:
            raise InputError(f"{self.folder}: cannot be used as a run's folder ({error.strerror})") from None
        try:
            for left_by_a_kill in self.folder.glob(".*.partial"):
                left_by_a_kill.unlink()
            yield
        finally:
            lock.release()

    def create(self, config: Config, data: Mapping[str, Any], vocabulary: Vocabulary | None) -> None:
        if vocabulary is not None:
            write_atomically(self.vocabulary_file, json.dumps(dataclasses.asdict(vocabulary)) + "\n")
        write_json(self.manifest_file, {"format": FORMAT, "config": dataclasses.asdict(config), "data": data})

    def manifest(self) -> dict[str, Any]:
        if not self.manifest_file.is_file():
            cause = "is not a run: it has no run.json" if self.folder.exists() else "no such run folder"
            raise InputError(f"{self.folder}: {cause}")
        manifest = read_json(self.manifest_file)
        with _intact(self.manifest_file):
            if manifest["format"] > FORMAT:
                raise InputError(
                    f"{self.manifest_file}: format {manifest['format']} is newer than this t2tlib reads "
                    f"({FORMAT}); upgrade t2tlib"
                )
            return {
                "format": manifest["format"],
                "config": {**manifest["config"]},
                "data": {**manifest["data"]},
            }

    def config(self) -> Config:
        settings = self.manifest()["config"]
        try:
            return Config().replace(**settings)
        except InputError as error:
            raise InputError(f"{self.manifest_file}: {error}") from None

    def vocabulary(self) -> Vocabulary:
        stored = read_json(self.vocabulary_file)
        with _intact(self.vocabulary_file):
            generated = int(stored.pop("generated"))
            return Vocabulary(generated=generated, **{name: tuple(items) for name, items in stored.items()})

    def schema(self) -> Schema:
        """The kind of table that the run was trained on."""
        return BASKETBALL

    def log(self) -> list[dict[str, Any]]:
        """One entry per validation, oldest first."""
        if not self.log_file.exists():
            return []
        return parse_json_values(read_text(self.log_file), self.log_file)

    def save_log(self, progress: Progress) -> None:
        if progress.log:
            write_atomically(self.log_file, "".join(json.dumps(entry) + "\n" for entry in progress.log))

    def save_weights(self, network: nn.Module) -> None:
        _save(self.weights_file, network.state_dict())

    def export(self, folder: PathLike) -> "Run":
        """A small copy to pass on: the best weights in half precision, and nothing to resume from."""
        copy, manifest = Run(folder), self.manifest()
        if copy.manifest_file.exists():
            raise InputError(f"{copy.folder}: already holds a run; choose another folder")
        if self.config().system != "template":
            with _intact(self.weights_file):
                weights = safetensors.torch.load(read_bytes(self.weights_file))
            _save(copy.weights_file, {name: weight.half() for name, weight in weights.items()})
            write_atomically(copy.vocabulary_file, read_bytes(self.vocabulary_file))
            copy.save_log(Progress(log=self.log()))
        write_json(copy.manifest_file, manifest)
        return copy

    def load_weights(self, network: nn.Module) -> None:
        if not self.weights_file.exists():
            raise InputError(f"{self.folder}: has no weights yet; they are written after the first epoch")
        with _intact(self.weights_file):
            network.load_state_dict(safetensors.torch.load(read_bytes(self.weights_file)))

    def save_checkpoint(
        self, network: nn.Module, optimizer: torch.optim.Optimizer, progress: Progress
    ) -> None:
        """One file, so that its parts can never be from different steps."""
        tensors = {f"model/{name}": weight for name, weight in network.state_dict().items()}
        for index, state in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{index}/{name}": value for name, value in state.items()}
        _save(self.checkpoint_file, tensors, {"progress": json.dumps(dataclasses.asdict(progress))})
        self.save_log(progress)

    def load_checkpoint(self, network: nn.Module, optimizer: torch.optim.Optimizer) -> Progress:
        weights: dict[str, Tensor] = {}
        state: dict[int, dict[str, Tensor]] = {}
        with _intact(self.checkpoint_file), safetensors.safe_open(self.checkpoint_file, "pt") as stored:
            for key in stored.keys():  # noqa: SIM118 (not a mapping)
                kind, *path = key.split("/")
                home = weights if kind == "model" else state.setdefault(int(path[0]), {})
                home[path[-1]] = stored.get_tensor(key).clone()
            network.load_state_dict(weights)
            optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
            return Progress(**json.loads(stored.metadata()["progress"]))


def _save(path: Path, tensors: Mapping[str, Tensor], metadata: dict[str, str] | None = None) -> None:
    on_host = {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}
    write_atomically(path, safetensors.torch.save(on_host, metadata))


@contextmanager
def _intact(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (SafetensorError, RuntimeError, LookupError, TypeError, ValueError, AttributeError) as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        raise InputError(f"{path}: is damaged, or belongs to another run ({cause})") from None
