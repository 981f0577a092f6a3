"""The records that need earlier games.

A streak or an average never reaches across a gap in the history. A season's figures also need the team's wins
and losses, since nothing else shows that the history begins where the season did.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from t2tlib.data.game import Game, Row
from t2tlib.data.names import entity_key
from t2tlib.data.timeline import Appearance, Timelines
from t2tlib.domains.basketball import schema
from t2tlib.domains.basketball.gaps import (
    RECORD,
    SERIES_REST,
    STAGE_BREAK,
    known_games,
    may_be_series,
    played,
    unbroken,
)
from t2tlib.domains.basketball.schema import LEAST_SEASON, Cells, points, with_cells
from t2tlib.domains.basketball.story.tonight import DAYS, day_name

_FORM, _LEAST_FORM = 5, 3  # games, tonight's included
_RECENT, _EXCEPTIONS = range(5, 13), 2  # "eight of their last ten"
# In days:
_LAST_WITHIN, _UNPROVED_WITHIN = 15, 7  # from the last game, if it surely is the last and if not
_OFF_SEASON = 90  # the shortest between two seasons
_PLAY_OFFS = 75  # the longest from a season's end to that of its play-offs
_LONG_SEASON = 70  # games; only series follow such a season, and no knock-out games
_LEAST_SERIES = 3  # games; a season may have two in a row against one team
_HOSTS = ("HHAAHAH", "HHAAAHH", "AAHHAHA", "AAHHHAA")  # where a team plays the games of a series

_UNRECORDED = (
    "the games have no wins and losses, so no report gives a record or a season's figures, "
    "and a team's history counts as whole only where it played at regular intervals"
)
_MISSING = (
    "a team's wins and losses show that the history lacks a game, so no streak or average reaches across it"
)
_IRREGULAR = (
    "a team has too few games, or a long rest in which the history may lack one, "
    "so no streak or average reaches across it; a column of wins and losses would settle that"
)


def with_past(game: Game, timelines: Timelines) -> Game:
    """Fills in the columns that `with_story_records` left empty, and empties wins and losses that may not be
    the season's."""
    *sides, teams = game.tables
    is_mirrored = may_be_series(game)

    def known(row: Row, most: int) -> list[Appearance]:
        return [(game.date, row), *timelines.before(row, game.date, most, game.turn)]

    histories = [known_games(game, team, timelines, played(team) + _FORM) for team in teams.rows]
    runs = [unbroken(game, games) for games in histories]
    is_season = not any(map(_is_postseason, histories, runs)) and (
        not is_mirrored or any(map(_is_no_series, histories, runs))
    )
    has_days = all(team["WEEKDAY"] for games in histories for _, team in games)  # or some are in UTC

    def sayable(cells: Cells) -> Cells:
        return {column: cell for column, cell in cells.items() if has_days or column not in DAYS}

    added, meetings = [], list(map(sayable, map(_meeting, runs, teams.rows[::-1])))
    have_met = all(met.get("MET_PTS") for met in meetings) and len({m.get("MET_DAY") for m in meetings}) == 1
    series = [_series(game, games, run) for games, run in zip(histories, runs, strict=True)]
    states = series[0] or series[1][::-1] or (None, None)
    for side, games, run, met, wins in zip(sides, histories, runs, meetings, states, strict=True):
        is_all = is_season and _is_from_the_start(games, run)
        lately = run if played(run[0][1]) or len(run) > 1 else games[: 1 + _is_followed(games)]
        last = _last_game(lately, "TEAM-LAST_DAY", LAST_RESULT="RESULT", LAST_OPPONENT="OPPONENT")
        cells = {**_results(run, is_all), **sayable(last), **(met if have_met else {}), "SERIES_WINS": wins}
        added.append(cells if is_season else cells | dict.fromkeys(RECORD))
        players = (_player(known(row, len(lately)), lately, is_all) for row in side.rows)
        game = with_cells(game, side.name, map(sayable, players))
    return with_cells(game, schema.TEAMS, added)


