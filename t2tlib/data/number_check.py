"""The judge of a domain without an extractor: does some cell hold each number of the text?"""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any, NamedTuple

from t2tlib.data.checker import FactChecker
from t2tlib.data.findings import Cell, Finding
from t2tlib.data.game import UNDATED, Game
from t2tlib.data.schema import Schema
from t2tlib.data.text import SPELLED, tokenise

_NUMBER = re.compile(r"(-?(?:[0-9]{1,15}(?:,[0-9]{3}){0,4}(?:\.[0-9]{1,12})?|\.[0-9]{1,12}))(?:st|nd|rd|th)?")
_WORDS = {word: Decimal(digits) for digits, word in SPELLED.items() if word != "one"}
_MINUS = ("minus", "negative")


class _Held(NamedTuple):
    number: Decimal
    cell: Cell
    text: str


def _number(token: str) -> Decimal | None:
    return Decimal(match[1].replace(",", "")) if (match := _NUMBER.fullmatch(token)) else None


def _rounds_to(exact: Decimal, written: Decimal) -> bool:
    return exact.quantize(written, ROUND_HALF_UP, Context(prec=50)) == written


def _numbers_in(text: str) -> list[Decimal]:
    return [number for number in map(_number, tokenise(text)) if number is not None]


class NumberChecker(FactChecker):
    """It does not ask whose number it is. One before a unit of the schema must be in that unit's columns."""

    def __init__(self, game: Game, schema: Schema, tidy: Callable[[str], str] = str) -> None:
        super().__init__(game, lambda *_: [], tidy)
        self._units = {tuple(tokenise(unit.casefold())): columns for unit, columns in schema.units.items()}
        self._held = [
            _Held(number, Cell(index, column), value)
            for index, row in enumerate(game.rows)
            for column, value in zip(row.columns, row.values, strict=True)
            if value
            for number in _numbers_in(value)
        ]
        self._of_date = () if game.date == UNDATED else (game.date.year, game.date.day)

    def step(self, text: Sequence[str], context: Any = None) -> tuple[tuple[Finding, ...], Any]:
        return tuple(self._findings(text)), context

    def _findings(self, text: Sequence[str]) -> Iterator[Finding]:
        parts = [(place, part) for place, word in enumerate(text) for part in tokenise(self._tidy(word))]
        tokens = [part.casefold() for _, part in parts]
        for index, (place, _) in enumerate(parts):
            if (number := _WORDS.get(tokens[index], _number(tokens[index]))) is None:
                continue
            if index and tokens[index - 1] in _MINUS:
                number = -number
            units = (unit for unit in self._units if tuple(tokens[index + 1 : index + 1 + len(unit)]) == unit)
            yield self._finding(place, number, self._units.get(next(units, ())), tokens[index] in _WORDS)

    def _finding(self, place: int, number: Decimal, columns: Sequence[str] | None, is_word: bool) -> Finding:
        """A cell supports the number that it rounds to. One in words may be a count, such as of rows."""
        possible = [held for held in self._held if columns is None or held.cell.column in columns]
        exact = [held for held in possible if held.number == number]
        fitting = exact or [held for held in possible if _rounds_to(held.number, number)]
        if fitting:
            cells = tuple(dict.fromkeys(held.cell for held in fitting))
            return Finding(place, place + 1, "supported", "number", self._about(cells), None, cells)
        if columns is None and number in self._of_date:
            return Finding(place, place + 1, "supported", "number", "the date")
        if is_word and columns is None:
            return Finding(place, place + 1, "not checkable", "number", "no cell holds it")
        if not (nearest := min(possible, key=lambda held: abs(held.number - number), default=None)):
            return Finding(place, place + 1, "contradicted", "number", "no cell holds it", "no number")
        about = f"no cell holds it; the nearest is {self._about([nearest.cell])}"
        return Finding(place, place + 1, "contradicted", "number", about, nearest.text, (nearest.cell,))

    def _about(self, cells: Sequence[Cell]) -> str:
        more = f", or {len(cells) - 1} more" if len(cells) > 1 else ""
        return f"{self.game.rows[cells[0].row].entity}: {cells[0].column}{more}"
