"""What a row says of its whole team or game."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from t2tlib.data.text import tidy
from t2tlib.domains.basketball.box_scores import cells
from t2tlib.domains.basketball.box_scores.columns import Columns
from t2tlib.domains.basketball.box_scores.headings import TEAM_FIELDS
from t2tlib.domains.basketball.franchises import team_key
from t2tlib.domains.basketball.schema import TEAM_STATISTICS
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.cells import flag, identifier, parse_number
from t2tlib.io.sheets import heading_key

Facts = dict[str, Any]

NAMED = ("opponent", "home team", "away team", "winner", "loser")
"""The facts whose value is another `Naming`."""
_MATCHUP = re.compile(r"(?:(.*?) )??(@|vs\.|vs(?= )|at(?= )) ?(.+)", re.IGNORECASE)

_COUNTS = (
    *TEAM_STATISTICS,
    *(f"{whose} points" for whose in ("opponent", "home", "away", "winner", "loser")),
)
_NAMES = (
    *(*TEAM_FIELDS, "team id", "opponent", "opponent full name", "opponent city", "opponent code"),
    *("matchup", "home", "away", "winner", "loser", "game"),
)
_FIELDS = (
    *(*_NAMES, *_COUNTS, "home id", "away id", "neutral", "site", "result", "won", "record", "summary"),
    *("date", "in utc", "status", "overtime"),
)
_SITES = {"h": True, "home": True, "a": False, "away": False, "r": False, "road": False, "@": False}
_NEUTRAL = frozenset({"neutral", "neutral site", "neutral court"})


class Naming(NamedTuple):
    """All that one row calls a team."""

    name: str = ""
    city: str = ""
    code: str = ""
    other_name: str = ""

    @property
    def keys(self) -> list[str]:
        whole = self.name and self.city and f"{self.city} {self.name}"
        return [team_key(part) for part in (whole, self.name, self.other_name, self.code) if part]

    def __str__(self) -> str:
        return self.name or self.code


def looks_like_code(text: str) -> bool:
    return len(text) <= 4 and text.isupper()


def _naming(names: list[str], city: str, code: str) -> Naming:
    names = [name for name in names if name]
    if len(names) > 1 and looks_like_code(names[0]):
        code, names = code or names[0], names[1:]
    if not names and not code:
        return Naming(city)
    return Naming(next(iter(names), ""), city, code, names[-1] if len(names) > 1 else "")


class FactReader:
    """Most rows repeat what the others of their team say, so each distinct set of cells is read once."""

    def __init__(self, columns: Columns) -> None:
        self._columns = {field: columns[field] for field in _FIELDS if field in columns}
        self._rows = list(zip(*(column.texts for column in self._columns.values()), strict=True))
        self._known: dict[tuple[str, ...], Facts] = {}
        marks = {text.upper() for text in set(columns["home"].texts)} if "home" in columns else set()
        # basketball-reference marks visitors with @ and a neutral court with N, which elsewhere means no.
        heading = heading_key(columns["home"].heading) if "home" in columns else "home"
        has_signs = not marks.isdisjoint("@HA") or heading in ("", "ha", "homeaway")
        self._neutral = _NEUTRAL | {"n"} if has_signs and "Y" not in marks else _NEUTRAL
        opponents = set(columns["opponent"].texts) if "opponent" in columns else ()
        self._marks_venue = not columns.keys().isdisjoint({"home", "away", "matchup"}) or any(
            _MATCHUP.fullmatch(text[: limits.NAME.most]) for text in opponents
        )

    def read(self, row: int) -> Facts:
        if (key := self._rows[row]) not in self._known:
            self._known[key] = _stated(self._facts(row, dict(zip(self._columns, key, strict=True))))
        return self._known[key]

    def read_names(self, row: int) -> Facts:
        """Which game a row belongs to, although another of its cells is faulty."""
        given = dict(zip(self._columns, self._rows[row], strict=True))
        texts = {field: tidy(given.get(field, "")[: limits.NAME.most]) for field in _NAMES}
        return _stated([*_teams(texts), ("game", identifier(texts["game"]))])

    def _facts(self, row: int, given: dict[str, str]) -> Iterator[tuple[str, Any]]:
        """A fact may come twice, and the later value holds."""
        for field in _NAMES:
            if len(given.get(field, "")) > limits.NAME.most:
                raise limits.NAME.refusal(self._columns[field].place(row))
        texts = dict.fromkeys(_FIELDS, "") | given | {f: tidy(given[f]) for f in _NAMES if f in given}
        yield from _teams(texts)
        yield from self._venue(texts)
        yield "game", identifier(texts["game"])
        yield "time", cells.time_of_day(texts["date"])
        yield "in utc", texts["in utc"]
        if identifier(texts["status"]) in ("1", "2"):  # the NBA's codes for a game to come or under way
            raise InputError(f"{self._columns['status'].place(row)}: the game is not over")
        is_marked = flag(texts["overtime"]) or (parse_number(texts["overtime"]) or 0) > 0
        yield "overtime", is_marked or cells.names_overtime(f"{texts['overtime']} {texts['result']}") or None
        yield "summary", texts["summary"]
        won, score = cells.result(texts["result"])
        yield "won", flag(texts["won"]) if won is None else won
        yield from zip(("TEAM-PTS", "opponent points"), score or (), strict=False)
        if texts["record"]:
            record = self._columns["record"].read(row, cells.pair)
            yield from zip(("TEAM-WINS", "TEAM-LOSSES"), record, strict=True)
        for field in filter(texts.get, _COUNTS):
            yield field, self._columns[field].read(row, cells.count)

    def _venue(self, texts: dict[str, str]) -> Iterator[tuple[str, Any]]:
        yield "has venues", self._marks_venue or None
        if flag(texts["neutral"]) or texts["site"].lower() in (*_NEUTRAL, "n"):
            yield "neutral", True
        if texts["site"].lower() in _SITES:
            yield "home", _SITES[texts["site"].lower()]
        for field in ("away", "home"):
            text, is_home = texts[field], field == "home"
            if texts["team id"] and texts[f"{field} id"]:
                is_that_team = identifier(texts["team id"]) == identifier(texts[f"{field} id"])
                yield "home", is_that_team == is_home
            if text.lower() in self._neutral:
                yield "neutral", True
            elif (said := cells.at_home(text)) is not None:
                yield "home", said if is_home or text == "@" else not said
            else:
                yield f"{field} team", Naming(text)


def _stated(facts: Iterable[tuple[str, Any]]) -> Facts:
    return {name: fact for name, fact in facts if fact not in (None, "", Naming())}


def _teams(texts: dict[str, str]) -> Iterator[tuple[str, Any]]:
    own = _naming(
        [texts["team"], texts["team name"], texts["team full name"]], texts["city"], texts["team code"]
    )
    other = _naming(
        [texts["opponent"], texts["opponent full name"]], texts["opponent city"], texts["opponent code"]
    )
    if match := _MATCHUP.fullmatch(texts["matchup"]):
        first, second, at_home = match[1] or "", match[3], cells.at_home(match[2])
        if team_key(second) in own.keys:  # both teams' rows may say "visitors @ hosts"
            first, second, at_home = second, first, not at_home
        if not own.code and (looks_like_code(first) or not own.name):
            own = own._replace(code=first)
        other = other if any(other) else Naming(second)
        yield "home", at_home
    if match := _MATCHUP.fullmatch(texts["opponent"]):
        other = other._replace(name=match[3])
        yield "home", cells.at_home(match[2])
    yield from {"team": own, "opponent": other}.items()
    yield from ((field, Naming(texts[field])) for field in ("winner", "loser"))
