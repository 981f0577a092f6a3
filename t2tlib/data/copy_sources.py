"""Narrows each copied word down to one cell, by how such cells are worded elsewhere in the corpus.

Alignment leaves the 5 of "( 5 - 10 FG )" a copy of every 5 in the player's row. A decoder that reads the cell
it has just copied needs to be told which.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from t2tlib.data.game import Cell, Game, Row, Word
from t2tlib.data.schema import Schema
from t2tlib.data.text import NUMBER_WORDS

_NUMBER_WORDS = frozenset(NUMBER_WORDS)
_JOINTS = frozenset({"-", "of", "for"})
_PAIRED = 5  # how much likelier a cell is if the other half of "9 - 19" is its neighbour
_COINCIDENCE = 0.03  # a column that is this rarely meant in such a place only happens to hold the number
_TRUST = 3  # cases of a wider place that weigh as much as all that is known of the narrower one
_MOSTLY_INVENTED = 0.6  # nor is any cell meant in a place where this share of the numbers match none

Place = tuple[str, ...]


def is_number(text: str) -> bool:
    return text.isdecimal() or text.lower() in _NUMBER_WORDS


class Sources:
    def __init__(self, games: Iterable[Game], texts: Iterable[Sequence[Word]], schema: Schema) -> None:
        self.schema = schema
        self._counts: dict[Place, dict[str | None, float]] = defaultdict(lambda: defaultdict(float))
        self._totals: Counter[Place] = Counter()
        for game, text in zip(games, texts, strict=True):
            rows = game.rows
            for index, places in _numbers(text):
                columns = _columns(rows, text[index])
                for place in places:
                    self._totals[place] += 1
                    for column in columns:
                        self._counts[place][column] += 1 / len(columns)

    def narrow(self, game: Game, text: Sequence[Word]) -> list[Word]:
        """`text` with at most one source to a word."""
        rows, places = game.rows, dict(_numbers(text))
        narrowed: list[Word] = []
        named_at: dict[int, int] = {}
        for index, word in enumerate(text):
            cells = list(word.sources)
            if cells and index in places and not self.schema.align:  # a domain's own has narrowed it
                own = _columns(rows, word)
                shares = {column: self._share(places[index], column, 1 / len(own)) for column in own}
                fit = {(i, j): shares[rows[i].columns[j]] * _pairing(text, index, (i, j)) for i, j in cells}
                best = max(fit.values())
                is_meant = best >= _COINCIDENCE and self._share(places[index], None, 0) < _MOSTLY_INVENTED
                cells = [cell for cell in cells if is_meant and fit[cell] == best]
                if len(cells) > 1:  # the second 25 of "25 - 25" is the other team's
                    cells = [cell for cell in cells if not _copied_lately(narrowed, cell)] or cells
            if not cells:
                narrowed.append(Word(word.text))
                continue
            i, j = max(cells, key=lambda cell: named_at.get(cell[0], -1))
            if rows[i].columns[j] in self.schema.name_columns:
                named_at[i] = index
            narrowed.append(Word(word.text, ((i, j),), word.spelled, word.games_ago))
        return narrowed

    def _share(self, places: Sequence[Place], column: str | None, own: float) -> float:
        """How often the column holds the number in other such places; `own` is this number's vote."""
        share = 0.0
        for place in places:
            count = max(0, self._counts[place].get(column, 0) - own)
            share = (count + _TRUST * share) / (self._totals[place] + _TRUST)
        return share


def _columns(rows: Sequence[Row], word: Word) -> set[str | None]:
    columns: set[str | None] = {rows[i].columns[j] for i, j in word.sources}
    return columns or {None}


def _numbers(text: Sequence[Word]) -> Iterator[tuple[int, tuple[Place, ...]]]:
    """Each number's position, and its surroundings from the narrowest to the widest."""
    shapes = [
        "",
        *("#" if is_number(w.text) else "@" if w.sources else w.text.lower() for w in text),
        "",
        "",
        "",
    ]
    for index in range(len(text)):
        if shapes[index + 1] == "#":
            before, _, *after = shapes[index : index + 5]
            yield index, ((after[0],), (before, after[0]), (before, *after))


def _pairing(text: Sequence[Word], index: int, cell: Cell) -> float:
    """Made and attempted, or wins and losses, stand side by side in a row; a score is one column's."""
    for step in (-1, 1):
        other = index + step
        while 0 <= other < len(text) and text[other].text in _JOINTS:
            other += step
        if abs(other - index) > 1 and 0 <= other < len(text):
            for i, j in text[other].sources:
                if (i, j) == (cell[0], cell[1] + step) or (abs(i - cell[0]) == 1 and j == cell[1]):
                    return _PAIRED
    return 1


def _copied_lately(words: Sequence[Word], cell: Cell) -> bool:
    return any(cell in word.sources for word in words[-4:])
