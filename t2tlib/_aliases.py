"""Keeps every import path of a release working. The package itself uses none of them.

To move or rename something public, add a line here. tests/test_released.py holds the tables to the released
names.
"""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import CodeType, ModuleType
from typing import Any

MODULES = {
    "data.basketball": "domains.basketball.schema",
    "data.basketball_wording": "domains.basketball.wording",
    "data.box_scores": "domains.basketball.box_scores",
    "data.domains": "domains.tabular",
    "data.domains.description": "domains.tabular.domain",
    "data.domains.listing": "domains.tabular.template",
    "data.domains.sources": "domains.tabular.table_sheets",
    "data.fetch": "domains.basketball.fetch",
    "data.franchises": "domains.basketball.franchises",
    "data.league": "domains.basketball.league",
    "data.league_reports": "domains.basketball.league_reports",
    "data.reading": "domains.reading",
    "data.renaming": "domains.basketball.renaming",
    "data.rotowire": "domains.basketball.rotowire",
    "data.selection": "domains.selection",
    "data.sources": "data.copy_sources",
    "dates": "io.dates",
    "decoding.beams": "decoding.hypotheses",
    "decoding.course": "decoding.constraints",
    "decoding.judging": "decoding.refusals",
    "decoding.template": "generation.template",
    "experiments.conducting": "experiments.run_experiment",
    "files": "io.files",
    "inspection.corpus": "inspection.survey",
    "inspection.directing": "generation.directions",
    "inspection.editing": "generation.editing",
    "inspection.history": "generation.history",
    "inspection.intervention": "generation.intervention",
    "inspection.judge": "generation.judge",
    "inspection.replay": "generation.replay",
    "limits": "io.limits",
    "metrics.audit": "domains.basketball.audit",
    "metrics.calibration": "domains.basketball.calibration",
    "metrics.checking": "domains.basketball.checking",
    "metrics.checking.findings": "data.findings",
    "metrics.extraction": "domains.basketball.extraction",
    "metrics.relexicalising": "domains.basketball.relexicalising",
    "sheets": "io.sheets",
    "studies.sources": "studies.reading_findings",
    "summary": "generation.summary",
    "training.locking": "runs.locking",
    "training.manifest": "runs.manifest",
    "training.run": "runs.run",
    "training.team": "training.distributed",
    "training.tensor_files": "runs.tensor_files",
    "widgets.sweep": "experiments.figure",
    "workbooks": "io.workbooks",
    "writer": "generation.loading",
}
"""Old module: new module. A package takes its modules along."""

NAMES = {
    "config:FLAGS": "_settings:FLAGS",
    "data.game:Game.require_basketball": "domains.basketball.schema:require_basketball",
    "data.splits:load_splits": "domains.reading:load_splits",
    "data.timeline:game_files": "domains.basketball.reading:game_files",
    "data.timeline:load_history": "domains.reading:load_history",
    "decoding.constraints:Course": "decoding.constraints:Constraints",
    "decoding.guard:Guard.course": "constraints",
    "decoding.steering:Steering.courses": "constraints",
    "domains.basketball.box_scores.sides:pair_up": "domains.basketball.box_scores.pairing:pair_up",
    "domains.basketball.checking.checker:check_all": "metrics.checks:check_all",
    "domains.basketball.franchises:Team": "domains.basketball.franchises:Franchise",
    "domains.reading:game_files": "domains.basketball.reading:game_files",
    "domains.tabular.domain:Domain": "domains.tabular.domain:TabularDomain",
    "domains.tabular.domain:MOST_DECIMALS": "domains.tabular.layout:MOST_DECIMALS",
    "domains.tabular.domain:SCHEMA_FILE": "data.domain:SCHEMA_FILE",
    "domains.tabular.domain:kind_of": "data.domain:kind_of",
    "domains.tabular.domain:require_same_domain": "data.domain:require_same_domain",
    "domains.tabular.domain:unscored_note": "metrics.evaluation:unscored_note",
    "generation.history:History.schedule": "_aliases:_schedule",
    "generation.loading:judges": "generation.judge:judges",
    "model.catalogue:register_encoder": "plugins:register_encoder",
    "training.distributed:Team": "training.distributed:Processes",
    "training.distributed:join_team": "training.distributed:join_processes",
    "training.learner:Learner.team": "processes",
    "training.machine:choose_device": "model.devices:choose_device",
    "training.trainer:Trainer.team": "processes",
}
"""A name that its module, at today's path, has lost: where it is now. A bare name is another attribute."""


@property  # type: ignore[misc]
def _schedule(history: Any) -> Any:
    return resolve_name("t2tlib.domains.basketball.checking:Schedule")(history.games)


def _moved(module: str) -> str | None:
    """Today's name of a module that has moved. Both are without the leading `t2tlib.`."""
    homes = [old for old in MODULES if f"{module}.".startswith(f"{old}.")]
    return MODULES[max(homes)] + module.removeprefix(max(homes)) if homes else None


def old_attribute(module: str, name: str) -> Any:
    """What `module` once had under `name`. It serves as the module's `__getattr__`."""
    home = f"{module.removeprefix('t2tlib.')}:"
    if name == "__all__":  # for `import *`
        lost = [old.removeprefix(home) for old in NAMES if old.startswith(home)]
        return [each for each in (*vars(sys.modules[module]), *lost) if each[0] != "_" and "." not in each]
    if new := NAMES.get(home + name):
        return resolve_name(f"t2tlib.{new}")
    if f"{module}.{name}".removeprefix("t2tlib.") in MODULES:
        return import_module(f"{module}.{name}")
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _OldMember:
    """A class's method or property that now lives outside it, or an attribute that has another name."""

    def __init__(self, new: str) -> None:
        self.new = new

    def __get__(self, instance: object, owner: type) -> Any:
        if ":" in self.new:
            return resolve_name(f"t2tlib.{self.new}").__get__(instance, owner)
        return self if instance is None else getattr(instance, self.new)


class _MovedLoader(Loader):
    """Hands out the new module itself, so that both paths share one state."""

    def __init__(self, new: str) -> None:
        self.new = new

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self.new)

    def get_code(self, name: str) -> CodeType:
        """For `python -m`."""
        code = f"import runpy; runpy.run_module({self.new!r}, run_name='__main__', alter_sys=True)"
        return compile(code, name, "exec")


class _CompletingLoader(SourceFileLoader):
    """Loads a module as usual, and gives it back the names that it has lost."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        lookup: Callable[[str], Any] = lambda name: old_attribute(self.name, name)  # noqa: E731
        vars(module).setdefault("__getattr__", lookup)
        for old, new in NAMES.items():
            home, _, path = old.partition(":")
            if self.name == f"t2tlib.{home}" and "." in path:
                owner, member = path.split(".")
                setattr(getattr(module, owner), member, _OldMember(new))


class Finder(MetaPathFinder):
    _INCOMPLETE = frozenset(
        {old.partition(":")[0] for old in NAMES} | {old.rpartition(".")[0] for old in MODULES}
    )

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, name = fullname.partition(".")
        if package != "t2tlib":
            return None
        if new := _moved(name):
            return ModuleSpec(fullname, _MovedLoader(f"t2tlib.{new}"))
        spec = PathFinder.find_spec(fullname, path) if name in self._INCOMPLETE else None
        if spec and spec.origin:
            spec.loader = _CompletingLoader(fullname, spec.origin)
        return spec
