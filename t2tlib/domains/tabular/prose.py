"""Reads prose about a dated table as terms, and finds the entity and the column that a term is about.

E stands for an entity, C for a column, D for a date, N for a number and O for an ordinal. Other words are in
lower case. So a rule can be a regular expression, such as "from N in D ", with a space after each term.
"""

import calendar
import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from t2tlib.data.game import Game
from t2tlib.data.text import NUMBER_WORDS, ORDINALS, figure, tokenise
from t2tlib.domains.tabular import periods
from t2tlib.domains.tabular.commentary import spoken
from t2tlib.domains.tabular.layout import Description
from t2tlib.io.dates import readings

_UP = "rose rise rises risen rising up grew grown climbed increase increased gain gained jumped surged higher"
_DOWN = (
    "fell fall falls fallen falling down shrank drop dropped decline declined decreased slipped slid lower"
)
SIGNS = {
    word: sign for sign, words in enumerate((_DOWN, "unchanged flat", _UP), -1) for word in words.split()
}
WAY = f"(?:{'|'.join(SIGNS)}) "
UNIT = "(day|week|month|quarter|year)"
VERSUS = "(?:overtook|ahead of|behind|above|below|than) "

_SCALES = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_PLACES = {word: place for place, word in ORDINALS.items()}
_COUNTS = {word: count for count, spelt in enumerate(NUMBER_WORDS) for word in (spelt, str(count))}
_MONTH = f"(?:{'|'.join(name[:3] for name in calendar.month_name[1:]).lower()})[a-z.]{{0,6}}"
_DATE = re.compile(
    rf"(?:\d{{4}}(?: - \d\d){{1,2}}|(?:\d\d? {_MONTH} |{_MONTH} (?:\d\d? , )?|q[1-4] )?\d{{4}}) "
)
_AGO = re.compile(
    rf"(?:(a|the|{'|'.join(_COUNTS)}) {UNIT}s? (?:earlier|before|ago)|(?:last|previous) {UNIT}) "
)

_Found = tuple[int, str, Any]
"""How many tokens make a term, its word and its value."""


class Term(NamedTuple):
    word: str
    start: int
    end: int
    value: Any = None
    """An entity's name, a column, a number, or a date's first and last day; None for the last date."""


class Glossary:
    """The names and years that texts about a table may use."""

    def __init__(self, domain: Description, games: Sequence[Game]) -> None:
        self.period, self.years = domain.period, {str(game.date.year) for game in games}
        names = {row.entity for game in games for row in game.rows}
        self.entities = {(*tokenise(name[0].upper() + name[1:]),): name for name in names if len(name) > 1}
        self.entities |= {(*tokenise(name),): name for name in names}
        stopped = {(*tokenise(f"{name}."),): name for name in names}  # "A.B." ends in no token of its own
        self.entities = {key: name for key, name in stopped.items() if key[-1] != "."} | self.entities
        self.columns = {
            (*tokenise(n.casefold()),): c for c in domain.tables[0].numbers for n in (c, spoken(c))
        }
        self.longest = max(map(len, [*self.entities, *self.columns]))

    def terms(self, parts: Sequence[tuple[int, str]], today: datetime.date) -> Iterator[Term]:
        """`parts` are tokens, each with the place of its word."""
        tokens, words, at = [part for _, part in parts], [part.casefold() for _, part in parts], 0
        while at < len(parts):
            size, word, value = (
                self._date(words, at, today) or self._name(tokens, words, at) or _word(words, at)
            )
            if word not in ("$", "€", "£", "minus"):
                yield Term(word, parts[at][0], parts[at + size - 1][0] + 1, value)
            at += size
            is_stopped = word == "E" and tokens[at - 1].endswith(".")
            if is_stopped and (not value.endswith(".") or "".join(tokens[at : at + 1])[:1].isupper()):
                yield Term(".", 0, 0)

    def _name(self, tokens: list[str], words: list[str], at: int) -> _Found | None:
        for end in range(min(at + self.longest, len(tokens)), at, -1):
            if entity := self.entities.get((*tokens[at:end],)):
                return end - at, "E", entity
            if column := self.columns.get((*words[at:end],)):
                return end - at, "C", column
        return None

    def _date(self, words: list[str], at: int, today: datetime.date) -> _Found | None:
        before, ahead = "".join(words[at - 1 : at]), " ".join(words[at : at + 5]) + " "
        if found := _DATE.match(ahead):
            named, first = periods.completed(found[0].strip().replace(" - ", "-"))
            is_base = before == "on" or (before == "from" and not re.match("(?:to|in|on|a) ", ahead[5:]))
            is_date = (
                named != "year"
                or (is_base and words[at] in self.years)
                or before in ("in", "since", "least", "during")
            )
            if is_date and (date := readings(first).get("any")):
                return found[0].count(" "), "D", periods.span(date, named)
        if found := _AGO.match(ahead):
            back, unit = _COUNTS.get(found[1], 1), found[2] or found[3]
            if unit == "day" and back == 1 and found[1] != "a":  # for a market, the last on which it was open
                return found[0].count(" "), "D", None
            if unit == "year" and self.period != "day":
                unit, back = self.period, back * 12 // periods.MONTHS[self.period]
            elif unit == "week":
                unit, back = "day", 7 * back
            with suppress(ValueError, OverflowError):  # before the year 1
                return found[0].count(" "), "D", periods.span(today, unit, back)
        return None


