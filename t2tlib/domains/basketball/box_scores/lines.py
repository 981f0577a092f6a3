"""From the rows of a table to lines of a box score."""

import dataclasses
import datetime
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, TypeVar

from t2tlib.data.text import tidy
from t2tlib.domains.basketball.box_scores import cells
from t2tlib.domains.basketball.box_scores.headings import find_columns
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS, TEAM_STATISTICS
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.dates import read_dates
from t2tlib.io.sheets import Sheet, heading_key, is_missing

T = TypeVar("T")

STARTER = "S"
"""The `START_POSITION` of a starter whose position the table does not give."""

_STATISTICS = (*PLAYER_STATISTICS, "FG2M", "FG2A")
_ATTEMPTS = {"FGM": "FGA", "FG2M": "FG2A", "FG3M": "FG3A", "FTM": "FTA"}
_TOTALS = re.compile(r"(?:(?:team|school|game|grand) ?)?totals?:?", re.IGNORECASE)
_NO_PLAYER = frozenset({"team", "teamrebounds", "starters", "reserves", "bench"})
_VENUE_AND_OPPONENT = re.compile(r"(?:.*? )??(@|vs\.|vs(?= )|at(?= )) ?(.+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Line:
    """One row: a player's figures or, without a name, the team's totals."""

    sheet: Sheet = dataclasses.field(compare=False)
    row: int = dataclasses.field(compare=False)
    date: datetime.date
    team: str
    player: str | None
    start: str | None
    figures: dict[str, int]
    facts: dict[str, Any]
    """What the row says of its whole team or game: "home", "opponent", "won", "TEAM-PTS" and so on."""

    @property
    def place(self) -> str:
        return self.sheet.place(self.row)


def read_lines(sheet: Sheet) -> list[Line]:
    columns = find_columns(sheet)
    table = _Table(sheet, columns)
    if not table.names:
        return []
    dates = read_dates(table.filled("date"), lambda row: table.sheet.place(row, columns["date"]))
    teams, starts = table.filled("team"), table.starts()
    return [
        Line(table.sheet, row, dates[row], teams[row], name, starts[row], figures, table.facts(row))
        for row, (name, figures) in enumerate(zip(table.names, table.figures(), strict=True))
    ]


class _Table:
    """The rows that hold a player or totals, without repeated headings, remarks and dividers."""

    def __init__(self, sheet: Sheet, columns: dict[str, int]) -> None:
        self.sheet, self.columns = sheet, columns
        self.names: list[str | None] = []
        self._reserves_from: set[int] = set()
        kept: list[int] = []
        for row in range(len(sheet.rows)):
            name = self._name(row)
            if heading_key(name) in ("reserves", "bench"):
                self._reserves_from.add(len(kept))
            if self._is_line(row, name):
                kept.append(row)
                self.names.append(None if _TOTALS.fullmatch(name) else name)
        rows, lines = [sheet.rows[row] for row in kept], [sheet.lines[row] for row in kept]
        self.sheet = dataclasses.replace(sheet, rows=rows, lines=lines)

    def text(self, row: int, field: str) -> str:
        text = self.sheet.rows[row][self.columns[field]] if field in self.columns else ""
        return "" if is_missing(text) else text

    def value(self, row: int, field: str, read: Callable[[str], T]) -> T:
        try:
            return read(self.text(row, field))
        except ValueError as expected:
            column = self.columns[field]
            raise InputError(
                f"{self.sheet.place(row, column)}: expected {expected} under {self.sheet.header[column]!r}, "
                f"found {self.text(row, field)[:40]!r}"
            ) from None

    def _name(self, row: int) -> str:
        whole = self.text(row, "player") or f"{self.text(row, 'first name')} {self.text(row, 'surname')}"
        if len(whole) > limits.NAME.most and self.text(row, "team"):
            raise limits.NAME.refusal(self.sheet.place(row))
        return cells.player_name(whole)

    def _is_line(self, row: int, name: str) -> bool:
        scoring = "PTS" if "PTS" in self.columns else "FGM"
        points = self.text(row, scoring)
        if (
            heading_key(name) in _NO_PLAYER
            or points.lower() == self.sheet.header[self.columns[scoring]].lower()
        ):
            return False
        if name and not _TOTALS.fullmatch(name):
            return sum(map(bool, self.sheet.rows[row])) > 1  # a cell on its own is a remark
        if name:
            return bool(self.text(row, "team")) or self._follows_its_team(row)
        if points and self.text(row, "team") and self.text(row, "date"):
            raise InputError(
                f"{self.sheet.place(row)}: the player has no name; call a row of totals 'Totals'"
            )
        return False

    def _follows_its_team(self, row: int) -> bool:
        """Whether totals without a team belong to the team above. A lone last row sums the table."""
        return row + 1 < len(self.sheet.rows) or None in self.names

    def filled(self, field: str) -> list[str]:
        """A column in which an empty cell repeats the one above: in totals, or if cells were merged."""
        texts = [tidy(self.text(row, field)) for row in range(len(self.names))]
        is_merged = texts.count("") * 2 >= len(texts)
        for row, text in enumerate(texts):
            if not text and row and (is_merged or self.names[row] is None):
                texts[row] = texts[row - 1]
            elif not text:
                raise InputError(f"{self.sheet.place(row, self.columns[field])}: the {field} is missing")
        return texts

    def figures(self) -> Iterator[dict[str, int]]:
        readers = {field: cache(self._reader(field)) for field in _STATISTICS if field in self.columns}
        sat_out = cache(cells.SAT_OUT.match)
        for row in range(len(self.names)):
            figures: dict[str, int] = {}
            texts = {field: text for field in readers if (text := self.text(row, field))}
            if not any(map(sat_out, texts.values())):
                for field in texts:
                    figures |= self.value(row, field, readers[field])
            yield figures

    def _reader(self, field: str) -> Callable[[str], dict[str, int]]:
        column = set(self.sheet.column(self.columns[field]))
        read: Callable[[str], int] = cells.count
        if field == "MIN":
            read = partial(cells.minutes, shifted=cells.is_shifted(column))
        elif field.endswith("_PCT"):
            read = partial(cells.percentage, in_fractions=cells.is_in_fractions(column))

        def reader(text: str) -> dict[str, int]:
            if field in _ATTEMPTS and cells.PAIR.fullmatch(text):
                return dict(zip((field, _ATTEMPTS[field]), cells.pair(text), strict=True))
            return {field: read(text)}

        return reader

    def starts(self) -> list[str | None]:
        """Each row's `START_POSITION`. A table headed "Starters" lists them above a row "Reserves"."""
        heading = self.sheet.header[self.columns["player"]] if "player" in self.columns else ""
        is_divided = heading_key(heading) == "starters" and bool(self._reserves_from)
        sides = list(zip(self.filled("date"), self.filled("team"), strict=True))
        starts: list[str | None] = []
        on_bench = False
        for row, side in enumerate(sides):
            on_bench = row in self._reserves_from or (on_bench and side == sides[row - 1])
            if self.text(row, "starter"):
                started = self.value(row, "starter", cells.started)
            else:
                started = bool(self.text(row, "START_POSITION")) or (is_divided and not on_bench)
            given = self.text(row, "START_POSITION") or self.text(row, "position")
            starts.append((cells.position(given) or STARTER) if started else None)
        return starts

    def facts(self, row: int) -> dict[str, Any]:
        facts: dict[str, Any] = {
            field: self.text(row, field) for field in ("opponent", "city", "game", "summary")
        }
        for field in ("matchup", "opponent"):
            text = self.text(row, field)[: limits.NAME.most]
            if match := _VENUE_AND_OPPONENT.fullmatch(text):
                facts |= {"home": cells.at_home(match[1]), "opponent": match[2]}
        for field in ("away", "home"):
            if text := self.text(row, field):
                flag = cells.at_home(text)
                if flag is None:
                    facts[f"{field} team"] = text
                else:
                    facts["home"] = flag if field == "home" or text == "@" else not flag
        facts["won"], score = cells.result(self.text(row, "result"))
        if score:
            facts["TEAM-PTS"], facts["opponent points"] = score
        if self.text(row, "record"):
            facts["TEAM-WINS"], facts["TEAM-LOSSES"] = self.value(row, "record", cells.pair)
        for field in (*TEAM_STATISTICS, "opponent points"):
            if field in self.columns and self.text(row, field):
                facts[field] = self.value(row, field, cells.count)
        return {field: fact for field, fact in facts.items() if fact not in (None, "")}
