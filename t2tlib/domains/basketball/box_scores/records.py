"""Leaves out the wins and losses that are not the season's after their game, as texts take them to be."""

from collections.abc import Iterator, Sequence

from t2tlib.data.game import UNDATED, Game
from t2tlib.domains.basketball import schema
from t2tlib.domains.basketball.gaps import RECORD, STAGE_BREAK, may_be_series, played
from t2tlib.domains.basketball.schema import LEAST_SEASON, TEAMS
from t2tlib.io.reading_options import Faults

_LEAST_SERIES = 3  # games; a season may begin with two against one team


def with_season_records(games: Sequence[Game], faults: Faults) -> list[Game]:
    in_order, none = sorted(games, key=lambda game: game.when), [dict.fromkeys(RECORD)] * 2
    if is_from_before := _are_from_before(in_order):
        faults.doubt(
            "wins and losses do not count the game of their row, so no text states them", "all games"
        )
    others = set(map(id, games if is_from_before else _postseason(in_order)))
    return [schema.with_cells(game, TEAMS, none) if id(game) in others else game for game in games]


def _are_from_before(games: Sequence[Game]) -> bool:
    """Whether more records leave their own game out than count it, by the team's previous record or a 0."""
    latest: dict[str, tuple[int, int, bool]] = {}
    votes = 0
    for game in filter(schema.has_score, games):
        for team, won in zip(schema.standings(game), (True, False), strict=True):
            wins, losses = map(team.number, RECORD)
            if wins is None or losses is None:
                continue
            votes += not (wins if won else losses)
            if (last := latest.get(team.entity)) and last[2] != won:
                gained = wins - last[0], losses - last[1]
                votes += (gained == (not won, won)) - (gained == (won, not won))
            latest[team.entity] = wins, losses, won
    return votes > 0


def _postseason(games: Sequence[Game]) -> Iterator[Game]:
    """The games whose records began anew soon after a season, or count only the games against one team."""
    latest: dict[str, tuple[Game, int, bool]] = {}
    series: dict[frozenset[str], list[Game]] = {}
    for game in (game for game in games if game.date != UNDATED):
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
