"""What a schema file says about a kind of table."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from t2tlib.data.domains.alignment import align_values
from t2tlib.data.schema import Schema

NAME = "name"
"""The column that holds a row's entity, in every table."""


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
