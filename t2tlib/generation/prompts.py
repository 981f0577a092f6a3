"""A game and its history as the prompt of a language model: a line for each row, within a budget.

Gulls (home players)
Rob Oak: 24 points, 5 rebounds. Earlier: 12, 20 points; 7, 3 rebounds.
"""

import re
import warnings
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from t2tlib.data.domain import domain_of
from t2tlib.data.examples import windows
from t2tlib.data.game import Game, Row, Table
from t2tlib.data.timeline import Appearance, Timelines
from t2tlib.errors import InputError

INSTRUCTION = "Write a report of about 300 words from these tables. State only what they support."
UNKNOWN = "?"
_LEGEND = "Earlier figures are the last that are known, the latest first."
_DATES = "(dates)"  # of the earlier games; it is kept or left out like a column
_PAST_RANK = 3  # the n-th column's earlier values rank with tonight's 3n-th column
_TOKEN = re.compile(r" (?=\d)|[A-Za-z]{1,8}|\S|\n")

Place = tuple[int, int, int]
"""A row of `Game.rows`, a position in that row, and how many games ago; 0 is tonight."""


class Piece(NamedTuple):
    text: str
    place: Place | None = None
    """The cell whose value it is."""


@dataclass(frozen=True)
class Prompt:
    game: Game
    earlier: list[list[Appearance]]
    """For each row, its history window, the latest first."""
    pieces: tuple[Piece, ...]
    left_out: str = ""
    """In words, what did not fit."""

    @property
    def text(self) -> str:
        return self.without(())

    def without(self, places: Collection[Place]) -> str:
        """The text with a question mark for each of these cells."""
        return "".join(UNKNOWN if place in places else text for text, place in self.pieces)

    @property
    def spans(self) -> dict[Place, range]:
        """The characters of each cell in `text`."""
        spans, start = {}, 0
        for text, place in self.pieces:
            if place:
                spans[place] = range(start, start + len(text))
            start += len(text)
        return spans

    @property
    def places(self) -> tuple[list[int], ...]:
        """The cells in the order of `spans`, as an index into an array (row column games_ago)."""
        return tuple([place[axis] for _, place in self.pieces if place] for axis in range(3))


def estimated_tokens(text: str) -> int:
    """For a tokenizer that splits numbers into digits. Those that do not need fewer."""
    return len(_TOKEN.findall(text))


def prompt(
    game: Game,
    timelines: Timelines | None = None,
    window: int = 3,
    instruction: str = INSTRUCTION,
    budget: int = 0,
    count: Callable[[str], int] = estimated_tokens,
) -> Prompt:
    """The tables, never the reference. With `timelines`, each row's last `window` games too. To stay within
    `budget` tokens it leaves out whole columns, the least telling first, but never a row."""
    layout = _Layout(game, windows(game, timelines or Timelines(()), window, None), instruction)

    def is_too_long(kept: int) -> bool:
        return 0 < budget < count(layout.prompt(kept).text)

    if not is_too_long(kept := len(layout.parts)):
        return layout.prompt(kept)
    if is_too_long(layout.least):
        needed = count(layout.prompt(layout.least).text)
        raise InputError(
            f"{game}: its {len(game.rows)} rows need {needed} tokens even with one column each, and the "
            f"prompt has room for {budget}; raise its budget, or give fewer rows"
        )
    return layout.prompt(bisect_left(range(kept), True, layout.least, key=is_too_long) - 1)


def warn_of_omissions(prompts: Sequence[Prompt], remedy: str) -> None:
    """Once for all of them. `remedy` names the budget."""
    if cut := [own for own in prompts if own.left_out]:
        others = f" (one of {len(cut)} prompts that were shortened)" if len(cut) > 1 else ""
        message = f"{cut[0].game}: to keep within {remedy}, the prompt leaves out {cut[0].left_out}{others}"
        warnings.warn(message, stacklevel=2)


class _Part(NamedTuple):
    """What is kept or left out as a whole."""

    columns: tuple[str, ...]  # all of its tables', so that two sides' tables lose the same
    column: str
    games_ago: int


