"""The values in a box score's cells. A parser raises ValueError with what it expected."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain

from t2tlib.data.names import SUFFIXES, plain
from t2tlib.data.text import tidy
from t2tlib.domains.basketball.box_scores.columns import Columns, Errors
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS
from t2tlib.io.cells import flag, is_missing, parse_number, whole_number

Figures = dict[str, int]

_STATISTICS = ("seconds", *PLAYER_STATISTICS, "FG2M", "FG2A")
_ATTEMPTS = {"FGM": "FGA", "FG2M": "FG2A", "FG3M": "FG3A", "FTM": "FTA"}
_SAT_OUT = re.compile(
    r"did ?n.?.?t|dn[pd]\b|nwt\b|not with|inactive|(?:player )?suspended|injur|out$|rest$|coach",
    re.IGNORECASE,
)
_PAIR = re.compile(r"([0-9]{1,3}) ?(?:[-–/]|of|for) ?([0-9]{1,3})")
_MOST = 999
_MANY_FRACTIONS = 12  # so many decimals stay within .60 in one table of 500
_CLOCK = re.compile(r"(?:PT)?([0-9]{1,3})(?:\.0+)?[:M]([0-5]?[0-9]|60)(?:\.[0-9]+)?S?")
# A spreadsheet takes 34:12 for hours and minutes, and from 24:00 on it may show a day in January 1900.
_HOURS = re.compile(r"(?:1900-01-0([1-9]) )?([0-9]{1,3}):([0-5][0-9]):([0-5][0-9])(?:\.[0-9]+)?")
_HOME = {"home", "h", "vs", "vs.", "host", "hosts"}
_AWAY = {"away", "a", "@", "at", "road", "r", "v", "vis", "visitor", "visitors", "visiting", "guest"}
_TIME = re.compile(r"[T ]([0-9]{1,2}):([0-9]{2})(?::[0-9.]+)? ?([AP]M)?", re.IGNORECASE)
OVERTIME = re.compile(r"(?<![a-z])(?:ot|overtime)(?![a-z])", re.IGNORECASE)
_RESULT = re.compile(
    r"(?:(w|l)(?:in|on|oss|ost)?\b)?[ ,(]*(?:([0-9]{1,3}) ?[-–:] ?([0-9]{1,3})\b)?", re.IGNORECASE
)


def read_figures(columns: Columns, errors: Errors) -> list[Figures]:
    """Each row's statistics, and none for a player who sat out."""
    own, faulty = {field: columns[field] for field in _STATISTICS if field in columns}, Errors()
    parts = (column.parsed(_reader(field, column.texts), faulty) for field, column in own.items())
    figures = [dict(chain.from_iterable(filter(None, row))) for row in zip(*parts, strict=True)]
    for row, error in faulty.items():
        if any(_SAT_OUT.match(column.texts[row]) for column in own.values()):
            figures[row] = {}
        else:
            errors.setdefault(row, error)
    for row in _said_to_sit_out(columns):
        figures[row] = figures[row] if any(figures[row].values()) else {}
    return figures


def _reader(field: str, texts: Sequence[str]) -> Callable[[str], list[tuple[str, int]]]:
    """From a cell to its figures. How the cell is meant may depend on the rest of its column."""
    read: Callable[[str], int] = count
    if field == "seconds":
        field, read = "MIN", _minutes_of_seconds
    elif field == "MIN":
        # A spreadsheet may have turned the minutes into hours. Nobody plays for two hours.
        shifted = any(clock[1] or int(clock[2]) > 1 for clock in map(_HOURS.fullmatch, set(texts)) if clock)
        read = partial(_minutes, shifted=shifted, dotted=_is_dotted(texts))
    elif field.endswith("_PCT"):
        in_fractions = all((_decimal(text) or 0) <= 1 for text in set(texts) if not text.endswith("%"))
        read = partial(_percentage, in_fractions=in_fractions)

    def reader(text: str) -> list[tuple[str, int]]:
        if field in _ATTEMPTS and _PAIR.fullmatch(text):
            return list(zip((field, _ATTEMPTS[field]), pair(text), strict=True))
        return [(field, read(text))]

    return reader


def _said_to_sit_out(columns: Columns) -> Iterator[int]:
    """Many exports give such a player zeros, and say in another column that he or she did not play."""
    signs: dict[str, Callable[[str], object]] = {"sat out": flag, "comment": _SAT_OUT.match}
    for field in ("MIN", "seconds"):
        if any(texts := set(columns.texts(field))):
            # Among whole minutes, 0 may stand for a few seconds on court.
            is_exact = field == "seconds" or any(re.search(r"[.,:].*[^0.,:S]", text) for text in texts)
            signs[field] = re.compile("[0.,:PTMS]*" if is_exact else "").fullmatch
    for field, sign in signs.items():
        yield from (row for row, says in enumerate(map(cache(sign), columns.texts(field))) if says)


