"""Which column of a user's table holds what."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from t2tlib.errors import InputError, unknown
from t2tlib.io.cells import is_missing, parse_number
from t2tlib.io.dates import readings
from t2tlib.io.files import WrongKindOfFile
from t2tlib.io.sheets import Sheet, heading_key

# Within an entry the first heading that the table has wins. Case, spaces and punctuation do not count.
_HEADINGS = {
    "player": "player, player name, athlete display name, person name, athlete name, starters, name, "
    "athlete, full name, display name, players",
    "player id": "player id, person id, athlete id, player additional",
    "first name": "first name, given name",
    "surname": "surname, last name, family name",
    "date": "date, game date, game date est, game day, game et, game datetime est, game datetime pst, "
    "game datetime local, game datetime, datetime, day",
    "utc date": "game datetime utc, game date utc, game time utc, datetime utc, date utc",
    "game": "game id, event id, match id",
    "team": "team, tm, club, school",
    "team name": "team name, player team name, team nickname",
    "team full name": "team display name, team full name, team short display name",
    "team code": "team abbreviation, team tricode, team code, team abbr, team abbrev",
    "team id": "team id",
    "city": "team city, team location, player team city",
    "opponent": "opponent, opp, opponent name, opponent team, opp team, opponent team name, against, "
    "opp name, opp team name, team name opp, team opp",
    "opponent full name": "opponent team display name",
    "opponent code": "opponent team abbreviation, opponent abbreviation, opponent code, opp abbr",
    "opponent city": "opponent team location, opponent team city, opponent city",
    "site": "location, game location, site, venue, venue r/h, venue type, loc, h/a/n",
    "home": "home, is home, at home, home away, h/a, home or away, home game, team home away, home team, "
    "home team name, home away flag, home flag, is home game, was home, home road, h/v, v/h, home visitor, "
    "home or road, is home team, home ind, side, location",
    "away": "away, is away, away team, away team name, visitor, visiting team, visitor team",
    "home id": "home team id, home id",
    "away id": "visitor team id, away team id, away id",
    "neutral": "neutral, neutral site, is neutral, is neutral site, neutral court, neutral game, "
    "neutral venue, neutral flag",
    "matchup": "matchup",
    "result": "result, w/l, outcome",
    "won": "team winner, win, won",
    "winner": "winner, winning team, w",
    "loser": "loser, losing team, l",
    "starter": "starter, gs, started, is starter, start",
    "position": "pos, position, athlete position abbreviation",
    "sat out": "did not play, dnp",
    "status": "game status",
    "overtime": "overtime, ot, game status text, pts ot1",
    "comment": "comment",
    "record": "record, team record, team wins losses",
    "summary": "summary, recap",
    "opponent points": "opp pts, opp score, opp points, opponent pts, opponent score, opponent points, "
    "opponent team score",
    "home points": "home score, home pts, home points, pts home, home team score",
    "away points": "away score, away pts, away points, pts away, away team score, visitor score, "
    "visitor pts, visitor team score",
    "winner points": "w pts, winner pts, winner score, winner points, winning score",
    "loser points": "l pts, loser pts, loser score, loser points, losing score",
    "START_POSITION": "start position, starting position",
    "MIN": "mp, min, mins, minutes, minutes played, num minutes",
    "seconds": "seconds played",
    "PTS": "pts, points",
    "FGM": "fgm, fg, fgm-a, field goals made, field goals, made field goals",
    "FGA": "fga, field goals attempted, field goal attempts, attempted field goals",
    "FG_PCT": "fg%, field goals%, field goal%",
    "FG2M": "2p, 2pm, fg2m, two pointers made",
    "FG2A": "2pa, fg2a, two pointers attempted",
    "FG3M": "fg3m, 3pm, 3p, 3pt, 3ptm, 3pm-a, 3fgm, 3fg, fg3, tpm, three pointers made, "
    "three point field goals made, made three point field goals",
    "FG3A": "fg3a, 3pa, 3pta, 3fga, tpa, three pointers attempted, three point field goals attempted, "
    "attempted three point field goals",
    "FG3_PCT": "3p%, fg3%, 3pt%, tp%, three pointers%, three point field goal%",
    "FTM": "ftm, ft, ftm-a, free throws made, free throws, made free throws",
    "FTA": "fta, free throws attempted, free throw attempts, attempted free throws",
    "FT_PCT": "ft%, free throws%, free throw%",
    "OREB": "oreb, orb, offensive rebounds, rebounds offensive, off reb, or, off",
    "DREB": "dreb, drb, defensive rebounds, rebounds defensive, def reb, dr, def",
    "REB": "reb, trb, rebounds, total rebounds, rebounds total, rebs, treb, tot reb, tr, tot",
    "AST": "ast, assists, as",
    "TO": "tov, to, turnovers, turnover",
    "STL": "stl, steals, st",
    "BLK": "blk, blocks, bs",
    "PF": "pf, fouls, personal fouls, fouls personal",
    "TEAM-PTS": "team pts, team score, team points",
    "score": "score",
    "TEAM-WINS": "team wins, wins",
    "TEAM-LOSSES": "team losses, losses",
    **{
        f"TEAM-PTS_QTR{n}": f"team pts qtr{n}, pts qtr{n}, team q{n}, q{n}, qtr{n}, period{n} score"
        for n in (1, 2, 3, 4)
    },
}
TEAM_FIELDS = ("team", "team name", "team full name", "city", "team code")
VENUE_FIELDS = ("home", "away", "home id", "away id", "matchup")

_SHORT = frozenset({"or", "off", "dr", "def", "tr", "tot", "as", "st", "bs"})
"""These may also head a rating, a state or the starters, so their cells must look like counts."""
_SHARE = re.compile(r"(?:percentage|percent|perc|pct)$")
# basketball-reference leaves these two columns without a heading, and pandas then makes one up.
_NO_HEADING = re.compile(r"(?:unnamed\d*|column\d+)?")
_BY_CONTENT = {"home": re.compile(r"@|N"), "result": re.compile(r"[WL](?:[ ,(].*)?")}
_COUNTS = {"MIN", "FGM", "FGA", "FG3M", "FG3A", "FTM", "FTA", "REB", "AST", "TO", "STL", "BLK", "PF"}
_FOLLOWS_FROM = {"MIN": {"seconds"}, "REB": {"OREB", "DREB"}, "FGM": {"FG2M"}, "FGA": {"FG2A"}}
_LARGEST_COUNT = 70
_NO_STATISTIC = re.compile(
    r"x?|no|nr|num|rk|g|gp|gtm|gcar|w|l|ba|dd2?|td3?|pm|unnamed\d*|column\d+|.*(?:id|%|pct|perc|age|rank|index)"
    r"|.*(?:\+|plus|jersey|number|season|year|week|round|height|weight|fantasy|rating|rtg|flag|blka|pfd).*"
)


@lru_cache(maxsize=1 << 12)
def _key(heading: str) -> str:
    return _SHARE.sub("%", heading_key(heading))


_KEYS = {field: list(map(_key, headings.split(", "))) for field, headings in _HEADINGS.items()}
_FIELDS = {key: field for field, keys in _KEYS.items() for key in (*keys, _key(field))}
ALL_HEADINGS = tuple(key for keys in _KEYS.values() for key in keys)


def our_name(field: str) -> str:
    """What messages and `--column` call a field."""
    return "game id" if field == "game" else field


def _field_named(ours: str) -> str:
    if _key(ours) not in _FIELDS:
        raise InputError(f"--column: {unknown('column', ours, map(our_name, _HEADINGS))}")
    return _FIELDS[_key(ours)]


def headed(sheet: Sheet, heading: str) -> list[int]:
    """The columns with exactly this heading, or else with one like it."""
    exact = [column for column, other in enumerate(sheet.header) if other == heading]
    return exact or [column for column, other in enumerate(sheet.header) if _key(other) == _key(heading)]


def recognise(sheet: Sheet, named: Mapping[str, str]) -> dict[str, list[int]]:
    """For each field that the table has, its column and any that repeat it.

    `named` gives the user's own headings. An empty one keeps a field from being read.
    """
    chosen = {_field_named(ours): theirs for ours, theirs in named.items()}
    found = {field: twins for field, theirs in chosen.items() if theirs and (twins := headed(sheet, theirs))}
    taken = {column for columns in found.values() for column in columns}
    free: dict[str, list[int]] = {}
    for column, heading in enumerate(sheet.header):
        if column not in taken and (_key(heading) not in _SHORT or _holds_counts(sheet, column)):
            free.setdefault(_key(heading), []).append(column)
    for field, keys in _KEYS.items():
        if not free.keys().isdisjoint(keys) and field not in found and chosen.get(field) != "":
            present = [free[key] for key in keys if key in free]
            filled = (twins for twins in present if any(row[c] for row in sheet.rows for c in twins))
            found[field] = next(filled, present[0])
    for column in (c for key, columns in free.items() if _NO_HEADING.fullmatch(key) for c in columns):
        values = set(sheet.column(column)) - {""}
        for field, pattern in _BY_CONTENT.items():
            if values and chosen.get(field) != "" and all(pattern.fullmatch(v.upper()) for v in values):
                found.setdefault(field, [column])
    winners = set(sheet.column(found["winner"][0])) if found.keys() >= {"winner", "loser"} else ()
    if all(is_missing(text) or parse_number(text) is not None for text in winners):  # W and L may be counts
        found = {field: columns for field, columns in found.items() if field not in ("winner", "loser")}
    if chosen.get("home") == "" and "site" not in chosen:
        found.pop("site", None)
    if (score := found.pop("score", None)) and lists_games(found):  # beside a player it could be anything
        found.setdefault("TEAM-PTS", score)
    return found


def _holds_counts(sheet: Sheet, column: int) -> bool:
    numbers = [number for number in map(parse_number, set(sheet.column(column))) if number is not None]
    may_mark_starters = _key(sheet.header[column]) == "st" and "as" not in map(_key, sheet.header)
    least = 2 if may_mark_starters else 0
    return all(map(float.is_integer, numbers)) and least <= max(numbers, default=-1) < 100


def lists_games(fields: Mapping[str, object]) -> bool:
    """Whether a table gives games' dates, hosts or quarters by their ids, and has no players."""
    tells = not fields.keys().isdisjoint({"date", "utc date", "home id", "TEAM-PTS_QTR1"})
    return "game" in fields and tells and fields.keys().isdisjoint({"player", "surname"})


