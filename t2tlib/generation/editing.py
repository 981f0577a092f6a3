"""Carries out the part of an intervention that changes tables, on copies."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace

from t2tlib.data.domain import domain_of
from t2tlib.data.game import Game, Row
from t2tlib.data.names import entity_key
from t2tlib.data.schema import Schema
from t2tlib.data.timeline import Timelines
from t2tlib.errors import InputError, unknown
from t2tlib.generation.history import History
from t2tlib.generation.intervention import Intervention, InterventionError, RowName, Value, blaming

_LONGEST = 60  # characters in a value


class AlteredGame(Game):
    """A game whose cells, or whose past, a what-if has changed. It says so wherever it is named."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{super().__str__()}, altered by a what-if"

    def __eq__(self, other: object) -> bool:
        return _recast(self, Game) == other

    __hash__ = Game.__hash__


def _recast(game: Game, kind: type[Game]) -> Game:
    return kind(**{field.name: getattr(game, field.name) for field in fields(game)})


def find_row(game: Game, name: RowName) -> int:
    """The place in `game.rows` of an entity's name, or of an index."""
    entities = [row.entity for row in game.rows]
    if not isinstance(name, str):
        if not 0 <= name < len(entities):
            raise InputError(f"there is no row {name}; the rows are numbered 0 to {len(entities) - 1}")
        return int(name)
    found = [index for index, entity in enumerate(entities) if entity_key(entity) == entity_key(name)]
    if not found:
        raise unknown("row", name, entities)
    if len(found) > 1:
        raise InputError(f"several rows are called {name}; give one of the indices {found}")
    return found[0]


def kept_rows(game: Game, intervention: Intervention) -> list[int]:
    """The places of the rows that are not dropped."""
    kept = dict(enumerate(table for table in game.tables for _ in table.rows))
    for name in intervention.drop:
        with blaming("drop", name):
            if table := kept.pop(find_row(game, name), None):
                domain_of(game).validate_drop(table)
                if table not in kept.values():
                    raise InputError(f"the table {table.name!r} needs at least one row")
    return list(kept)


@dataclass
class Editor:
    game: Game
    history: History
    schema: Schema
    window: int
    """The number of earlier games that the model reads."""

    def apply(self, intervention: Intervention) -> tuple[Game, History]:
        """The history stays the same object, with all that it has indexed, unless it had to change."""
        if not (intervention.cells or intervention.earlier or intervention.drop):
            return self.game, self.history
        rows, kept = list(self.game.rows), kept_rows(self.game, intervention)
        edits: dict[object, tuple[str, object, Row, Row]] = {}  # each row's last, with its old and new state
        for (name, column), value in intervention.cells.items():
            with blaming("cells", (name, column)):
                index = find_row(self.game, name)
                rows[index] = self._renamed(rows, index, self._edited(rows[index], column, value), column)
                edits[index] = "cells", (name, column), self.game.rows[index], rows[index]
        in_turn = (row if index in kept else None for index, row in enumerate(rows))
        game = _recast(_with_rows(self.game, lambda _: next(in_turn)), AlteredGame)

        earlier: dict[tuple[str, object], Row] = {}  # by entity and the game's `when`
        for (name, ago, column), value in intervention.earlier.items():
            with blaming("earlier", (name, ago, column)):
                then, row = self._appearance(name, ago)
                place = entity_key(row.entity), then.when
                earlier[place] = self._edited(earlier.get(place, row), column, value)
                edits[place] = "earlier", (name, ago, column), row, earlier[place]
        impossible = domain_of(self.game).impossible
        for field, key, old, new in edits.values():  # only now, since two edits may be possible together
            if faults := impossible(new) - impossible(old):
                raise InterventionError(field, key, f"for {new.entity}, {min(faults)}")
        pairs = zip(self.game.rows, rows, strict=True)
        renamed = {entity_key(old.entity): new for old, new in pairs if old.entity != new.entity}
        if not (touched := {*renamed, *(entity for entity, _ in earlier)}):
            return game, self.history

        def revised(past: Game) -> Game:
            def revise(row: Row) -> Row:
                key = entity_key(row.entity)
                return self._named_like(earlier.get((key, past.when), row), renamed.get(key))

            return _with_rows(past, revise) if id(past) in changed else past

        changed = set(map(id, self.history.of(r for r in self.game.rows if entity_key(r.entity) in touched)))
        return game, History([game], (revised(past) for past in self.history.games if past.key != game.key))

    def _appearance(self, name: RowName, ago: int) -> tuple[Game, Row]:
        today = self.game.rows[find_row(self.game, name)]
        played = self.history.of([today])
        window = Timelines(played).before(today, self.game.date, self.window, self.game.turn)
        if not self.window:
            raise InputError("this model has no time dimension")
        if not 1 <= ago <= len(window):
            known = f"games ago must be from 1 to {len(window)}" if window else "no earlier game is known"
            raise InputError(f"for {today.entity}, {known}")
        return next((game, row) for game in played for row in game.rows if row is window[ago - 1][1])

    def _edited(self, row: Row, column: str, value: Value) -> Row:
        text = " ".join(str("" if value is None else value).split())
        if column in self.schema.columns and not any(column in table.columns for table in self.game.tables):
            raise InputError(f"{column} is derived from other cells; edit those, and it follows")
        if column not in row.columns:
            raise unknown("column", column, row.columns)
        if len(text) > _LONGEST or not text.isprintable():
            raise InputError(f"expected at most {_LONGEST} printable characters, found {text!r}")
        if text:
            rows = (other for game in self.history.of(self.game.rows) for other in game.rows)
            known = filter(None, (other[column] for other in rows if column in other.columns))
            text = domain_of(self.game).validate_cell(column, text, known)
        elif column in self.schema.name_columns and column not in self.schema.person_columns[:-1]:
            raise InputError("expected a name, found ''")
        return _with_values(row, {column: text or None})

    def _renamed(self, rows: list[Row], index: int, new: Row, column: str) -> Row:
        """An entity is known by its name, so it follows an edit of a name's part."""
        old = rows[index]
        if column in self.schema.person_columns:
            entity = " ".join(filter(None, (new[c] for c in self.schema.person_columns if c in new.columns)))
        else:
            is_its_name = column in self.schema.name_columns and old[column] == old.entity
            entity = str(new[column]) if is_its_name else old.entity
        if new == old or entity == old.entity:
            return new
        if any(entity_key(row.entity) == entity_key(entity) for row in rows if row is not old):
            raise InputError(f"another row is already called {entity}")
        return replace(new, entity=entity)

    def _named_like(self, row: Row, model: Row | None) -> Row:
        if model is None or model.columns != row.columns:
            return row
        names = {column: model[column] for column in row.columns if column in self.schema.name_columns}
        return replace(_with_values(row, names), entity=model.entity)


def _with_values(row: Row, values: dict[str, str | None]) -> Row:
    return replace(row, values=tuple(map(values.get, row.columns, row.values)))


def _with_rows(game: Game, change: Callable[[Row], Row | None]) -> Game:
    tables = (replace(table, rows=tuple(filter(None, map(change, table.rows)))) for table in game.tables)
    return replace(game, tables=tuple(tables))