def left_out(game: Game, timelines: Timelines) -> Iterator[str]:
    """Why a report says less of the past than the game's history might suggest."""
    for team in game.rows[-2:]:
        games = known_games(game, team, timelines, _FORM)
        run = unbroken(game, games)
        if len(games) > 1 and not played(team):
            yield _UNRECORDED
        is_cut = len(run) < min(len(games), played(team) or _FORM, _FORM)
        if is_cut and _days(run[-1], games[len(run)]) <= STAGE_BREAK:
            yield _MISSING if played(team) else _IRREGULAR


def _days(later: Appearance, earlier: Appearance) -> int:
    return (later[0] - earlier[0]).days


def _opponents(games: Sequence[Appearance]) -> int:
    return len({entity_key(team["OPPONENT"] or "") for _, team in games})


def _series(game: Game, games: Sequence[Appearance], run: Sequence[Appearance]) -> tuple[int, ...]:
    """The team's wins and losses in a play-off series; nothing unless tonight's game is surely in one."""
    team = games[0][1]
    if may_be_series(game):
        least = _LEAST_SERIES - _is_postseason(games, run)
        season = max(played(past[1]) for past in games if _days(games[0], past) <= _PLAY_OFFS)
        is_sure = season >= _LONG_SEASON or (_opponents(run) == 1 and len(run) == played(team) >= least)
        wins, losses = (team.number(column) or 0 for column in RECORD)
    else:
        own = list(takewhile(lambda past: _opponents([games[0], past]) == 1 and not played(past[1]), games))
        is_sure = _LEAST_SERIES <= len(own) <= len(run) and _begins_a_series(game, own, games[len(own) :])
        wins, losses = (sum(row["RESULT"] == result for _, row in own) for result in "WL")
    was_open = max(wins - (team["RESULT"] == "W"), losses - (team["RESULT"] == "L")) < 4
    return (wins, losses) if is_sure and was_open else ()


def _begins_a_series(game: Game, own: Sequence[Appearance], earlier: Sequence[Appearance]) -> bool:
    """Whether the first of these games against one team follows a season, and was not its last game."""
    if earlier and played(earlier[0][1]) >= LEAST_SEASON:
        return True
    hosts = "".join("H" if row.feature == schema.HOME else "A" for _, row in reversed(own))
    return game.hosted and len(earlier) >= LEAST_SEASON and any(order.startswith(hosts) for order in _HOSTS)


def _stage_before(games: Sequence[Appearance], run: Sequence[Appearance]) -> Row | None:
    """The team in its last game before the run, if its record began anew only shortly after that."""
    if len(games) == len(run) or _days(run[-1], last := games[len(run)]) > STAGE_BREAK:
        return None
    first = played(run[-1][1])
    return last[1] if first == 1 or first < LEAST_SEASON <= played(last[1]) else None


def _is_postseason(games: Sequence[Appearance], run: Sequence[Appearance]) -> bool:
    """Whether the record counts only the play-offs or a tournament that followed a season."""
    return (before := _stage_before(games, run)) is not None and played(before) >= LEAST_SEASON


def _is_no_series(games: Sequence[Appearance], run: Sequence[Appearance]) -> bool:
    """Whether the record counts a game against another team, or is the first after an off-season."""
    if played(run[0][1]) > 1 or len(games) < 3:
        return _opponents(run) > 1
    # Among a few scattered games, a long break shows nothing.
    return _days(*games[:2]) >= _OFF_SEASON and _days(*games[1:3]) <= SERIES_REST


def _is_from_the_start(games: Sequence[Appearance], run: Sequence[Appearance]) -> bool:
    """Whether nothing before the run counts. A short run may be one stage of a tournament."""
    is_stage = len(run) < LEAST_SEASON and _stage_before(games, run)
    return len(run) == played(run[0][1]) and not is_stage


def _is_followed(games: Sequence[Appearance]) -> bool:
    """Whether a team without a record has a latest game worth telling. One team's own file has each of its
    opponents only against itself."""
    if len(games) < 2 or (rest := _days(*games[:2])) > _UNPROVED_WITHIN:
        return False
    is_series = len(games) > 2 and _days(games[0], games[2]) <= _UNPROVED_WITHIN
    return rest == 1 or is_series or _opponents(games) > 1


def _streak(rows: Sequence[Row], holds: Callable[[Row], bool], is_all: bool) -> int | None:
    """For how many of the first rows it holds. None if it may go on beyond them."""
    length = len(list(takewhile(holds, rows)))
    return length if length < len(rows) or is_all else None


