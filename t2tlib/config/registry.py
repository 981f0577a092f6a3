"""The systems and other parts, by kind and name. `t2tlib.plugins` writes here, and the library reads."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, NamedTuple

from t2tlib.errors import unknown

KINDS = ("encoder", "gate", "dimension", "setting", "system", "domain")

Builder = Callable[..., Any] | str
"""A class or function, or its name as "module:name", which is imported on first use."""


class Part(NamedTuple):
    value: Any
    origin: str
    """The plug-in's file or module name; empty for a part that running code registered."""


BUILT_IN: dict[str, dict[str, Any]] = {kind: {} for kind in KINDS}
PARTS: dict[str, dict[str, Part]] = {kind: {} for kind in KINDS}
"""What users' plug-ins have added. A run lists those that it needs."""


@dataclass(frozen=True)
class SystemDefinition:
    """All that makes one system differ from another. `t2tlib.register_system` describes the fields."""

    settings: Mapping[str, Any]
    features: frozenset[str] | None
    builders: Mapping[str, Builder]

    @property
    def is_trained(self) -> bool:
        return "network" in self.builders or "model" not in self.builders

    def builder(self, role: str, default: Any = None) -> Any:
        """Its own `schema`, `corpus`, `network`, `learner`, `model` or `load`, or else `default`."""
        return resolved(self.builders.get(role, default))


def resolved(builder: Builder | None) -> Any:
    return resolve_name(builder) if isinstance(builder, str) else builder


def names(kind: str) -> list[str]:
    return [*BUILT_IN[kind], *PARTS[kind]]


def registered(kind: str, name: str, default: Any = None) -> Any:
    return PARTS[kind][name].value if name in PARTS[kind] else BUILT_IN[kind].get(name, default)


def listed(system: str) -> str:
    """The name under which a system is registered: "hf:NAME" stands for all that begin with "hf:"."""
    family, _, member = system.partition(":")
    return f"{family}:NAME" if member else system


def definition(system: str) -> SystemDefinition:
    found: SystemDefinition | None = registered("system", listed(system))
    if found is None:
        raise unknown("system", system, names("system"))
    return found


def default_domain() -> Any:
    """The `Domain` of a game that names none."""
    return next(iter(BUILT_IN["domain"].values()))
