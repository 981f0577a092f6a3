"""The columns that the story system adds to a box score. docs/models.md says what each holds."""

import dataclasses
import datetime
from collections.abc import Mapping

from t2tlib.data.game import Row
from t2tlib.domains.basketball.schema import WEEKDAYS

OF_PLAYERS = (
    *("FEAT", "LAST_DAY", "LAST_PTS", "FORM_GAMES", "FORM_TOTAL", "FORM_PTS", "FORM_REB", "FORM_AST"),
    *("SEASON_PTS", "SEASON_REB", "SEASON_AST", "HIGH_PTS", "DOUBLES_RUN", "SEASON_DOUBLES", "TWENTIES_RUN"),
)
OF_TEAMS = (
    *("OPPONENT", "COURSE", "HALF_LEAD", "THREE_QUARTERS", "DOUBLE_FIGURES"),
    *("ENDED_STREAK", "RECENT_COUNT", "RECENT_GAMES", "LAST_RESULT", "LAST_OPPONENT", "TEAM-LAST_DAY"),
    *("MET_PTS", "MET_DAY", "NEXT_CITY", "NEXT_NAME", "NEXT_DAY", "NEXT_PLACE"),
)
PAST_FIGURES = (*OF_PLAYERS[2:], "STREAK", "ENDED_STREAK", "RECENT_COUNT", "RECENT_GAMES", "MET_PTS")
DAYS = ("LAST_DAY", "TEAM-LAST_DAY", "MET_DAY", "NEXT_DAY")
NAMES = ("OPPONENT", "LAST_OPPONENT", "NEXT_CITY", "NEXT_NAME")
CODES = ("FEAT", "COURSE", "LAST_RESULT", "NEXT_PLACE")

_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)

Values = Mapping[str, str | int | None]


def filled(row: Row, values: Values, columns: tuple[str, ...] | None = None) -> Row:
    """The row with these values, and with further empty cells if `columns` has more than it."""
    columns = columns or row.columns
    cells = [*row.values, *[None] * (len(columns) - len(row.values))]
    for column, value in values.items():
        cells[columns.index(column)] = None if value is None else str(value)
    return dataclasses.replace(row, columns=columns, values=tuple(cells))


def day_name(day: datetime.date, today: datetime.date) -> str:
    """Its weekday if that leaves no doubt, or else its date."""
    is_near = 0 < abs((day - today).days) < len(WEEKDAYS)
    return WEEKDAYS[day.weekday()] if is_near else f"{_MONTHS[day.month - 1]} {day.day}"