def _results(run: Sequence[Appearance], is_all: bool) -> Cells:
    rows = [team for _, team in run]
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


def _last_game(games: Sequence[Appearance], day: str, **columns: str) -> Cells:
    """The `day` of the game before tonight's, if that was lately, and what its row has in `columns`."""
    if len(games) < 2 or not 0 < _days(*games[:2]) <= _LAST_WITHIN:
        return {}
    return {day: day_name(games[1][0], games[0][0])} | {new: games[1][1][old] for new, old in columns.items()}


def _meeting(run: Sequence[Appearance], other: Row) -> Cells:
    for day, team in run[1:]:
        if entity_key(team["OPPONENT"] or "") == entity_key(other.entity):
            return {"MET_PTS": team["TEAM-PTS"], "MET_DAY": day_name(day, run[0][0])}
    return {}


def _is_for(player: Appearance, team: Appearance) -> bool:
    """Whether the player's game was the team's."""
    own, side = player[1], team[1]
    return (player[0], own.feature, own["SIDE_PTS"]) == (team[0], side.feature, side["TEAM-PTS"])


def _is_newcomer(games: Sequence[Appearance], run: Sequence[Appearance]) -> bool:
    """Whether the player last played for another team, at a time since which all of this one's are known."""
    if len(games) < 2 or games[1][0] < run[-1][0]:
        return False
    is_listed = all(team["DOUBLE_FIGURES"] for day, team in run if day >= games[1][0])
    return is_listed and not any(_is_for(own, team) for own in games[1:] for team in run)


def _with_team(games: Sequence[Appearance], run: Sequence[Appearance]) -> Iterator[Appearance]:
    """A player's games in the team's run, back to one for another team or to one that may be missing."""
    left = list(games)
    for day, team in run:
        if not left or left[0][0] > day or not left[0][1]["PTS"]:
            return
        if _is_for(left[0], (day, team)):
            yield left.pop(0)
        elif team["DOUBLE_FIGURES"] is None:  # the table lacks some scorers, and this may be one of them
            return


def _player(games: Sequence[Appearance], run: Sequence[Appearance], is_season: bool) -> Cells:
    """`run` holds the unbroken games of the player's team, and `is_season` says that they are all."""
    own = list(_with_team(games, run))
    rows = [row for _, row in own]
    if len(rows) < 2:
        return {"NEWCOMER": "yes" if _is_newcomer(games, run) else None}
    values = dict(_last_game(own, "LAST_DAY", LAST_PTS="PTS"))
    # Someone who first appears late may have played for a team whose games the history lacks.
    is_all = (
        is_season
        and own == [(day, row) for day, row in games if day >= run[-1][0]]
        and own[-1][0] <= run[-LEAST_SEASON:][0][0]
        and all(team["DOUBLE_FIGURES"] for day, team in run if day < own[-1][0])
    )
    values["TWENTIES_RUN"] = _streak(rows, lambda row: points(row) >= 20, is_all) or None
    has_doubles = all(row["REB"] and row["AST"] for row in rows)
    if has_doubles:
        values["DOUBLES_RUN"] = _streak(rows, _is_double, is_all) or None
    if len(form := rows[:_FORM]) >= _LEAST_FORM:
        values |= {"FORM_GAMES": len(form), "FORM_TOTAL": sum(map(points, form))} | _averages("FORM", form)
    if is_all and len(rows) >= LEAST_SEASON:
        values |= _averages("SEASON", rows) | {"HIGH_PTS": max(map(points, rows[1:]))}
        values["SEASON_DOUBLES"] = sum(map(_is_double, rows)) if has_doubles else None
    return values


def _is_double(player: Row) -> bool:
    return sum((player.number(column) or 0) >= 10 for column in ("PTS", "REB", "AST", "STL", "BLK")) >= 2


def _averages(span: str, rows: Sequence[Row]) -> dict[str, int]:
    """Rounded to whole numbers, halves upwards."""
    sums = {column: schema.total(row.number(column) for row in rows) for column in ("PTS", "REB", "AST")}
    return {f"{span}_{column}": int(n / len(rows) + 0.5) for column, n in sums.items() if n is not None}
