"""The judges that any domain has: of the facts that its extractor finds, or else of a text's numbers."""

import re
from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import partial
from typing import Any

from t2tlib.data.findings import Cell, Check, Fact, Finding
from t2tlib.data.game import UNDATED, Game
from t2tlib.data.schema import Schema
from t2tlib.data.text import SPELLED, figure, sentence_spans, tokenise

_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)$")
_WORDS = {word: Decimal(digits) for digits, word in SPELLED.items() if word != "one"}


def rounds_to(exact: Decimal, written: Decimal) -> bool:
    """Whether `written` is `exact` to as many places as it has."""
    return exact.quantize(written, ROUND_HALF_UP, Context(prec=100, traps=[])) == written


class FactChecker:
    """Holds each fact that `extract` finds against its cell. Offsets count whitespace-separated tokens."""

    def __init__(
        self,
        game: Game,
        extract: Callable[[Sequence[str], Game], list[Fact]],
        tidy: Callable[[str], str] = str,
    ) -> None:
        self.game, self._extract, self._tidy = game, extract, tidy

    def check(self, text: str | Sequence[str]) -> Check:
        """Checks a whole summary: prose, tokenised text or a list of tokens."""
        words = tuple(text.split() if isinstance(text, str) else text)
        return Check(self.game, words, self.step(words)[0], len(sentence_spans(tokenise(" ".join(words)))))

    def step(self, text: Sequence[str], context: Any = None) -> tuple[tuple[Finding, ...], Any]:
        """The findings on the next sentence, and the context for what follows, which must be hashable."""
        before = context or ()
        parts = self._parts(text)
        tokens, places = (*before, *(part for _, part in parts)), [place for place, _ in parts]
        findings = (
            self._judged(fact, places[start], places[end - 1] + 1)
            for fact in self._extract(tokens, self.game)
            for start, end in [(fact.span[0] - len(before), fact.span[1] - len(before))]
            if start >= 0
        )
        return tuple(findings), tokens

    def refutations(self, tokens: Sequence[str], context: Any) -> tuple[list[Finding], Any]:
        """Like `step`, with only what the guard must refuse: wrong figures, and figures for empty cells."""
        findings, after = self.step(tokens, context)
        return [finding for finding in findings if finding.verdict != "supported"], after

    def _parts(self, text: Sequence[str]) -> list[tuple[int, str]]:
        """The tokens, each with the place of its word."""
        return [(place, part) for place, word in enumerate(text) for part in tokenise(self._tidy(word))]

    def _judged(self, fact: Fact, start: int, end: int) -> Finding:
        about = f"{fact.entity}: {fact.type}"
        for index, row in enumerate(self.game.rows):
            if row.entity == fact.entity and fact.type in row.columns and row[fact.type] is not None:
                cells = (Cell(index, fact.type),)
                if row.holds(fact.type, fact.value):
                    return Finding(start, end, "supported", "number", about, None, cells)
                return Finding(start, end, "contradicted", "number", about, row[fact.type], cells)
        return Finding(start, end, "not checkable", "number", about)


class NumberChecker(FactChecker):
    """Asks whether some cell holds each number, and not whose it is. One before a unit of the schema must be
    in that unit's columns."""

    def __init__(self, game: Game, schema: Schema, tidy: Callable[[str], str] = str) -> None:
        super().__init__(game, lambda *_: [], tidy)
        self._units = {tuple(tokenise(unit.casefold())): columns for unit, columns in schema.units.items()}
        self._held = [
            (number, Cell(index, column))
            for index, row in enumerate(game.rows)
            for column, value in zip(row.columns, row.values, strict=True)
            for token in tokenise(value or "")
            if (number := figure(_ORDINAL.sub("", token))) is not None
        ]

    def step(self, text: Sequence[str], context: Any = None) -> tuple[tuple[Finding, ...], Any]:
        parts, findings = self._parts(text), []
        tokens = [part.casefold() for _, part in parts]
        for index, ((place, _), token) in enumerate(zip(parts, tokens, strict=True)):
            if (number := _WORDS.get(token, figure(_ORDINAL.sub("", token)))) is not None:
                sign = -1 if index and tokens[index - 1] in ("minus", "negative") else 1
                units = (c for u, c in self._units.items() if tuple(tokens[index + 1 :][: len(u)]) == u)
                findings.append(self._finding(place, sign * number, next(units, None), token in _WORDS))
        return tuple(findings), context

    def _finding(self, place: int, number: Decimal, columns: Sequence[str] | None, is_word: bool) -> Finding:
        """A cell supports the number that it rounds to. One in words may be a count, such as of rows."""
        found, date = partial(Finding, place, place + 1), self.game.date
        possible = [(held, cell) for held, cell in self._held if columns is None or cell.column in columns]
        exact = [cell for held, cell in possible if held == number]
        if cells := tuple(dict.fromkeys(exact or (c for held, c in possible if rounds_to(held, number)))):
            more = f", or {len(cells) - 1} more" if len(cells) > 1 else ""
            return found("supported", "number", self._about(cells[0]) + more, None, cells)
        if columns is None and date != UNDATED and number in (date.year, date.day):
            return found("supported", "number", "the date")
        if is_word and columns is None:
            return found("not checkable", "number", "no cell holds it")
        if not possible:
            return found("contradicted", "number", "no cell holds it", "no number")
        _, cell = min(possible, key=lambda pair: abs(pair[0] - number))
        about = f"no cell holds it; the nearest is {self._about(cell)}"
        return found("contradicted", "number", about, self.game.rows[cell.row][cell.column], (cell,))

    def _about(self, cell: Cell) -> str:
        return f"{self.game.rows[cell.row].entity}: {cell.column}"
