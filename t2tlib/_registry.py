"""The parts that plug-ins have added, by kind and name. `t2tlib.plugins` writes here, and the core reads."""

from typing import Any, NamedTuple


class Part(NamedTuple):
    value: Any
    origin: str
    """The plug-in's file or module name; empty for a part that running code registered."""


KINDS = ("encoder", "gate", "dimension", "setting", "system", "domain")
PARTS: dict[str, dict[str, Part]] = {kind: {} for kind in KINDS}


class Builders(NamedTuple):
    """What a system has beyond its settings: a network to train, or a model that needs no training."""

    network: Any = None
    model: Any = None


def added(kind: str, name: str, default: Any = None) -> Any:
    return PARTS[kind][name].value if name in PARTS[kind] else default


def builders(system: str) -> Builders:
    found: Builders = added("system", system, Builders())
    return found
