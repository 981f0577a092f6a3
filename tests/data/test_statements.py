import datetime
from decimal import Decimal

import pytest

from t2tlib.data.game import Game, Row, Table
from t2tlib.data.statements import DatedCell, Mark, Statements
from t2tlib.data.timeline import Timelines
from t2tlib.domains.tabular.domain import TabularDomain

COLUMNS = ("name", "a", "b", "c")
DOUBLE = Mark("double", COLUMNS[1:], lambda number: number >= 10, times=2)


def statements(*days, window=3):
    """Each day lists rows such as "Ann 1 2 -", where a dash is an empty cell. The last day is spoken of."""

    def row(line):
        values = tuple(None if cell == "-" else cell for cell in [*line.split(), "-", "-"][:4])
        return Row(values[0], "", COLUMNS, values)

    def game(day, lines):
        table = Table("t", COLUMNS, tuple(map(row, lines.split(","))))
        return Game("", datetime.date(2030, 1, day), (table,), domain=TabularDomain("t", ()))

    games = [game(day, lines) for day, lines in enumerate([*days, "Ann 99 99 99"], 1)]
    return Statements(games[-2], Timelines(games), window)


def said(statement):
    return statement and (statement.number, statement.dates)


def test_the_last_value_and_the_change_skip_a_date_without_a_row():
    made = statements("Ann -0.1", "Bo 7", "Bo 8, Ann 0.2")
    assert made.last(1, "a")[3:] == (Decimal("-0.1"), (DatedCell(1, "a", 1),))
    assert made.change(1, "a")[3:] == (Decimal("0.3"), ((1, "a", 0), (1, "a", 1)))
    assert made.last(1, "b") is made.change(1, "b") is statements("Ann 1").last(0, "a") is None


@pytest.mark.parametrize(
    ("numbers", "trend", "high", "low"),
    [
        ("5 1 2 3", (2, 4), (3, 4), None),
        ("9 1 2 3 4", None, (4, 4), None),  # the start lies beyond the window
        ("1 4 3 2", (-2, 4), None, (3, 4)),
        ("3 1 3", (1, 3), (2, 3), None),
        ("1 2 2", None, None, None),
        ("9 - 1 2", None, (2, 2), None),
    ],
)
def test_only_what_the_window_decides_is_said_of_a_timeline(numbers, trend, high, low):
    made = statements(*(f"Ann {number}" for number in numbers.split()))
    assert [said(make(0, "a")) for make in (made.trend, made.high, made.low)] == [trend, high, low]


def test_a_tie_has_no_rank_and_no_largest():
    made = statements("Ann 3 5 4, Bo 9 9 1, Cy 9, Di")
    assert [said(made.rank(row, "a")) for row in range(4)] == [(3, 1), None, None, None]
    assert made.rank(1, "a", among=[0]).number == 1
    largest = [made.largest(row, COLUMNS[1:]) for row in range(3)]
    assert (largest[0].about, largest[1:]) == ("b", [None, None])


@pytest.mark.parametrize(
    ("days", "run", "count"),
    [
        ("10 10 0; 9 10 0; 10 0 10; 0 10 10", (2, 3), (2, 3)),
        ("0 0 0; 10 10 0; 10 10 0; 10 10 0; 10 10 0", None, (3, 3)),
        ("10 9 -; 10 10 -; 10 10 0", None, None),
        ("9 9 -; 10 10 0", (1, 2), None),
        ("10 10 0; 10 10 0; 0 0 0", None, (2, 3)),
    ],
)
def test_a_mark_over_several_cells_has_a_run_and_a_count(days, run, count):
    made = statements(*(f"Ann {day}" for day in days.split(";")))
    assert (said(made.run(0, DOUBLE)), said(made.count(0, DOUBLE, 3))) == (run, count)
