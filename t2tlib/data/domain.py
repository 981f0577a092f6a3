"""All that the core asks of a kind of table. It never asks which kind that is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, cast

from t2tlib.config.registry import default_domain, registered
from t2tlib.data.checker import FactChecker, NumberChecker
from t2tlib.data.findings import Fact
from t2tlib.data.game import Game, Row, Table, TableKind
from t2tlib.data.news import News
from t2tlib.data.schema import Schema
from t2tlib.data.timeline import Timelines
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike
from t2tlib.io.reading_options import ReadingOptions

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "PathLike | pd.DataFrame"
SCHEMA_FILE = "schema.toml"


class Domain:
    """A kind of table. A subclass gives its `name`, `schema`, readers and `template`; the rest is optional.

    With `extract` it also has RG, CS and CO, a check of facts and the guard. Its games and its schema must
    name it as their `domain`.
    """

    name: str
    suits_presets = False
    """Whether the presets' bounds on length were chosen for its texts. If not, training widens them."""
    ranked_by = ""
    """The column by which a survey ranks the rows of a table; by default the first that holds numbers."""

    @property
    def schema(self) -> Schema:
        """The columns and features of its tables."""
        raise NotImplementedError

    def read_games(self, source: Source) -> list[Game]:
        """The games of one file or DataFrame."""
        raise NotImplementedError

    def read_history(self, path: PathLike) -> list[Game]:
        """The games of one file, or of all files in a folder."""
        return self.read_games(path)

    def read_folder(self, folder: Path) -> dict[str, list[Game]]:
        """A data folder's games, under the names of the fields of `Splits`."""
        raise NotImplementedError

    def reading_with(self, options: ReadingOptions) -> Domain:
        """The same domain, whose readers follow `--column` and `--skip-bad`."""
        raise InputError(
            f"--column and --skip-bad are for box scores, and do not apply to {self.name} tables"
        )

    def template(self, game: Game) -> list[str]:
        """The tokens of a summary that is written by rule."""
        raise NotImplementedError

    def templates(self, history: Sequence[Game]) -> Callable[[Game], list[str]]:
        """Like `template`, for rules that speak of earlier games."""
        return self.template

    def extract(self, tokens: Sequence[str], game: Game) -> list[Fact]:
        """The figures that a text gives for cells, right or wrong, in order. It must not look at the
        table's values, or every system will seem accurate."""
        return []

    def checkers(self, history: Sequence[Game]) -> Callable[[Game], FactChecker]:
        """What makes each game's judge. By default, that compares the facts of `extract` with their cells.
        Without an extractor, it looks for each number of a text in the tables."""
        if not self.has_extractor:
            return partial(NumberChecker, schema=self.schema, tidy=self.tidy)
        return partial(FactChecker, extract=self.extract, tidy=self.tidy)

    def news(self, game: Game, timelines: Timelines, window: int) -> News:
        """What the setting `statements` teaches: true sentences that `window` earlier games decide."""
        return {}

    def headline(self, game: Game) -> str:
        """A line to stand above the game's summary."""
        return game.title

    def paragraphs(self, tokens: Sequence[str], game: Game) -> list[slice]:
        """Where a summary's paragraphs lie."""
        return [slice(0, len(tokens))]

    def validate_cell(self, column: str, text: str, known: Iterable[str]) -> str:
        """`text` as the column spells it, or an `InputError` that says what the column holds. `known` are
        its values in other games."""
        return text

    def impossible(self, row: Row) -> set[str]:
        """What cannot be in a row, such as more shots made than taken. No edit may bring it about."""
        return set()

    def validate_drop(self, table: Table) -> None:
        """Raises an `InputError` if no row of this table may be left out."""

    def missing(self, game: Game) -> str | None:
        """What the game lacks that a network would invent, if anything. The template then writes instead."""
        return None

    def took_part(self, row: Row) -> bool:
        """Whether the row belongs on its entity's timeline."""
        return True

    def protagonists(self, game: Game) -> Sequence[Row]:
        """The rows whose earlier games the guard consults."""
        return game.rows

    def role(self, table: Table, row: Row) -> str:
        """The group under which a survey counts the row."""
        return table.name

    def tidy(self, text: str) -> str:
        """Prose as it should be before it is split into tokens."""
        return text

    def relexicalise(self, tokens: Sequence[str], game: Game) -> Sequence[str]:
        """The text with one spelling for each name and number."""
        return tokens

    @property
    def has_extractor(self) -> bool:
        return type(self).extract is not Domain.extract

    @property
    def is_guardable(self) -> bool:
        return self.has_extractor or type(self).checkers is not Domain.checkers

    @property
    def description(self) -> str:
        """Such as "weather tables", for a message."""
        return f"{self.name} tables"

    @property
    def layout(self) -> list[tuple[str, ...]]:
        """Each table's name and columns. A model reads any domain with the layout of its own."""
        return [(self.name, *self.schema.columns)]

    @property
    def learnt_parts(self) -> dict[str, list[str]]:
        """By a name for messages, all in it that must stay the same for a training to be resumed."""
        return {"columns": list(self.schema.columns), "features": list(self.schema.features)}

    def to_mapping(self) -> dict[str, Any]:
        """The keys and values of a schema file that stands for this domain."""
        return {"domain": self.name}


class _HasDomain(Protocol):
    @property
    def domain(self) -> TableKind | None: ...


def or_default(domain: TableKind | None) -> Domain:
    """The `domain` attribute of a game, schema, data set or model is None for the default domain."""
    return cast(Domain, domain or default_domain())


def domain_of(holder: _HasDomain) -> Domain:
    """The domain of a game, a schema, a data set or a model."""
    return or_default(holder.domain)


def stored_form(domain: Domain) -> dict[str, Any]:
    """What a run keeps of its domain. Of a plug-in's, that is the name alone."""
    return Domain.to_mapping(domain) if registered("domain", domain.name) is domain else domain.to_mapping()


def kind_of(domain: TableKind | None) -> str:
    return or_default(domain).description


def require_guardable(game: Game) -> Domain:
    """The game's domain, unless the guard cannot read texts about it."""
    if not (domain := domain_of(game)).is_guardable:
        cause = "the guard needs a checker that knows whose figure a number is"
        raise InputError(f"{game}: {cause}, and {domain.description} have none")
    return domain


def require_same_domain(game: Game, domain: TableKind | None) -> None:
    """Refuses a game that a model of `domain` cannot read. How its file was laid out does not matter."""
    own, known = domain_of(game), or_default(domain)
    if own is known or own.layout == known.layout:
        return
    if type(own) is not type(known):
        cause = f"these are {own.description}, but the model was trained on {known.description}"
        raise InputError(f"{game}: {cause}; choose template or a model of these tables (--model)")
    listed = ["; ".join(f"{name}: {', '.join(rest)}" for name, *rest in d.layout) for d in (own, known)]
    raise InputError(f"{game}: its tables are ({listed[0]}), but the model was trained on ({listed[1]})")
