"""Any table with a column of entities and a column of dates. It needs no schema file and no references."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from t2tlib.data.checker import FactChecker
from t2tlib.data.domain import Domain, Source
from t2tlib.data.game import Game
from t2tlib.data.schema import Schema
from t2tlib.domains.tabular import periods
from t2tlib.domains.tabular.claims import Chronicle, ClaimChecker
from t2tlib.domains.tabular.commentary import Commentator
from t2tlib.domains.tabular.domain import TabularDomain
from t2tlib.domains.tabular.layout import Layout
from t2tlib.domains.tabular.lessons import align_dated
from t2tlib.errors import InputError


class DatedDomain(TabularDomain):
    """One table, and one game a date. Until it has read a table, it has no columns."""

    @cached_property
    def schema(self) -> Schema:
        return replace(super().schema, align=align_dated, measured_columns=self.tables[0].numbers)

    def read_games(self, source: Source) -> list[Game]:
        if isinstance(source, str | os.PathLike) and Path(source).is_dir():
            raise InputError(f"{source}: is a folder; expected one table with all entities and dates")
        return super().read_games(source)

    def template(self, game: Game) -> list[str]:
        return self.templates([game])(game)

    def templates(self, history: Sequence[Game]) -> Callable[[Game], list[str]]:
        return Commentator(self, history).commentary

    def checkers(self, history: Sequence[Game]) -> Callable[[Game], FactChecker]:
        return partial(ClaimChecker, Chronicle(self, history))

    def headline(self, game: Game) -> str:
        return periods.label(game.date, self.period)


def dated_domain(entity: str | None, date: str | None, known: Domain | None) -> DatedDomain:
    """The domain of a table with these two headings. `known` is that of a model, or of other games."""
    if not entity or not date or entity.casefold() == date.casefold():
        raise InputError("a dated table needs two headings: that of its entities, and that of its dates")
    if known is None:
        return DatedDomain(entity, (Layout(entity, entity),), date, period="day")
    if not isinstance(known, DatedDomain):
        raise InputError(f"--entity and --date do not apply to {known.description}, which have a schema")
    return replace(known, tables=(replace(known.tables[0], entity=entity),), date=date)
