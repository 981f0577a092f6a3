"""Picks what stands out on one date of a table, and says it in plain sentences."""

import random
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise
from math import log2
from typing import NamedTuple

from t2tlib.data.game import Game
from t2tlib.data.statements import Statement, Statements, number_in
from t2tlib.data.text import ORDINALS
from t2tlib.data.timeline import Timelines
from t2tlib.domains.tabular import periods
from t2tlib.domains.tabular.layout import Description

WINDOW = 24
"""How many of an entity's earlier dates the commentary looks at."""
_MOVES = 3
# Per cent of a temperature means nothing, and per cent of a rate is taken for percentage points.
_NO_PER_CENT = re.compile(
    r"[%°]|\b(temp\w*|celsius|fahrenheit|deg|degrees|per ?cent\w*|pct|rate|rank\w*)\b", re.I
)
VERBS = {True: ("rose", "climbed", "increased"), False: ("fell", "dropped", "declined")}
_MOVED = (
    "{whose} {column} {moved} from {old} {then} to {new}",
    "{whose} {column} {moved} by {amount} to {new}",
    "for {entity} , {column} {moved} to {new} from {old} {then}",
    "{whose} {column} stood at {new} , {up} {amount} from {old} {then}",
)
_MOVED_MOST = "{entity} had the largest {percentage} {rise} in {column} , from {old} {then} to {new}"
_LEADS = (
    "{entity} had the highest {column} , at {new} , ahead of {other} at {theirs}",
    "the highest {column} belonged to {entity} , at {new} , against {theirs} for {other}",
    "the figures for {column} ranged from {least} for {last} to {new} for {entity}",
)


class Move(NamedTuple):
    row: int
    column: str
    old: Decimal
    new: Decimal
    is_relative: bool
    """Whether its column's moves are measured in per cent, which takes positive numbers."""

    @property
    def size(self) -> Decimal:
        return 100 * (self.new / self.old - 1) if self.is_relative else self.new - self.old


def moves_in(made: Statements, column: str) -> list[Move]:
    """Each row's, from the largest fall to the largest rise."""
    pairs = {row: pair for row in range(len(made.rows)) if len(pair := made.series(row, column, 2)) == 2}
    is_relative = not _NO_PER_CENT.search(spoken(column)) and all(min(pair) > 0 for pair in pairs.values())
    moves = (Move(row, column, old, new, is_relative) for row, (new, old) in pairs.items())
    return sorted(moves, key=lambda move: move.size)


def standings(made: Statements, column: str) -> list[tuple[Decimal, int]]:
    """The column's numbers with their rows, the highest first."""
    numbers = ((number_in(own, column), row) for row, own in enumerate(made.rows))
    return sorted(((number, row) for number, row in numbers if number is not None), reverse=True)


def spoken(column: str) -> str:
    return " ".join(column.replace("_", " ").split()) or column


class Commentator:
    def __init__(self, domain: Description, history: Sequence[Game]) -> None:
        self.domain, self.timelines = domain, Timelines(history)
        self.games = {game.date: game for game in history}
        self.dates = sorted(self.games)

    def commentary(self, game: Game) -> list[str]:
        """The tokens. A name is one token, so that it is printed as the table has it."""
        sentences = list(_Date(self, game).sentences()) or [["there", "were", "no", "figures"]]
        sentences[0][:0] = [*periods.during(game.date, self.domain.period).split(), ","]
        names, tokens = {row.entity for row in game.rows}, []
        for first, *rest in sentences:
            tokens += [first if first in names else first[0].upper() + first[1:], *rest]
            tokens += ["."] * (not tokens[-1].endswith("."))
        return tokens


