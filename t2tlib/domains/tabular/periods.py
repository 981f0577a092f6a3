"""Dates that stand for a day, a month, a quarter or a year: as tables write them, and as prose does."""

import calendar
import datetime
import re
from collections.abc import Collection

MONTHS = {"month": 1, "quarter": 3, "year": 12}
"""The length of each period but the day."""
_YEAR, _MONTH = r"(?P<year>[12]\d{3})", r"(?P<month>\d\d?|[a-z]{3,9})"
_WRITTEN = (
    ("year", rf"{_YEAR}(?:[.,]0+)?"),
    ("quarter", rf"{_YEAR}\W?q(?P<month>[1-4])"),
    ("quarter", rf"q(?P<month>[1-4])\W?{_YEAR}"),
    ("month", rf"{_YEAR}(?:[-/ m]|(?=\d\d$)){_MONTH}"),
    ("month", rf"{_MONTH}[-/. ]+{_YEAR}"),
)


def completed(written: str) -> tuple[str, str]:
    """The period that a cell names, and its first day for `io.dates` to read."""
    for period, pattern in _WRITTEN:
        if found := re.fullmatch(pattern, written.casefold()):
            month = found.groupdict().get("month", "1")
            return period, f"{found['year']}-{3 * int(month) - 2 if period == 'quarter' else month}-1"
    return "day", written


def period_of(written: str, dates: Collection[datetime.date]) -> str:
    """By one of the cells, and by all the dates: a table of first days alone is one of months or years."""
    if any(date.day > 1 for date in dates):
        return "day"
    if (named := completed(written)[0]) == "quarter" or (named == "day" and len(dates) < 2):
        return named
    return "year" if named != "month" and all(date.month == 1 for date in dates) else "month"


def label(date: datetime.date, period: str) -> str:
    if period == "day" or date.day > 1:
        return f"{date.day} {calendar.month_name[date.month]} {date.year}"
    if period == "month" or (date.month - 1) % MONTHS[period]:
        return f"{calendar.month_name[date.month]} {date.year}"
    return f"Q{date.month // 3 + 1} {date.year}" if period == "quarter" else str(date.year)


def during(date: datetime.date, period: str) -> str:
    """Such as "in 1950" or "on 5 March 2024"."""
    return f"{'on' if period == 'day' or date.day > 1 else 'in'} {label(date, period)}"


def span(date: datetime.date, period: str, back: int = 0) -> tuple[datetime.date, datetime.date]:
    """The first and last day of the period that holds `date`, or of one so many before it."""
    if period == "day":
        return (date - datetime.timedelta(back),) * 2
    year, month = divmod(((12 * date.year + date.month - 1) // MONTHS[period] - back) * MONTHS[period], 12)
    last = month + MONTHS[period]
    return datetime.date(year, month + 1, 1), datetime.date(year, last, calendar.monthrange(year, last)[1])
