"""From the rows of a table to lines of a box score."""

import datetime
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from t2tlib.data.game import UNDATED
from t2tlib.domains.basketball.box_scores import cells
from t2tlib.domains.basketball.box_scores.columns import Column, Columns, Errors, GamesTable
from t2tlib.domains.basketball.box_scores.facts import Facts, read_facts
from t2tlib.domains.basketball.box_scores.headings import TEAM_FIELDS
from t2tlib.domains.basketball.schema import STARTER
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.cells import identifier
from t2tlib.io.dates import ADVICE, is_in_utc, read_dates, readings
from t2tlib.io.reading_options import Faults
from t2tlib.io.sheets import Sheet, heading_key

ON_COURT = 5

_TOTALS = re.compile(r"(?:.* |team|school|game|grand)?totals?:?|totals?:? .*", re.IGNORECASE)
_NO_PLAYER = frozenset({"team", "teamrebounds", "starters", "reserves", "bench"})
_ID_SOURCES = {"athleteid": "espn:", "playeradditional": "bbref:"}


class Line(NamedTuple):
    """One row: a player's figures or, without a name, the team's totals."""

    sheet: Sheet
    row: int
    date: datetime.date
    player: str | None
    player_id: str
    start: str | None
    figures: cells.Figures
    facts: Facts
    """With "fault", its game is to be left out."""

    @property
    def place(self) -> str:
        return self.sheet.place(self.row)


def on_date(date: datetime.date, game: str | None = None) -> str:
    """How a message names a game, after a team's name."""
    if date == UNDATED:
        return f"in game {game}" if game else "without a date"
    return f"on {date} (game {game})" if game else f"on {date}"


def read_lines(
    sheet: Sheet, given: Columns, games: GamesTable, orders: frozenset[str], is_alone: bool, faults: Faults
) -> Iterator[Line]:
    """The `orders` of day and month that a folder's other files allow may settle those of this one."""
    if not (listed := list(_listed(sheet, given))):
        return
    rows, names, _ = zip(*listed, strict=True)
    columns = Columns((field, column.only(rows)) for field, column in given.items())
    nameless = "the player has no name; call a row of totals 'Totals'"
    errors = {at: f"{sheet.place(rows[at])}: {nameless}" for at, name in enumerate(names) if name == ""}
    _fill(columns, TEAM_FIELDS, names)
    _fill(columns, columns.keys() & {"date", "utc date"} or {"game"}, names)
    games.add_to(columns)
    _take_utc_dates(columns, faults)
    dates, facts = _dates(columns, orders, errors), read_facts(columns, errors)
    if "date" not in columns:
        advice = "name a column with --column date=HEADING, or put games.csv beside it"
        faults.doubt(f"there is no column 'date', so no game has a history; {advice}", sheet.name)
    if not is_alone and not columns.has("date", "game"):  # each such file or tab is a day of its own
        day = " ".join(filter(None, (Path(sheet.source).stem, sheet.tab)))
        facts = [fact | {"game": day, "has no id": True} for fact in facts]
    key = cache(lambda team: team and team.keys[0])
    sides = [(date, key(fact.get("team")), fact.get("game")) for date, fact in zip(dates, facts, strict=True)]
    figures, starts = cells.read_figures(columns, errors), list(_starts(columns, sides, listed, errors))
    teams = next(columns[field] for field in (*TEAM_FIELDS, "matchup") if field in columns)
    for at in (at for at, fact in enumerate(facts) if "team" not in fact):
        errors.setdefault(at, f"{teams.place(at)}: the team is missing")
    for at, error in sorted(errors.items()):
        faults.add(InputError(f"{error}{_whose(dates[at], facts[at])}"))
    # A row without its date or team still spoils the game that its id names.
    lost = {facts[at].get("game") for at in errors if not dates[at] or "team" not in facts[at]}
    for at, (date, fact, own_id) in enumerate(zip(dates, facts, _ids(columns), strict=True)):
        if date and "team" in fact:
            fact = fact | {"fault": True} if at in errors or fact.get("game", "") in lost else fact
            yield Line(sheet, rows[at], date, names[at], own_id, starts[at], figures[at], fact)


def _listed(sheet: Sheet, columns: Columns) -> Iterator[tuple[int, str | None, bool]]:
    """Each row with a player or totals, its name, and whether a row "Reserves" stands just above it."""
    scoring = columns["PTS" if "PTS" in columns else "FGM"]
    has_team = list(map(any, columns.rows(*TEAM_FIELDS, "matchup")))
    is_placed = list(map(any, columns.rows("date", "utc date", "game")))
    named, has_totals, is_divided = cache(_named), False, False
    for row, parts in enumerate(columns.rows("player", "first name", "surname")):
        (name, key, is_total), points = named(*parts), scoring.texts[row]
        if len(name) > limits.NAME.most and has_team[row]:
            raise limits.NAME.refusal(sheet.place(row))
        is_divided |= key in ("reserves", "bench")
        if key in _NO_PLAYER or points.lower() == scoring.heading.lower():
            continue
        if is_total:  # without a team they belong to the one above, but a lone last row sums the table
            is_line = has_totals = has_team[row] or row + 1 < len(sheet.rows) or has_totals
        elif name:  # a cell on its own is a remark
            is_line = bool(points) or sum(map(bool, sheet.rows[row])) > 1
        else:
            is_line = bool(points) and has_team[row] and is_placed[row]
        if is_line:
            yield row, None if is_total else name, is_divided
            is_divided = False


