"""Dates as people and spreadsheets write them. The order of day and month is never guessed."""

import datetime
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from t2tlib.errors import InputError

ORDERS = frozenset({"dmy", "mdy", "ymd"})
ADVICE = "write it year first, like 2024-06-14"

_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "januari februari maart april mei juni juli augustus september oktober november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
)
_MONTHS = {"sept": 9, "mrt": 3} | {
    spelling: number
    for names in _MONTH_NAMES
    for number, name in enumerate(names.split(), 1)
    for spelling in (name, name[:3])
}
_FILLER = re.compile(r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|[a-z]+(?:dag|tag)|mittwoch|st|nd|rd|th|of|the")
_TIME = re.compile(r"(?:(?<=\d)t|\s)\d\d?:\d\d.*")
_UTC = re.compile(r"\d:\d\d[\d:.,]* ?(?:[ap]m )?(?:z|utc|gmt|(?:utc|gmt)?[+-]00(?::?00)?)$", re.IGNORECASE)
_ZONE = re.compile(r"(utc|gmt|et|est|pst|local)\W*$", re.IGNORECASE)
_PART = re.compile(r"[0-9]+|[^\W\d_]+")
_LONGEST = 60
_SERIAL_ZERO = datetime.date(1899, 12, 30)
_SERIALS = range(10_000, 80_000)  # 1927 to 2119


@lru_cache(maxsize=1 << 12)
def readings(written: str) -> Mapping[str, datetime.date]:
    """Each date that `written` can mean, by its order: "dmy", "mdy", "ymd", or "any" if that is plain."""
    if len(written) > _LONGEST:
        return {}
    text = _TIME.sub("", written.casefold().strip(" *'"))
    if (serial := re.fullmatch(r"([0-9]{5})(?:[.,][0-9]+)?", text)) and int(serial[1]) in _SERIALS:
        return {"any": _SERIAL_ZERO + datetime.timedelta(int(serial[1]))}  # a date cell that lost its format
    if re.fullmatch(r"(?:19|20)[0-9]{6}(?:[.,]0+)?", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:8]}"
    parts = [part for part in _PART.findall(text) if not _FILLER.fullmatch(part)]
    if len(parts) != 3:
        return {}
    if len(parts[0]) == 4 and parts[0].isdecimal():
        orders = {"any": "ymd"}
    elif parts[0] in _MONTHS:
        orders = {"any": "mdy"}
    elif parts[1] in _MONTHS:
        orders = {"any": "dmy"}
    else:
        orders = {order: order for order in ("dmy", "mdy", *(["ymd"] if "-" in text else []))}
    dates = {name: _date(**dict(zip(order, parts, strict=True))) for name, order in orders.items()}
    return {name: date for name, date in dates.items() if date}


def is_in_utc(written: str, heading: str = "") -> bool:
    """Whether a date is in UTC, so that the local day may be another. The NBA ends Eastern times with Z."""
    says = _ZONE.search(heading)
    return says[1].upper() in ("UTC", "GMT") if says else bool(_UTC.search(written[:_LONGEST]))


def _date(y: str, m: str, d: str) -> datetime.date | None:
    form = "%y %m %d" if len(y) == 2 else "%Y %m %d"
    try:
        return datetime.datetime.strptime(f"{y} {_MONTHS.get(m, m)} {d}", form).date()
    except ValueError:
        return None


def orders_in(texts: Iterable[str]) -> frozenset[str]:
    """The orders of day and month that fit all of these dates."""
    return ORDERS.intersection(*(dates for dates in map(readings, texts) if dates and "any" not in dates))


def read_dates(
    column: Sequence[str], place: Callable[[int], str], elsewhere: frozenset[str] = ORDERS
) -> list[datetime.date]:
    """The dates of one column. A single 14/04/2019 in it settles every 09/04/2019, or else the
    orders found `elsewhere` may.

    `place` names a position in `column` for a message, as `lambda row: sheet.place(row, 3)` does.
    """
    possible = {written: readings(written) for written in dict.fromkeys(column)}

    def error(written: str, cause: str) -> InputError:
        return InputError(f"{place(column.index(written))}: {written[:_LONGEST]!r} {cause}; {ADVICE}")

    orders, settled_by = set(ORDERS), ""
    for written, dates in possible.items():
        if not dates:
            raise error(written, "is not a date")
        if "any" not in dates and not orders <= dates.keys():
            if orders.isdisjoint(dates):
                raise error(written, f"has day and month in another order than {settled_by!r}")
            orders, settled_by = orders & set(dates), written
    meant, orders = {}, orders & elsewhere or orders
    for written, dates in possible.items():
        first, *others = sorted({date for order, date in dates.items() if order in {"any", *orders}})
        if others:
            spelt = " or ".join(f"{date.day} {date:%B %Y}" for date in (first, *others))
            raise error(written, f"is an ambiguous date: it could be {spelt}")
        meant[written] = first
    return [meant[written] for written in column]
