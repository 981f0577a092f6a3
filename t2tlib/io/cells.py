"""What the text of a cell means in any table or JSON file: nothing, a number, yes or no, or an id."""

import math
import re
from collections.abc import Iterable

NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,' \xa0\u202f])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
_EITHER_WAY = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_MISSING = frozenset(
    {"", "-", "--", "–", "—", "n/a", "#n/a", "na", "<na>", "nan", "null", "none", "\\n", "#div/0!"}
)
_ALSO_WORDS = frozenset({"none", "na"})
_YES = frozenset("1 1.0 1,0 true t yes y x * ✓ ja waar wahr vrai oui si sí verdadero".split())  # noqa: SIM905
_NO = frozenset("0 0.0 0,0 false f no n nee nein onwaar falsch faux non falso".split())  # noqa: SIM905


def is_missing(text: str) -> bool:
    """Whether a cell is empty, or holds a word for that: N/A, null, NaN, a dash."""
    return text.lower() in _MISSING


def is_missing_word(text: str) -> bool:
    """Like `is_missing`, where a name or a word is expected, which may well be Na or none."""
    return is_missing(text) and text.lower() not in _ALSO_WORDS


def parse_number(text: str, decimal_mark: str | None = None) -> float | None:
    """The finite number in "3.5", "3,5", ".456" or "1 234,5", or None.

    "1,234" can be read two ways, so it is None unless `decimal_mark` settles it. "1.234" is a decimal unless
    the mark is a comma.
    """
    text = text.strip().removeprefix("'").replace("\N{MINUS SIGN}", "-")
    if _EITHER_WAY.fullmatch(text):
        if decimal_mark is None and "," in text:
            return None
        text = text.replace("." if decimal_mark == "," else ",", "")
    elif grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    text = text.replace(",", ".")
    return float(text) if NUMBER.fullmatch(text) and math.isfinite(float(text)) else None


def whole_number(text: str, most: int) -> int | None:
    """The number in "7" or "7.0", if it is from 0 to `most`."""
    number = parse_number(text)
    return int(number) if number is not None and number.is_integer() and 0 <= number <= most else None


def decimal_marks(column: Iterable[str]) -> set[str]:
    """Those of the numbers that leave no doubt."""
    return {
        max(".,", key=text.rfind)
        for text in set(column)
        if text.count(".") == 1 or text.count(",") == 1
        if not _EITHER_WAY.fullmatch(text) and parse_number(text) is not None
    }


def flag(text: str) -> bool | None:
    """None if `text` is not a word for yes or no."""
    return True if text.lower() in _YES else False if text.lower() in _NO else None


def identifier(text: str) -> str:
    """Equal for 0022300061 and 22300061.0, which a spreadsheet and pandas make of it."""
    return digits[1] if (digits := re.fullmatch(r"'?0{0,9}([0-9]{1,20})(?:[.,]0+)?", text)) else text