def rounded(number: float) -> int:
    """Half goes up, as in RotoWire's tables."""
    return math.floor(number + 0.5 + 1e-9)


def count(text: str) -> int:
    if (number := whole_number(text, _MOST)) is None:
        raise ValueError(f"a whole number from 0 to {_MOST}")
    return number


def _minutes(text: str, shifted: bool, dotted: bool) -> int:
    """From "34", "34.2", "34:12" or "0:34:12"; also "34:12:00" if `shifted`, and "34.12" if `dotted`."""
    number = _decimal(text)
    if dotted and number is not None:
        number = _with_seconds(number)
    elif clock := _CLOCK.fullmatch(text):
        number = int(clock[1]) + int(clock[2]) / 60
    elif clock := _HOURS.fullmatch(text):
        number = 24 * int(clock[1] or 0) + int(clock[2]) + int(clock[3]) / 60 + int(clock[4]) / 3600
        number *= 1 if shifted else 60
    if number is None or not 0 <= number <= _MOST:
        raise ValueError("minutes like 34 or 34:12")
    return rounded(number)


def _minutes_of_seconds(text: str) -> int:
    number = parse_number(text)
    if number is None or not 0 <= number <= 60 * _MOST:
        raise ValueError("a number of seconds")
    return rounded(number / 60)


def _is_dotted(column: Sequence[str]) -> bool:
    """Whether 37.38 is 37:38: no fraction is above .60, and there are many or the minutes then add up."""
    numbers = [number for number in map(cache(_decimal), column) if number is not None]
    fractions = {round(100 * (number % 1), 6) for number in set(numbers)} - {0}
    if not fractions or not all(part.is_integer() and part <= 60 for part in fractions):
        return False
    # Five players are on court, so whole games add up to a multiple of five minutes.
    as_clock, as_decimal = (abs(math.remainder(sum(n), 5)) for n in (map(_with_seconds, numbers), numbers))
    return len(fractions) >= _MANY_FRACTIONS or as_clock < min(as_decimal, 0.25)


def _with_seconds(number: float) -> float:
    return number // 1 + number % 1 * 100 / 60


def _decimal(text: str) -> float | None:
    return parse_number(text, "," if "," in text else ".")


def _percentage(text: str, in_fractions: bool) -> int:
    number = _decimal(text.removesuffix("%"))
    if number is not None and in_fractions and not text.endswith("%"):
        number *= 100
    if number is None or not 0 <= number <= 100:
        raise ValueError("a percentage like .456 or 45.6")
    return rounded(number)


def pair(text: str) -> tuple[int, int]:
    if not (match := _PAIR.fullmatch(text.strip("()"))):
        raise ValueError("two numbers like 33-48")
    return int(match[1]), int(match[2])


def at_home(text: str) -> bool | None:
    """None if `text` is not a word for home or away. It may then be the name of a team."""
    return True if text.lower() in _HOME else False if text.lower() in _AWAY else flag(text)


def time_of_day(text: str) -> int | None:
    """The minutes since midnight, if a date's cell also holds a time."""
    if not (time := _TIME.search(text)):
        return None
    hour = int(time[1]) % 12 + 12 * (time[3].upper() == "PM") if time[3] else int(time[1])
    return 60 * hour + int(time[2])


def started(text: str) -> bool:
    if flag(text) is False or text.lower() in ("bench", "reserve", "sub") or _SAT_OUT.match(text):
        return False
    if flag(text) or text.lower() in ("starter", "start", "started", "s") or position(text):
        return True
    raise ValueError("1 or 0, or yes or no")


def position(text: str) -> str | None:
    """RotoWire's G, F or C, from "PG", "F-C" or "Center"."""
    match = re.fullmatch(r"[PS]?([GFC])(?:[-/].*)?|(?:\w+ )?([GFC])(?:UARD|ORWARD|ENTER|ENTRE)", text.upper())
    return (match[1] or match[2]) if match else None


def result(text: str) -> tuple[bool | None, tuple[int, int] | None]:
    """Whether the team won, and its points and the opponent's, as far as "W" or "L 109-120" tells."""
    match = _RESULT.match(text)
    if not match or not match[1]:
        return None, None  # a bare score does not show whose points come first
    won = match[1].upper() == "W"
    if not match[2]:
        return won, None
    own, other = sorted((int(match[2]), int(match[3])), reverse=won)
    return won, (own, other)


def overtime(text: str) -> bool:
    """From yes, a number of periods or points, or "Final/2OT"."""
    return bool(flag(text) or (parse_number(text) or 0) > 0 or OVERTIME.search(text))


def player_name(text: str) -> str:
    """Without basketball-reference's id and Hall of Fame star, and with "Oak, Remy" turned round."""
    name = tidy(text.partition("\\")[0]).replace("’", "'").strip("* ")
    surname, comma, first = (part.strip() for part in name.partition(","))
    if comma and "," not in first and plain(first).casefold() not in SUFFIXES:
        name = f"{first} {surname}".strip()
    return "" if is_missing(name) else name
