"""Decides which words of a reference were copied, without knowing the subject or its pronouns.

A phrase that equals a cell is a copy of it. Among equal cells, those win whose entity was named last.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from t2tlib.data.game import Cell, Game, Word
from t2tlib.data.schema import Schema
from t2tlib.data.text import SENTENCE_ENDS, SPELLED, figure, tokenise

_Key = tuple[str | Decimal, ...]
_DIGITS = {word: digits for digits, word in SPELLED.items()}


def align_values(game: Game, tokens: Sequence[str], schema: Schema) -> list[Word]:
    return list(_Aligner(game, schema).words(tokens))


def _token_key(token: str) -> str | Decimal:
    """Equal for "Fog" and "fog", and for "1,200.50" and "1200.5"."""
    return token.casefold() if (number := figure(token.replace("\N{MINUS SIGN}", "-"))) is None else number


@lru_cache(maxsize=1 << 16)
def _key(phrase: str) -> _Key:
    return tuple(map(_token_key, tokenise(phrase)))


class _Aligner:
    def __init__(self, game: Game, schema: Schema) -> None:
        self.rows, self.schema = game.rows, schema
        self.cells: dict[_Key, list[Cell]] = defaultdict(list)
        for i, row in enumerate(self.rows):
            for j, (column, value) in enumerate(zip(row.columns, row.values, strict=True)):
                if value is not None and column not in schema.silent_columns:
                    self.cells[_key(value)].append((i, j))
        self.sizes = sorted({len(key) for key in self.cells} - {0}, reverse=True)
        self.units = {_key(unit): columns for unit, columns in schema.units.items()}
        # What a table of one row holds can only be about that row, named or not.
        alone = {id(table.rows[0]) for table in game.tables if len(table.rows) == 1}
        self.implied = {i for i, row in enumerate(self.rows) if id(row) in alone}

    def words(self, tokens: Sequence[str]) -> Iterator[Word]:
        earlier: list[int] = []
        for sentence in self._sentences(tokens):
            named = [row for word in sentence for row in self._named(word)]
            before: list[int] = []
            for word in sentence:
                before += self._named(word)
                subjects = [*reversed(before), *(named or earlier[-1:])]
                yield word if self._named(word) else self._narrowed(word, subjects)
            earlier += named

    def _sentences(self, tokens: Sequence[str]) -> Iterator[list[Word]]:
        """The words, with every cell that equals each."""
        keys, start = tuple(map(_token_key, tokens)), 0
        sentence: list[Word] = []
        while start < len(tokens):
            size = next((n for n in self.sizes if keys[start : start + n] in self.cells), 1)
            end = min(start + size, len(tokens))
            text, cells = " ".join(tokens[start:end]), self.cells.get(keys[start:end], [])
            columns = next((c for u, c in self.units.items() if keys[end : end + len(u)] == u), None)
            # Without a unit, "one" is far more often a pronoun than a count.
            spelled = not cells and text in _DIGITS and (text != "one" or columns is not None)
            if spelled:
                equal = self.cells.get(_key(_DIGITS[text]), [])
                cells = [(i, j) for i, j in equal if self.rows[i].values[j] in SPELLED]
            if columns is not None and (spelled or isinstance(keys[end - 1], Decimal)):
                cells = [(i, j) for i, j in cells if self.rows[i].columns[j] in columns or j == 0]
            sentence.append(Word(text, tuple(cells), spelled))
            start = end
            if text in SENTENCE_ENDS or start == len(tokens):
                yield sentence
                sentence = []

    def _named(self, word: Word) -> list[int]:
        return [i for i, j in word.sources if self.rows[i].columns[j] in self.schema.name_columns]

    def _narrowed(self, word: Word, subjects: Sequence[int]) -> Word:
        """To the cells of the first of `subjects` that has any, else of an implied row. A number in digits
        that is left over may come from any row, since the model could not make it up."""
        for rows in (*({row} for row in subjects), self.implied):
            if cells := tuple(cell for cell in word.sources if cell[0] in rows):
                return Word(word.text, cells, word.spelled)
        return word if isinstance(_token_key(word.text), Decimal) else Word(word.text)
