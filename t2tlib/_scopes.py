"""Where each kind of setting has an effect. What a plug-in's own network or model reads is not known, so
every setting that it might read is taken to apply."""

from collections.abc import Callable
from typing import Any

from t2tlib._registry import builders
from t2tlib._settings import Scope

_HIERARCHICAL = ("lstm", "cnn", "mhsa")
_TRACKING = ("plus", "story")


def _of_networks(wording: str, covers: Callable[[Any], object]) -> Scope:
    return Scope(wording, lambda c: c.is_trained and bool(covers(c) or builders(c.system).network))


def _has_dimensions(c: Any) -> bool:
    return c.system in _TRACKING or c.encoder not in _HIERARCHICAL


ALL = Scope("all systems", lambda c: True)
SEARCH = Scope("all but the template", lambda c: c.system != "template")
TRAINED = _of_networks("trained systems", lambda c: True)
PLUS = _of_networks("`plus` and `story`", lambda c: c.system in _TRACKING)
STORY = Scope("`story`", lambda c: c.system == "story")
CUTTING = _of_networks("trained systems but `story`", lambda c: c.system != "story")
AIMING = Scope("`plus` and `story`", lambda c: c.system in _TRACKING or any(builders(c.system)))
INPUT_FEEDING = _of_networks("trained systems but `plus` and `story`", lambda c: c.system not in _TRACKING)
BLOCKS = _of_networks(
    "trained systems but `plus`, `story`, `ncp`, `opatt` and `del`",
    lambda c: c.system not in (*_TRACKING, "ncp", "opatt", "del"),
)
DIMENSIONS = _of_networks("trained systems but `lstm`, `cnn` and `mhsa`", _has_dimensions)
TIME = _of_networks("systems with the time dimension", lambda c: c.time and _has_dimensions(c))
VIEWS = _of_networks(
    "systems with several dimensions", lambda c: len(c.dimensions) > 1 and _has_dimensions(c)
)
GATE = _of_networks("systems with a fusion gate", lambda c: c.fusion_gate and VIEWS.covers(c))
SCORING = _of_networks("systems with time or a fusion gate", lambda c: TIME.covers(c) or GATE.covers(c))
NEIGHBOURS = _of_networks(
    "systems with row, column or row-gate attention",
    lambda c: (c.row or c.column or c.row_encoder) and _has_dimensions(c),
)
STACKED = _of_networks(
    "`lstm`, `cnn` and `mhsa`", lambda c: c.system not in _TRACKING and c.encoder != "dimensions"
)
HEADS = _of_networks("`mhsa`", lambda c: STACKED.covers(c) and c.encoder not in ("lstm", "cnn"))
DECAYING = _of_networks("the exponential schedule", lambda c: c.schedule == "exponential")