def _named(whole: str, first: str, surname: str) -> tuple[str, str, bool]:
    """A row's name, that name as a heading, and whether it is a word for totals."""
    name = cells.player_name(whole or f"{first} {surname}")
    return name, heading_key(name), bool(_TOTALS.fullmatch(name[: limits.NAME.most]))


def _fill(columns: Columns, fields: Collection[str], names: Sequence[str | None]) -> None:
    """Where all `fields` are empty, a row repeats the one above: in totals, or if cells were merged."""
    gaps = [row for row, texts in enumerate(columns.rows(*fields)) if not any(texts)]
    is_merged = len(gaps) * 2 >= len(names)
    for column in map(columns.__getitem__, columns.keys() & set(fields)):
        for row in gaps:
            if row and (is_merged or names[row] is None):
                column.texts[row] = column.texts[row - 1]


def _take_utc_dates(columns: Columns, faults: Faults) -> None:
    """A date in UTC stands in for a missing one. The field "in utc" marks all such rows."""
    if not (local := columns.get("date", columns.get("utc date"))):
        return
    own, utc = columns.texts("date"), columns.get("utc date", local)
    texts = [one or other for one, other in zip(own, utc.texts, strict=True)]
    columns["date"] = Column(local.heading, texts, lambda row: (local if own[row] else utc).place(row))
    is_local = cache(lambda text: text and not is_in_utc(text, local.heading))
    columns["in utc"] = utc._replace(texts=["" if is_local(text) else "yes" for text in own])
    if any(map(all, columns.rows("in utc", "date"))):
        advice = "a column of local dates would give it"
        faults.doubt(f"dates are in UTC, so no text names a day; {advice}", repr(utc.heading))


def _dates(columns: Columns, orders: frozenset[str], errors: Errors) -> Sequence[datetime.date | None]:
    if "date" not in columns:
        if ids := columns.get("game"):
            ids.refuse({"": "the game id is missing"}, errors)
        return [UNDATED if text or not ids else None for text in columns.texts("game")]
    column = columns["date"]
    readable = list(filter(readings, dict.fromkeys(column.texts)))
    dates = read_dates(readable, lambda at: column.place(column.texts.index(readable[at])), orders)
    causes = {text: f"{text[:60]!r} is not a date; {ADVICE}" for text in set(column.texts) - set(readable)}
    column.refuse(causes | {"": "the date is missing"}, errors)
    return list(map(dict(zip(readable, dates, strict=True)).get, column.texts))


def _ids(columns: Columns) -> Iterable[str]:
    """Each row's `Row.id`. basketball-reference's older exports have it after a backslash."""
    if not (column := columns.get("player id")):
        ids = (name.partition("\\")[2] for name in columns.texts("player"))
        return (own and sys.intern(f"bbref:{own[: limits.NAME.most // 2]}") for own in ids)
    source = _ID_SOURCES.get(heading_key(column.heading), "")
    ids = (text[: limits.NAME.most // 2].replace(":", "-") for text in column.texts)
    return map(cache(lambda own: own and source + identifier(own)), ids)


def _starts(
    columns: Columns, sides: Sequence[object], listed: Sequence[tuple[int, str | None, bool]], errors: Errors
) -> Iterator[str | None]:
    """Each row's `START_POSITION`. A table headed "Starters" lists them above a row "Reserves"."""
    heading = heading_key(columns["player"].heading) if "player" in columns else ""
    is_divided = heading == "starters" and any(begins for _, _, begins in listed)
    # The NBA's V3 box score has no column of starters, and gives only them a position.
    sizes = Counter(side for side, (_, name, _) in zip(sides, listed, strict=True) if name)
    placed = Counter(compress(sides, columns.texts("position")))
    fives = {side for side, count in placed.items() if count == ON_COURT}
    is_telling = sum(sizes[side] > ON_COURT for side in fives) > len(placed) - len(fives)
    fives = fives if is_telling and not columns.has("starter", "START_POSITION") else set()
    marks = columns["starter"].parsed(cells.started, errors) if "starter" in columns else [None] * len(sides)
    position, on_bench = cache(cells.position), False
    for row, (start, role) in enumerate(columns.rows("START_POSITION", "position")):
        on_bench = listed[row][2] or (on_bench and sides[row] == sides[row - 1])
        is_implied = start or (role and sides[row] in fives) or (is_divided and not on_bench)
        is_starter = is_implied if marks[row] is None else marks[row]
        yield (position(start or role) or STARTER) if is_starter else None


def _whose(date: datetime.date | None, facts: Facts) -> str:
    """The game of a faulty row, as far as the row tells."""
    teams = " and ".join(str(facts[name]) for name in ("team", "opponent") if name in facts)
    if date:
        return f", in the game of {teams or 'an unknown team'} {on_date(date, facts.get('game'))}"
    return f", in game {facts['game']}" if "game" in facts else f", in a game of {teams}" if teams else ""
