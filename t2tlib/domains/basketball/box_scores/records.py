"""Whether a table's wins and losses are those before each game. Texts need those after it."""

import dataclasses
from collections.abc import Sequence

from t2tlib.data.game import Game
from t2tlib.domains.basketball.schema import has_score, standings

_RECORD = ("TEAM-WINS", "TEAM-LOSSES")


def are_from_before(games: Sequence[Game]) -> bool:
    """Whether more records leave their own game out than count it, by the team's previous record or a 0."""
    latest: dict[str, tuple[int, int, bool]] = {}
    votes = 0
    for game in sorted(filter(has_score, games), key=lambda game: game.when):
        for team, won in zip(standings(game), (True, False), strict=True):
            wins, losses = map(team.number, _RECORD)
            if wins is None or losses is None:
                continue
            votes += not (wins if won else losses)
            if (last := latest.get(team.entity)) and last[2] != won:
                gained = wins - last[0], losses - last[1]
                votes += (gained == (not won, won)) - (gained == (won, not won))
            latest[team.entity] = wins, losses, won
    return votes > 0


def without_records(game: Game) -> Game:
    *sides, teams = game.tables
    rows = tuple(
        dataclasses.replace(row, values=tuple(None if name in _RECORD else row[name] for name in row.columns))
        for row in teams.rows
    )
    return dataclasses.replace(game, tables=(*sides, dataclasses.replace(teams, rows=rows)))
