"""Turns the part of an intervention that concerns the network and the search into their directions."""

from collections.abc import Callable, Sequence

from t2tlib.config import Config
from t2tlib.data.game import Game
from t2tlib.decoding.constraints import Directions
from t2tlib.errors import InputError, unknown
from t2tlib.generation.editing import find_row, kept_rows
from t2tlib.generation.intervention import Intervention, InterventionError, blaming


def direct(
    intervention: Intervention,
    game: Game,
    config: Config,
    unpinned: Callable[[Directions], Sequence[str]],
    dimensions: tuple[str, ...],
) -> Directions:
    """`game` is the unedited one. `unpinned` gives the text whose beginning a pin keeps."""
    prefix, silenced = tuple(intervention.prefix), _silenced(intervention, dimensions)
    if len(prefix) > config.max_length:
        raise InterventionError("prefix", None, f"it has more than max_length ({config.max_length}) tokens")
    if intervention.pin is None:
        return Directions(prefix, None, silenced)
    (name, position), kept = intervention.pin, kept_rows(game, intervention)
    text = prefix if position <= len(prefix) else tuple(unpinned(Directions(prefix, None, silenced)))
    with blaming("pin", intervention.pin):
        if (row := find_row(game, name)) not in kept:
            raise InputError("a row cannot be both pinned and dropped; undo one of them")
        if not 0 <= position <= len(text):
            raise InputError(
                f"the text has only {len(text)} tokens" if position > 0 else "positions count from 0"
            )
    return Directions(text[: max(position, len(prefix))], (kept.index(row), position), silenced)


def _silenced(intervention: Intervention, dimensions: tuple[str, ...]) -> tuple[str, ...]:
    force, silence = intervention.force, intervention.silence
    for field, name in [*(("silence", name) for name in silence), *([("force", force)] if force else ())]:
        if name not in dimensions:
            cause = (
                unknown("dimension", str(name), dimensions)
                if dimensions
                else "this model has no dimensions to fuse"
            )
            raise InterventionError(field, name, str(cause))
    silenced = tuple(name for name in dimensions if name in silence or (force and name != force))
    if dimensions and silenced == dimensions:
        raise InterventionError("silence", None, "at least one dimension must keep its weight")
    return silenced
