"""Turns the part of an intervention that concerns the network and the search into their directions."""

from collections.abc import Callable, Sequence

from t2tlib.config import Config
from t2tlib.data.game import Game
from t2tlib.decoding.constraints import Directions
from t2tlib.errors import unknown
from t2tlib.generation.editing import dropped_rows, find_row
from t2tlib.generation.intervention import Intervention, InterventionError


def direct(
    intervention: Intervention,
    game: Game,
    config: Config,
    unpinned: Callable[[Directions], Sequence[str]],
    dimensions: tuple[str, ...] | None = None,
) -> Directions:
    """`game` is the unedited one. `unpinned` gives the text whose beginning a pin keeps. `dimensions` are
    the network's, if they are not those of `config`."""
    dimensions = config.dimensions if dimensions is None else dimensions
    prefix, silenced = tuple(intervention.prefix), _silenced(intervention, dimensions)
    if len(prefix) > config.max_length:
        raise InterventionError("prefix", None, f"it has more than max_length ({config.max_length}) tokens")
    if intervention.pin is None:
        return Directions(prefix, None, silenced)
    key = name, position = intervention.pin
    row, dropped = find_row(game, name, "pin", key), dropped_rows(game, intervention)
    if row in dropped:
        raise InterventionError("pin", key, "a row cannot be both pinned and dropped; undo one of them")
    if position < 0:
        raise InterventionError("pin", key, "positions count from 0")
    if position > len(prefix):
        text = tuple(unpinned(Directions(prefix, None, silenced)))
        if position > len(text):
            raise InterventionError("pin", key, f"the text has only {len(text)} tokens")
        prefix = text[:position]
    return Directions(prefix, (row - sum(other < row for other in dropped), position), silenced)


def _silenced(intervention: Intervention, dimensions: tuple[str, ...]) -> tuple[str, ...]:
    forced = [intervention.force] if intervention.force else []
    for field, names in (("silence", intervention.silence), ("force", forced)):
        for name in names:
            if not dimensions:
                raise InterventionError(field, name, "this model has no dimensions to fuse")
            if name not in dimensions:
                raise InterventionError(field, name, str(unknown("dimension", str(name), dimensions)))
    silenced = tuple(
        name for name in dimensions if name in intervention.silence or (forced and name not in forced)
    )
    if dimensions and silenced == dimensions:
        raise InterventionError("silence", None, "at least one dimension must keep its weight")
    return silenced