def _is_one_day(sheet: Sheet, fields: Mapping[str, object]) -> bool:
    """Whether a table can do without dates and ids: it is no season's totals, and has no unread dates."""
    if fields.keys().isdisjoint({"opponent", "opponent code", "opponent full name", *VENUE_FIELDS}):
        return False
    return not any(readings(text) and parse_number(text) is None for row in sheet.rows[:20] for text in row)


def refusal(sheet: Sheet, fields: Mapping[str, object]) -> InputError | None:
    """For a table that lacks a column of box scores; `WrongKindOfFile` if it is about something else."""
    present = {
        "player": "player" in fields or "surname" in fields,
        "date": not fields.keys().isdisjoint({"date", "utc date", "game"}) or _is_one_day(sheet, fields),
        "team": not fields.keys().isdisjoint({*TEAM_FIELDS, "matchup"}),
        "PTS": "PTS" in fields or fields.keys() >= {"FGM", "FG3M", "FTM"},
    }
    if not (missing := [field for field, found in present.items() if not found]):
        return None
    found = ", ".join(repr(heading[:20]) for heading in [*filter(None, sheet.header)][:40])
    has_venue = not fields.keys().isdisjoint(VENUE_FIELDS)
    is_near = (present["player"] and present["PTS"]) or (len(missing) == 1 and has_venue)
    subject = "the table" if is_near else "is neither RotoWire JSON nor box scores: it"
    return (InputError if is_near else WrongKindOfFile)(
        f"{sheet.name}: {subject} has no column {', '.join(map(repr, missing))}. Box scores have one "
        f"row per player and game, and --column {missing[0]}=HEADING names a column that is headed "
        f"otherwise. The headings are {found}"
    )


def likely_statistics(sheet: Sheet, named: Mapping[str, str]) -> Iterator[str]:
    """The headings of unread columns of small counts, if the table seems to lack a statistic."""
    found = recognise(sheet, named)
    if all(name in found or found.keys() >= _FOLLOWS_FROM.get(name, {name}) for name in _COUNTS):
        return
    read = [column for twins in found.values() for column in twins]
    for column, heading in enumerate(sheet.header):
        if column in read or _key(heading) in _FIELDS or _NO_STATISTIC.fullmatch(heading_key(heading)):
            continue
        texts = sheet.column(column)
        numbers = [parse_number(re.split("[-:/]", text)[0]) for text in set(texts) if not is_missing(text)]
        counts = [n for n in numbers if n is not None and n.is_integer() and n <= _LARGEST_COUNT]
        if len(counts) > len(numbers) * 0.8 and all(texts != sheet.column(other) for other in read):
            yield heading