def _word(words: list[str], at: int) -> _Found:
    word, following = words[at], "".join(words[at + 1 : at + 2])
    if word in _PLACES or re.fullmatch(r"\d{1,4}(?:st|nd|rd|th)", word):
        return 1, "O", _PLACES.get(word) or int(word[:-2])
    if (number := figure(word)) is None:
        return 1, "%" if word == "percent" else word, None
    number = -number if words[at - 1 : at] == ["minus"] else number
    return (2, "N", number.scaleb(_SCALES[following])) if following in _SCALES else (1, "N", number)


class Sentence:
    """`subject` is the entity that was last spoken of."""

    def __init__(self, terms: Sequence[Term], subject: str | None) -> None:
        self.terms, self.words, self.subject = terms, [term.word for term in terms], subject

    def before(self, at: int, pattern: str) -> int | None:
        """The place of the first term that `pattern` matches, right before `at`."""
        found = re.search(f" (?:{pattern})$", " ".join(["", *self.words[max(at - 9, 0) : at], ""]))
        return at + 1 - found[0].count(" ") if found else None

    def after(self, at: int, pattern: str) -> int | None:
        """The place of the last term that `pattern` matches, right after `at`."""
        found = re.match(pattern, " ".join([*self.words[at + 1 : at + 30], ""]))
        return at + found[0].count(" ") if found else None

    def follows(self, at: int, pattern: str) -> bool:
        return self.before(at, pattern) is not None

    def entity(self, at: int) -> str | None:
        """One that is only compared with has no claim but what stands right behind it."""
        near = self.after(at, "(?:% )?(?:for|at|of) E " if self.words[at] == "N" else "C belonged to E ")
        near = near or self.before(at, r"E (?:'s |' |at |\( )(?:C (?:of )?)?")
        subjects = [i for i, word in enumerate(self.words) if word == "E" and not self.follows(i, VERSUS)]
        later = subjects if {"it", "its"}.isdisjoint(self.words[:at]) else []
        return self._nearest(at, near, [i for i in subjects if i < at] or later) or self.subject

    def column(self, at: int) -> str | None:
        near = self.after(at, f"(?:% |percentage )?(?:{WAY})?(?:in |of )?C ")
        return self._nearest(at, near, [i for i, word in enumerate(self.words) if word == "C"])

    def _nearest(self, at: int, near: int | None, places: list[int]) -> str | None:
        """The value at `near`, or else at the last of `places` before `at`, or else at their first."""
        places = [near] if near is not None else [i for i in places if i < at][-1:] or places
        return self.terms[places[0]].value if places else None
