"""From the rows of a table to lines of a box score."""

import dataclasses
import datetime
import re
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar

from t2tlib.data.game import UNDATED
from t2tlib.domains.basketball.assembly import STARTER
from t2tlib.domains.basketball.box_scores import cells
from t2tlib.domains.basketball.box_scores.columns import Column, Columns
from t2tlib.domains.basketball.box_scores.facts import FactReader, Facts, Naming
from t2tlib.domains.basketball.box_scores.figures import read_figures
from t2tlib.domains.basketball.box_scores.games_table import GamesTable
from t2tlib.domains.basketball.box_scores.headings import TEAM_FIELDS, require
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.cells import identifier
from t2tlib.io.dates import read_dates, readings
from t2tlib.io.reading_options import Faults
from t2tlib.io.sheets import Sheet, heading_key

T = TypeVar("T")

_TOTALS = re.compile(r"(?:.* |team|school|game|grand)?totals?:?|totals?:? .*", re.IGNORECASE)
_NO_PLAYER = frozenset({"team", "teamrebounds", "starters", "reserves", "bench"})
_ON_COURT = 5
_ID_SOURCES = {"athleteid": "espn:", "playeradditional": "bbref:"}


@dataclass(frozen=True, slots=True)
class Line:
    """One row: a player's figures or, without a name, the team's totals."""

    sheet: Sheet = dataclasses.field(compare=False)
    row: int = dataclasses.field(compare=False)
    date: datetime.date
    team: str
    player: str | None
    player_id: str
    start: str | None
    figures: dict[str, int]
    facts: dict[str, Any]
    """What the row says of its whole team or game: "home", "opponent", "won", "TEAM-PTS" and so on. With
    "fault", its game is to be left out."""

    @property
    def place(self) -> str:
        return self.sheet.place(self.row)


def on_date(date: datetime.date, game: str | None = None) -> str:
    """How a message names a game, after a team's name."""
    if date == UNDATED:
        return f"in game {game}" if game else "without a date"
    return f"on {date} (game {game})" if game else f"on {date}"


