"""What the domain-blind parts of the library need to be told about a kind of table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from t2tlib.data.game import Game, TableKind, Word
from t2tlib.data.timeline import Timelines


@dataclass(frozen=True)
class Wording:
    """What a domain's texts say that its tables may not hold. `support.py` reads texts by it."""

    beyond: frozenset[str] = frozenset()
    """Words, in lower case, of statements that no table holds: injuries, the next game."""
    needs: Mapping[str, str] = field(default_factory=dict)
    """Words that may be used only where a column has values."""
    counted_by: Mapping[str, str] = field(default_factory=dict)
    """Words that may be used only in a sentence that copies from a column."""
    capitalised: frozenset[str] = frozenset()
    """Words with capitals or digits that are neither names nor figures."""
    idioms: frozenset[tuple[str, str]] = frozenset()
    """Pairs of words in which the number states no figure, as in "three-point range"."""
    rewordings: tuple[tuple[str, str], ...] = ()
    """Patterns of tokens that imply a figure, each with a replacement that states it."""
    listing: str = ""
    """The pattern of an aside that only lists figures."""
    optional: tuple[tuple[str, ...], ...] = ()
    """Groups of columns that users' tables often lack."""
    closing: frozenset[str] = frozenset()
    """Words that mark a sentence, other than the first, as part of a text's close."""


@dataclass(frozen=True)
class Schema:
    columns: tuple[str, ...]
    """Every record type, over all tables."""
    features: tuple[str, ...]
    """The values of a row's feature, such as home and visiting."""
    person_columns: tuple[str, ...] = ()
    """Adjacent columns with the parts of a person's name. The model can only copy these."""
    group_columns: tuple[str, ...] = ()
    """Parts of a group's name. These may also be generated: a text can name the next opponent."""
    silent_columns: tuple[str, ...] = ()
    """Codes that inform the encoder but are never written out."""
    measured_columns: tuple[str, ...] = ()
    """Numbers that hardly recur. They get no embeddings, by which a network would tell its training games."""
    occasion_columns: tuple[str, ...] = ()
    """Words about the whole game, such as its weekday: they count as copies whoever the sentence is about."""
    derive: Callable[[Game], Game] | None = None
    """Adds the records that follow from the others, for models with the `derived_records` setting."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Other ways in which texts write a name's cell."""
    units: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For a word that follows a number, the only columns that number can come from."""
    phrases: Mapping[str, str] = field(default_factory=dict)
    """How a prompt words a column, as "{} points"; by default its heading stands before the value. A prompt
    that is too long keeps the columns in this order, and then the others in their own."""
    richer: "Schema | None" = None
    """The schema that models with the `rich_records` setting use instead."""
    recall: Callable[[Game, Timelines], Game] | None = None
    """Fills in the derived records that need earlier games."""
    unbroken: Callable[[Game, Timelines, int], list[int]] | None = None
    """For each row, how many of its last so many appearances surely leave no game out. By default all."""
    wording: Wording = field(default_factory=Wording)
    """What texts say that the tables may not hold, for models with the `supported_only` setting."""
    align: "Callable[[Game, Sequence[str], Schema], list[Word]] | None" = None
    """Finds the copied words of a reference, in place of the rules for names and pronouns in sport."""
    domain: TableKind | None = None
    """The domain whose schema this is, or None for the default."""

    @property
    def name_columns(self) -> tuple[str, ...]:
        return self.person_columns + self.group_columns
