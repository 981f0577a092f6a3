"""The records that need earlier games.

A streak, an average or a high is stated only if the team's records of wins and losses prove that the history
lacks none of its games. The last game is stated with its day, unless those records prove a gap after it.
"""

import dataclasses
from collections.abc import Callable, Sequence
from itertools import takewhile

from t2tlib.data.game import Game, Row
from t2tlib.data.names import entity_key
from t2tlib.data.timeline import Appearance, Timelines
from t2tlib.domains.basketball.schema import points
from t2tlib.domains.basketball.story.columns import Values, day_name, filled

_FORM, _LEAST_FORM = 5, 3  # games, tonight's included
_LEAST_SEASON = 10  # games; the records of a play-off series never reach it
_RECENT, _EXCEPTIONS = range(5, 13), 2  # "eight of their last ten"
_LAST_WITHIN = 15  # days


def with_past(game: Game, timelines: Timelines) -> Game:
    """Fills in the columns that `with_story_records` left empty."""
    *sides, teams = game.tables
    tables, team_rows = [], []

    def known(row: Row, most: int) -> list[Appearance]:
        return [(game.date, row), *timelines.before(row, game.date, most, game.turn)]

    for side, team, other in zip(sides, teams.rows, teams.rows[::-1], strict=True):
        games = known(team, max(sum(_record_before(team) or ()), 1))
        run = _unbroken(games)
        team_rows.append(filled(team, {**_results(run), **_last_game(games, run), **_meeting(run, other)}))
        rows = (
            row if row["PTS"] is None else filled(row, _player(known(row, len(run)), run))
            for row in side.rows
        )
        tables.append(dataclasses.replace(side, rows=tuple(rows)))
    if not all(team["MET_PTS"] for team in team_rows) or len({team["MET_DAY"] for team in team_rows}) > 1:
        team_rows = [filled(team, {"MET_PTS": None, "MET_DAY": None}) for team in team_rows]
    return dataclasses.replace(game, tables=(*tables, dataclasses.replace(teams, rows=tuple(team_rows))))


def _record(team: Row) -> tuple[int | None, int | None]:
    return team.number("TEAM-WINS"), team.number("TEAM-LOSSES")


def _record_before(team: Row) -> tuple[int, int] | None:
    (wins, losses), result = _record(team), team["RESULT"]
    if wins is None or losses is None or result not in ("W", "L"):
        return None
    return wins - (result == "W"), losses - (result == "L")


def _unbroken(games: Sequence[Appearance]) -> list[Appearance]:
    """A team's games, from tonight back to the first gap."""
    run = list(games[:1])
    for day, team in games[1:]:
        if _record(team) != _record_before(run[-1][1]):
            break
        run.append((day, team))
    return run


def _is_season(run: Sequence[Appearance]) -> bool:
    return _record_before(run[-1][1]) == (0, 0)


def _streak(rows: Sequence[Row], holds: Callable[[Row], bool], is_all: bool) -> int | None:
    """For how many of the first rows it holds. None if it may go on beyond them."""
    length = len(list(takewhile(holds, rows)))
    return length if length < len(rows) or is_all else None


def _results(run: Sequence[Appearance]) -> Values:
    rows, is_all = [team for _, team in run], _is_season(run)
    if len(rows) == 1:
        return {}
    result = rows[0]["RESULT"]
    streak = _streak(rows, lambda team: team["RESULT"] == result, is_all)
    values = {"STREAK": streak}
    if streak == 1:
        values["ENDED_STREAK"] = _streak(rows[1:], lambda team: team["RESULT"] != result, is_all)
    for games in _RECENT:
        alike = [team["RESULT"] == result for team in rows[:games]]
        if len(alike) == games and alike[-1] and 0 < alike.count(False) <= min(_EXCEPTIONS, games / 3.5):
            values |= {"RECENT_COUNT": sum(alike), "RECENT_GAMES": games}
    return values


def _last(games: Sequence[Appearance], run: Sequence[Appearance]) -> tuple[str, Row] | None:
    """The latest earlier game and the name of its day, if that was lately and no known gap follows it."""
    (today, _), *earlier = games
    if not earlier or not 0 < (today - earlier[0][0]).days <= _LAST_WITHIN:
        return None
    day, row = earlier[0]
    return None if _record_before(run[0][1]) and day < run[-1][0] else (day_name(day, today), row)


def _last_game(games: Sequence[Appearance], run: Sequence[Appearance]) -> Values:
    if not (last := _last(games, run)):
        return {}
    return {"TEAM-LAST_DAY": last[0], "LAST_RESULT": last[1]["RESULT"], "LAST_OPPONENT": last[1]["OPPONENT"]}


def _meeting(run: Sequence[Appearance], other: Row) -> Values:
    for day, team in run[1:]:
        if entity_key(team["OPPONENT"] or "") == entity_key(other.entity):
            return {"MET_PTS": team["TEAM-PTS"], "MET_DAY": day_name(day, run[0][0])}
    return {}


def _player(games: Sequence[Appearance], run: Sequence[Appearance]) -> Values:
    """`run` holds the unbroken games of the player's team."""
    values: dict[str, str | int | None] = {}
    if last := _last(games, run):
        values |= {"LAST_DAY": last[0], "LAST_PTS": last[1]["PTS"]}
    since = [(day, row) for day, row in games if day >= run[-1][0]] if len(run) > 1 else []
    with_team = {(day, team.feature) for day, team in run}
    own = list(takewhile(lambda game: (game[0], game[1].feature) in with_team and game[1]["PTS"], since))
    rows = [row for _, row in own]
    if len(rows) < 2:
        return values
    # Someone who first appears late may have played for a team whose games the history lacks.
    is_all = _is_season(run) and own == since and own[-1][0] <= run[-_LEAST_SEASON:][0][0]
    values["TWENTIES_RUN"] = _streak(rows, lambda row: points(row) >= 20, is_all) or None
    has_doubles = all(row["REB"] and row["AST"] for row in rows)
    if has_doubles:
        values["DOUBLES_RUN"] = _streak(rows, _is_double, is_all) or None
    if len(form := rows[:_FORM]) >= _LEAST_FORM:
        values |= {"FORM_GAMES": len(form), "FORM_TOTAL": sum(map(points, form))} | _averages("FORM", form)
    if is_all and len(rows) >= _LEAST_SEASON:
        values |= _averages("SEASON", rows) | {"HIGH_PTS": max(map(points, rows[1:]))}
        values["SEASON_DOUBLES"] = sum(map(_is_double, rows)) if has_doubles else None
    return values


def _is_double(player: Row) -> bool:
    return sum((player.number(column) or 0) >= 10 for column in ("PTS", "REB", "AST", "STL", "BLK")) >= 2


def _averages(span: str, rows: Sequence[Row]) -> dict[str, int]:
    """Rounded to whole numbers, halves upwards."""
    figures = {column: [row.number(column) for row in rows] for column in ("PTS", "REB", "AST")}
    return {
        f"{span}_{column}": int(sum(filter(None, numbers)) / len(rows) + 0.5)
        for column, numbers in figures.items()
        if None not in numbers
    }
