"""Finds the wins and losses that are not the season's after their game, which is what texts take them for."""

import dataclasses
from collections.abc import Iterator, Sequence

from t2tlib.data.game import UNDATED, Game
from t2tlib.domains.basketball.schema import (
    LEAST_SEASON,
    STAGE_BREAK,
    has_score,
    may_be_series,
    played,
    standings,
)

_RECORD = ("TEAM-WINS", "TEAM-LOSSES")
_LEAST_SERIES = 3  # games; a season may begin with two against one team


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


def postseason(games: Sequence[Game]) -> Iterator[Game]:
    """The games whose records began anew soon after a season, or count only the games against one team."""
    latest: dict[str, tuple[Game, int, bool]] = {}
    series: dict[frozenset[str], list[Game]] = {}
    for game in sorted((game for game in games if game.date != UNDATED), key=lambda game: game.when):
        teams = game.tables[-1].rows
        for team in filter(played, teams):
            last, season, was_over = latest.get(team.entity, (game, 0, False))
            is_soon = season >= LEAST_SEASON and (game.date - last.date).days <= STAGE_BREAK
            if is_over := is_soon and played(team) < (season if was_over else LEAST_SEASON):
                yield game
            latest[team.entity] = game, season if is_over else played(team), is_over
        if may_be_series(game):
            run = series.setdefault(frozenset(team.entity for team in teams), [])
            if run and played(run[-1].rows[-1]) + 1 != played(teams[0]):
                run.clear()
            run.append(game)
            yield from run if len(run) >= _LEAST_SERIES else ()


def without_records(game: Game) -> Game:
    *sides, teams = game.tables
    rows = tuple(
        dataclasses.replace(row, values=tuple(None if name in _RECORD else row[name] for name in row.columns))
        for row in teams.rows
    )
    return dataclasses.replace(game, tables=(*sides, dataclasses.replace(teams, rows=rows)))
