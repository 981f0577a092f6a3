"""`Config`, which holds every setting of a run, and how presets, systems and single settings combine."""

import copy
import dataclasses
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from t2tlib.config import scopes
from t2tlib.config.declarations import Setting
from t2tlib.config.groups import (
    DataSettings,
    DecoderSettings,
    EncoderSettings,
    PromptSettings,
    SearchSettings,
    TrainingSettings,
    setting,
)
from t2tlib.config.presets import PRESETS
from t2tlib.config.registry import PARTS, SystemDefinition, definition, listed, names
from t2tlib.errors import InputError, unknown


@dataclass(frozen=True, init=False)
class Config(
    PromptSettings, SearchSettings, TrainingSettings, DecoderSettings, EncoderSettings, DataSettings
):
    """The paper's recipe in float32, changed by the system's own settings and then by those given.
    `make_config` starts from a preset instead."""

    system: str = setting(
        "full", "The system, which brings settings of its own", lambda: names("system"), scopes.ALL
    )
    plugged: tuple[tuple[str, Any], ...] = ()
    """The values of plug-ins' settings, which read as attributes like the others."""

    def __init__(self, system: str = "full", **settings: Any) -> None:
        self._assign(_with_system({"system": system} | settings))
        plain = self.from_dict({"system": self.system})
        self.warn_of_idle(name for name in settings if getattr(self, name) != getattr(plain, name))

    if not TYPE_CHECKING:  # so that a misspelt setting stays an error to the type checker

        def __getattr__(self, name: str) -> Any:
            if name not in PARTS["setting"]:
                raise AttributeError(f"'Config' object has no attribute {name!r}")
            return dict(self.plugged).get(name, PARTS["setting"][name].value.default)

    @classmethod
    def from_dict(cls, settings: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`. A setting that is left out is the system's own, or else the default."""
        new = cls.__new__(cls)
        new._assign(_with_system(settings))
        return new

    @classmethod
    def stored(cls, settings: Mapping[str, Any]) -> Self:
        """As a run stored it. A setting that did not exist then takes its default, whatever the system."""
        return cls.from_dict({**_DEFAULTS, **settings})

    def to_dict(self) -> dict[str, Any]:
        """Every setting by its name, as a run stores them."""
        return {name: getattr(self, name) for name in _DECLARED} | dict(self.plugged)

    @property
    def definition(self) -> SystemDefinition:
        """How its system's games are prepared, what the network is, how it trains and how it writes."""
        return definition(self.system)

    @property
    def is_trained(self) -> bool:
        return self.definition.is_trained and bool(self.adapter_rank or not self.affected_by("adapter_rank"))

    @property
    def window(self) -> int:
        """How many earlier games the network reads."""
        return self.history * self.time

    @property
    def copied_dates(self) -> int:
        """From how many dates a word can be copied, the game's own included."""
        return 1 + self.window * (self.copy_from_history and self.affected_by("copy_from_history"))

    @property
    def derives_past(self) -> bool:
        return self.derived_past or not self.affected_by("derived_past")

    def plugged_parts(self) -> list[tuple[str, str]]:
        """The kind and name of each part that it takes from a plug-in."""
        used = [("system", listed(self.system)), ("encoder", self.encoder), ("gate", self.gate)]
        used += [("dimension" if name in PARTS["dimension"] else "setting", name) for name, _ in self.plugged]
        return [(kind, name) for kind, name in used if name in PARTS[kind]]

    def replace(self, **settings: Any) -> Self:
        """A copy with some settings changed. Values may be given as text, as on a command line. Another
        system brings its own settings in place of this one's. It warns of a change that has no effect."""
        new = self.updated(**settings)
        new.warn_of_idle(name for name in settings if getattr(new, name) != getattr(self, name))
        return new

    def updated(self, **settings: Any) -> Self:
        """`replace` without the warnings."""
        new, kept = copy.copy(self), self.to_dict()
        if (
            system := _DECLARED["system"].checked("system", settings.get("system", self.system))
        ) != self.system:
            kept = {name: value for name, value in kept.items() if name not in self.definition.settings}
            kept |= definition(system).settings
        new._assign(_DEFAULTS | kept | settings)
        return new

    def affected_by(self, name: str) -> bool:
        """Whether the setting has any effect on this system."""
        return name not in declarations() or declarations()[name].scope.covers(self)

    def warn_of_idle(self, names: Iterable[str]) -> None:
        """Names each of these settings that has no effect."""
        for name in names:
            if not self.affected_by(name):
                scope = declarations()[name].scope.wording.replace("`", "")
                message = f"setting {name} does nothing for this {self.system} system; it affects {scope}"
                warnings.warn(message, stacklevel=3)

    def _assign(self, settings: Mapping[str, Any]) -> None:
        declared, plugged = declarations(), {}
        settings = dict(settings)
        for name, given in (dict(settings.pop("plugged", ())) | settings).items():
            if name not in declared:
                raise unknown("setting", name, declared)
            value = declared[name].checked(name, given)
            if name in _DECLARED:
                object.__setattr__(self, name, value)
            elif value or name not in PARTS["dimension"]:
                plugged[name] = value
        object.__setattr__(self, "plugged", tuple(sorted(plugged.items())))
        if self.affected_by("practice_epochs") and self.practice_epochs >= self.epochs:
            raise InputError(
                f"setting practice_epochs ({self.practice_epochs}) must be below epochs ({self.epochs})"
            )
        if self.min_length > self.max_length:
            raise InputError(f"setting min_length ({self.min_length}) exceeds max_length ({self.max_length})")

    def _with_plugged_defaults(self) -> Self:
        """With the other settings of the plug-ins that it uses, so that a run outlives a changed default."""
        origins = {PARTS[kind][name].origin for kind, name in self.plugged_parts()} - {""}
        own = (name for name, part in PARTS["setting"].items() if part.origin in origins)
        return self.updated(**{name: getattr(self, name) for name in own})


_DECLARED: dict[str, Setting] = {
    field.name: field.metadata["setting"]
    for field in sorted(dataclasses.fields(Config), key=lambda field: field.name != "system")
    if field.metadata
}
_DEFAULTS = {name: declared.default for name, declared in _DECLARED.items()}


def _with_system(settings: Mapping[str, Any]) -> dict[str, Any]:
    system = _DECLARED["system"].checked("system", settings.get("system", _DEFAULTS["system"]))
    return {**_DEFAULTS, **definition(system).settings, **settings}


def declarations() -> dict[str, Setting]:
    """Every setting by its name, those of plug-ins too."""
    return _DECLARED | {name: part.value for name, part in PARTS["setting"].items()}


def decoding_settings() -> tuple[str, ...]:
    """The settings that may change each time a model writes."""
    return tuple(name for name, own in declarations().items() if own.stage == "decoding")


def make_config(
    preset: str = "tiny",
    system: str = "full",
    settings: Mapping[str, Any] | None = None,
    *,
    warn: bool = True,
) -> Config:
    """A preset, changed by the system's switches and then by `settings`. With `warn`, each of those that
    does nothing for the system is named in a warning."""
    settings = dict(settings or {})
    system = str(settings.pop("system", system))
    if preset not in PRESETS:
        raise unknown("preset", preset, PRESETS)
    chosen = {**PRESETS[preset], **definition(system).settings, **settings, "system": system}
    config = Config.from_dict(chosen)._with_plugged_defaults()
    config.warn_of_idle(name for name in settings if warn and name != "seed")
    return config


def parse_settings(assignments: Iterable[str]) -> dict[str, str]:
    """`["width=64", "epochs=2"]` as a mapping."""
    settings = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"setting {assignment!r}: expected KEY=VALUE")
        settings[name.strip()] = value
    return settings
