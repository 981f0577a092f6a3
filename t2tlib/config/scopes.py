"""Where each kind of setting has an effect. A system lists its features. One that does not is taken to read
every setting that it might."""

from collections.abc import Callable
from typing import Any

from t2tlib.config.declarations import Scope

FEATURES = ("search", "length", "references", "input feeding", "blocks", "tracking", "phrasebook", "prompt")
_HIERARCHICAL = ("lstm", "cnn", "mhsa")  # values of the setting `encoder`


def _has(config: Any, feature: str) -> bool:
    return feature in (config.definition.features or ())


def _of_writers(feature: str) -> Scope:
    return Scope(f"systems with {feature}", lambda c: c.definition.features is None or _has(c, feature))


def _of_networks(wording: str, covers: Callable[[Any], object]) -> Scope:
    return Scope(wording, lambda c: c.is_trained and bool(c.definition.features is None or covers(c)))


def _with(feature: str) -> Scope:
    return _of_networks(f"systems with {feature}", lambda c: _has(c, feature))


def _has_dimensions(c: Any) -> bool:
    return not _has(c, "prompt") and (not _has(c, "input feeding") or c.encoder not in _HIERARCHICAL)


def _or_prompt(scope: Scope, covers: Callable[[Any], bool] = lambda c: True) -> Scope:
    return Scope(
        f"{scope.wording}, or a prompt", lambda c: covers(c) if _has(c, "prompt") else scope.covers(c)
    )


ALL = Scope("all systems", lambda c: True)
SEARCH, LENGTH = _of_writers("search"), _of_writers("length")
PHRASEBOOK = Scope("systems with a phrasebook", lambda c: _has(c, "phrasebook"))
TRAINED = _of_networks("trained systems", lambda c: True)
PROMPT = Scope("systems with a prompt", lambda c: _has(c, "prompt"))
FROM_SCRATCH = _of_networks("systems trained from scratch", lambda c: not _has(c, "prompt"))
REFERENCES, INPUT_FEEDING = _with("references"), _with("input feeding")
BLOCKS, TRACKING = _with("blocks"), _with("tracking")
FREE_TRACKING = Scope(
    "systems with tracking and no phrasebook", lambda c: _has(c, "tracking") and not _has(c, "phrasebook")
)
DIMENSIONS = _of_networks("trained systems without a hierarchical encoder", _has_dimensions)
TIME = _of_networks("systems with the time dimension", lambda c: c.time and _has_dimensions(c))
ANY_SEARCH, PAST, WINDOW = _or_prompt(SEARCH), _or_prompt(DIMENSIONS), _or_prompt(TIME, lambda c: c.time)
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
    "the hierarchical encoders", lambda c: _has(c, "input feeding") and c.encoder != "dimensions"
)
HEADS = _of_networks("the `mhsa` encoder", lambda c: STACKED.covers(c) and c.encoder not in ("lstm", "cnn"))
DECAYING = _of_networks("the exponential schedule", lambda c: c.schedule == "exponential")
