"""Whether a run may be continued, and whether there is anything left to do."""

import dataclasses
import math
from collections.abc import Iterator

from t2tlib.config import Config
from t2tlib.config.groups import LEVEL_LOSS
from t2tlib.config.settings import declarations
from t2tlib.data.domain import Domain, domain_of, or_default
from t2tlib.data.splits import Splits
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.errors import FolderInUse, InputError
from t2tlib.runs.inventory import differences
from t2tlib.runs.manifest import stored_domain
from t2tlib.runs.run import Progress, Run
from t2tlib.runs.tensor_files import intact, load_tensors

_TAUGHT = ("instruction", "prompt_tokens")  # they may change at each writing, but shape what is learnt too


def require_resumable(run: Run, config: Config, splits: Splits, fingerprint: str) -> None:
    stored = run.config()
    changes = [
        f"{name} was {getattr(stored, name)} and is now {getattr(config, name)}"
        for name, setting in declarations().items()
        if getattr(config, name) != getattr(stored, name)
        and (setting.stage == "training" or (name in _TAUGHT and config.affected_by(name)))
    ]
    if schema_changes := list(_schema_changes(or_default(stored_domain(run)), domain_of(splits))):
        changes += schema_changes
    elif run.manifest()["data"].get("fingerprint") != fingerprint:
        changes.append(f"the games differ from those it was started on{_game_changes(run, splits)}")
    if run.weights_file.exists() and not run.checkpoint_file.exists():
        changes.append(f"it has weights but no {run.checkpoint_file.name}")
    if changes:
        raise FolderInUse(f"{run.folder}: cannot resume: {'; '.join(changes)}")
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
    """Whether the last epoch has ended, or `max_steps` is reached. Extra epochs end at a level loss."""
    if not progress.log:
        return False
    epoch, losses = progress.log[-1]["epoch"], {entry["epoch"]: entry["valid_loss"] for entry in progress.log}
    fall = min((loss for other, loss in losses.items() if other < epoch), default=math.inf) - losses[epoch]
    is_last = epoch >= config.epochs + (config.extra_epochs if fall >= LEVEL_LOSS else 0)
    return (is_last and not progress.epoch_words) or 0 < config.max_steps <= progress.step


def _game_changes(run: Run, splits: Splits) -> str:
    if (inventory := run.inventory()) is None:
        return ""
    with intact(run.inventory_file):
        found = ", and ".join(differences(inventory, splits))
    return found and f": {found}"


def _schema_changes(old: Domain, new: Domain) -> Iterator[str]:
    before, now = old.learnt_parts, new.learnt_parts
    if type(old) is not type(new) and old.name != new.name:
        yield f"it was started on {old.description}, and these are {new.description}"
        return
    for key in before | now:
        if before.get(key, []) != now.get(key, []):
            yield f"the schema's {key} was {before.get(key, [])} and is now {now.get(key, [])}"
