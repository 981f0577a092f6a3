"""A question of the form "what if?". It is an argument: neither the model nor the game is ever changed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from t2tlib.data.text import counted, detokenise, tokenise
from t2tlib.errors import InputError

RowName = str | int
"""An entity's name, or an index into the rows of the game before the intervention."""
Value = str | int | float | None


class InterventionError(InputError):
    """`key` is the entry of `field` that is at fault, so that a view can show `cause` beside it."""

    def __init__(self, field: str, key: object, cause: str) -> None:
        super().__init__(field, key, cause)
        self.field, self.key, self.cause = field, key, cause

    def __str__(self) -> str:
        return f"intervention, {self.field}{'' if self.key is None else f' {self.key!r}'}: {self.cause}"


@contextmanager
def blaming(field: str, key: object = None) -> Iterator[None]:
    """Any bad input inside the block is the fault of this entry of an intervention."""
    try:
        yield
    except InputError as error:
        raise InterventionError(field, key, str(error)) from None


@dataclass(frozen=True)
class Intervention:
    cells: Mapping[tuple[RowName, str], Value] = field(default_factory=dict, hash=False)
    """New values by row and column. None empties a cell. Derived records follow; totals do not."""
    earlier: Mapping[tuple[RowName, int, str], Value] = field(default_factory=dict, hash=False)
    """New values by row, games ago (from 1) and column."""
    drop: Sequence[RowName] = ()
    silence: Sequence[str] = ()
    """Dimensions that get no weight in the fusion."""
    force: str | None = None
    """The dimension that gets all of it."""
    pin: tuple[RowName, int] | None = None
    """A row, and the token from which the attention stays on it until the sentence ends."""
    prefix: Sequence[str] = ()
    """The beginning of the text, as prose or as tokens."""

    def __post_init__(self) -> None:
        vars(self).update(  # it is frozen
            cells=_edits("cells", self.cells, (RowName, str), "(row, column)"),
            earlier=_edits("earlier", self.earlier, (RowName, int, str), "(row, games ago, column)"),
            drop=_several("drop", self.drop, RowName),
            silence=_several("silence", self.silence, str),
            pin=None if self.pin is None else _key("pin", self.pin, (RowName, int), "(row, position)"),
            prefix=as_tokens(
                self.prefix if isinstance(self.prefix, str) else _several("prefix", self.prefix, str)
            ),
        )

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def __or__(self, other: "Intervention") -> "Intervention":
        """Both. Where they clash, `other` wins."""
        force = other.force if other.silence or other.force else self.force
        return Intervention(
            cells={**self.cells, **other.cells},
            earlier={**self.earlier, **other.earlier},
            drop=tuple(dict.fromkeys((*self.drop, *other.drop))),
            silence=() if force else tuple(dict.fromkeys((*self.silence, *other.silence))),
            force=force,
            pin=other.pin or self.pin,
            prefix=other.prefix or self.prefix,
        )

    def describe(self) -> list[str]:
        """One phrase per change."""

        def named(row: RowName) -> str:
            return row if isinstance(row, str) else f"row {row}"

        def shown(value: Value) -> Value:
            return "empty" if value in (None, "") else value

        return [
            *(f"{named(row)}: {column} is {shown(value)}" for (row, column), value in self.cells.items()),
            *(
                f"{named(row)}, {counted(ago, 'game')} ago: {column} is {shown(value)}"
                for (row, ago, column), value in self.earlier.items()
            ),
            *(f"without {named(row)}" for row in self.drop),
            *(f"the {dimension} dimension is silenced" for dimension in self.silence),
            *([f"only the {self.force} dimension counts"] if self.force else ()),
            *([f"a pin on {named(self.pin[0])} from token {self.pin[1]}"] if self.pin else ()),
            *([f'the text begins "{detokenise(self.prefix)}"'] if self.prefix else ()),
        ]


def as_tokens(text: str | Sequence[str]) -> tuple[str, ...]:
    """Prose is split as RotoWire splits it, and tokens are taken as they are."""
    return tuple(tokenise(text) if isinstance(text, str) else " ".join(text).split())


def _is(value: object, kind: Any) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)


def _key(name: str, key: object, kinds: tuple[Any, ...], shape: str) -> tuple[Any, ...]:
    if not isinstance(key, tuple | list) or len(key) != len(kinds) or not all(map(_is, key, kinds)):
        raise InterventionError(name, key, f"expected {shape}")
    return tuple(key)


def _edits(name: str, edits: object, kinds: tuple[Any, ...], shape: str) -> dict[tuple[Any, ...], Value]:
    if not isinstance(edits, Mapping):
        raise InterventionError(name, None, f"expected a mapping from {shape} to a value")
    return {_key(name, key, kinds, shape): value for key, value in edits.items()}


def _several(name: str, items: object, kind: Any) -> tuple[Any, ...]:
    items = [items] if _is(items, kind) else items
    if not isinstance(items, list | tuple | set | frozenset) or not all(_is(item, kind) for item in items):
        raise InterventionError(name, None, f"expected a list of {'words' if kind is str else 'rows'}")
    return tuple(items)
