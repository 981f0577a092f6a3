"""Which column of a user's table holds what."""

import re

from t2tlib.errors import InputError
from t2tlib.io.files import WrongKindOfFile
from t2tlib.io.sheets import Sheet, column_letters, heading_key

# Within an entry the first heading that the table has wins. Case, spaces and punctuation do not count.
_HEADINGS = {
    "player": "player, player name, starters, name, athlete, full name, players",
    "first name": "first name, given name",
    "surname": "surname, last name, family name",
    "date": "date, game date, game date est, day",
    "team": "team, team name, tm, team abbreviation, team tricode, team code, club, school",
    "city": "team city",
    "opponent": "opponent, opp, opponent name, opponent team, opp team, against",
    "home": "home, is home, at home, home away, h/a, home or away, home game, home team, side, location",
    "away": "away, is away, away team, visitor, visiting team",
    "matchup": "matchup",
    "game": "game id",
    "result": "result, w/l, outcome",
    "starter": "starter, gs, started, is starter, start",
    "position": "pos, position",
    "record": "record, team record",
    "summary": "summary, recap",
    "opponent points": "opp pts, opp score, opp points, opponent pts, opponent score, opponent points",
    "START_POSITION": "start position",
    "MIN": "mp, min, mins, minutes, minutes played",
    "PTS": "pts, points",
    "FGM": "fgm, fg, fgm-a, field goals made, field goals",
    "FGA": "fga, field goals attempted, field goal attempts",
    "FG_PCT": "fg%, fg pct, field goals percentage",
    "FG2M": "2p, 2pm, fg2m",
    "FG2A": "2pa, fg2a",
    "FG3M": "fg3m, 3pm, 3p, 3pt, 3ptm, 3pm-a, 3fgm, 3fg, fg3, three pointers made",
    "FG3A": "fg3a, 3pa, 3pta, 3fga, three pointers attempted",
    "FG3_PCT": "3p%, fg3 pct, fg3%, 3pt%, 3p pct, three pointers percentage",
    "FTM": "ftm, ft, ftm-a, free throws made, free throws",
    "FTA": "fta, free throws attempted, free throw attempts",
    "FT_PCT": "ft%, ft pct, free throws percentage",
    "OREB": "oreb, orb, offensive rebounds, rebounds offensive",
    "DREB": "dreb, drb, defensive rebounds, rebounds defensive",
    "REB": "reb, trb, rebounds, total rebounds, rebounds total, rebs",
    "AST": "ast, assists",
    "TO": "tov, to, turnovers",
    "STL": "stl, steals",
    "BLK": "blk, blocks",
    "PF": "pf, fouls, personal fouls, fouls personal",
    "TEAM-PTS": "team pts, team score, team points",
    "TEAM-WINS": "team wins, wins",
    "TEAM-LOSSES": "team losses, losses",
    **{f"TEAM-PTS_QTR{n}": f"team pts qtr{n}, pts qtr{n}, team q{n}, q{n}, qtr{n}" for n in (1, 2, 3, 4)},
}
_KEYS = {field: [heading_key(one) for one in headings.split(", ")] for field, headings in _HEADINGS.items()}
ALL_HEADINGS = tuple(key for keys in _KEYS.values() for key in keys)

# basketball-reference leaves these two columns without a heading, and pandas then makes one up.
_NO_HEADING = re.compile(r"(?:unnamed\d*|column\d+)?")
_BY_CONTENT = {"home": re.compile(r"@|N"), "result": re.compile(r"[WL](?:[ ,(].*)?")}


class MissingColumns(InputError):
    """The table lacks a column that box scores need."""


class NoBoxScores(MissingColumns, WrongKindOfFile):
    """It lacks so many that it is about something else."""


def find_columns(sheet: Sheet) -> dict[str, int]:
    """The column of each field that the table has."""
    keys = [heading_key(heading) for heading in sheet.header]
    columns = {}
    for field, wanted in _KEYS.items():
        if key := next((key for key in wanted if key in keys), None):
            first, *twins = (column for column, other in enumerate(keys) if other == key)
            for twin in twins:
                if sheet.column(twin) != sheet.column(first):
                    letters = f"{column_letters(first)} and {column_letters(twin)}"
                    raise InputError(
                        f"{sheet.name}: columns {letters} are both headed {sheet.header[first]!r}"
                    )
            columns[field] = first
    for column in (column for column, key in enumerate(keys) if _NO_HEADING.fullmatch(key)):
        values = set(sheet.column(column)) - {""}
        for field, pattern in _BY_CONTENT.items():
            if values and all(pattern.fullmatch(value.upper()) for value in values):
                columns.setdefault(field, column)
    if "team" not in columns and "city" in columns:
        columns["team"] = columns.pop("city")
    _require(sheet, columns)
    return columns


def _require(sheet: Sheet, columns: dict[str, int]) -> None:
    present = {
        "player": "player" in columns or "surname" in columns,
        "date": "date" in columns,
        "team": "team" in columns,
        "home": not columns.keys().isdisjoint({"home", "away", "matchup"}) or _marks_venue(sheet, columns),
        "PTS": "PTS" in columns or columns.keys() >= {"FGM", "FG3M", "FTM"},
    }
    if not sheet.rows:
        del present["home"]  # it may be a column without a heading, which only its cells give away
    if missing := [field for field, found in present.items() if not found]:
        found = ", ".join(repr(heading[:20]) for heading in [*filter(None, sheet.header)][:40])
        is_near = (present["player"] and present["PTS"]) or len(missing) == 1
        subject = "the table" if is_near else "is neither RotoWire JSON nor box scores: it"
        raise (MissingColumns if is_near else NoBoxScores)(
            f"{sheet.name}: {subject} has no "
            f"column {', '.join(map(repr, missing))}. Box scores need one row per player and game with "
            f"{', '.join(present)}; the headings are {found}"
        )


def _marks_venue(sheet: Sheet, columns: dict[str, int]) -> bool:
    """Whether opponents are written like "@DAL" and "vs PHO"."""
    opponents = sheet.column(columns["opponent"]) if "opponent" in columns else []
    return any(opponent.lower().startswith(("@", "vs ", "vs.")) for opponent in opponents)
