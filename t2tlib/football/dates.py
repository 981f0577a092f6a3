"""A match's date, however it is written. A report can do without one, so a bad date is only a doubt."""

import datetime
import re
from contextlib import suppress

_FORMS = ("%Y %m %d", "%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%d %m %Y", "%m %d %Y")


def read_date(written: str, place: str, doubts: list[str]) -> datetime.date | None:
    words = " ".join(re.split(r"[-/.,\s]+", re.sub(r"[T ]\d\d?:\d\d.*", "", written)))
    readings = set()
    for form in _FORMS:
        with suppress(ValueError):
            readings.add(datetime.datetime.strptime(words, form).date())
    if len(readings) == 1:
        return readings.pop()
    if written:
        cause = "could have the day or the month first" if readings else "is not a date"
        doubts.append(f"{place}: {written!r} {cause}, so it is left out; write it like 2024-06-14")
    return None
