"""A domain that a schema file describes.

Its readers are imported on first use: a host that only trains on JSON needs no library for workbooks.
"""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from t2tlib.data.domain import Source
from t2tlib.data.game import Game
from t2tlib.data.schema import Schema
from t2tlib.data.text import figure, tokenise
from t2tlib.domains.tabular.alignment import align_values
from t2tlib.domains.tabular.layout import NAME, Description
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike


class TabularDomain(Description):
    """The rows that share a `title` and a date, if they have one, make one `Game`."""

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

    @property
    def description(self) -> str:
        return f"{self.name} tables ({', '.join(table.name for table in self.tables)})"

    @property
    def layout(self) -> list[tuple[str, ...]]:
        return [(table.name, *table.columns) for table in self.tables]

    @property
    def learnt_parts(self) -> dict[str, list[str]]:
        """The files may name their headings or dates another way."""
        parts = {"tables": [table.name for table in self.tables]}
        for table in self.tables:
            for key in ("features", "numbers", "words", "codes"):
                parts[f"tables.{table.name}.{key}"] = list(getattr(table, key))
        return parts | {f"units.{unit}": list(columns) for unit, columns in self.units}

    def read_games(self, source: Source) -> list[Game]:
        from t2tlib.domains.tabular.reading import read_games

        return read_games(source, self)

    def read_history(self, path: PathLike) -> list[Game]:
        from t2tlib.domains.tabular.reading import read_history

        return read_history(path, self)

    def read_folder(self, folder: Path) -> dict[str, list[Game]]:
        from t2tlib.domains.tabular.reading import read_folder

        return read_folder(folder, self)

    def template(self, game: Game) -> list[str]:
        """One sentence for each row, such as "Skarra : high 12.5 , sky fog ."."""
        silent, sentences = self.schema.silent_columns, []
        for row in game.rows:
            cells = zip(row.columns[1:], row.values[1:], strict=True)
            if stated := [f"{column} {value}" for column, value in cells if value and column not in silent]:
                sentences.append(f"{row.entity} : {' , '.join(stated)} .")
        return tokenise(" ".join(sentences))

    def validate_cell(self, column: str, text: str, known: Iterable[str]) -> str:
        values = [] if column == NAME else list(known)
        if values and None not in map(figure, values) and figure(text.removeprefix("+")) is None:
            raise InputError(f"expected a number, found {text!r}")
        return text

    def to_mapping(self) -> dict[str, Any]:
        """The keys and values of a schema file that describes this domain."""

        def given(part: object, *keys: str) -> dict[str, Any]:
            values = {key: getattr(part, key) for key in keys}
            return {key: list(v) if isinstance(v, tuple) else v for key, v in values.items() if v}

        kinds = ("numbers", "words", "codes")
        return {
            **given(self, "name", "date", "title", "text", "date_format", "decimal_mark", "simulated"),
            **given(self, "period"),
            "tables": {t.name: given(t, "entity", "feature", "features", *kinds) for t in self.tables},
            "decimals": dict(self.decimals),
            "units": {unit: list(columns) for unit, columns in self.units},
        }

    def __repr__(self) -> str:
        return f"<Domain {self.name}: {', '.join(table.name for table in self.tables)}>"