class PlayerRows:
    """The rows that hold a player or totals, without repeated headings, remarks and dividers."""

    def __init__(self, sheet: Sheet, columns: Columns, games: GamesTable, faults: Faults) -> None:
        require(sheet, columns)
        self.sheet, self.columns, self.faults = sheet, columns, faults
        self.names: list[str | None] = []
        self._reserves_from: set[int] = set()
        self._errors: dict[int, InputError] = {}
        kept = self._keep()
        if len(kept) < len(sheet.rows):
            rows, lines = [sheet.rows[row] for row in kept], [sheet.lines[row] for row in kept]
            self.sheet = dataclasses.replace(sheet, rows=rows, lines=lines)
            self.columns = {field: column.only(kept) for field, column in columns.items()}
        self._fill(TEAM_FIELDS)
        self._fill(self.columns.keys() & {"date", "utc date"} or {"game"})
        self.columns = games.joined(self.columns)
        self._take_utc_dates()

    def texts(self, field: str) -> Sequence[str]:
        return self.columns[field].texts if field in self.columns else [""] * len(self.sheet.rows)

    def _any_of(self, fields: Collection[str]) -> list[bool]:
        return list(map(any, zip(*map(self.texts, fields), strict=True)))

    def _keep(self) -> list[int]:
        scoring = self.columns["PTS" if "PTS" in self.columns else "FGM"]
        has_team = self._any_of((*TEAM_FIELDS, "matchup"))
        is_placed = self._any_of(("date", "utc date", "game"))
        named, kept = cache(_named), list[int]()
        for row, parts in enumerate(zip(*map(self.texts, ("player", "first name", "surname")), strict=True)):
            (name, key, is_total), points = named(*parts), scoring.texts[row]
            if len(name) > limits.NAME.most and has_team[row]:
                raise limits.NAME.refusal(self.sheet.place(row))
            if key in ("reserves", "bench"):
                self._reserves_from.add(len(kept))
            if key in _NO_PLAYER or points.lower() == scoring.heading.lower():
                continue
            if is_total:  # without a team they belong to the one above, but a lone last row sums the table
                is_line = has_team[row] or row + 1 < len(self.sheet.rows) or None in self.names
            elif name:  # a cell on its own is a remark
                is_line = bool(points) or sum(map(bool, self.sheet.rows[row])) > 1
            elif is_line := bool(points) and has_team[row] and is_placed[row]:
                cause = "the player has no name; call a row of totals 'Totals'"
                self._errors[len(kept)] = InputError(f"{self.sheet.place(row)}: {cause}")
            if is_line:
                kept.append(row)
                self.names.append(None if is_total else name)
        return kept

    def _fill(self, fields: Collection[str]) -> None:
        """Where all `fields` are empty, a row repeats the one above: in totals, or if cells were merged."""
        gaps = [row for row, is_filled in enumerate(self._any_of(fields)) if not is_filled]
        is_merged = len(gaps) * 2 >= len(self.names)
        for field in self.columns.keys() & set(fields) if gaps else ():
            texts = list(self.texts(field))
            for row in gaps:
                if row and (is_merged or self.names[row] is None):
                    texts[row] = texts[row - 1]
            self.columns[field] = self.columns[field]._replace(texts=texts)

    def _take_utc_dates(self) -> None:
        """Where a row has no date but one in UTC, that stands in, and also fills the field "in utc"."""
        if not (utc := self.columns.get("utc date")) or all(own := self.texts("date")):
            return
        local = self.columns.get("date", utc)
        texts = [one or other for one, other in zip(own, utc.texts, strict=True)]
        self.columns["date"] = Column(
            local.heading, texts, lambda row: (local if own[row] else utc).place(row)
        )
        self.columns["in utc"] = utc._replace(texts=["" if text else "yes" for text in own])

    def lines(self, other_dates: Collection[str], is_alone: bool) -> list[Line]:
        """`other_dates`, from the other files of a folder, may settle the order of day and month."""
        dates, reader = self._dates(other_dates), FactReader(self.columns)
        facts = [
            self._attempt(row, reader.read, Facts()) or reader.read_names(row) for row in range(len(dates))
        ]
        if not is_alone and self.columns.keys().isdisjoint({"date", "game"}):
            # Each such file or tab is a day of its own.
            day = " ".join(filter(None, (Path(self.sheet.source).stem, self.sheet.tab)))
            facts = [fact | {"game": day, "has no id": True} for fact in facts]
        figures, starts = read_figures(self.columns, len(dates), self._errors), self._starts(dates, facts)
        for row, fact in enumerate(facts):
            if "team" not in fact:
                column = next(
                    self.columns[field] for field in (*TEAM_FIELDS, "matchup") if field in self.columns
                )
                self._errors.setdefault(row, InputError(f"{column.place(row)}: the team is missing"))
        for row, error in sorted(self._errors.items()):
            self.faults.add(InputError(f"{error}{_whose(dates[row], facts[row])}"))
        # A row without its date or team still spoils the game that its id names.
        lost = {facts[row].get("game") for row in self._errors if not dates[row] or "team" not in facts[row]}
        return [
            Line(self.sheet, row, date, str(fact["team"]), name, own_id, start, numbers, fact)
            for row, (date, name, own_id, start, numbers, fact) in enumerate(
                zip(dates, self.names, self._ids(), starts, figures, facts, strict=True)
            )
            if date and "team" in fact
            for fact in [
                fact | {"fault": True} if row in self._errors or fact.get("game", "") in lost else fact
            ]
        ]

    def _ids(self) -> Iterable[str]:
        """Each row's `Row.id`. basketball-reference's older exports have it after a backslash."""
        if not (column := self.columns.get("player id")):
            ids = (name.partition("\\")[2] for name in self.texts("player"))
            return (own and sys.intern(f"bbref:{own[: limits.NAME.most // 2]}") for own in ids)
        source = _ID_SOURCES.get(heading_key(column.heading), "")
        ids = (text[: limits.NAME.most // 2].replace(":", "-") for text in column.texts)
        return map(cache(lambda own: own and source + identifier(own)), ids)

    def _attempt(self, row: int, read: Callable[[int], T], otherwise: T) -> T:
        try:
            return read(row)
        except InputError as error:
            self._errors.setdefault(row, error)
            return otherwise

    def _dates(self, others: Collection[str]) -> list[datetime.date | None]:
        if self.columns.keys().isdisjoint({"date", "game"}):
            return [UNDATED] * len(self.sheet.rows)
        if "date" not in self.columns:
            ids = self.columns["game"]
            for row in (row for row, text in enumerate(ids.texts) if not text):
                self._errors.setdefault(row, InputError(f"{ids.place(row)}: the game id is missing"))
            return [UNDATED if text else None for text in ids.texts]
        column = self.columns["date"]
        readable = list(filter(readings, dict.fromkeys(column.texts)))
        try:
            dates = read_dates(readable, lambda at: column.place(column.texts.index(readable[at])))
        except InputError:
            dates = []
            with suppress(InputError):
                dates = read_dates([*readable, *others], str)
            if not dates:
                raise
        meant = dict(zip(readable, dates, strict=False))
        for row, text in enumerate(column.texts):
            if text not in meant:
                self._attempt(row, partial(_refuse_date, column), None)
        return list(map(meant.get, column.texts))

    def _starts(self, dates: Sequence[object], facts: Sequence[Facts]) -> list[str | None]:
        """Each row's `START_POSITION`. A table headed "Starters" lists them above a row "Reserves"."""
        heading = self.columns["player"].heading if "player" in self.columns else ""
        is_divided = heading_key(heading) == "starters" and bool(self._reserves_from)
        sides = [
            (date, _team_key(fact.get("team")), fact.get("game"))
            for date, fact in zip(dates, facts, strict=True)
        ]
        fives = self._sides_with_five_positions(sides)
        started, position = cache(cells.started), cache(cells.position)
        starts: list[str | None] = []
        on_bench = False
        marks = zip(sides, *map(self.texts, ("starter", "START_POSITION", "position")), strict=True)
        for row, (side, mark, start, role) in enumerate(marks):
            on_bench = row in self._reserves_from or (on_bench and side == sides[row - 1])
            if mark:
                is_starter = self._attempt(row, partial(self.columns["starter"].read, parse=started), False)
            else:
                is_starter = bool(start or (role and side in fives) or (is_divided and not on_bench))
            starts.append((position(start or role) or STARTER) if is_starter else None)
        return starts

    def _sides_with_five_positions(self, sides: Sequence[object]) -> Collection[object]:
        """The NBA's V3 box score has no column of starters, and gives only them a position."""
        if "position" not in self.columns or not self.columns.keys().isdisjoint(
            {"starter", "START_POSITION"}
        ):
            return ()
        listed = Counter(side for side, name in zip(sides, self.names, strict=True) if name)
        placed = Counter(side for side, role in zip(sides, self.texts("position"), strict=True) if role)
        telling = sum(count == _ON_COURT < listed[side] for side, count in placed.items())
        fives = {side for side, count in placed.items() if count == _ON_COURT}
        return fives if telling > len(placed) - len(fives) else ()


def _named(whole: str, first: str, surname: str) -> tuple[str, str, bool]:
    """A row's name, that name as a heading, and whether it is a word for totals."""
    name = cells.player_name(whole or f"{first} {surname}")
    return name, heading_key(name), bool(_TOTALS.fullmatch(name[: limits.NAME.most]))


@lru_cache(maxsize=1 << 12)
def _team_key(team: Naming | None) -> str | None:
    return team.keys[0] if team else None


def _refuse_date(column: Column, row: int) -> None:
    if not column.texts[row]:
        raise InputError(f"{column.place(row)}: the date is missing")
    read_dates([column.texts[row]], lambda _: column.place(row))


def _whose(date: datetime.date | None, facts: Facts) -> str:
    """The game of a faulty row, as far as the row tells."""
    teams = " and ".join(str(facts[name]) for name in ("team", "opponent") if name in facts)
    if date:
        return f", in the game of {teams or 'an unknown team'} {on_date(date, facts.get('game'))}"
    return f", in game {facts['game']}" if "game" in facts else f", in a game of {teams}" if teams else ""
