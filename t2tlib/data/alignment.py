"""Decides which words of a reference were copied, and from which cells: the z of equation 1.

A name is a copy of the cell that holds it. A number, in digits or as a word, is a copy of the equal cells
whose entity the sentence names (Wiseman et al. 2017) or stands for with a pronoun. A name of several tokens
is one word. docs/model.md gives the reasons.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from t2tlib.data.game import Cell, Game, Word
from t2tlib.data.names import plain
from t2tlib.data.schema import Schema
from t2tlib.data.text import SPELLED, sentence_spans

_DIGITS = {word: digits for digits, word in SPELLED.items()}
_PERSON_PRONOUNS = frozenset({"he", "his", "him", "she", "her"})
_GROUP_PRONOUNS = frozenset({"they", "their", "team"})
_LONGEST_NAME = 4


def align(game: Game, tokens: Sequence[str], schema: Schema, groups_implied: bool = False) -> list[Word]:
    """With `groups_implied`, a team's figures count in any sentence: "they won the quarter 30 - 12"."""
    if schema.align:
        return schema.align(game, tokens, schema)
    return list(_Aligner(game, schema, groups_implied).words(tokens))


class _Aligner:
    def __init__(self, game: Game, schema: Schema, groups_implied: bool) -> None:
        self.rows, self.schema = game.rows, schema
        self.implied = {row for row in range(len(self.rows)) if groups_implied and not self._is_person(row)}
        self.names: dict[str, list[Cell]] = defaultdict(list)
        self.values: dict[str, list[Cell]] = defaultdict(list)
        self.mentioned: list[int] = []
        named = {*schema.name_columns, *schema.occasion_columns}
        for i, row in enumerate(self.rows):
            for j, (column, value) in enumerate(zip(row.columns, row.values, strict=True)):
                if value is not None and column in named:
                    self.names[self._name_key(value)].append((i, j))
                elif value is not None and column not in schema.silent_columns:
                    self.values[value].append((i, j))

    def words(self, tokens: Sequence[str]) -> Iterator[Word]:
        for span in sentence_spans(tokens):
            words = self._resolve_names(list(self._find_names(tokens[span])))
            subjects = self._subjects(words)
            for index, word in enumerate(words):
                following = [later.text for later in words[index + 1 : index + 3]]
                yield word if word.sources else self._value(word.text, following, subjects)

    def _name_key(self, text: str) -> str:
        key = plain(text)
        return self.schema.aliases.get(key) or self.schema.aliases.get(text, key)

    def _column(self, cell: Cell) -> str:
        return self.rows[cell[0]].columns[cell[1]]

    def _is_name(self, cell: Cell) -> bool:
        return self._column(cell) in self.schema.name_columns

    def _is_person(self, row: int) -> bool:
        return any(column in self.schema.person_columns for column in self.rows[row].columns)

    def _find_names(self, sentence: Sequence[str]) -> Iterator[Word]:
        """The sentence's words, taking the longest name at each place."""
        start = 0
        while start < len(sentence):
            word, length = Word(sentence[start]), 1
            longest = 1 if sentence[start].islower() else min(_LONGEST_NAME, len(sentence) - start)
            for size in range(longest, 0, -1):
                span = sentence[start : start + size]
                if cells := self.names.get(self._name_key(" ".join(span))):
                    word, length = Word(" ".join(span), tuple(cells)), size
                    break
            yield word
            start += length

    def _resolve_names(self, words: list[Word]) -> list[Word]:
        """Narrows a shared name by its neighbour ("Marcus Morris"), else to whoever was last named."""
        resolved = []
        for index, word in enumerate(words):
            if word.sources and self._is_name(word.sources[0]):
                before = words[index - 1].sources if index else ()
                after = words[index + 1].sources if index + 1 < len(words) else ()
                cells = [(i, j) for i, j in word.sources if (i, j - 1) in before or (i, j + 1) in after]
                for row in reversed(self.mentioned):
                    cells = cells or [cell for cell in word.sources if cell[0] == row]
                word = Word(word.text, tuple(cells) or word.sources)
                self.mentioned.extend(row for row, _ in word.sources)
            resolved.append(word)
        return resolved

    def _subjects(self, words: list[Word]) -> set[int]:
        """The rows that the sentence is about."""
        rows = {cell[0] for word in words for cell in word.sources if self._is_name(cell)}
        said = {word.text.lower() for word in words}
        for pronouns, person in ((_PERSON_PRONOUNS, True), (_GROUP_PRONOUNS, False)):
            if said & pronouns:
                rows.update([row for row in self.mentioned if self._is_person(row) == person][-1:])
        return rows | self.implied

    def _value(self, text: str, following: list[str], subjects: set[int]) -> Word:
        unit = next((word for word in following if word != "-"), "")
        columns = self.schema.units.get(unit)
        if text == "one" and columns is None:  # far more often a pronoun than a count
            return Word(text)
        cells = tuple(
            cell
            for cell in self.values.get(_DIGITS.get(text, text), ())
            if cell[0] in subjects and (columns is None or self._column(cell) in columns)
        )
        return Word(text, cells, spelled=bool(cells) and text in _DIGITS)
