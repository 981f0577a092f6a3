"""What a schema file says about a kind of table."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from t2tlib.data.domains.alignment import align_values
from t2tlib.data.game import Game
from t2tlib.data.schema import Schema
from t2tlib.errors import InputError

NAME = "name"
"""The column that holds a row's entity, in every table."""
SCHEMA_FILE = "schema.toml"
MOST_DECIMALS = 12


@dataclass(frozen=True)
class Layout:
    """One table. `entity`, `feature` and the three kinds of column are headings in the user's files."""

    name: str
    entity: str
    numbers: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    feature: str = ""
    features: tuple[str, ...] = ()

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return (NAME, *self.numbers, *self.words, *self.codes)


@dataclass(frozen=True, repr=False)
class Domain:
    """The rows that share a date and a `title` make one `Game`."""

    name: str
    tables: tuple[Layout, ...]
    date: str = "date"
    title: str = ""
    text: str = "text"
    date_format: str = ""
    decimal_mark: str = ""
    simulated: bool = False
    decimals: tuple[tuple[str, int], ...] = ()
    units: tuple[tuple[str, tuple[str, ...]], ...] = ()

    @cached_property
    def schema(self) -> Schema:
        features = (feature for table in self.tables for feature in table.features or (table.name,))
        return Schema(
            columns=tuple(dict.fromkeys(column for table in self.tables for column in table.columns)),
            features=tuple(dict.fromkeys(features)),
            person_columns=(NAME,),
            silent_columns=tuple(column for table in self.tables for column in table.codes),
            units=dict(self.units),
            align=align_values,
            domain=self,
        )

    def with_units_apart(self, text: str) -> str:
        """Turns "12mm" into "12 mm", so that the number is a word that can be copied."""
        units = "|".join(re.escape(unit) for unit, _ in self.units)
        return re.sub(rf"(?<=\d)(?=(?:{units})(?!\w))", " ", text) if units else text

    def to_mapping(self) -> dict[str, Any]:
        """The keys and values of a schema file that describes this domain."""

        def given(part: object, *keys: str) -> dict[str, Any]:
            values = {key: getattr(part, key) for key in keys}
            return {key: list(v) if isinstance(v, tuple) else v for key, v in values.items() if v}

        kinds = ("numbers", "words", "codes")
        return {
            **given(self, "name", "date", "title", "text", "date_format", "decimal_mark", "simulated"),
            "tables": {t.name: given(t, "entity", "feature", "features", *kinds) for t in self.tables},
            "decimals": dict(self.decimals),
            "units": {unit: list(columns) for unit, columns in self.units},
        }

    def __repr__(self) -> str:
        return f"<Domain {self.name}: {', '.join(table.name for table in self.tables)}>"


def kind_of(domain: Domain | None) -> str:
    """Such as "weather tables (stations, regions)", for a message."""
    if domain is None:
        return "basketball box scores"
    return f"{domain.name} tables ({', '.join(table.name for table in domain.tables)})"


def unscored_note(domain: Domain) -> str:
    return (
        "RG, CS, CO, repeated facts and relexicalising need the basketball fact extractor, "
        f"and do not apply to {domain.name} tables"
    )


def require_same_domain(game: Game, domain: Domain | None) -> None:
    """Refuses a game that a model of `domain` cannot read. How its file was laid out does not matter."""
    if game.domain is domain:
        return
    if game.domain is None or domain is None:
        cause = f"these are {kind_of(game.domain)}, but the model was trained on {kind_of(domain)}"
        raise InputError(f"{game}: {cause}; choose a model of these tables (--model)")
    own, known = ([(t.name, *t.columns) for t in d.tables] for d in (game.domain, domain))
    if own != known:
        listed = ["; ".join(f"{name}: {', '.join(rest)}" for name, *rest in both) for both in (own, known)]
        raise InputError(f"{game}: its tables are ({listed[0]}), but the model was trained on ({listed[1]})")
