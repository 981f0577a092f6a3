"""Short headings for columns, as a printed box score has them, and the places that users name."""

import datetime

from t2tlib.data.findings import PastGame
from t2tlib.data.game import Game
from t2tlib.errors import InputError, unknown
from t2tlib.generation.editing import find_row

_SHORT = {
    **{"FIRST_NAME": "First", "SURNAME": "Surname", "START_POSITION": "Pos", "CITY": "City", "NAME": "Name"},
    **{"FG3M": "3PM", "FG3A": "3PA", "FG_PCT": "FG%", "FG3_PCT": "3P%", "FT_PCT": "FT%"},
    **{"OREB": "OR", "DREB": "DR", "WINS": "W", "LOSSES": "L", "RESULT": "Result", "WEEKDAY": "Day"},
    **{"MARGIN": "Margin", "FIRST_HALF": "H1", "SECOND_HALF": "H2", "BENCH_PTS": "Bench", "STREAK": "Streak"},
    **{"FEAT": "Feat", "LAST_DAY": "Last day", "LAST_PTS": "Last PTS", "HIGH_PTS": "High"},
    **{"FORM_GAMES": "Form games", "FORM_TOTAL": "Form sum", "SEASON_DOUBLES": "Season DD"},
    **{f"{span}_{s}": f"{span.title()} {s}" for span in ("FORM", "SEASON") for s in ("PTS", "REB", "AST")},
    **{"DOUBLES_RUN": "DD run", "TWENTIES_RUN": "20+ run", "OPPONENT": "Opponent", "COURSE": "Game flow"},
    **{"HALF_LEAD": "Half lead", "THREE_QUARTERS": "Q1-3", "DOUBLE_FIGURES": "Dbl figures"},
    **{"RECENT_COUNT": "Recent", "RECENT_GAMES": "Recent games", "LAST_RESULT": "Last result"},
    **{"LAST_OPPONENT": "Last opponent", "MET_PTS": "PTS last met", "MET_DAY": "Day last met"},
    **{f"NEXT_{part}": f"Next {part.lower()}" for part in ("CITY", "NAME", "DAY", "PLACE")},
    **{f"PTS_QTR{quarter}": f"Q{quarter}" for quarter in range(1, 5)},
    **{"ENDED_STREAK": "Streak ended", "TOV": "TO"},
}
EMPTY = "–"


def heading(column: str) -> str:
    name = column.removeprefix("TEAM-")
    return _SHORT.get(name, name)


def type_label(column: str) -> str:
    """The heading, where the record types of all tables stand in one list."""
    return "team " * column.startswith("TEAM-") + heading(column)


def cell_label(game: Game, row: int, column: int) -> str:
    """Such as "John Wall, PTS 25"."""
    line = game.rows[row]
    return f"{line.entity}, {heading(line.columns[column])} {line.values[column] or EMPTY}"


def date_label(date: datetime.date, game: Game) -> str:
    """The date, or only its year or month in a table that has no days."""
    return str(date)[: {"year": 4, "quarter": 7, "month": 7}.get(getattr(game.domain, "period", ""))]


def past_label(past: PastGame) -> str:
    """Such as "2024-01-09: Gulls PTS 99, Owls PTS 101"."""
    rows = past.game.rows
    cells = (f"{rows[i].entity} {heading(column)} {rows[i][column] or EMPTY}" for i, column in past.cells)
    return f"{date_label(past.game.date, past.game)}: {', '.join(cells) or past.game.title}"


def _place(kind: str, place: int, count: int) -> int:
    if not 0 <= place < count:
        raise InputError(f"there is no {kind} {place}; they are numbered 0 to {count - 1}")
    return int(place)


def find_cell(game: Game, row: str | int, column: str | int) -> tuple[int, int]:
    columns = game.rows[place := find_row(game, row)].columns
    if isinstance(column, str) and column not in columns:
        raise unknown("column", column, columns)
    return place, columns.index(column) if isinstance(column, str) else _place("column", column, len(columns))


def find_word(tokens: list[str], position: int) -> int:
    return _place("token", position, len(tokens))
