"""A table of games beside the box scores, which adds dates, hosts and scores by the game's id.

It has one row a game, as in Kaggle's `games.csv`, or one for each team, as in nba_api's logs of teams.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from t2tlib.domains.basketball.box_scores.columns import Column, Columns
from t2tlib.domains.basketball.box_scores.headings import VENUE_FIELDS
from t2tlib.domains.basketball.franchises import team_key
from t2tlib.io.cells import identifier

_Found = tuple[Columns, int]
_TEAM_KEYS = ("team id", "team code", "team", "team name", "team full name")
_ADDED = (
    *("date", "utc date", "neutral", "site", *VENUE_FIELDS, "home points", "away points"),
    *("status", "overtime", "TEAM-WINS", "TEAM-LOSSES"),
    *("team name", "result", "record", "TEAM-PTS", "summary", *(f"TEAM-PTS_QTR{n}" for n in (1, 2, 3, 4))),
)


def _keys(columns: Columns) -> Iterator[tuple[str, ...]]:
    """Each row's game, and then all that it calls its team."""
    return zip(*(columns[field].texts for field in ("game", *_TEAM_KEYS) if field in columns), strict=True)


class GamesTable:
    def __init__(self, tables: Iterable[Columns] = ()) -> None:
        self._rows: dict[tuple[str, str], list[_Found]] = defaultdict(list)
        self._fields: dict[str, str] = {}
        for table in tables:
            columns = ({"TEAM-PTS": table["PTS"]} if "PTS" in table else {}) | table
            self._fields |= {field: columns[field].heading for field in _ADDED if field in columns}
            for row, (game, *names) in enumerate(_keys(columns)):
                for name in names or [""]:
                    self._rows[identifier(game), _name_key(name)].append((columns, row))

    def joined(self, columns: Columns) -> Columns:
        """`columns` with those that it lacks. They are empty in the rows of a game that is not listed."""
        if "game" not in columns or not self._rows:
            return columns
        found = list(map(cache(self._find), _keys(columns)))
        filled = {field for field, column in columns.items() if field != "date" or any(column.texts)}
        has = {*filled, *(() if columns.keys().isdisjoint(VENUE_FIELDS) else VENUE_FIELDS)}
        lacking = [field for field in self._fields if field not in has and any(found)]
        return columns | {field: self._column(field, found, columns["game"]) for field in lacking}

    def _find(self, key: tuple[str, ...]) -> list[_Found]:
        game, *names = key
        wanted = ("", *map(_name_key, filter(None, names)))
        return [one for name in wanted for one in self._rows.get((identifier(game), name), ())]

    def _column(self, field: str, found: list[list[_Found]], ids: Column) -> Column:
        def origin(row: int) -> tuple[Column, int] | None:
            for columns, at in found[row]:
                if field in columns and columns[field].texts[at]:
                    return columns[field], at
            return None

        def place(row: int) -> str:
            return cell[0].place(cell[1]) if (cell := origin(row)) else ids.place(row)

        texts = [cell[0].texts[cell[1]] if cell else "" for cell in map(origin, range(len(found)))]
        return Column(self._fields[field], texts, place)


def _name_key(name: str) -> str:
    return team_key(identifier(name))
