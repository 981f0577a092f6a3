"""A cut of the simulated league in which every summary speaks of the previous game, and the judge of that."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from t2tlib.data.game import Game, Row, Table
from t2tlib.data.splits import Splits
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.league import simulate
from t2tlib.domains.basketball.schema import TEAMS, VISITING_PLAYERS, points, with_derived_records
from t2tlib.errors import InputError

KINDS = ("team", "player")
STRONG = 17  # points; about half of the named players' previous games reach it
_PLAYERS = 2  # kept of each team
_PLAYER_COLUMNS = ("FIRST_NAME", "SURNAME", "PTS", "REB")
_TEAM_COLUMNS = ("TEAM-CITY", "TEAM-NAME", "TEAM-PTS", "RESULT")
_VALIDATION_GAMES = 48
_STATEMENTS = {
    "team": re.compile(r"The ([^.]+?) (?:won|lost) after (?:(winning)|losing) their previous game"),
    "player": re.compile(r"(\w+ \w+) scored [^.]*after a (?:(strong)|quiet) previous game"),
}


class Statement(NamedTuple):
    kind: str
    says_well: bool
    went_well: bool | None  # None if the game has no such team or player

    @property
    def true(self) -> bool:
        return self.says_well == self.went_well


def history_splits(seasons: int, seed: int = 0) -> Splits:
    """The last two seasons are the test set. The opening round has no previous games and is history only."""
    if seasons < 3:
        raise InputError(f"seasons: expected 3 or more, as two are held out, found {seasons}")
    games = [_cut(with_derived_records(game)) for game in simulate(seasons, seed)]
    opening, timelines = [game for game in games if game.date == games[0].date], Timelines(games)
    written = [_with_summary(game, timelines) for game in games[len(opening) :]]
    test = len(written) - 2 * len(games) // seasons
    valid = test - _VALIDATION_GAMES
    return Splits(written[:valid], written[valid:test], written[test:], history=opening)


def find_statements(tokens: Sequence[str], game: Game, timelines: Timelines) -> Iterator[Statement]:
    """What a text says of previous games, beside what the tables say."""
    for kind, pattern in _STATEMENTS.items():
        rows = {row.entity: row for row in game.rows if ("RESULT" in row.columns) == (kind == "team")}
        for name, well in pattern.findall(" ".join(tokens)):
            yield Statement(
                kind, bool(well), _went_well(rows[name], game, timelines) if name in rows else None
            )


def _went_well(row: Row, game: Game, timelines: Timelines) -> bool:
    [(_, last)] = timelines.before(row.entity, game.date, 1)
    return last["RESULT"] == "W" if "RESULT" in last.columns else points(last) >= STRONG


def _cut(game: Game) -> Game:
    def narrowed(table: Table) -> Table:
        columns = _TEAM_COLUMNS if table.name == TEAMS else _PLAYER_COLUMNS
        rows = (
            Row(r.entity, r.feature, columns, tuple(r[c] for c in columns)) for r in table.rows[:_PLAYERS]
        )
        return Table(table.name, columns, tuple(rows))

    return dataclasses.replace(game, tables=tuple(map(narrowed, game.tables)), summary=())


def _with_summary(game: Game, timelines: Timelines) -> Game:
    """Two sentences: on the hosts, and on the visitors' higher scorer."""
    team, best = game.table(TEAMS).rows[0], max(game.table(VISITING_PLAYERS).rows, key=points)
    result = "won" if team["RESULT"] == "W" else "lost"
    before = "winning" if _went_well(team, game, timelines) else "losing"
    form = "strong" if _went_well(best, game, timelines) else "quiet"
    text = (
        f"The {team.entity} {result} after {before} their previous game . "
        f"{best.entity} scored {points(best)} after a {form} previous game ."
    )
    return dataclasses.replace(game, summary=tuple(text.split()))
