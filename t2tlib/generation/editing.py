"""Carries out the part of an intervention that changes tables, on copies."""

import dataclasses
import datetime
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from t2tlib.data.domain import domain_of
from t2tlib.data.game import Game, Row
from t2tlib.data.names import entity_key
from t2tlib.data.schema import Schema
from t2tlib.data.timeline import Timelines
from t2tlib.errors import InputError, unknown
from t2tlib.generation.history import History
from t2tlib.generation.intervention import Intervention, InterventionError, RowName, Value

_LONGEST = 60  # characters in a value
_When = tuple[datetime.date, int]


class AlteredGame(Game):
    """A game whose cells, or whose past, a what-if has changed. It says so wherever it is named."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{super().__str__()}, altered by a what-if"

    def __eq__(self, other: object) -> bool:
        return _recast(self, Game) == other

    __hash__ = Game.__hash__


def _recast(game: Game, kind: type[Game]) -> Game:
    return kind(**{field.name: getattr(game, field.name) for field in dataclasses.fields(game)})


@contextmanager
def _blaming(field: str, key: object) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InterventionError(field, key, str(error)) from None


def find_row(game: Game, name: RowName, field: str, key: object) -> int:
    """`field` and `key` say where the name was given."""
    entities = [row.entity for row in game.rows]
    if isinstance(name, int):
        if not 0 <= name < len(entities):
            raise InterventionError(field, key, f"the rows are numbered 0 to {len(entities) - 1}")
        return name
    found = [index for index, entity in enumerate(entities) if entity_key(entity) == entity_key(name)]
    if not found:
        raise InterventionError(field, key, str(unknown("row", name, entities)))
    if len(found) > 1:
        raise InterventionError(field, key, f"several rows have this name; give one of the indices {found}")
    return found[0]


def dropped_rows(game: Game, intervention: Intervention) -> set[int]:
    dropped: set[int] = set()
    tables = [table for table in game.tables for _ in table.rows]
    for name in intervention.drop:
        dropped.add(index := find_row(game, name, "drop", name))
        with _blaming("drop", name):
            domain_of(game).validate_drop(tables[index])
        if sum(tables[other] is tables[index] for other in dropped) == len(tables[index].rows):
            raise InterventionError("drop", name, f"the table {tables[index].name!r} needs at least one row")
    return dropped


class Editor:
    """`window` is the number of earlier games that the model reads."""

    def __init__(self, game: Game, history: History, schema: Schema, window: int) -> None:
        self.game, self.history, self.schema, self.window = game, history, schema, window

    def apply(self, intervention: Intervention) -> tuple[Game, History]:
        """The history stays the same object, with all that it has indexed, unless it had to change."""
        if not (intervention.cells or intervention.earlier or intervention.drop):
            return self.game, self.history
        rows, dropped = list(self.game.rows), dropped_rows(self.game, intervention)
        for key, value in intervention.cells.items():
            index = find_row(self.game, key[0], "cells", key)
            rows[index] = self._renamed(rows, index, self._edited(rows[index], value, "cells", key), key)
        kept = iter([None if index in dropped else row for index, row in enumerate(rows)])
        game = _recast(_with_rows(self.game, lambda _: next(kept)), AlteredGame)

        earlier = self._earlier(intervention)
        renamed = {
            entity_key(old.entity): new
            for old, new in zip(self.game.rows, rows, strict=True)
            if old.entity != new.entity
        }
        if not earlier and not renamed:
            return game, self.history

        def revised(past: Game) -> Game:
            def revise(row: Row) -> Row:
                row = earlier.get((entity_key(row.entity), past.when), row)
                return self._named_like(row, renamed.get(entity_key(row.entity)))

            return _with_rows(past, revise)

        touched = {*renamed, *(entity for entity, _ in earlier)}
        changed = set(
            map(id, self.history.of(row for row in self.game.rows if entity_key(row.entity) in touched))
        )
        others = (past for past in self.history.games if past.key != game.key)
        return game, History([game], (revised(past) if id(past) in changed else past for past in others))

    def _earlier(self, intervention: Intervention) -> dict[tuple[str, _When], Row]:
        edited: dict[tuple[str, _When], Row] = {}
        for key, value in intervention.earlier.items():
            today = self.game.rows[find_row(self.game, key[0], "earlier", key)]
            played = self.history.of([today])
            window = Timelines(played).before(today, self.game.date, self.window, self.game.turn)
            if not self.window:
                raise InterventionError("earlier", key, "this model has no time dimension")
            if not 1 <= key[1] <= len(window):
                known = f"games ago must be from 1 to {len(window)}" if window else "no earlier game is known"
                raise InterventionError("earlier", key, f"for {today.entity}, {known}")
            _, row = window[key[1] - 1]
            place = entity_key(today.entity), next(g.when for g in played if any(r is row for r in g.rows))
            edited[place] = self._edited(edited.get(place, row), value, "earlier", key)
        return edited

    def _edited(self, row: Row, value: Value, field: str, key: tuple[RowName, ...]) -> Row:
        column, text = str(key[-1]), " ".join(str("" if value is None else value).split())
        if column not in row.columns:
            is_derived = column in self.schema.columns and not any(
                column in t.columns for t in self.game.tables
            )
            derived = f"{column} is derived from other cells; edit those, and it follows"
            raise InterventionError(
                field, key, derived if is_derived else str(unknown("column", column, row.columns))
            )
        with _blaming(field, key):
            text = self._validated(column, text)
        values = (
            text or None if name == column else old for name, old in zip(row.columns, row.values, strict=True)
        )
        return dataclasses.replace(row, values=tuple(values))

    def _validated(self, column: str, text: str) -> str:
        if len(text) > _LONGEST or not text.isprintable():
            raise InputError(f"expected at most {_LONGEST} printable characters, found {text!r}")
        if text:
            known = _values(self.history.of(self.game.rows), column)
            return domain_of(self.game).validate_cell(column, text, known)
        if column in self.schema.name_columns and column not in self.schema.person_columns[:-1]:
            raise InputError("expected a name, found ''")
        return text

    def _renamed(self, rows: list[Row], index: int, new: Row, key: tuple[RowName, str]) -> Row:
        """An entity is known by its name, so it follows an edit of a name's part."""
        old, column = rows[index], key[1]
        if column in self.schema.person_columns:
            entity = " ".join(filter(None, (new[c] for c in self.schema.person_columns if c in new.columns)))
        else:
            is_its_name = column in self.schema.name_columns and old[column] == old.entity
            entity = str(new[column]) if is_its_name else old.entity
        if new == old or entity == old.entity:
            return new
        if any(entity_key(row.entity) == entity_key(entity) for row in rows if row is not old):
            raise InterventionError("cells", key, f"another row is already called {entity}")
        return dataclasses.replace(new, entity=entity)

    def _named_like(self, row: Row, model: Row | None) -> Row:
        if model is None or model.columns != row.columns:
            return row
        cells = zip(row.columns, row.values, model.values, strict=True)
        values = tuple(new if column in self.schema.name_columns else old for column, old, new in cells)
        return dataclasses.replace(row, entity=model.entity, values=values)


def _values(games: Iterable[Game], column: str) -> Iterable[str]:
    return filter(None, (row[column] for game in games for row in game.rows if column in row.columns))


def _with_rows(game: Game, change: Callable[[Row], Row | None]) -> Game:
    tables = (dataclasses.replace(t, rows=tuple(filter(None, map(change, t.rows)))) for t in game.tables)
    return dataclasses.replace(game, tables=tuple(tables))
