"""Builds the games of one or more tables."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence

from t2tlib.data.game import UNDATED, Game
from t2tlib.data.text import tokenise
from t2tlib.domains.basketball.box_scores import headings, totals
from t2tlib.domains.basketball.box_scores.columns import GamesTable, read_columns
from t2tlib.domains.basketball.box_scores.lines import Line, read_lines
from t2tlib.domains.basketball.box_scores.records import with_season_records
from t2tlib.domains.basketball.box_scores.sides import Pair, Side, gather, pair_up
from t2tlib.domains.basketball.schema import Cells, make_game
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.dates import orders_in
from t2tlib.io.files import WrongKindOfFile
from t2tlib.io.reading_options import Faults, ReadingOptions
from t2tlib.io.sheets import Sheet

_UNREAD = "a column looks like a statistic and was not read; name it with --column OURS=THEIRS"


def read_box_scores(sheets: Sequence[Sheet], options: ReadingOptions, source: object) -> list[Game]:
    """The games of all `sheets`, which are one table, in the order of their first rows."""
    faults = Faults(options.skip_bad)
    if not (lines := list(_lines(sheets, options.columns, faults))) and not faults.errors:
        raise InputError(f"{source}: the table lists no players")
    pairs = pair_up(gather(lines, faults))
    for pair in pairs:
        totals.find_totals(*pair)
    totals.judge_rosters(pairs)
    games = with_season_records(list(filter(None, map(_game, pairs, _turns(pairs)))), faults)
    faults.report(source, bool(games))
    return games


def _lines(sheets: Sequence[Sheet], named: Mapping[str, str], faults: Faults) -> Iterator[Line]:
    """The lines of all tabs that hold box scores. At least one must."""
    read = [(sheet, read_columns(sheet, named)) for sheet in sheets]
    games = GamesTable(columns for _, columns in read if headings.lists_games(columns))
    tabs = [tab for tab in read if not headings.lists_games(tab[1])] or read[:1]
    unfit = [error for tab in tabs if (error := headings.refusal(*tab))]
    near = [error for error in unfit if not isinstance(error, WrongKindOfFile)]
    if not (tabs := [tab for tab in tabs if not headings.refusal(*tab)]):
        raise (near or unfit)[0]
    for fault in near:
        warnings.warn(f"{fault}; the tab is left out", stacklevel=4)
    orders = orders_in({text for _, columns in tabs for text in columns.texts("date")})
    for sheet, columns in tabs:
        for heading in headings.likely_statistics(sheet, named):
            faults.doubt(_UNREAD, repr(heading))
        yield from read_lines(sheet, columns, games, orders, len(tabs) == 1, faults)


def _turns(pairs: Sequence[Pair]) -> list[int]:
    """Each game's place among those of its teams on its date: by the time of day, and then by the id."""

    def order(index: int) -> tuple[int, list[str]]:
        facts = pairs[index][0].first.facts
        parts = re.split("([0-9]+)", facts.get("game", ""))
        return facts.get("time", 0), [part.zfill(30) if part.isdecimal() else part for part in parts]

    turns, played = [0] * len(pairs), dict[object, int]()
    for index in sorted(range(len(pairs)), key=order):
        if (date := pairs[index][0].first.date) != UNDATED:
            teams = [(date, side.team) for side in pairs[index]]
            turns[index] = max(played.get(team, 0) for team in teams)
            played |= dict.fromkeys(teams, turns[index] + 1)
    return turns


def _game(pair: Pair, turn: int) -> Game | None:
    """None if a side turns out to be faulty."""
    home, visitors = pair
    hosts, guests = totals.team_cells(home, visitors)
    facts = visitors.facts | home.facts
    limits.PLAYERS.check(len(home.players) + len(visitors.players), home.first.place)
    limits.TEXT.check(len(summary := facts.get("summary", "")), home.first.place)
    game = make_game(
        home.first.date,
        hosts,
        guests,
        _players(home),
        _players(visitors),
        tokenise(summary),
        hosted="neutral" not in facts,
        id=home.first.facts.get("game", ""),
        turn=turn,
        in_utc="in utc" in facts,
        overtime="overtime" in facts,
    )
    return None if "fault" in facts else game


def _players(side: Side) -> Iterator[Cells]:
    """Starters come first, as in RotoWire."""
    for line in sorted(side.players.values(), key=lambda line: line.start is None):
        names = {"PLAYER_NAME": line.player, "PLAYER_ID": line.player_id, "START_POSITION": line.start}
        yield {**names, **totals.completed(line.figures)}