class _Layout:
    def __init__(self, game: Game, earlier: list[list[Appearance]], instruction: str) -> None:
        self.game, self.earlier, self.instruction = game, earlier, instruction
        self.schema, self.rows = domain_of(game).schema, game.rows
        self.names = list(map(self._name, range(len(self.rows))))
        ranks = dict(
            pair for kind in dict.fromkeys(row.columns for row in self.rows) for pair in self._ranks(kind)
        )
        self.parts, self.least = sorted(ranks, key=ranks.__getitem__), list(ranks.values()).count(0)

    def _ranks(self, kind: tuple[str, ...]) -> Iterator[tuple[_Part, float]]:
        """A column of a low table costs little, so it is kept for longer."""
        own = [i for i, row in enumerate(self.rows) if row.columns == kind]
        named = {kind[place[1]] for i in own for _, place in self.names[i] if place}
        columns = [c for c in dict.fromkeys((*self.schema.phrases, *kind)) if c in kind and c not in named]
        columns = [column for column in columns if any(self.rows[i][column] for i in own)]
        for rank, column in enumerate([*columns, _DATES]):
            if column != _DATES:
                yield _Part(kind, column, 0), rank * len(own) / len(self.rows)
            for ago in range(1, 1 + max(len(self.earlier[i]) for i in own)):
                yield _Part(kind, column, ago), _PAST_RANK * (rank + 1) + ago / 100

    def prompt(self, kept: int) -> Prompt:
        dates: dict[tuple[str, ...], dict[str, int]] = {row.columns: {} for row in self.rows}
        for kind, column, ago in self.parts[:kept]:
            dates[kind][column] = ago
        day = f", {self.game.date:%A} {self.game.date}" if self.game.has_day else ""
        legend = _LEGEND * any(part.games_ago for part in self.parts[:kept])
        # An undated game's title is only its key in a file.
        title = self.game.title * (self.game.label != self.game.title or not self.game.domain)
        pieces, rows = [Piece("\n".join(filter(None, (self.instruction, title + day, legend))))], 0
        for table in self.game.tables:
            side = self._side(table)
            pieces.append(Piece(f"\n\n{side or table.name}" if len(self.game.tables) > 1 else "\n"))
            for place, row in enumerate(table.rows, rows):
                is_told = side or not self.game.hosted or row.feature in (table.name, *row.entity.split())
                pieces += [Piece("\n"), *self.names[place], Piece(":" if is_told else f" ({row.feature}):")]
                pieces += self._line(place, dates[row.columns])
            rows += len(table.rows)
        return Prompt(self.game, self.earlier, tuple(pieces), _in_words(self.parts[kept:], self.parts[:kept]))

    def _side(self, table: Table) -> str:
        """The heading of a table whose rows all belong to one row of another, as players to their team."""
        features = {row.feature for row in table.rows}
        owners = [row for row in domain_of(self.game).protagonists(self.game) if {row.feature} == features]
        if len(owners) != 1 or owners[0] in table.rows:
            return ""
        return f"{owners[0].entity} ({table.name if self.game.hosted else 'players'})"

    def _name(self, place: int) -> list[Piece]:
        row: Row = self.rows[place]
        cells = [
            (row[c] or "", j) for j, c in enumerate(row.columns) if c in self.schema.name_columns and row[c]
        ]
        if row.entity not in " ".join(value for value, _ in cells):
            return [Piece(row.entity)]
        return [piece for value, j in cells for piece in (Piece(" "), Piece(value, (place, j, 0)))][1:]

    def _line(self, place: int, dates: dict[str, int]) -> Iterator[Piece]:
        """`dates` says, for each column that is kept, how many games back it reaches."""
        row, earlier = self.rows[place], self.earlier[place]
        tonight = [self._phrase(place, c, [row], 0) for c in dates if c != _DATES and row[c]]
        past = [
            self._phrase(place, column, rows, 1)
            for column, reach in dates.items()
            for rows in [[then for _, then in earlier[:reach]]]
            if column != _DATES and any(then[column] for then in rows)
        ]
        if days := [str(day) for day, _ in earlier[: dates.get(_DATES, 0)]]:
            past.append([Piece(f"dates {', '.join(days)}")])
        yield from _joined(" ", ", ", tonight or [[Piece("no figures")]], ".")
        yield from _joined(" Earlier: ", "; ", past, ".") if past else ()

    def _phrase(self, place: int, column: str, rows: Sequence[Row], first: int) -> list[Piece]:
        phrase, j = self.schema.phrases.get(column), rows[0].columns.index(column)
        before, _, after = phrase.partition("{}") if phrase else (f"{column} ", "", "")
        values = [
            [Piece(value, (place, j, ago)) if (value := row[column]) else Piece(UNKNOWN)]
            for ago, row in enumerate(rows, first)
        ]
        return _joined(before, ", ", values, after)


def _joined(before: str, between: str, groups: Sequence[list[Piece]], after: str) -> list[Piece]:
    return [
        Piece(before),
        *[piece for group in groups for piece in (Piece(between), *group)][1:],
        Piece(after),
    ]


def _in_words(lost: Sequence[_Part], kept: Sequence[_Part]) -> str:
    tonight = dict.fromkeys(part.column for part in lost if not part.games_ago)
    reach = {part.column: part.games_ago for part in kept if part.games_ago}
    past = ", ".join(f"{column} (the last {ago})" for column, ago in reach.items())
    said = [f"the columns {', '.join(tonight)}"] if tonight else []
    if any(part.games_ago for part in lost):
        said.append(f"all earlier figures but {past}" if past else "the earlier games")
    return "; and ".join(said)
