"""Builds the games of one or more tables."""

import re
import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from t2tlib.data.game import UNDATED, Game
from t2tlib.data.text import tokenise
from t2tlib.domains.basketball.assembly import Squad, assemble
from t2tlib.domains.basketball.box_scores.columns import likely_statistics, read_columns
from t2tlib.domains.basketball.box_scores.figures import Figures
from t2tlib.domains.basketball.box_scores.games_table import GamesTable
from t2tlib.domains.basketball.box_scores.headings import MissingColumns, NoBoxScores, lists_games, require
from t2tlib.domains.basketball.box_scores.lines import Line, PlayerRows
from t2tlib.domains.basketball.box_scores.pairing import Pair, pair_up
from t2tlib.domains.basketball.box_scores.records import are_from_before, postseason, without_records
from t2tlib.domains.basketball.box_scores.rosters import judge_rosters
from t2tlib.domains.basketball.box_scores.sides import Doubts, Side, gather
from t2tlib.domains.basketball.box_scores.totals import completed, find_totals, team_figures
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.dates import readings
from t2tlib.io.reading_options import PLAINLY, Faults, ReadingOptions, some
from t2tlib.io.sheets import Sheet


def read_box_scores(
    sheets: Sequence[Sheet], options: ReadingOptions = PLAINLY, source: str = ""
) -> list[Game]:
    """The games of all `sheets`, which are one table, in the order of their first rows.

    What is doubtful comes as a warning, which names `source` or else the first sheet's file.
    """
    source, faults = source or sheets[0].source, Faults(options.skip_bad)
    doubts: Doubts = defaultdict(list)
    lines = _lines(sheets, options.columns, doubts, faults)
    if not lines and not faults.errors:
        raise InputError(f"{source}: the table lists no players")
    pairs = pair_up(gather(lines, doubts, faults), doubts, faults)
    for pair in pairs:
        find_totals(*pair)
    judge_rosters(pairs)
    games = []
    for pair, turn in zip(pairs, _turns(pairs), strict=True):
        try:
            games.append(_game(*pair, turn, doubts))
        except InputError as error:
            faults.add(error)
    faults.report(bool(games))
    if are_from_before(games):
        games = list(map(without_records, games))
        cause = "wins and losses do not count the game of their row, so no text states them"
        warnings.warn(f"{source}: {cause}", stacklevel=3)
    late = set(map(id, postseason(games)))
    games = [without_records(game) if id(game) in late else game for game in games]
    for doubt, cases in doubts.items():
        warnings.warn(f"{source}: {doubt} ({some(list(dict.fromkeys(cases)))})", stacklevel=3)
    return games


def _lines(sheets: Sequence[Sheet], named: Mapping[str, str], doubts: Doubts, faults: Faults) -> list[Line]:
    """The lines of all tabs that hold box scores. At least one must."""
    read = [(sheet, read_columns(sheet, named)) for sheet in sheets]
    games = GamesTable(columns for _, columns in read if lists_games(columns))
    tables: list[PlayerRows] = []
    unfit: list[MissingColumns] = []
    for sheet, columns in read:
        try:
            if not lists_games(columns):
                tables.append(PlayerRows(sheet, columns, games, faults))
        except MissingColumns as error:
            unfit.append(error)
    near = [error for error in unfit if not isinstance(error, NoBoxScores)]
    if not tables:
        if not unfit:
            require(*read[0])
        raise (near or unfit)[0]
    for fault in near:
        warnings.warn(f"{fault}; the tab is left out", stacklevel=4)
    for table in tables:
        _doubt(table, named, doubts)
    dates = [*filter(readings, {text for table in tables for text in table.texts("date")})]
    return [line for table in tables for line in table.lines(dates, len(tables) == 1)]


def _doubt(table: PlayerRows, named: Mapping[str, str], doubts: Doubts) -> None:
    for heading in likely_statistics(table.sheet, named):
        doubts["a column looks like a statistic and was not read; name it with --column OURS=THEIRS"].append(
            repr(heading)
        )
    if "in utc" in table.columns:
        cases = doubts["dates are in UTC, so no text names a day; a column of local dates would give it"]
        cases.append(repr(table.columns["utc date"].heading))
    if "date" not in table.columns:
        advice = "name a column with --column date=HEADING, or put games.csv beside it"
        doubts[f"there is no column 'date', so no game has a history; {advice}"].append(table.sheet.name)


def _turns(pairs: Sequence[Pair]) -> list[int]:
    """Each game's place among those of its teams on its date: by the time of day, and then by the id."""

    def order(index: int) -> tuple[int, list[str]]:
        facts = pairs[index][0].first.facts
        parts = re.split("([0-9]+)", facts.get("game", ""))
        return facts.get("time", 0), [part.zfill(30) if part.isdecimal() else part for part in parts]

    turns, played = [0] * len(pairs), dict[object, int]()
    for index in sorted(range(len(pairs)), key=order):
        if pairs[index][0].date != UNDATED:
            teams = [(side.date, side.team) for side in pairs[index]]
            turns[index] = max(played.get(team, 0) for team in teams)
            played |= dict.fromkeys(teams, turns[index] + 1)
    return turns


def _game(home: Side, visitors: Side, turn: int, doubts: Doubts) -> Game:
    limits.PLAYERS.check(len(home.players) + len(visitors.players), home.first.place)
    summary = home.facts.get("summary") or visitors.facts.get("summary", "")
    limits.TEXT.check(len(summary), home.first.place)
    hosts, guests = team_figures(home, visitors, doubts)
    return assemble(
        home.date,
        _squad(home, hosts),
        _squad(visitors, guests),
        [tokenise(summary)],
        hosted="neutral" not in home.facts,
        game_id=home.first.facts.get("game", ""),
        turn=turn,
        in_utc="in utc" in home.facts | visitors.facts,
        overtime="overtime" in home.facts | visitors.facts,
    )


@cache
def _cell(number: int | None) -> str | None:
    return None if number is None else str(number)


def _squad(side: Side, figures: Figures) -> Squad:
    """Starters come first, as in RotoWire."""
    team = {name: _cell(number) for name, number in figures.items()}
    players = [
        (
            line.player,
            line.player_id,
            line.start,
            *map(_cell, map(completed(line.figures).get, PLAYER_STATISTICS)),
        )
        for line in sorted(side.players.values(), key=lambda line: line.start is None)
    ]
    return Squad(team | {"TEAM-CITY": side.team.city, "TEAM-NAME": side.team.name}, players)
