"""What is true of a cell along its row, its column and its timeline. It knows no subject and no wording.

A statement is made only if the window of earlier dates decides it, so a network that reads the same window
can learn to make it. Dates are an entity's own: one on which it had no row does not count.
"""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Literal, NamedTuple

from t2tlib.data.game import Game, Row
from t2tlib.data.text import figure
from t2tlib.data.timeline import Appearance, Timelines

Kind = Literal["last", "change", "trend", "high", "low", "rank", "largest", "run", "count"]


class DatedCell(NamedTuple):
    row: int
    """An index into the `rows` of the game itself, whatever the date."""
    column: str
    ago: int = 0
    """How many of the entity's dates ago; 0 is the game itself."""


class Statement(NamedTuple):
    kind: Kind
    """The method of `Statements` that made it, which says what `number` is."""
    row: int
    about: str
    """A column, or the name of a mark."""
    number: Decimal | int
    cells: tuple[DatedCell, ...]
    """All that decide it."""

    @property
    def dates(self) -> int:
        """How many dates decide it, the game's own included."""
        return 1 + max(cell.ago for cell in self.cells)


class Mark(NamedTuple):
    """What a row may achieve: enough in at least `times` of some columns.

    `Mark("double-double", ("PTS", "REB", "AST", "STL", "BLK"), lambda n: n >= 10, times=2)`
    """

    name: str
    columns: tuple[str, ...]
    suffices: Callable[[Decimal], bool]
    times: int = 1

    def met(self, row: Row) -> bool | None:
        """None where that depends on an empty cell."""
        known = [number for column in self.columns if (number := number_in(row, column)) is not None]
        lacking = self.times - sum(map(self.suffices, known))
        return True if lacking <= 0 else None if lacking <= len(self.columns) - len(known) else False


def number_in(row: Row, column: str) -> Decimal | None:
    return figure(row[column] or "") if column in row.columns else None


class Statements:
    """About one game, from at most `window` earlier dates. Rows are indices into `game.rows`. A method
    returns None where its statement is false or undecided."""

    def __init__(self, game: Game, timelines: Timelines, window: int) -> None:
        self.game, self.rows, self.window, self._timelines = game, game.rows, window, timelines
        self._lines: dict[int, list[Appearance]] = {}

    def timeline(self, row: int) -> list[Appearance]:
        """The entity's dates and rows, indexed by `ago`."""
        if row not in self._lines:
            own, game = self.rows[row], self.game
            earlier = self._timelines.before(own, game.date, self.window, game.turn)
            self._lines[row] = [(game.date, own), *earlier]
        return self._lines[row]

    def series(self, row: int, column: str, dates: int | None = None) -> list[Decimal]:
        """The cell's numbers, indexed by `ago`, as far as the first that is missing."""
        numbers = []
        for _, own in self.timeline(row)[:dates]:
            if (number := number_in(own, column)) is None:
                break
            numbers.append(number)
        return numbers

    def last(self, row: int, column: str) -> Statement | None:
        """The number one date ago."""
        line = self.timeline(row)
        if len(line) < 2 or (number := number_in(line[1][1], column)) is None:
            return None
        return Statement("last", row, column, number, (DatedCell(row, column, 1),))

    def change(self, row: int, column: str) -> Statement | None:
        """The number less that of one date ago."""
        if len(numbers := self.series(row, column, 2)) < 2:
            return None
        return Statement("change", row, column, numbers[0] - numbers[1], _cells(row, [column], 2))

    def trend(self, row: int, column: str) -> Statement | None:
        """How many rises in a row end here, or minus that many falls. The window must show the start."""
        numbers = self.series(row, column)
        steps = [new.compare(old) for new, old in pairwise(numbers)]
        length = next((ago for ago, step in enumerate(steps) if step != steps[0]), 0)
        if not length or not steps[0]:
            return None
        return Statement("trend", row, column, int(steps[0]) * length, _cells(row, [column], length + 2))

    def high(self, row: int, column: str) -> Statement | None:
        """Of how many last dates this has the highest number, without a tie; at least 2. If `dates` is one
        more than that, the oldest cell is the last that was as high."""
        return self._extreme("high", row, column, 1)

    def low(self, row: int, column: str) -> Statement | None:
        """Like `high`."""
        return self._extreme("low", row, column, -1)

    def rank(self, row: int, column: str, among: Iterable[int] | None = None) -> Statement | None:
        """Its place from the top among some rows, by default all with a number there, without a tie."""
        rows = range(len(self.rows)) if among is None else dict.fromkeys((row, *among))
        known = {i: number for i in rows if (number := number_in(self.rows[i], column)) is not None}
        if row not in known or len(known) < 2 or list(known.values()).count(known[row]) > 1:
            return None
        place = 1 + sum(number > known[row] for number in known.values())
        return Statement("rank", row, column, place, tuple(DatedCell(i, column) for i in known))

    def largest(self, row: int, columns: Sequence[str]) -> Statement | None:
        """The largest number of some columns that compare, such as a game's quarters, without a tie."""
        known = [number for c in columns if (number := number_in(self.rows[row], c)) is not None]
        if len(known) < max(len(columns), 2) or known.count(most := max(known)) > 1:
            return None
        return Statement("largest", row, columns[known.index(most)], most, _cells(row, columns, 1))

    def run(self, row: int, mark: Mark) -> Statement | None:
        """On how many dates in a row it has met the mark, this one included. The window must show the date
        on which it last failed."""
        for ago, (_, own) in enumerate(self.timeline(row)):
            if not (met := mark.met(own)):
                cells = _cells(row, mark.columns, ago + 1)
                return Statement("run", row, mark.name, ago, cells) if ago and met is not None else None
        return None

    def count(self, row: int, mark: Mark, dates: int) -> Statement | None:
        """On how many of its last `dates` it met the mark, this one included."""
        met = [mark.met(own) for _, own in self.timeline(row)[:dates]]
        if len(met) < dates or None in met:
            return None
        return Statement("count", row, mark.name, met.count(True), _cells(row, mark.columns, dates))

    def _extreme(self, kind: Kind, row: int, column: str, sign: int) -> Statement | None:
        numbers = self.series(row, column)
        rivals = (ago for ago in range(1, len(numbers)) if numbers[0].compare(numbers[ago]) != sign)
        if (beaten := next(rivals, len(numbers))) < 2:
            return None
        return Statement(kind, row, column, beaten, _cells(row, [column], min(beaten + 1, len(numbers))))


def _cells(row: int, columns: Sequence[str], dates: int) -> tuple[DatedCell, ...]:
    return tuple(DatedCell(row, column, ago) for ago in range(dates) for column in columns)