class _Date:
    """The commentary on one game. Its wordings are drawn by the date, so it is always the same."""

    def __init__(self, commentator: Commentator, game: Game) -> None:
        self.made, self.rows = Statements(game, commentator.timelines, WINDOW), game.rows
        self.date, self.period = game.date, commentator.domain.period
        self.chance = random.Random(game.date.toordinal())
        self.of_all_time = iter(("so far", "yet"))  # a third such record in one text is no news
        self.subject: int | None = None
        end = bisect_left(commentator.dates, game.date)
        self.dates = [game.date, *reversed(commentator.dates[max(0, end - WINDOW) : end])]
        self.rows_before = commentator.games[self.dates[1]].rows if end else ()
        ranked = {column: standings(self.made, column) for column in commentator.domain.tables[0].numbers}
        ranked = {column: ranks for column, ranks in ranked.items() if ranks}
        # A column that is the same for all, or only says yes or no, makes no row stand out.
        telling = {
            column: ranks
            for column, ranks in ranked.items()
            if len({number for number, _ in ranks}) > (len(ranks) > 1) + (len(ranks) > 4)
        }
        self.standings = telling or ranked
        self.moves = {column: moves_in(self.made, column) for column in self.standings}

    def sentences(self) -> Iterator[list[str]]:
        chosen, wordings = self._outstanding(), self.chance.sample(_MOVED, _MOVES)
        for move, wording in zip(chosen, wordings, strict=False):
            sizes = [other.size for other in self.moves[move.column] if other.size * move.size > 0]
            if move is chosen[0]:
                is_fair = all(self._was_there(other.row) for other in self.moves[move.column])
                is_most = is_fair and len(sizes) > 2 and sizes.count(move.size) == 1
                wording = _MOVED_MOST if is_most else _MOVED[0] if wording.startswith("for") else wording
            yield self._moved(wording, move) + self._in_time(move)
            if move is chosen[0]:
                yield from self._in_row(move, chosen)
        columns = list(dict.fromkeys(move.column for move in chosen))
        yield from self._in_columns(columns or list(self.standings)[:_MOVES], only_one=bool(chosen))
        yield from self._comings_and_goings()

    def _outstanding(self) -> list[Move]:
        """Of each column's largest rise and fall, the most unusual, with other entities where it can be."""
        ends = [m for moves in self.moves.values() for m in moves[:1] if m.size < 0]
        ends += [m for moves in self.moves.values() for m in moves[-1:] if m.size > 0]
        scores, chosen = {move: self._surprise(move) for move in ends}, list[Move]()
        while scores and len(chosen) < _MOVES:
            chosen.append(best := max(scores, key=scores.__getitem__))
            scores = {
                move: score * (0.4 if move.row == best.row else 0.7 if move.column == best.column else 1)
                for move, score in scores.items()
                if move is not best
            }
        return chosen

    def _surprise(self, move: Move) -> float:
        """Its size against the cell's usual move, and more for a high or low of long standing."""
        steps = [abs(new - old) for new, old in pairwise(self.made.series(move.row, move.column))]
        record = self._record(move)
        return log2(1 + steps[0] * len(steps) / sum(steps)) + (log2(record.number) / 4 if record else 0)

    def _record(self, move: Move) -> Statement | None:
        return (self.made.high if move.new > move.old else self.made.low)(move.row, move.column)

    def _said(self, wording: str, row: int, column: str, **given: int | Decimal | str) -> list[str]:
        """A whole number among the `given` stands for the name of that row."""
        name = self.rows[row].entity
        slots = {"entity": [name], "whose": [name, "'" if name.endswith("s") else "'s"]}
        slots |= {"column": [spoken(column)]} | ({"whose": ["its"]} if row == self.subject else {})
        self.subject = None if "other" in given and "{whose}" not in wording else row
        for key, value in given.items():
            slots[key] = [self.rows[value].entity] if isinstance(value, int) else _shown(value).split()
        return [token for word in wording.split() for token in (slots[word[1:-1]] if "{" in word else [word])]

    def _moved(self, wording: str, move: Move) -> list[str]:
        is_rise, then = move.new > move.old, self.made.timeline(move.row)[1][0]
        follows = then == periods.span(self.date, self.period, 1)[0]
        if not follows or not move.old:  # the earlier date must be named, and "by 4 to 4" is no news
            wording = wording if "{then}" in wording else _MOVED[0]
        earlier = self.chance.choice(("", f"a {self.period} earlier"))
        is_close = _shown(move.old) == _shown(move.new)
        old, new = (f"{number:,f}" if is_close else number for number in (move.old, move.new))
        return self._said(
            wording,
            move.row,
            move.column,
            old=old,
            new=new,
            amount=self._amount(move),
            then=earlier if follows else periods.during(then, self.period),
            moved=self.chance.choice(VERBS[is_rise]),
            up="up" if is_rise else "down",
            rise="rise" if is_rise else "fall",
            percentage="percentage" * move.is_relative,
        )

    def _amount(self, move: Move) -> Decimal | str:
        """Per cent means little of a number that can be negative."""
        is_positive = move.is_relative and min(self.made.series(move.row, move.column)) > 0
        if not (is_positive and abs(move.size) >= 0.1 and -99 < move.size < 999):
            return abs(move.new - move.old)
        return f"{abs(move.size).quantize(Decimal('0.1' if abs(move.size) < 10 else 1), ROUND_HALF_UP)} %"

    def _in_time(self, move: Move) -> list[str]:
        """What may follow a move: its run, and its high or low."""
        line, clauses, is_rise = self.made.timeline(move.row), [], move.new > move.old
        trend, record = self.made.trend(move.row, move.column), self._record(move)
        if trend and (length := abs(int(trend.number))) > 2 and line[length][0] == self.dates[length]:
            clauses.append(f"its {_ordinal(length)} {'rise' if is_rise else 'fall'} in a row")
        if record and record.number > 3:
            oldest = periods.label(line[record.dates - 1][0], self.period)
            since = f"since {'at least ' * (record.dates == record.number)}{oldest}"
            if since := next(self.of_all_time, "") if record.number == len(line) <= WINDOW else since:
                clauses.append(f"its {'highest' if is_rise else 'lowest'} {since}")
        return f", {' and '.join(clauses)}".split() if clauses else []

    def _in_row(self, move: Move, chosen: Sequence[Move]) -> Iterator[list[str]]:
        """Another of the entity's numbers that went the other way."""
        own = (other for moves in self.moves.values() for other in moves if other.row == move.row)
        against = [other for other in own if other.size * move.size < 0 and other not in chosen]
        if against:
            wording = "its {column} , by contrast , {moved} from {old} {then} to {new}"
            yield self._moved(wording, max(against, key=self._surprise))

    def _in_columns(self, columns: Sequence[str], only_one: bool) -> Iterator[list[str]]:
        """Who leads. A change at the top comes before a lead that goes on."""
        for column, ranks in self.standings.items():
            before = sorted((move.old, move.row) for move in self.moves[column] if self._was_there(move.row))
            if len(before) > 1 and ranks[0][0] > ranks[1][0] and before[-1][0] > before[-2][0]:
                (new, row), (theirs, other) = ranks[:2]
                if other == before[-1][1] and any(row == one for _, one in before):
                    wording = "{entity} overtook {other} and had the highest {column} , at {new}"
                    yield self._said(wording, row, column, other=other, new=new)
                    return
        if only_one:
            columns = [self.chance.choice(columns)] * (len(self.rows) > 1)
        for column, wording in zip(columns, self.chance.sample(_LEADS, len(_LEADS)), strict=False):
            ranks = self.standings[column]
            (new, row), (theirs, other), (least, last) = ranks[0], ranks[:2][-1], ranks[-1]
            if new == theirs:
                wording = _LEADS[-1] if new > least else "{whose} {column} stood at {new}" * (not only_one)
            if wording:
                yield self._said(
                    wording, row, column, new=new, other=other, theirs=theirs, least=least, last=last
                )

    def _was_there(self, row: int) -> bool:
        return self.made.timeline(row)[1][0] == self.dates[1]

    def _comings_and_goings(self) -> Iterator[list[str]]:
        today = {row.id for row in self.rows}
        new = [own.entity for row, own in enumerate(self.rows) if len(self.made.timeline(row)) == 1]
        if new and self.rows_before:
            yield [*_listed(new), "appeared", "for", "the", "first", "time"]
        if gone := [row.entity for row in self.rows_before if row.id not in today]:
            yield ["this", "time", "there", "were", "no", "figures", "for", *_listed(gone)]


def _listed(names: Sequence[str]) -> list[str]:
    if len(names) > 3:
        return [names[0], ",", names[1], "and", "others"]
    joints = [*[","] * (len(names) - 2), "and"]
    return [names[0], *(token for pair in zip(joints, names[1:], strict=False) for token in pair)]


def _ordinal(number: int) -> str:
    """Up to the length of the window."""
    return ORDINALS.get(number) or f"{number}{({21: 'st', 22: 'nd', 23: 'rd'}).get(number, 'th')}"


def _shown(value: Decimal | str) -> str:
    """A number gets its thousands parted. One with over three decimals is rounded to six digits."""
    if isinstance(value, str):
        return value
    _, digits, exponent = (value := value.normalize()).as_tuple()
    if int(exponent) < -3 and len(digits) > 6:
        value = value.quantize(Decimal(1).scaleb(min(0, value.adjusted() - 5)), ROUND_HALF_UP)
    return f"{value:,f}"
