"""A match's date, however it is written. A report can do without one, so a bad date is only a doubt."""

import datetime
from collections.abc import Iterable, Set

from t2tlib.io.dates import ADVICE, ORDERS, readings


def settle_order(dates: Iterable[str]) -> Set[str]:
    """The orders of day and month that fit all dates of a file. If none does, each date stands alone."""
    possible = (found.keys() for found in map(readings, set(dates)) if found and "any" not in found)
    return ORDERS.intersection(*possible) or ORDERS


def read_date(written: str, place: str, doubts: list[str], orders: Set[str] = ORDERS) -> datetime.date | None:
    dates = {date for order, date in readings(written).items() if order == "any" or order in orders}
    if len(dates) == 1:
        return dates.pop()
    if written:
        cause = "could have the day or the month first" if dates else "is not a date"
        doubts.append(f"{place}: {written[:60]!r} {cause}, so it is left out; {ADVICE}")
    return None
