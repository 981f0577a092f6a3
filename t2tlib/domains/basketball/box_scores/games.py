"""Builds the games of one or more tables."""

import warnings
from collections import defaultdict
from collections.abc import Sequence

from t2tlib.data.game import Game
from t2tlib.data.text import tokenise
from t2tlib.domains.basketball.box_scores.headings import MissingColumns, NoBoxScores
from t2tlib.domains.basketball.box_scores.lines import Line, read_lines
from t2tlib.domains.basketball.box_scores.sides import Doubts, Side, gather, pair_up
from t2tlib.domains.basketball.box_scores.totals import Figures, completed, team_figures
from t2tlib.domains.basketball.schema import Cells, make_game
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.sheets import Sheet

_SHOWN = 3


def read_box_scores(sheets: Sequence[Sheet]) -> list[Game]:
    """The games of a file's tables, in the order of their first rows. What is doubtful comes as a warning."""
    source, lines = sheets[0].source, _lines(sheets)
    if not lines:
        raise InputError(f"{source}: the table lists no players")
    doubts: Doubts = defaultdict(list)
    games = [_game(home, visitors, doubts) for home, visitors in pair_up(gather(lines, doubts), doubts)]
    for doubt, cases in doubts.items():
        more = f"; and {len(cases) - _SHOWN} more" if len(cases) > _SHOWN else ""
        warnings.warn(f"{source}: {doubt} ({'; '.join(cases[:_SHOWN])}{more})", stacklevel=3)
    return games


def _lines(sheets: Sequence[Sheet]) -> list[Line]:
    """The lines of all tabs that hold box scores. At least one must."""
    lines: list[Line] = []
    unfit: list[MissingColumns] = []
    for sheet in sheets:
        try:
            lines += read_lines(sheet)
        except MissingColumns as error:
            unfit.append(error)
    near = [error for error in unfit if not isinstance(error, NoBoxScores)]
    if len(unfit) == len(sheets):
        raise (near or unfit)[0]
    for fault in near:
        warnings.warn(f"{fault}; the tab is left out", stacklevel=4)
    return lines


def _game(home: Side, visitors: Side, doubts: Doubts) -> Game:
    limits.PLAYERS.check(len(home.players) + len(visitors.players), home.first.place)
    summary = home.facts.get("summary") or visitors.facts.get("summary", "")
    limits.TEXT.check(len(summary), home.first.place)
    hosts, guests = team_figures(home, visitors, doubts)
    return make_game(
        home.date,
        _team(home, hosts),
        _team(visitors, guests),
        _players(home),
        _players(visitors),
        tokenise(summary),
    )


def _cells(figures: Figures) -> dict[str, str | None]:
    return {name: str(number) for name, number in figures.items()}


def _team(side: Side, figures: Figures) -> Cells:
    return _cells(figures) | {"TEAM-CITY": side.team.city, "TEAM-NAME": side.team.name}


def _players(side: Side) -> list[Cells]:
    """Starters come first, as in RotoWire."""
    return [
        _cells(completed(line.figures)) | {"PLAYER_NAME": line.player, "START_POSITION": line.start}
        for line in sorted(side.players.values(), key=lambda line: line.start is None)
    ]
