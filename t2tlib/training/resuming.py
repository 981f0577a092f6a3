"""Whether a run may be continued, and whether there is anything left to do."""

import dataclasses
from collections.abc import Iterator
from typing import Any

from t2tlib.config import DECODING_SETTINGS, Config
from t2tlib.data.domains.description import Domain, kind_of
from t2tlib.data.inventory import differences
from t2tlib.data.splits import Splits
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.errors import InputError
from t2tlib.training.manifest import stored_domain
from t2tlib.training.run import Progress, Run
from t2tlib.training.tensor_files import intact, load_tensors

# These say when to pause, how to use the machine and how to decode, not what to learn.
_FREE_ON_RESUME = {"max_steps", "save_every", "precision", "cuda_graphs", *DECODING_SETTINGS}


def require_resumable(run: Run, config: Config, splits: Splits, fingerprint: str) -> None:
    stored = run.config()
    changes = [
        f"{name} was {getattr(stored, name)} and is now {value}"
        for name, value in dataclasses.asdict(config).items()
        if value != getattr(stored, name) and name not in _FREE_ON_RESUME
    ]
    if schema_changes := list(_schema_changes(stored_domain(run), splits.domain)):
        changes += schema_changes
    elif run.manifest()["data"].get("fingerprint") != fingerprint:
        changes.append(f"the games differ from those it was started on{_game_changes(run, splits)}")
    if run.weights_file.exists() and not run.checkpoint_file.exists():
        changes.append(f"it has weights but no {run.checkpoint_file.name}")
    if changes:
        raise InputError(f"{run.folder}: cannot resume: {'; '.join(changes)}")
    if run.weights_file.exists():  # the epochs that are left may bring no better weights to replace them
        load_tensors(run.weights_file)


def require_same_vocabulary(run: Run, vocabulary: Vocabulary) -> None:
    """Equal games and settings can still give other words, if t2tlib has come to read texts differently."""
    if not (run.checkpoint_file.exists() and run.vocabulary_file.exists()):
        return
    old, new = vars(run.vocabulary()), vars(vocabulary)
    if parts := [f.name for f in dataclasses.fields(vocabulary) if old[f.name] != new[f.name]]:
        raise InputError(
            f"{run.folder}: cannot resume: the games now give another vocabulary than "
            f"{run.vocabulary_file.name} holds ({', '.join(parts)}); the file was edited, or another "
            "version of t2tlib started the run"
        )


def is_finished(progress: Progress, config: Config) -> bool:
    """Whether the last epoch has ended, or `max_steps` is reached."""
    if not progress.log:
        return False
    ended = progress.log[-1]["epoch"] == config.epochs and not progress.epoch_words
    return ended or 0 < config.max_steps <= progress.step


def _game_changes(run: Run, splits: Splits) -> str:
    if (inventory := run.inventory()) is None:
        return ""
    with intact(run.inventory_file):
        found = ", and ".join(differences(inventory, splits))
    return found and f": {found}"


def _schema_changes(old: Domain | None, new: Domain | None) -> Iterator[str]:
    """Only in what the model learns from: the files may name their headings or dates another way."""
    if old is None or new is None:
        if old is not new:
            yield f"it was started on {kind_of(old)}, and these are {kind_of(new)}"
        return
    before, now = _learnt_parts(old), _learnt_parts(new)
    for key in before | now:
        if before.get(key, []) != now.get(key, []):
            yield f"the schema's {key} was {before.get(key, [])} and is now {now.get(key, [])}"


def _learnt_parts(domain: Domain) -> dict[str, Any]:
    parts: dict[str, Any] = {"tables": [table.name for table in domain.tables]}
    for table in domain.tables:
        for key in ("features", "numbers", "words", "codes"):
            parts[f"tables.{table.name}.{key}"] = list(getattr(table, key))
    return parts | {f"units.{unit}": list(columns) for unit, columns in domain.units}
