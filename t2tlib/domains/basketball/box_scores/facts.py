"""What a row says of its whole team or game."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from t2tlib.data.text import tidy
from t2tlib.domains.basketball.box_scores import cells
from t2tlib.domains.basketball.box_scores.columns import Columns, Errors
from t2tlib.domains.basketball.box_scores.headings import TEAM_FIELDS
from t2tlib.domains.basketball.franchises import team_key
from t2tlib.domains.basketball.gaps import RECORD
from t2tlib.domains.basketball.schema import TEAM_STATISTICS
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.cells import flag, identifier
from t2tlib.io.sheets import heading_key

Facts = dict[str, Any]

NAMED = ("opponent", "home team", "away team", "winner", "loser")
"""The facts whose value is another `Naming`."""
_MATCHUP = re.compile(r"(?:(.*?) )??(@|vs\.|vs(?= )|at(?= )) ?(.+)", re.IGNORECASE)

_POINTS = tuple(f"{whose} points" for whose in ("opponent", "home", "away", "winner", "loser"))
_NAMES = (
    *(*TEAM_FIELDS, "team id", "opponent", "opponent full name", "opponent city", "opponent code"),
    *("matchup", "home", "away", "winner", "loser", "game", "home id", "away id", "site"),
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


def _naming(city: str, code: str, *given: str) -> Naming:
    names = list(filter(None, given))
    if len(names) > 1 and looks_like_code(names[0]):
        code, names = code or names[0], names[1:]
    if not names and not code:
        return Naming(city)
    return Naming(next(iter(names), ""), city, code, names[-1] if len(names) > 1 else "")


def read_facts(columns: Columns, errors: Errors) -> list[Facts]:
    """Most rows repeat what the others of their team say, so equal cells are read once and share a result."""
    parsers: dict[str, Callable[[str], object]] = {"status": _require_over, "record": cells.pair}
    parsers |= dict.fromkeys(_NAMES, _name) | dict.fromkeys((*TEAM_STATISTICS, *_POINTS), cells.count)
    parsers |= {"date": cells.time_of_day, "overtime": cells.overtime, "neutral": flag, "won": flag}
    parsers |= dict.fromkeys(("result", "summary", "in utc"), str)
    values = {field: columns[field].parsed(parsers[field], errors) for field in parsers if field in columns}
    marks = set(map(str.upper, set(columns.texts("home"))))
    # basketball-reference marks visitors with @ and a neutral court with N, which elsewhere means no.
    heading = heading_key(columns["home"].heading) if "home" in columns else "home"
    has_signs = not marks.isdisjoint("@HA") or heading in ("", "ha", "homeaway")
    neutral = _NEUTRAL | {"n"} if has_signs and "Y" not in marks else _NEUTRAL
    opponents = (text[: limits.NAME.most] for text in set(columns.texts("opponent")))
    has_venues = columns.has("home", "away", "matchup") or any(map(_MATCHUP.fullmatch, opponents)) or None

    @cache
    def facts(*row: Any) -> Facts:
        """A fact may come twice, and the later value holds."""
        given = defaultdict(str, (cell for cell in zip(values, row, strict=True) if cell[1] is not None))
        found = chain(_teams(given), _venue(given, neutral), _outcome(given), [("has venues", has_venues)])
        return {name: fact for name, fact in found if fact not in (None, "", Naming())}

    return list(map(facts, *values.values()))


def _name(text: str) -> str:
    limits.NAME.check(len(text), "too long")
    return tidy(text)


def _require_over(status: str) -> None:
    if identifier(status) in ("1", "2"):  # the NBA's codes for a game to come or under way
        raise InputError("the game is not over")


def _outcome(given: Facts) -> Iterator[tuple[str, Any]]:
    won, score = cells.result(given["result"])
    yield from {"game": identifier(given["game"]), "time": given["date"], "won": given["won"]}.items()
    yield "won", won
    yield "overtime", given["overtime"] or bool(cells.OVERTIME.search(given["result"])) or None
    yield from zip(("TEAM-PTS", "opponent points"), score or (), strict=False)
    yield from zip(RECORD, given["record"], strict=False)
    yield from ((field, given[field]) for field in ("summary", "in utc", *TEAM_STATISTICS, *_POINTS))


def _venue(given: Facts, neutral: frozenset[str]) -> Iterator[tuple[str, Any]]:
    if given["neutral"] or given["site"].lower() in (*_NEUTRAL, "n"):
        yield "neutral", True
    yield "home", _SITES.get(given["site"].lower())
    for field in ("away", "home"):
        text, is_home = given[field], field == "home"
        if given["team id"] and given[f"{field} id"]:
            yield "home", (identifier(given["team id"]) == identifier(given[f"{field} id"])) == is_home
        if text.lower() in neutral:
            yield "neutral", True
        elif (said := cells.at_home(text)) is not None:
            yield "home", said if is_home or text == "@" else not said
        else:
            yield f"{field} team", Naming(text)


def _teams(texts: Facts) -> Iterator[tuple[str, Any]]:
    own = _naming(*(texts[field] for field in ("city", "team code", "team", "team name", "team full name")))
    other = _naming(*(texts[f"opponent{part}"] for part in (" city", " code", "", " full name")))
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
