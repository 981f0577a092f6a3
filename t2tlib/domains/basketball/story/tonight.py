"""The columns that the story system adds to a box score, and those that follow from the game itself: feats,
the course of the game, and the next fixtures."""

import datetime

from t2tlib.data.game import Fixture, Game, Row, Table
from t2tlib.data.names import entity_key
from t2tlib.domains.basketball import schema
from t2tlib.domains.basketball.schema import TEAMS, WEEKDAYS, Cells, points, with_cells

OF_PLAYERS = (
    *("FEAT", "LAST_DAY", "LAST_PTS", "FORM_GAMES", "FORM_TOTAL", "FORM_PTS", "FORM_REB", "FORM_AST"),
    *("SEASON_PTS", "SEASON_REB", "SEASON_AST", "HIGH_PTS", "DOUBLES_RUN", "SEASON_DOUBLES", "TWENTIES_RUN"),
    *("SIDE_PTS", "NEWCOMER"),
)
OF_TEAMS = (
    *("OPPONENT", "COURSE", "HALF_LEAD", "THREE_QUARTERS", "DOUBLE_FIGURES"),
    *("ENDED_STREAK", "RECENT_COUNT", "RECENT_GAMES", "LAST_RESULT", "LAST_OPPONENT", "TEAM-LAST_DAY"),
    *("MET_PTS", "MET_DAY", "NEXT_CITY", "NEXT_NAME", "NEXT_DAY", "NEXT_PLACE"),
    *("TEAM-FG3M", "TEAM-FTM", "OVERTIME_PTS", "SERIES_WINS"),
)
PAST_FIGURES = (*OF_PLAYERS[2:-2], "STREAK", "ENDED_STREAK", "RECENT_COUNT", "RECENT_GAMES", "MET_PTS")
DAYS = ("LAST_DAY", "TEAM-LAST_DAY", "MET_DAY", "NEXT_DAY")
NAMES = ("OPPONENT", "LAST_OPPONENT", "NEXT_CITY", "NEXT_NAME")
CODES = ("FEAT", "COURSE", "LAST_RESULT", "NEXT_PLACE", "SIDE_PTS", "NEWCOMER")

TRIPLE_DOUBLE, BIG_NIGHT, DOUBLE_DOUBLE = "triple-double", "big night", "double-double"
OVERTIME, COMEBACK, ROUT, CLOSE = "overtime", "comeback", "rout", "close"
TIE = "T"

_BIG = {"PTS": 40, "REB": 20, "AST": 18, "STL": 6, "BLK": 6}
_COMEBACK_AT_HALF, _COMEBACK_AFTER_THREE = 10, 6  # points behind
_ROUT, _CLOSE = 20, 4  # margins


def with_story_records(game: Game) -> Game:
    """`game` with all the story's columns. Those that need earlier games are left empty."""
    if "COURSE" in game.table(TEAMS).columns:
        return game
    *sides, teams = (game := schema.with_rich_records(game)).tables
    added, fixtures = [], game.upcoming or (None, None)
    for team, other, side, fixture in zip(teams.rows, teams.rows[::-1], sides, fixtures, strict=True):
        added.append({**_course(team, other, game), **_next(team, fixture, game.date), **_sums(team, side)})
        # The side's points tell, in a player's timeline, for which team the game was played.
        own = ({"FEAT": _feat(row), "SIDE_PTS": team["TEAM-PTS"]} for row in side.rows)
        game = with_cells(game, side.name, own, OF_PLAYERS)
    return with_cells(game, TEAMS, added, OF_TEAMS)


def day_name(day: datetime.date, today: datetime.date) -> str:
    """Its weekday if that leaves no doubt, or else its date."""
    return WEEKDAYS[day.weekday()] if 0 < abs((day - today).days) < len(WEEKDAYS) else f"{day:%B} {day.day}"


def quarters(team: Row, other: Row) -> list[int] | None:
    """The team's points in each quarter, if both teams' quarters agree with the final score."""
    own, theirs = ([row.number(f"TEAM-PTS_QTR{n}") or 0 for n in range(1, 5)] for row in (team, other))
    left = points(team) - sum(own), points(other) - sum(theirs)
    agree = left == (0, 0) or (sum(own) == sum(theirs) and min(left) >= 0)
    return own if agree and all(own) and all(theirs) else None


def is_feat(player: Row) -> bool:
    """Whether the player's night should lead a report."""
    return player["FEAT"] in (TRIPLE_DOUBLE, BIG_NIGHT)


def greatness(player: Row) -> int:
    """Ranks whole lines. Steals and blocks count threefold, and points beyond forty fourfold."""
    scored, rebounds, assists, steals, blocks = (player.number(column) or 0 for column in _BIG)
    return scored + rebounds + assists + 3 * (steals + blocks + max(scored - _BIG["PTS"], 0))


def _feat(player: Row) -> str | None:
    figures = {column: player.number(column) or 0 for column in _BIG}
    tens = sum(figure >= 10 for figure in figures.values())
    if tens >= 3:
        return TRIPLE_DOUBLE
    if any(figures[column] >= least for column, least in _BIG.items()):
        return BIG_NIGHT
    return DOUBLE_DOUBLE if tens == 2 else None


def _sums(team: Row, side: Table) -> Cells:
    """Nothing, unless the table lists all of the team's scorers."""
    if sum(map(points, side.rows)) != points(team):
        return {}
    scorers = list(filter(points, side.rows))
    made = {f"TEAM-{shot}": schema.total(row.number(shot) for row in scorers) for shot in ("FG3M", "FTM")}
    return made | {"DOUBLE_FIGURES": sum(points(row) >= 10 for row in scorers)}


def _course(team: Row, other: Row, game: Game) -> Cells:
    values: dict[str, str | int | None] = {"OPPONENT": other.entity}
    if not schema.has_score(game):
        return values
    margin, own, theirs = points(team) - points(other), quarters(team, other), quarters(other, team)
    course = ROUT if abs(margin) >= _ROUT else CLOSE if abs(margin) <= _CLOSE else None
    if own and theirs:
        at_half, after_three = (sum(own[:played]) - sum(theirs[:played]) for played in (2, 3))
        values |= {"HALF_LEAD": abs(at_half), "THREE_QUARTERS": sum(own[:3])}
        sign = (margin < 0) - (margin > 0)  # turns a lead into the winner's deficit
        if sum(own) + sum(theirs) < points(team) + points(other):
            course, values["OVERTIME_PTS"] = OVERTIME, points(team) - sum(own)
        elif sign * at_half >= _COMEBACK_AT_HALF or sign * after_three >= _COMEBACK_AFTER_THREE:
            course = COMEBACK
    else:
        values |= {"FIRST_HALF": None, "SECOND_HALF": None}
    return values | {"COURSE": OVERTIME if game.overtime else course} | ({} if margin else {"RESULT": TIE})


def _next(team: Row, fixture: Fixture | None, today: datetime.date) -> Cells:
    if fixture is None:
        return {}
    is_host = entity_key(fixture.host.name) == entity_key(team.entity)
    other = fixture.visitor if is_host else fixture.host
    return {
        "NEXT_CITY": other.city,
        "NEXT_NAME": other.name,
        "NEXT_DAY": day_name(fixture.date, today),
        "NEXT_PLACE": ("home" if is_host else "away") if fixture.hosted else None,
    }
